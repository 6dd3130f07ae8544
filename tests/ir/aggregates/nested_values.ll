; insertvalue and extractvalue at depth, leaving the other members alone.
; RUN: private [{"struct": [{"int": 1}, {"array": [{"struct<int, int>": [2, 3]}, \
;      {"struct<int, int>": [4, 5]}]}, {"int": 1}]}] => 4 4 5 2 1 1
; RUN: private [{"struct": [{"int": 9}, {"array": [{"struct<int, int>": [8, 7]}, \
;      {"struct<int, int>": [6, 5]}]}, {"int": 0}]}] => 6 6 5 8 9 0
%Pair = type { i8, i64 }
%Outer = type { i8, [2 x %Pair], i1 }

define %Outer @shuffle(%Outer "private_input" %in) {
  %head = extractvalue %Outer %in, 0
  %first = extractvalue %Outer %in, 1, 0
  %second = extractvalue %Outer %in, 1, 1
  %tag = extractvalue %Pair %second, 0
  %wide = zext i8 %head to i64
  %r0 = insertvalue %Outer %in, %Pair %second, 1, 0
  %r1 = insertvalue %Outer %r0, %Pair %first, 1, 1
  %r2 = insertvalue %Outer %r1, i64 %wide, 1, 1, 1
  %r3 = insertvalue %Outer %r2, i8 %tag, 0
  ret %Outer %r3
}
