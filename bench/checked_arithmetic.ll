; A chain of checked 64-bit products and sums on private values, which counts its overflows.
; Every result and flag reaches the output, so nothing folds or is dead.
define i64 @chain(i32 %rounds, i64 "private_input" %seed, i64 "private_input" %factor,
                  i64 "private_input" %step) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = phi i64 [ %seed, %entry ], [ %sum, %loop ]
  %overflows = phi i64 [ 0, %entry ], [ %counted, %loop ]
  %checked.product = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %value, i64 %factor)
  %product = extractvalue { i64, i1 } %checked.product, 0
  %product.flag = extractvalue { i64, i1 } %checked.product, 1
  %checked.sum = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %product, i64 %step)
  %sum = extractvalue { i64, i1 } %checked.sum, 0
  %sum.flag = extractvalue { i64, i1 } %checked.sum, 1
  %product.count = zext i1 %product.flag to i64
  %sum.count = zext i1 %sum.flag to i64
  %partly.counted = add i64 %overflows, %product.count
  %counted = add i64 %partly.counted, %sum.count
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %done
done:
  %result = xor i64 %sum, %counted
  ret i64 %result
}
