; Gives 1. A whole field element passes from round to round, and the last round ignores it.
define i32 @element(i32 private_input %x) {
entry:
  br label %round
round:
  %left = phi i32 [ %x, %entry ], [ %fewer, %round ]
  %old = phi __zkllvm_field_pallas_base [ f0x3, %entry ], [ %new, %round ]
  %fewer = sub i32 %left, 1
  %is.last = icmp eq i32 %fewer, 0
  %square = mul __zkllvm_field_pallas_base %old, %old
  %new = select i1 %is.last, __zkllvm_field_pallas_base f0x5, __zkllvm_field_pallas_base %square
  %is.five = icmp eq __zkllvm_field_pallas_base %new, f0x5
  %ends = or i1 %is.last, %is.five
  br i1 %ends, label %exit, label %round
exit:
  %result = zext i1 %is.five to i32
  ret i32 %result
}
