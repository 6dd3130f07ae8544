; An address names nothing if the allocation that would have had it was not made.
; NATIVE: no, the pointer is made up
; RUN: private [0, "0x300000000"] => exit 1 at "load"
; RUN: private [1, "0x300000000"] => 7
define i32 @ghost(i1 "private_input" %c, i64 "private_input" %address) "circuit" {
entry:
  br i1 %c, label %make, label %join
make:
  %p = call ptr @malloc(i64 4)
  store i32 7, ptr %p
  br label %join
join:
  %q = inttoptr i64 %address to ptr
  %v = load i32, ptr %q
  ret i32 %v
}
declare ptr @malloc(i64)
