; Lane-wise arithmetic, comparison, select, shuffle and a bitcast.
; RUN: private [{"vector<int>": [1, 200, 3, 255]}] => 4190635007
; RUN: private [{"vector<int>": [90, 0, 128, 7]}] => 822116532
define i32 @lanes(<4 x i8> "private_input" %v) {
  %reversed = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %scaled = mul <4 x i8> %v, <i8 2, i8 3, i8 5, i8 7>
  %is.less = icmp slt <4 x i8> %scaled, %reversed
  %least = select <4 x i1> %is.less, <4 x i8> %scaled, <4 x i8> %reversed
  %lane = extractelement <4 x i8> %v, i32 1
  %patched = insertelement <4 x i8> %least, i8 %lane, i32 2
  %word = bitcast <4 x i8> %patched to i32
  ret i32 %word
}
