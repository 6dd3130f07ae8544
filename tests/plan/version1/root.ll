; The source of the plans beside it, which use every instruction and every kind of cell.
; For rounds = 2 it gives: the root of `square`, squares[squares[squares[root % 64] / 4] / 4],
; (root^5 + 3) / square in Pallas's field, root / square in Vesta's, and (square ^ (root << 3)) / 7.
@format = constant [12 x i8] c"%s is %lu\0A\00\00"
@word = constant [5 x i8] c"root\00"
@tests = global { i8, [1 x ptr] } { i8 1, [1 x ptr] [ptr @fits] }
@squares = constant [64 x i8] c"\00\01\04\09\10\19\24\31\40\51\64\79\90\A9\C4\E1\00\21\44\69\90\B9\E4\11\40\71\A4\D9\10\49\84\C1\00\41\84\C9\10\59\A4\F1\40\91\E4\39\90\E9\44\A1\00\61\C4\29\90\F9\64\D1\40\B1\24\99\10\89\04\81"

declare void @__assigner_hint(ptr, ptr, ptr, i64)
declare void @llvm.assume(i1)
declare i32 @printf(ptr, ...)
declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64)
declare i64 @llvm.vector.reduce.umax.v2i64(<2 x i64>)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i1 @fits(i64 %root, i64 %square) {
  %product = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %root, i64 %root)
  %low = extractvalue { i64, i1 } %product, 0
  %fits = icmp ule i64 %low, %square
  ret i1 %fits
}

define void @find_root(ptr %input, ptr %output) {
entry:
  %best = alloca i64
  %square = load i64, ptr %input
  %test = load ptr, ptr getelementptr ({ i8, [1 x ptr] }, ptr @tests, i64 0, i32 1, i64 0)
  switch i64 %square, label %search [ i64 169, label %unlucky ]
unlucky:
  unreachable
search:
  %root = phi i64 [ 0, %entry ], [ %next, %search ]
  %bit = phi i64 [ 2048, %entry ], [ %lower, %search ]
  %tried = or i64 %root, %bit
  %fits = call i1 %test(i64 %tried, i64 %square)
  %chosen = select i1 %fits, i64 %tried, i64 0
  %one = insertelement <2 x i64> zeroinitializer, i64 %chosen, i32 0
  %swapped = shufflevector <2 x i64> %one, <2 x i64> <i64 0, i64 1>, <2 x i32> <i32 2, i32 0>
  %both = insertelement <2 x i64> %swapped, i64 %root, i32 0
  %next = call i64 @llvm.vector.reduce.umax.v2i64(<2 x i64> %both)
  %lower = lshr i64 %bit, 1
  %more = icmp ne i64 %lower, 0
  br i1 %more, label %search, label %done
done:
  store i64 %next, ptr %best
  call void @llvm.memcpy.p0.p0.i64(ptr %output, ptr %best, i64 8, i1 false)
  ret void
}

%results = type { i64, i8, __zkllvm_field_pallas_base, __zkllvm_field_vesta_base, i64 }

define %results @root(i32 %rounds, i24 private_input %narrow) circuit {
entry:
  %input = alloca i64
  %output = alloca i64
  %square = zext i24 %narrow to i64
  store i64 %square, ptr %input
  call void @__assigner_hint(ptr @find_root, ptr %input, ptr %output, i64 8)
  %short = load i12, ptr %output
  %root = zext i12 %short to i64
  %printed = call i32 (ptr, ...) @printf(ptr @format, ptr @word, i64 %root)
  %again = mul i64 %root, %root
  %is_root = icmp eq i64 %again, %square
  call void @llvm.assume(i1 %is_root)
  %index = and i64 %root, 63
  %place = getelementptr i8, ptr @squares, i64 %index
  %byte0 = load i8, ptr %place
  %wide0 = zext i8 %byte0 to i64
  %index1 = lshr i64 %wide0, 2
  %place1 = getelementptr i8, ptr @squares, i64 %index1
  %byte1 = load i8, ptr %place1
  %wide1 = zext i8 %byte1 to i64
  %index2 = lshr i64 %wide1, 2
  %place2 = getelementptr i8, ptr @squares, i64 %index2
  %looked_up = load i8, ptr %place2
  %x = itogf i64 %root to __zkllvm_field_pallas_base
  br label %power
power:
  %round = phi i32 [ 0, %entry ], [ %later, %power ]
  %y = phi __zkllvm_field_pallas_base [ %x, %entry ], [ %squared, %power ]
  %squared = mul __zkllvm_field_pallas_base %y, %y
  %later = add i32 %round, 1
  %is_last = icmp eq i32 %later, %rounds
  br i1 %is_last, label %finish, label %power
finish:
  %fifth = mul __zkllvm_field_pallas_base %squared, %x
  %top = add __zkllvm_field_pallas_base %fifth, f0x3
  %bottom = itogf i64 %square to __zkllvm_field_pallas_base
  %ratio = sdiv __zkllvm_field_pallas_base %top, %bottom
  %u = itogf i64 %root to __zkllvm_field_vesta_base
  %v = itogf i64 %square to __zkllvm_field_vesta_base
  %foreign = sdiv __zkllvm_field_vesta_base %u, %v
  %shifted = shl i64 %root, 3
  %mixed = xor i64 %square, %shifted
  %seventh = udiv i64 %mixed, 7
  %r0 = insertvalue %results poison, i64 %root, 0
  %r1 = insertvalue %results %r0, i8 %looked_up, 1
  %r2 = insertvalue %results %r1, __zkllvm_field_pallas_base %ratio, 2
  %r3 = insertvalue %results %r2, __zkllvm_field_vesta_base %foreign, 3
  %r4 = insertvalue %results %r3, i64 %seventh, 4
  ret %results %r4
}
