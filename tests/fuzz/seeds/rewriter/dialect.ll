%pair = type { i1029, <2 x __zkllvm_field_pallas_base> }
@table = constant [1 x ptr] [ptr getelementptr inbounds ({ [2 x ptr] }, ptr @table, i32 0, inrange i32 0, i32 1)]
define __zkllvm_curve_pallas @"f g"(__zkllvm_curve_pallas private_input %p, i8* %q) circuit {
entry: ; cmul
  %k = itogf i32 zext (i1 icmp eq (ptr @table, ptr null) to i32) to __zkllvm_field_pallas_scalar
  %a = cmul __zkllvm_curve_pallas %p, __zkllvm_field_pallas_scalar add (__zkllvm_field_pallas_scalar f0x1A, __zkllvm_field_pallas_scalar f0x2)
  %b = cdiv __zkllvm_curve_pallas %a, __zkllvm_field_pallas_scalar %k, !zk_multi_prover !{!"1"}
  store <2 x ptr> select (i1 true, <2 x ptr> undef, <2 x ptr> zeroinitializer), ptr %q
  store float fneg (float uitofp (i8 and (i8 1, i8 2) to float)), ptr %q
  tail call void @llvm.dbg.value(metadata i8 0)
  ret __zkllvm_curve_pallas %b
}
