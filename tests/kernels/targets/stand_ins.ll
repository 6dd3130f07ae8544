; What retargeted kernels call in place of the instructions that this processor lacks.

define <8 x i128> @product_of_52_bits(<8 x i64> %a, <8 x i64> %b) {
  %a.low = and <8 x i64> %a, splat (i64 u0xfffffffffffff)
  %b.low = and <8 x i64> %b, splat (i64 u0xfffffffffffff)
  %a.wide = zext <8 x i64> %a.low to <8 x i128>
  %b.wide = zext <8 x i64> %b.low to <8 x i128>
  %product = mul <8 x i128> %a.wide, %b.wide
  ret <8 x i128> %product
}

define <8 x i64> @x86.avx512.vpmadd52l.uq.512(<8 x i64> %sum, <8 x i64> %a, <8 x i64> %b) {
  %product = call <8 x i128> @product_of_52_bits(<8 x i64> %a, <8 x i64> %b)
  %narrow = trunc <8 x i128> %product to <8 x i64>
  %low = and <8 x i64> %narrow, splat (i64 u0xfffffffffffff)
  %result = add <8 x i64> %sum, %low
  ret <8 x i64> %result
}

define <8 x i64> @x86.avx512.vpmadd52h.uq.512(<8 x i64> %sum, <8 x i64> %a, <8 x i64> %b) {
  %product = call <8 x i128> @product_of_52_bits(<8 x i64> %a, <8 x i64> %b)
  %shifted = lshr <8 x i128> %product, splat (i128 52)
  %high = trunc <8 x i128> %shifted to <8 x i64>
  %result = add <8 x i64> %sum, %high
  ret <8 x i64> %result
}

; The grid of driver.c: two groups of three threads.
@grid_thread = extern_weak global i32
@grid_group = extern_weak global i32

define i32 @nvvm.read.ptx.sreg.tid.x() {
  %thread = load i32, ptr @grid_thread
  ret i32 %thread
}

define i32 @nvvm.read.ptx.sreg.ctaid.x() {
  %group = load i32, ptr @grid_group
  ret i32 %group
}

define i32 @nvvm.read.ptx.sreg.ntid.x() {
  ret i32 3
}

define i32 @nvvm.read.ptx.sreg.nctaid.x() {
  ret i32 2
}

@amdgcn.workitem.id.x = alias i32 (), ptr @nvvm.read.ptx.sreg.tid.x
@amdgcn.workgroup.id.x = alias i32 (), ptr @nvvm.read.ptx.sreg.ctaid.x

; Header, setup, the group's size in x, y and z, a reserved member, and the grid's size in x.
@packet = constant { i16, i16, i16, i16, i16, i16, i32 }
                   { i16 0, i16 1, i16 3, i16 1, i16 1, i16 0, i32 6 }

define ptr @amdgcn.dispatch.ptr() {
  ret ptr @packet
}
