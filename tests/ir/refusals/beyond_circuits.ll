; One of each kind of operation that no circuit can run.

; FLAGS: --entry computed_goto
; RUN: => exit 3 "beyond_circuits.ll:" "not supported"
define void @computed_goto() {
  indirectbr ptr blockaddress(@computed_goto, %end), [label %end]
end:
  ret void
}

; FLAGS: --entry sine
; RUN: private [15] => exit 3 at "llvm.sin" "llvm.sin"
define i16 @sine(i16 "private_input" %bits) {
  %x = bitcast i16 %bits to half
  %y = call half @llvm.sin.f16(half %x)
  %result = bitcast half %y to i16
  ret i16 %result
}

; FLAGS: --entry long_double
; RUN: private [1] => exit 3 at "sitofp" "not supported"
define i32 @long_double(i32 "private_input" %x) {
  %wide = sitofp i32 %x to x86_fp80
  %back = fptosi x86_fp80 %wide to i32
  ret i32 %back
}

; FLAGS: --entry scalable
; RUN: private [1] => exit 3 at "insertelement" "vscale"
define i32 @scalable(i32 "private_input" %x) {
  %lanes = insertelement <vscale x 4 x i32> zeroinitializer, i32 %x, i32 0
  %first = extractelement <vscale x 4 x i32> %lanes, i32 0
  ret i32 %first
}

; FLAGS: --entry clock
; RUN: => exit 3 at "llvm.readcyclecounter" "readcyclecounter"
define i64 @clock() {
  %now = call i64 @llvm.readcyclecounter()
  ret i64 %now
}
