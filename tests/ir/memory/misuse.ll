; Undefined behaviour on the only path.
declare ptr @malloc(i64)
declare void @free(ptr)

; FLAGS: --entry straddle
; RUN: => exit 1 at "store i32 0" "out of bounds"
define void @straddle() {
  %block = alloca [6 x i8]
  %at3 = getelementptr i8, ptr %block, i64 3
  store i32 0, ptr %at3, align 1
  ret void
}

; FLAGS: --entry before
; RUN: => exit 1 at "%early =" "out of bounds"
define i8 @before() {
  %neighbour = alloca i64
  %block = alloca i64
  %previous = getelementptr i8, ptr %block, i64 -1
  %early = load i8, ptr %previous
  ret i8 %early
}

; FLAGS: --entry long_copy
; RUN: => exit 1 at "@llvm.memcpy" "out of bounds"
define void @long_copy() {
  %large = alloca [16 x i8]
  %small = alloca [8 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %large, ptr %small, i64 9, i1 false)
  ret void
}

; FLAGS: --entry long_fill
; RUN: => exit 1 at "@llvm.memset" "out of bounds"
define void @long_fill() {
  %block = alloca [8 x i8]
  call void @llvm.memset.p0.i64(ptr %block, i8 0, i64 -1, i1 false)
  ret void
}

; FLAGS: --entry free_twice
; RUN: => exit 1 at "@free(ptr %same)" "free"
define void @free_twice() {
  %block = call ptr @malloc(i64 1)
  %same = getelementptr i8, ptr %block, i64 0
  call void @free(ptr %block)
  call void @free(ptr %same)
  ret void
}

; FLAGS: --entry free_inside
; RUN: => exit 1 at "@free(ptr %inside)" "free"
define void @free_inside() {
  %block = call ptr @malloc(i64 8)
  %inside = getelementptr i8, ptr %block, i64 4
  call void @free(ptr %inside)
  ret void
}

; FLAGS: --entry free_stack
; RUN: => exit 1 at "@free(ptr %local)" "free"
define void @free_stack() {
  %local = alloca i8
  call void @free(ptr %local)
  ret void
}

define internal ptr @escape() {
  %gone = alloca i8
  ret ptr %gone
}

; FLAGS: --entry dangle
; RUN: => exit 1 at "%stale =" "after"
define i8 @dangle() {
  %pointer = call ptr @escape()
  %stale = load i8, ptr %pointer
  ret i8 %stale
}
