; A call through address space 259 runs outside the circuit, so its loop needs no bound.
; NATIVE: no, x86-64 cannot call through this address space
; RUN: private [91, 0] => 7
; RUN: private [1022117, 0] => 1009
; RUN: private [91, 1] => exit 1 at "call void @llvm.assume" "does not hold"
define i32 @least_factor(i32 %n, i32 %lie) {
entry:
  br label %loop
loop:
  %factor = phi i32 [ 2, %entry ], [ %next, %loop ]
  %next = add i32 %factor, 1
  %rest = urem i32 %n, %factor
  %divides = icmp eq i32 %rest, 0
  br i1 %divides, label %done, label %loop
done:
  %answer = add i32 %factor, %lie
  ret i32 %answer
}

define i32 @factor(i32 "private_input" %n, i32 "private_input" %lie) "circuit" {
  %outside = addrspacecast ptr @least_factor to ptr addrspace(259)
  %factor = call addrspace(259) i32 %outside(i32 %n, i32 %lie)
  %rest = urem i32 %n, %factor
  %divides = icmp eq i32 %rest, 0
  call void @llvm.assume(i1 %divides)
  ret i32 %factor
}
