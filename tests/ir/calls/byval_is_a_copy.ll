; The callee may change a byval argument without the caller seeing it, and returns through sret.
; RUN: private [5] => 5 6
; RUN: private [-1] => 0xffffffff 0
%Box = type { i32 }

define internal void @bump(ptr sret(%Box) %result, ptr byval(%Box) %box) {
  %old = load i32, ptr %box
  %new = add i32 %old, 1
  store i32 %new, ptr %box
  call void @llvm.memcpy.p0.p0.i64(ptr %result, ptr %box, i64 4, i1 false)
  ret void
}

define void @both(ptr sret([2 x %Box]) %boxes, i32 "private_input" %x) "circuit" {
  store i32 %x, ptr %boxes
  %second = getelementptr %Box, ptr %boxes, i64 1
  call void @bump(ptr sret(%Box) %second, ptr byval(%Box) %boxes)
  ret void
}
