; So must sums: six hundred doublings pass the size of any built-in field.
; RUN: private [1, 2] => 0x8f858ee12f3e48ea2689f4ad95c667611e6679ad8977c5371a
; RUN: private [-1, -1] => 0x8a25afc98273071a8bbff25f54959586de553c9bb8cf9cc0af
define i200 @fibonacci(i200 "private_input" %first, i200 "private_input" %second) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = phi i200 [ %first, %entry ], [ %b, %loop ]
  %b = phi i200 [ %second, %entry ], [ %sum, %loop ]
  %twice = add i200 %b, %b
  %sum = add i200 %twice, %a
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 600
  br i1 %more, label %loop, label %done
done:
  ret i200 %sum
}
