; FLAGS: --modulus 15
; RUN: => exit 2 "prime"
; FLAGS: --modulus 2
; RUN: => exit 2 "odd"
; FLAGS: --modulus seven
; RUN: => exit 2 "modulus"
; FLAGS: -e secp256k1
; RUN: => exit 2 "secp256k1" "pallas"
define i8 @one() {
  ret i8 1
}
