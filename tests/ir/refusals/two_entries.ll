; RUN: => exit 2 "--entry"
; FLAGS: --entry second
; RUN: => 2
define i8 @first() "circuit" {
  ret i8 1
}

define i8 @second() "circuit" {
  ret i8 2
}
