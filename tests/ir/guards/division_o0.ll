; Signed divisions and stores on either side, with every variable in memory.
; RUN: private [-17, 5] => 997
; RUN: private [17, 0] => 4294967281
; RUN: private [-2147483648, -1] => 4294967194
; RUN: private [0, -1] => exit 1 at "srem" "by zero"
define i32 @divide(i32 "private_input" %a, i32 "private_input" %b) {
entry:
  %a.addr = alloca i32
  %b.addr = alloca i32
  %result = alloca i32
  store i32 %a, ptr %a.addr
  store i32 %b, ptr %b.addr
  %0 = load i32, ptr %b.addr
  %positive = icmp sgt i32 %0, 0
  br i1 %positive, label %then, label %else
then:
  %1 = load i32, ptr %a.addr
  %2 = load i32, ptr %b.addr
  %quotient = sdiv i32 %1, %2
  store i32 %quotient, ptr %result
  store i32 1000, ptr %b.addr
  br label %done
else:
  %3 = load i32, ptr %b.addr
  %4 = load i32, ptr %a.addr
  %less = sub nsw i32 %3, 100
  %remainder = srem i32 %less, %4
  store i32 %remainder, ptr %result
  br label %done
done:
  %5 = load i32, ptr %result
  %6 = load i32, ptr %b.addr
  %sum = add nsw i32 %5, %6
  ret i32 %sum
}
