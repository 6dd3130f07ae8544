; Shifts, rotations and bitwise operations mixed with arithmetic, as in a hash.
; RUN: private [1] => 489940891
; RUN: private ["0xdeadbeef"] => 804745932
; FLAGS: --private-output
; RUN: private [7] => 1182204786
; RUN: private [8] => 1338426823
define i32 @mix(i32 "private_input" %seed) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %seed, %entry ], [ %mixed, %loop ]
  %left = shl i32 %x, 13
  %a = xor i32 %x, %left
  %high = shl i32 %a, 7
  %low = lshr i32 %a, 25
  %rotated = or i32 %high, %low
  %inverted = xor i32 %x, -1
  %chosen = and i32 %inverted, %rotated
  %sign = ashr i32 %a, 17
  %b = add i32 %chosen, %sign
  %mixed = mul i32 %b, 2654435761
  %next = add i32 %round, 1
  %more = icmp ne i32 %next, 20
  br i1 %more, label %loop, label %done
done:
  ret i32 %mixed
}
