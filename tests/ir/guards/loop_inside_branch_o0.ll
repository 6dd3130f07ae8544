; A counter stored under a guard reads back as a constant, or the loop would never end.
; RUN: private [1, 7] => 28000
; RUN: private [0, 7] => 5
define i32 @repeat(i1 "private_input" %c, i32 "private_input" %x) {
entry:
  %i = alloca i32
  %total = alloca i32
  store i32 %x, ptr %i
  store i32 5, ptr %total
  br i1 %c, label %start, label %done
start:
  store i32 0, ptr %i
  store i32 0, ptr %total
  br label %test
test:
  %count = load i32, ptr %i
  %more = icmp slt i32 %count, 400
  br i1 %more, label %body, label %done
body:
  %is.large = icmp ugt i32 %x, 5
  br i1 %is.large, label %add, label %step
add:
  %old = load i32, ptr %total
  %tenfold = mul i32 %x, 10
  %new = add i32 %old, %tenfold
  store i32 %new, ptr %total
  br label %step
step:
  %last = load i32, ptr %i
  %next = add nsw i32 %last, 1
  store i32 %next, ptr %i
  br label %test
done:
  %result = load i32, ptr %total
  ret i32 %result
}
