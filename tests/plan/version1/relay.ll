; The source of relay.plan, which was saved with --max-num-provers 2.
declare void @__assigner_prover(i32)

define i8 @relay(i8 %salt, i8 "private_input" %secret) {
  %product = mul i8 %secret, %salt
  call void @__assigner_prover(i32 1)
  %square = mul i8 %product, %product
  ret i8 %square
}
