; Each lane has its own result and flag.
; RUN: private [{"vector<int>": [255, 127, 128]}, {"vector<int>": [1, 1, 255]}] => 0 128 127 1 0 \
;   1 0 128 127 0 1 1 254 126 129 0 0 1 254 126 129 0 0 0 255 127 128 0 0 1 255 127 128 0 0 1
; RUN: private [{"vector<int>": [0, 16, 240]}, {"vector<int>": [1, 16, 8]}] => 1 32 248 0 0 0 1 \
;   32 248 0 0 0 255 0 232 1 0 0 255 0 232 0 0 0 0 0 128 0 1 1 0 0 128 0 1 0
define [6 x { <3 x i8>, <3 x i1> }] @lanes(<3 x i8> "private_input" %a, <3 x i8> "private_input" %b) {
  %uadd = call { <3 x i8>, <3 x i1> } @llvm.uadd.with.overflow.v3i8(<3 x i8> %a, <3 x i8> %b)
  %sadd = call { <3 x i8>, <3 x i1> } @llvm.sadd.with.overflow.v3i8(<3 x i8> %a, <3 x i8> %b)
  %usub = call { <3 x i8>, <3 x i1> } @llvm.usub.with.overflow.v3i8(<3 x i8> %a, <3 x i8> %b)
  %ssub = call { <3 x i8>, <3 x i1> } @llvm.ssub.with.overflow.v3i8(<3 x i8> %a, <3 x i8> %b)
  %umul = call { <3 x i8>, <3 x i1> } @llvm.umul.with.overflow.v3i8(<3 x i8> %a, <3 x i8> %b)
  %smul = call { <3 x i8>, <3 x i1> } @llvm.smul.with.overflow.v3i8(<3 x i8> %a, <3 x i8> %b)
  %r0 = insertvalue [6 x { <3 x i8>, <3 x i1> }] poison, { <3 x i8>, <3 x i1> } %uadd, 0
  %r1 = insertvalue [6 x { <3 x i8>, <3 x i1> }] %r0, { <3 x i8>, <3 x i1> } %sadd, 1
  %r2 = insertvalue [6 x { <3 x i8>, <3 x i1> }] %r1, { <3 x i8>, <3 x i1> } %usub, 2
  %r3 = insertvalue [6 x { <3 x i8>, <3 x i1> }] %r2, { <3 x i8>, <3 x i1> } %ssub, 3
  %r4 = insertvalue [6 x { <3 x i8>, <3 x i1> }] %r3, { <3 x i8>, <3 x i1> } %umul, 4
  %r5 = insertvalue [6 x { <3 x i8>, <3 x i1> }] %r4, { <3 x i8>, <3 x i1> } %smul, 5
  ret [6 x { <3 x i8>, <3 x i1> }] %r5
}
