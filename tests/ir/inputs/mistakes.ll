; A wrong value, count or shape is an error that names the parameter.
; RUN: public [255] private [{"array<int>": [1, 2]}] => 0
; RUN: public [256] private [{"array<int>": [1, 2]}] => exit 2 "amount"
; RUN: public [-129] private [{"array<int>": [1, 2]}] => exit 2 "amount"
; RUN: public [1.5] private [{"array<int>": [1, 2]}] => exit 2 "amount"
; RUN: public ["twelve"] private [{"array<int>": [1, 2]}] => exit 2 "amount"
; RUN: public [{"string": "a"}] private [{"array<int>": [1, 2]}] => exit 2 "amount"
; RUN: private [{"array<int>": [1, 2]}] => exit 2 "amount"
; RUN: public [1] => exit 2 "weights"
; RUN: public [1] private [7] => exit 2 "weights"
; RUN: public [1] private [{"array<int>": [1, 2, 3]}] => exit 2 "weights"
; RUN: public [1] private [{"array<int>": [1, 256]}] => exit 2 "weights"
; RUN: public [1, 2] private [{"array<int>": [1, 2]}] => exit 2 "public.json"
define i8 @add(i8 %amount, ptr byval([2 x i8]) "private_input" %weights) {
  %weight = load i8, ptr %weights
  %sum = add i8 %amount, %weight
  ret i8 %sum
}
