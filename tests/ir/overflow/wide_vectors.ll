; Lanes wider than the field, with a constant operand. Only the flags are used.
; RUN: public [{"vector<int>": [-1, "0x2000000000000000000000000000000000000000"]}] => 0 1
; RUN: public [{"vector<int>": [5, "0x7ffffffffff"]}] => 0 0
define <2 x i1> @flags(<2 x i300> %a) {
  %r = call { <2 x i300>, <2 x i1> } @llvm.smul.with.overflow.v2i300(
      <2 x i300> %a, <2 x i300> <i300 -7, i300 u0x1000000000000000000000000000000000000>)
  %flags = extractvalue { <2 x i300>, <2 x i1> } %r, 1
  ret <2 x i1> %flags
}
