; Each kind of failure is harmless until its case is chosen.
; RUN: private [0] => 42
; RUN: private [200] => 42
; RUN: private [1] => exit 1 at "%past =" "out of bounds"
; RUN: private [2] => exit 1 at "%from.null =" "null"
; RUN: private [3] => exit 1 at "%stale =" "free"
; RUN: private [4] => exit 1 at "call void @abort" "abort"
; RUN: private [5] => exit 1 at "%infinite =" "by zero"
; RUN: private [6] => exit 1 at "store i32 1, ptr @fixed" "constant"
@fixed = constant i32 3

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @abort()

define i32 @choose(i8 "private_input" %case) {
entry:
  %block = call ptr @malloc(i64 4)
  store i32 42, ptr %block
  switch i8 %case, label %done [
    i8 1, label %bounds
    i8 2, label %null
    i8 3, label %freed
    i8 4, label %aborted
    i8 5, label %divided
    i8 6, label %overwritten
  ]
bounds:
  %end = getelementptr i32, ptr %block, i64 1
  %past = load i32, ptr %end
  br label %done
null:
  %from.null = load i32, ptr null
  br label %done
freed:
  call void @free(ptr %block)
  %stale = load i32, ptr %block
  br label %done
aborted:
  call void @abort()
  unreachable
divided:
  %infinite = sdiv i32 1, 0
  br label %done
overwritten:
  store i32 1, ptr @fixed
  br label %done
done:
  %result = load i32, ptr %block
  ret i32 %result
}
