; Cases that share a block, fall through, or go straight to the join.
; FLAGS: --entry classify
; RUN: private [0] => 10
; RUN: private [1] => 103
; RUN: private [2] => 106
; RUN: private [7] => 107
; RUN: private [-1] => 10
; RUN: private [8] => 9
define i32 @classify(i32 "private_input" %x) {
entry:
  switch i32 %x, label %other [
    i32 0, label %done
    i32 1, label %small
    i32 2, label %small
    i32 7, label %seven
    i32 -1, label %done
  ]
small:
  %triple = mul i32 %x, 3
  br label %seven
seven:
  %base = phi i32 [ %triple, %small ], [ %x, %entry ]
  %raised = add i32 %base, 100
  br label %done
other:
  %next = add i32 %x, 1
  br label %done
done:
  %result = phi i32 [ 10, %entry ], [ 10, %entry ], [ %raised, %seven ], [ %next, %other ]
  ret i32 %result
}

; FLAGS: --entry on_constants
; RUN: => 128
define i32 @on_constants() {
  %a = call i32 @classify(i32 2)
  %b = call i32 @classify(i32 21)
  %sum = add i32 %a, %b
  ret i32 %sum
}
