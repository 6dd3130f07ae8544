; Addition modulo the prime of secp256k1, which has no spare bit. @fp_add and @modulus are as
; `assigner kernels --target aarch64 --emit ll` writes them.
;
; No carry and a borrow: the sum stands.
; RUN: private [2, 3] => 0x5
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2d", 1] \
;   => 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2e
;
; Neither: the sum is from p up to R.
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2e", 1] => 0x0
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2e", \
;   "0x1000003d1"] => 0x1000003d0
;
; A carry out of the top limb.
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2e", \
;   "0x1000003d2"] => 0x1000003d1
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2e", \
;   "0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2e"] \
;   => 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2d
; RUN: private ["0xbcadc94f9a9a80fdea7b5bf55eb561a4216363698b529b4a97b75091bceb3e14", \
;   "0xbc0fce2cd6645fa9e8a8529f035efa259b08923d10c67fd994b2b8fd202f32bd"] \
;   => 0x78bd977c70fee0a7d323ae9462145bc9bc6bf5a69c191b242c6a098fdd1a74a2
;
; A carry through every limb but the last.
; RUN: private ["0xffffffffffffffffffffffffffffffffffffffffffffffff", 1] \
;   => 0x1000000000000000000000000000000000000000000000000

@modulus = private constant [4 x i64] [i64 -4294968273, i64 -1, i64 -1, i64 -1], align 8

define i256 @sum(i256 "private_input" %a, i256 "private_input" %b) "circuit" {
  %x = alloca i256, align 8
  %y = alloca i256, align 8
  store i256 %a, ptr %x, align 8
  store i256 %b, ptr %y, align 8
  call void @fp_add(ptr %x, ptr %x, ptr %y)
  %sum = load i256, ptr %x, align 8
  ret i256 %sum
}

define void @fp_add(ptr %0, ptr %1, ptr %2) {
  %4 = load i64, ptr %1, align 8
  %5 = getelementptr inbounds [8 x i8], ptr %1, i64 1
  %6 = load i64, ptr %5, align 8
  %7 = getelementptr inbounds [8 x i8], ptr %1, i64 2
  %8 = load i64, ptr %7, align 8
  %9 = getelementptr inbounds [8 x i8], ptr %1, i64 3
  %10 = load i64, ptr %9, align 8
  %11 = load i64, ptr %2, align 8
  %12 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %4, i64 %11)
  %13 = extractvalue { i64, i1 } %12, 1
  %14 = extractvalue { i64, i1 } %12, 0
  %15 = getelementptr inbounds [8 x i8], ptr %2, i64 1
  %16 = load i64, ptr %15, align 8
  %17 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %6, i64 %16)
  %18 = extractvalue { i64, i1 } %17, 1
  %19 = extractvalue { i64, i1 } %17, 0
  %20 = zext i1 %13 to i64
  %21 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %19, i64 %20)
  %22 = extractvalue { i64, i1 } %21, 1
  %23 = extractvalue { i64, i1 } %21, 0
  %24 = or i1 %18, %22
  %25 = getelementptr inbounds [8 x i8], ptr %2, i64 2
  %26 = load i64, ptr %25, align 8
  %27 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %8, i64 %26)
  %28 = extractvalue { i64, i1 } %27, 1
  %29 = extractvalue { i64, i1 } %27, 0
  %30 = zext i1 %24 to i64
  %31 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %29, i64 %30)
  %32 = extractvalue { i64, i1 } %31, 1
  %33 = extractvalue { i64, i1 } %31, 0
  %34 = or i1 %28, %32
  %35 = getelementptr inbounds [8 x i8], ptr %2, i64 3
  %36 = load i64, ptr %35, align 8
  %37 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %10, i64 %36)
  %38 = extractvalue { i64, i1 } %37, 1
  %39 = extractvalue { i64, i1 } %37, 0
  %40 = zext i1 %34 to i64
  %41 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %39, i64 %40)
  %42 = extractvalue { i64, i1 } %41, 1
  %43 = extractvalue { i64, i1 } %41, 0
  %44 = or i1 %38, %42
  %45 = zext i1 %44 to i64
  %46 = load i64, ptr @modulus, align 8
  %47 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %14, i64 %46)
  %48 = extractvalue { i64, i1 } %47, 1
  %49 = extractvalue { i64, i1 } %47, 0
  %50 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %23, i64 -1)
  %51 = extractvalue { i64, i1 } %50, 1
  %52 = extractvalue { i64, i1 } %50, 0
  %53 = zext i1 %48 to i64
  %54 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %52, i64 %53)
  %55 = extractvalue { i64, i1 } %54, 1
  %56 = extractvalue { i64, i1 } %54, 0
  %57 = or i1 %51, %55
  %58 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %33, i64 -1)
  %59 = extractvalue { i64, i1 } %58, 1
  %60 = extractvalue { i64, i1 } %58, 0
  %61 = zext i1 %57 to i64
  %62 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %60, i64 %61)
  %63 = extractvalue { i64, i1 } %62, 1
  %64 = extractvalue { i64, i1 } %62, 0
  %65 = or i1 %59, %63
  %66 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %43, i64 -1)
  %67 = extractvalue { i64, i1 } %66, 1
  %68 = extractvalue { i64, i1 } %66, 0
  %69 = zext i1 %65 to i64
  %70 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %68, i64 %69)
  %71 = extractvalue { i64, i1 } %70, 1
  %72 = extractvalue { i64, i1 } %70, 0
  %73 = or i1 %67, %71
  %74 = zext i1 %73 to i64
  %75 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %45, i64 %74)
  %76 = extractvalue { i64, i1 } %75, 1
  %77 = extractvalue { i64, i1 } %75, 0
  %78 = select i1 %76, i64 %14, i64 %49, !unpredictable !0
  %79 = select i1 %76, i64 %23, i64 %56, !unpredictable !0
  %80 = select i1 %76, i64 %33, i64 %64, !unpredictable !0
  %81 = select i1 %76, i64 %43, i64 %72, !unpredictable !0
  store i64 %78, ptr %0, align 8
  %82 = getelementptr inbounds [8 x i8], ptr %0, i64 1
  store i64 %79, ptr %82, align 8
  %83 = getelementptr inbounds [8 x i8], ptr %0, i64 2
  store i64 %80, ptr %83, align 8
  %84 = getelementptr inbounds [8 x i8], ptr %0, i64 3
  store i64 %81, ptr %84, align 8
  ret void
}

declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64)
declare { i64, i1 } @llvm.usub.with.overflow.i64(i64, i64)

!0 = !{}
