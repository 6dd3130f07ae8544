; Square and multiply with a private exponent, on 512-bit products.
; RUN: public [65537] private [3, 0] => 1
; RUN: public ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"] \
;      private ["0x123456789abcdef0fedcba98765432100123456789abcdef", 181] => \
;   0x2ea225f64cbf654dd411283cfa6d96f8597dec86f3f91edf81c359376921aec1
define i256 @power(i256 %modulus, i256 "private_input" %base, i8 "private_input" %exponent) {
entry:
  %m = zext i256 %modulus to i512
  %b = zext i256 %base to i512
  br label %loop
loop:
  %bit = phi i8 [ 128, %entry ], [ %lower, %loop ]
  %x = phi i512 [ 1, %entry ], [ %y, %loop ]
  %square = mul i512 %x, %x
  %squared = urem i512 %square, %m
  %product = mul i512 %squared, %b
  %multiplied = urem i512 %product, %m
  %masked = and i8 %exponent, %bit
  %is.set = icmp ne i8 %masked, 0
  %y = select i1 %is.set, i512 %multiplied, i512 %squared
  %lower = lshr i8 %bit, 1
  %more = icmp ne i8 %lower, 0
  br i1 %more, label %loop, label %done
done:
  %result = trunc i512 %y to i256
  ret i256 %result
}
