; Splats, negative and undefined lanes, private lane numbers, and masks as integers.
; RUN: private [{"vector<int>": [1, -2, 3]}, 0] \
;   => 65533 9 65535 65533 1 77 65534 3 1 1 0 3 2 16646145 1023
; RUN: private [{"vector<int>": [-100, 50, -32768]}, 2] \
;   => 32768 9 25 300 49152 65436 50 77 32768 2 50 2 5 3342236 8388608
%Results = type { <5 x i16>, <3 x i16>, i16, <3 x i16>, i3, <2 x i24> }

define %Results @run(<3 x i16> "private_input" %v, i16 "private_input" %k) "circuit" {
  %one = insertelement <3 x i16> poison, i16 %k, i32 0
  %splat = shufflevector <3 x i16> %one, <3 x i16> poison, <3 x i32> zeroinitializer
  %scaled = mul <3 x i16> %v, <i16 -3, i16 undef, i16 -1>
  %shifted = ashr <3 x i16> %v, splat (i16 1)
  %long = shufflevector <3 x i16> %scaled, <3 x i16> %shifted, <5 x i32> <i32 2, i32 poison, i32 4, i32 0, i32 5>
  %defined = insertelement <5 x i16> %long, i16 9, i32 1
  %replaced = insertelement <3 x i16> %v, i16 77, i16 %k
  %picked = extractelement <3 x i16> %v, i16 %k
  %below = icmp slt <3 x i16> %v, %splat
  %chosen = select <3 x i1> %below, <3 x i16> %splat, <3 x i16> %v
  %mask = bitcast <3 x i1> %below to i3
  %regrouped = bitcast <3 x i16> %v to <2 x i24>
  %r0 = insertvalue %Results poison, <5 x i16> %defined, 0
  %r1 = insertvalue %Results %r0, <3 x i16> %replaced, 1
  %r2 = insertvalue %Results %r1, i16 %picked, 2
  %r3 = insertvalue %Results %r2, <3 x i16> %chosen, 3
  %r4 = insertvalue %Results %r3, i3 %mask, 4
  %r5 = insertvalue %Results %r4, <2 x i24> %regrouped, 5
  ret %Results %r5
}
