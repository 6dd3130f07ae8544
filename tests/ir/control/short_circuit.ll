; (a && b) || c, whose branches do not nest, with the blocks out of order.
; RUN: private [1, 1, 0] => 1
; RUN: private [1, 0, 0] => 2
; RUN: private [1, 0, 1] => 1
; RUN: private [0, 1, 0] => 2
; RUN: private [0, 0, 1] => 1
define i8 @either(i1 "private_input" %a, i1 "private_input" %b, i1 "private_input" %c) {
entry:
  %slot = alloca i8
  br i1 %a, label %test.b, label %test.c
done:
  %result = load i8, ptr %slot
  ret i8 %result
yes:
  store i8 1, ptr %slot
  br label %done
test.c:
  br i1 %c, label %yes, label %no
no:
  store i8 2, ptr %slot
  br label %done
test.b:
  br i1 %b, label %yes, label %test.c
}
