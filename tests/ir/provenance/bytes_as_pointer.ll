; An address that is read from bytes names nothing if its allocation was not made.
; NATIVE: no, the pointer is made up
; RUN: private [0, "0x300000000"] => exit 1 at "load i32"
; RUN: private [1, "0x300000000"] => 7
define i32 @from_bytes(i1 "private_input" %c, i64 "private_input" %address) "circuit" {
entry:
  br i1 %c, label %make, label %join
make:
  %p = call ptr @malloc(i64 4)
  store i32 7, ptr %p
  br label %join
join:
  %slot = alloca i64
  store i64 %address, ptr %slot
  %q = load ptr, ptr %slot
  %v = load i32, ptr %q
  ret i32 %v
}
declare ptr @malloc(i64)
