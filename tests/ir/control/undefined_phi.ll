; An undefined input of a phi leaves the other side's value alone.
; RUN: private [4] => 12
; RUN: private [0] => 99
define i32 @triple(i32 "private_input" %x) {
entry:
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %join, label %multiply
multiply:
  %product = mul i32 %x, 3
  br label %join
join:
  %maybe = phi i32 [ undef, %entry ], [ %product, %multiply ]
  %result = select i1 %is_zero, i32 99, i32 %maybe
  ret i32 %result
}
