; x < 10 holds under the guard only; the same product outside it can still wrap.
; RUN: private [3] => 18
; RUN: private [200] => 88
define i16 @scale(i8 "private_input" %x) {
entry:
  %is.small = icmp ult i8 %x, 10
  br i1 %is.small, label %small, label %done
small:
  call void @llvm.assume(i1 %is.small)
  %inside = mul nuw i8 %x, 3
  %inside.wide = zext i8 %inside to i16
  br label %done
done:
  %first = phi i16 [ %inside.wide, %small ], [ 0, %entry ]
  %outside = mul i8 %x, 3
  %outside.wide = zext i8 %outside to i16
  %sum = add i16 %first, %outside.wide
  ret i16 %sum
}
