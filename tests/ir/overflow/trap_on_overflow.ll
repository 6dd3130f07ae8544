; What -ftrapv makes of a * b + a.
; RUN: private [1000, 1000] => 1001000
; RUN: private [-46340, 46340] => 2147525356
; RUN: private [65536, 65536] => exit 1 at "call void @llvm.trap" "trap"
; RUN: private [2147483647, 1] => exit 1 at "call void @llvm.ubsantrap" "trap"
define i32 @checked(i32 "private_input" %a, i32 "private_input" %b) {
entry:
  %product = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %a, i32 %b)
  %product.overflows = extractvalue { i32, i1 } %product, 1
  br i1 %product.overflows, label %bad.product, label %add
add:
  %p = extractvalue { i32, i1 } %product, 0
  %sum = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %p, i32 %a)
  %sum.overflows = extractvalue { i32, i1 } %sum, 1
  br i1 %sum.overflows, label %bad.sum, label %done
done:
  %s = extractvalue { i32, i1 } %sum, 0
  ret i32 %s
bad.product:
  call void @llvm.trap()
  unreachable
bad.sum:
  call void @llvm.ubsantrap(i8 0)
  unreachable
}
