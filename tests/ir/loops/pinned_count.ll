; A public input that ends a loop is pinned; the other inputs still vary in the same circuit.
; PINNED: 1=count
; RUN: public [2, 0] private [5] => 5
; RUN: public [2, 10] private [5] => 5120
; RUN: public [3, 10] private [1] => 59049
; FLAGS: --max-iterations 12
; RUN: public [2, 0] private [5] => 5
; RUN: public [2, 10] private [5] => 5120
; RUN: public [2, 11] private [1] => 2048
; RUN: public [2, 14] private [1] => exit 1 "--max-iterations"
define i32 @power(i32 %base, i32 %count, i32 "private_input" %start) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %x = phi i32 [ %start, %entry ], [ %product, %body ]
  %more = icmp ult i32 %i, %count
  br i1 %more, label %body, label %done
body:
  %product = mul i32 %x, %base
  %next = add nuw i32 %i, 1
  br label %test, !llvm.loop !0
done:
  ret i32 %x
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{!"llvm.loop.unroll.disable"}
