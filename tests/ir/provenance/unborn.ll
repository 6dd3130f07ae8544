; A made-up address does not reach an allocation of a branch that was not taken.
; NATIVE: no, addresses differ
; FLAGS: --entry constant
; RUN: private [1] => 7
; RUN: private [0] => exit 1 at "%byte = load" "invalid pointer"
; FLAGS: --entry chosen
; RUN: private [1, 1] => 7
; RUN: private [0, 0] => 3
; RUN: private [0, 1] => exit 1 at "%either = load" "invalid pointer"
; FLAGS: --entry freed
; RUN: private [1] => nothing
; RUN: private [0] => exit 1 at "call void @free" "no allocation returned"
declare ptr @malloc(i64)
declare void @free(ptr)

; The address of the first allocation. The second, if there is one, lies 4 GB above it.
define i64 @allocate(i1 %twice) {
  %first = call ptr @malloc(i64 1)
  store i8 3, ptr %first
  %address = ptrtoint ptr %first to i64
  br i1 %twice, label %again, label %done
again:
  %second = call ptr @malloc(i64 1)
  store i8 7, ptr %second
  br label %done
done:
  ret i64 %address
}

define i8 @constant(i1 "private_input" %twice) {
  %address = call i64 @allocate(i1 %twice)
  %above = add i64 %address, 4294967296
  %pointer = inttoptr i64 %above to ptr
  %byte = load i8, ptr %pointer
  ret i8 %byte
}

define i8 @chosen(i1 "private_input" %twice, i1 "private_input" %is_second) {
  %address = call i64 @allocate(i1 %twice)
  %bare = xor i64 %address, 0
  %above = add i64 %bare, 4294967296
  %choice = select i1 %is_second, i64 %above, i64 %bare
  %pointer = inttoptr i64 %choice to ptr
  %either = load i8, ptr %pointer
  ret i8 %either
}

define void @freed(i1 "private_input" %twice) {
  %address = call i64 @allocate(i1 %twice)
  %above = add i64 %address, 4294967296
  %pointer = inttoptr i64 %above to ptr
  call void @free(ptr %pointer)
  ret void
}
