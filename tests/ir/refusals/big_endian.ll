; RUN: => exit 3 "endian"
target datalayout = "E-m:e-i64:64-n32:64"

define i8 @one() {
  ret i8 1
}
