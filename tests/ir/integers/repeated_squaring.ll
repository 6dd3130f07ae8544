; Products left to grow in the field must be reduced before they pass the modulus.
; RUN: private [3] => 13835058055282163713
; RUN: private [-1] => 12908902363652399013
; FLAGS: -e bls12381
; RUN: private ["0xfedcba9876543211"] => 17216961135462248175
define i64 @square(i64 "private_input" %seed) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i64 [ %seed, %entry ], [ %y, %loop ]
  %square = mul i64 %x, %x
  %y = sub i64 %square, %seed
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 40
  br i1 %more, label %loop, label %done
done:
  ret i64 %y
}
