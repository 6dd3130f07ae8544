; Integers mean the same over any field, even one with fewer elements than the type has values.
; FLAGS: --modulus 65537
; RUN: private [200, 77] => 42
; RUN: private [255, 255] => 1
; FLAGS: --modulus 0xfffffffb
; RUN: private [200, 77] => 42
; RUN: private [3, 250] => 238
; FLAGS: --modulus 1000003
; RUN: private [200, 77] => 42
; FLAGS: --modulus 251
; RUN: private [200, 77] => 42
; RUN: private [255, 251] => 5
define i8 @mix(i8 "private_input" %a, i8 "private_input" %b) {
  %product = mul i8 %a, %b
  %quotient = udiv i8 %a, %b
  %mixed = xor i8 %product, %quotient
  %is.less = icmp slt i8 %a, %b
  %result = select i1 %is.less, i8 %mixed, i8 %product
  ret i8 %result
}
