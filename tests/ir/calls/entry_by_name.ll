; --entry takes a mangled or a source name, and overrides the mark.
; RUN: public [4] => 5
; FLAGS: --entry _ZN4bank5twiceEj
; RUN: public [4] => 8
; FLAGS: --entry missing
; RUN: public [4] => exit 2 "missing"
; FLAGS: --entry bank::twice
; NATIVE: no, lli knows only mangled names
; RUN: public [4] => 8
define i32 @_Z4nextj(i32 %x) "circuit" {
  %y = add i32 %x, 1
  ret i32 %y
}

define i32 @_ZN4bank5twiceEj(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
}
