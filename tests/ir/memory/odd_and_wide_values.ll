; Widths that are not whole bytes, and one wider than the field, go through memory unchanged.
; RUN: private [1, 8191, -2] => 1 0 \
;   0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe \
;   18446744073709551615
; RUN: private [0, 4097, "0x123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef012345"] \
;      => 0 4098 0x123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef012345 \
;   81985529216486895
%Values = type { i1, i13, i512, i64 }

define %Values @through(i1 "private_input" %bit, i13 "private_input" %odd, i512 "private_input" %wide) {
  %bit.slot = alloca i1
  %odd.slot = alloca i13
  %wide.slot = alloca i512
  store i1 %bit, ptr %bit.slot
  %next = add i13 %odd, 1
  store i13 %next, ptr %odd.slot
  store i512 %wide, ptr %wide.slot
  %a = load i1, ptr %bit.slot
  %b = load i13, ptr %odd.slot
  %c = load i512, ptr %wide.slot
  %middle = getelementptr i8, ptr %wide.slot, i64 27
  %d = load i64, ptr %middle, align 1
  %r0 = insertvalue %Values poison, i1 %a, 0
  %r1 = insertvalue %Values %r0, i13 %b, 1
  %r2 = insertvalue %Values %r1, i512 %c, 2
  %r3 = insertvalue %Values %r2, i64 %d, 3
  ret %Values %r3
}
