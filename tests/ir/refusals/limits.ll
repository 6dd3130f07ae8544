; A program that would not end, or would not fit, is stopped.
declare ptr @malloc(i64)

; FLAGS: --entry spin --max-instructions 10000
; RUN: => exit 3 "--max-instructions"
define void @spin() {
entry:
  br label %loop
loop:
  br label %loop
}

; FLAGS: --entry recurse
; RUN: => exit 3 "limits.ll:"
define void @recurse() {
  call void @recurse()
  ret void
}

; FLAGS: --entry allocate --max-allocation 100
; RUN: private [1] => nothing
; RUN: private [100] => nothing
; RUN: private [0] => exit 1 at "store" "out of bounds"
; RUN: private [101] => exit 1 at "call ptr @malloc" "--max-allocation"
define void @allocate(i32 "private_input" %size) {
  %wide = zext i32 %size to i64
  %block = call ptr @malloc(i64 %wide)
  store i8 1, ptr %block
  ret void
}
