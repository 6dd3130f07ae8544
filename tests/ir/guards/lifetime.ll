; A block is freed only on the path that frees it.
; RUN: private [0, 1] => 9
; RUN: private [1, 0] => 0
; RUN: private [0, 0] => 0
; RUN: private [1, 1] => exit 1 at "load" "free"
declare ptr @malloc(i64)
declare void @free(ptr)

define i8 @maybe(i1 "private_input" %frees, i1 "private_input" %reads) {
entry:
  %block = call ptr @malloc(i64 1)
  store i8 9, ptr %block
  br i1 %frees, label %release, label %middle
release:
  call void @free(ptr %block)
  br label %middle
middle:
  br i1 %reads, label %read, label %skip
read:
  %value = load i8, ptr %block
  ret i8 %value
skip:
  ret i8 0
}
