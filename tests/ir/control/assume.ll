; llvm.assume is an assertion.
; RUN: private [9] => 9
; RUN: private [0] => 0
; RUN: private [10] => exit 1 at "call void" "assum"
define i32 @digit(i32 "private_input" %x) {
  %is.digit = icmp ult i32 %x, 10
  call void @llvm.assume(i1 %is.digit)
  ret i32 %x
}
