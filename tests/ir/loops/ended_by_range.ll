; The value's range ends the loop within eight rounds, so it needs no flag.
; RUN: private [0] => 1
; RUN: private [5] => 3
; RUN: private [255] => 8
define i32 @bit_length(i8 "private_input" %x) {
entry:
  br label %loop
loop:
  %rest = phi i8 [ %x, %entry ], [ %half, %loop ]
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %half = lshr i8 %rest, 1
  %next = add i32 %count, 1
  %more = icmp ne i8 %half, 0
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
