; Addition modulo the prime of P-384, which has no spare bit. @fp_add and @modulus are as
; `assigner kernels --target aarch64 --emit ll` writes them.
;
; No carry and a borrow: the sum stands.
; RUN: private [2, 3] => 0x5
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffd", \
;   1] \
;   => 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffe
;
; Neither: the sum is from p up to R.
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffe", \
;   1] => 0x0
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffe", \
;   "0x100000000ffffffffffffffff00000001"] => 0x100000000ffffffffffffffff00000000
;
; A carry out of the top limb.
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffe", \
;   "0x100000000ffffffffffffffff00000002"] => 0x100000000ffffffffffffffff00000001
; RUN: private ["0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffe", \
;   "0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffe"] \
;   => 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffd
; RUN: private ["0xb2d54e4179f248b08cb4a0d7d62256758a7d43b578633074b7970386fee29475b1162426bbfd1d338d0038ecc2650643", \
;   "0x81f05409bdc2ae9963d2e49085ef3430ed038db4de38378426d0b944a2863a7ebb5f3d85a68ecc45dc6bf1e22399f829"] \
;   => 0x34c5a24b37b4f749f08785685c118aa67780d16a569b67f8de67bccba168cef56c7561ad628be979696c2acde5fefe6d
;
; A carry through every limb but the last.
; RUN: private ["0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff", \
;   1] => 0x100000000000000000000000000000000000000000000000000000000000000000000000000000000

@modulus = private constant [6 x i64] [i64 4294967295, i64 -4294967296, i64 -2, i64 -1, i64 -1, i64 -1], align 8

define i384 @sum(i384 "private_input" %a, i384 "private_input" %b) "circuit" {
  %x = alloca i384, align 8
  %y = alloca i384, align 8
  store i384 %a, ptr %x, align 8
  store i384 %b, ptr %y, align 8
  call void @fp_add(ptr %x, ptr %x, ptr %y)
  %sum = load i384, ptr %x, align 8
  ret i384 %sum
}

define void @fp_add(ptr %0, ptr %1, ptr %2) {
  %4 = load i64, ptr %1, align 8
  %5 = getelementptr inbounds [8 x i8], ptr %1, i64 1
  %6 = load i64, ptr %5, align 8
  %7 = getelementptr inbounds [8 x i8], ptr %1, i64 2
  %8 = load i64, ptr %7, align 8
  %9 = getelementptr inbounds [8 x i8], ptr %1, i64 3
  %10 = load i64, ptr %9, align 8
  %11 = getelementptr inbounds [8 x i8], ptr %1, i64 4
  %12 = load i64, ptr %11, align 8
  %13 = getelementptr inbounds [8 x i8], ptr %1, i64 5
  %14 = load i64, ptr %13, align 8
  %15 = load i64, ptr %2, align 8
  %16 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %4, i64 %15)
  %17 = extractvalue { i64, i1 } %16, 1
  %18 = extractvalue { i64, i1 } %16, 0
  %19 = getelementptr inbounds [8 x i8], ptr %2, i64 1
  %20 = load i64, ptr %19, align 8
  %21 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %6, i64 %20)
  %22 = extractvalue { i64, i1 } %21, 1
  %23 = extractvalue { i64, i1 } %21, 0
  %24 = zext i1 %17 to i64
  %25 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %23, i64 %24)
  %26 = extractvalue { i64, i1 } %25, 1
  %27 = extractvalue { i64, i1 } %25, 0
  %28 = or i1 %22, %26
  %29 = getelementptr inbounds [8 x i8], ptr %2, i64 2
  %30 = load i64, ptr %29, align 8
  %31 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %8, i64 %30)
  %32 = extractvalue { i64, i1 } %31, 1
  %33 = extractvalue { i64, i1 } %31, 0
  %34 = zext i1 %28 to i64
  %35 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %33, i64 %34)
  %36 = extractvalue { i64, i1 } %35, 1
  %37 = extractvalue { i64, i1 } %35, 0
  %38 = or i1 %32, %36
  %39 = getelementptr inbounds [8 x i8], ptr %2, i64 3
  %40 = load i64, ptr %39, align 8
  %41 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %10, i64 %40)
  %42 = extractvalue { i64, i1 } %41, 1
  %43 = extractvalue { i64, i1 } %41, 0
  %44 = zext i1 %38 to i64
  %45 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %43, i64 %44)
  %46 = extractvalue { i64, i1 } %45, 1
  %47 = extractvalue { i64, i1 } %45, 0
  %48 = or i1 %42, %46
  %49 = getelementptr inbounds [8 x i8], ptr %2, i64 4
  %50 = load i64, ptr %49, align 8
  %51 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %12, i64 %50)
  %52 = extractvalue { i64, i1 } %51, 1
  %53 = extractvalue { i64, i1 } %51, 0
  %54 = zext i1 %48 to i64
  %55 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %53, i64 %54)
  %56 = extractvalue { i64, i1 } %55, 1
  %57 = extractvalue { i64, i1 } %55, 0
  %58 = or i1 %52, %56
  %59 = getelementptr inbounds [8 x i8], ptr %2, i64 5
  %60 = load i64, ptr %59, align 8
  %61 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %14, i64 %60)
  %62 = extractvalue { i64, i1 } %61, 1
  %63 = extractvalue { i64, i1 } %61, 0
  %64 = zext i1 %58 to i64
  %65 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %63, i64 %64)
  %66 = extractvalue { i64, i1 } %65, 1
  %67 = extractvalue { i64, i1 } %65, 0
  %68 = or i1 %62, %66
  %69 = zext i1 %68 to i64
  %70 = load i64, ptr @modulus, align 8
  %71 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %18, i64 %70)
  %72 = extractvalue { i64, i1 } %71, 1
  %73 = extractvalue { i64, i1 } %71, 0
  %74 = load i64, ptr getelementptr inbounds ([8 x i8], ptr @modulus, i64 1), align 8
  %75 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %27, i64 %74)
  %76 = extractvalue { i64, i1 } %75, 1
  %77 = extractvalue { i64, i1 } %75, 0
  %78 = zext i1 %72 to i64
  %79 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %77, i64 %78)
  %80 = extractvalue { i64, i1 } %79, 1
  %81 = extractvalue { i64, i1 } %79, 0
  %82 = or i1 %76, %80
  %83 = load i64, ptr getelementptr inbounds ([8 x i8], ptr @modulus, i64 2), align 8
  %84 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %37, i64 %83)
  %85 = extractvalue { i64, i1 } %84, 1
  %86 = extractvalue { i64, i1 } %84, 0
  %87 = zext i1 %82 to i64
  %88 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %86, i64 %87)
  %89 = extractvalue { i64, i1 } %88, 1
  %90 = extractvalue { i64, i1 } %88, 0
  %91 = or i1 %85, %89
  %92 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %47, i64 -1)
  %93 = extractvalue { i64, i1 } %92, 1
  %94 = extractvalue { i64, i1 } %92, 0
  %95 = zext i1 %91 to i64
  %96 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %94, i64 %95)
  %97 = extractvalue { i64, i1 } %96, 1
  %98 = extractvalue { i64, i1 } %96, 0
  %99 = or i1 %93, %97
  %100 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %57, i64 -1)
  %101 = extractvalue { i64, i1 } %100, 1
  %102 = extractvalue { i64, i1 } %100, 0
  %103 = zext i1 %99 to i64
  %104 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %102, i64 %103)
  %105 = extractvalue { i64, i1 } %104, 1
  %106 = extractvalue { i64, i1 } %104, 0
  %107 = or i1 %101, %105
  %108 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %67, i64 -1)
  %109 = extractvalue { i64, i1 } %108, 1
  %110 = extractvalue { i64, i1 } %108, 0
  %111 = zext i1 %107 to i64
  %112 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %110, i64 %111)
  %113 = extractvalue { i64, i1 } %112, 1
  %114 = extractvalue { i64, i1 } %112, 0
  %115 = or i1 %109, %113
  %116 = zext i1 %115 to i64
  %117 = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %69, i64 %116)
  %118 = extractvalue { i64, i1 } %117, 1
  %119 = extractvalue { i64, i1 } %117, 0
  %120 = select i1 %118, i64 %18, i64 %73, !unpredictable !0
  %121 = select i1 %118, i64 %27, i64 %81, !unpredictable !0
  %122 = select i1 %118, i64 %37, i64 %90, !unpredictable !0
  %123 = select i1 %118, i64 %47, i64 %98, !unpredictable !0
  %124 = select i1 %118, i64 %57, i64 %106, !unpredictable !0
  %125 = select i1 %118, i64 %67, i64 %114, !unpredictable !0
  store i64 %120, ptr %0, align 8
  %126 = getelementptr inbounds [8 x i8], ptr %0, i64 1
  store i64 %121, ptr %126, align 8
  %127 = getelementptr inbounds [8 x i8], ptr %0, i64 2
  store i64 %122, ptr %127, align 8
  %128 = getelementptr inbounds [8 x i8], ptr %0, i64 3
  store i64 %123, ptr %128, align 8
  %129 = getelementptr inbounds [8 x i8], ptr %0, i64 4
  store i64 %124, ptr %129, align 8
  %130 = getelementptr inbounds [8 x i8], ptr %0, i64 5
  store i64 %125, ptr %130, align 8
  ret void
}

declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64)
declare { i64, i1 } @llvm.usub.with.overflow.i64(i64, i64)

!0 = !{}
