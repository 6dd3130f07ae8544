; RUN: => exit 2 "--entry"
define void @first() {
  ret void
}

define void @second() {
  ret void
}
