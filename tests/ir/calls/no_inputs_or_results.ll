; Even a circuit with nothing in it is one that the prover accepts.
; FLAGS: --entry nothing
; RUN: => nothing
define void @nothing() {
  ret void
}

; FLAGS: --entry answer
; RUN: => 42
define i32 @answer() {
  ret i32 42
}

; FLAGS: --entry ignore
; RUN: public [1] private [2] => nothing
; RUN: public [3] private [4] => nothing
define void @ignore(i32 %a, i32 "private_input" %b) {
  ret void
}

; FLAGS: --entry identity
; RUN: public [1] => 1
; RUN: public [-1] => 0xffffffffffffffff
define i64 @identity(i64 %a) {
  ret i64 %a
}
