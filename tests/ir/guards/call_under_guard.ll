; A callee's stores and failures carry the caller's guard, through its early return.
; RUN: private [0, 0] => 100
; RUN: private [1, 4] => 25
; RUN: private [1, 101] => 100
; RUN: private [1, 0] => exit 1 at "udiv" "by zero"
define internal void @shrink(ptr %value, i32 %by) {
entry:
  %old = load i32, ptr %value
  %too.much = icmp ugt i32 %by, %old
  br i1 %too.much, label %early, label %divide
early:
  ret void
divide:
  %new = udiv i32 %old, %by
  store i32 %new, ptr %value
  ret void
}

define i32 @maybe(i1 "private_input" %c, i32 "private_input" %by) "circuit" {
entry:
  %value = alloca i32
  store i32 100, ptr %value
  br i1 %c, label %then, label %done
then:
  call void @shrink(ptr %value, i32 %by)
  br label %done
done:
  %result = load i32, ptr %value
  ret i32 %result
}
