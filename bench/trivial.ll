; The fixed cost of a run.
define i32 @sum(i32 %a, i32 "private_input" %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}
