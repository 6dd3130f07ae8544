; A program that would not end, or would not fit, is stopped.
declare ptr @malloc(i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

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

; FLAGS: --entry descend --max-call-depth 20
; RUN: => exit 3 "--max-call-depth"
; FLAGS: --entry descend --max-call-depth 40
; RUN: => 30
define i32 @descend() {
  %depth = call i32 @count(i32 30)
  ret i32 %depth
}

define i32 @count(i32 %left) {
entry:
  %done = icmp eq i32 %left, 0
  br i1 %done, label %end, label %deeper
deeper:
  %next = sub i32 %left, 1
  %below = call i32 @count(i32 %next)
  %sum = add i32 %below, 1
  ret i32 %sum
end:
  ret i32 0
}

; FLAGS: --entry fill --max-memory 4000
; RUN: => exit 3 "--max-memory"
; FLAGS: --entry fill --max-memory 100000
; RUN: => 7
define i8 @fill() {
  %block = call ptr @malloc(i64 8000)
  call void @llvm.memset.p0.i64(ptr %block, i8 7, i64 8000, i1 false)
  %byte = load i8, ptr %block
  ret i8 %byte
}

; FLAGS: --entry cube --max-operations 2
; RUN: private [3] => exit 3 "--max-operations"
; FLAGS: --entry cube --max-operations 1000
; RUN: private [3] => 27
define i8 @cube(i8 "private_input" %x) {
  %square = mul i8 %x, %x
  %cube = mul i8 %square, %x
  ret i8 %cube
}
