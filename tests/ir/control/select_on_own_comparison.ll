; The select always yields a, so the quotient overflows only where a is -1.
; RUN: private [0, 0] => 0
; RUN: private [0, 1] => 0
; RUN: private [1, 0] => exit 1 at "sdiv" "overflow"
; RUN: private [1, 1] => exit 1 at "sdiv" "overflow"
define i1 @first(i1 "private_input" %a, i1 "private_input" %b) {
  %differ = icmp ne i1 %b, %a
  %chosen = select i1 %differ, i1 %a, i1 %b
  %quotient = sdiv i1 %chosen, -1
  ret i1 %quotient
}
