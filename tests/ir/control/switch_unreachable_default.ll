; RUN: public [0] => 5
; RUN: public ["0x1000000000000000000000000000000000000000000000000000000000000000000"] => 6
; RUN: public [1] => exit 1 at "unreachable" "unreachable"
define i8 @pick(i300 %x) {
entry:
  switch i300 %x, label %never [
    i300 0, label %zero
    i300 u0x1000000000000000000000000000000000000000000000000000000000000000000, label %huge
  ]
zero:
  ret i8 5
huge:
  ret i8 6
never:
  unreachable
}
