; Points through memory, aggregates, a phi and a select. G is (-1, 2).
; NATIVE: no, stock LLVM does not read the dialect
; RUN: private [{"struct<int, array<curve<pallas>>>": [0, [["0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000", 2], [0, 1]]]}, 0] \
; => 0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000 2
; RUN: private [{"struct<int, array<curve<pallas>>>": [0, [["0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000", 2], [0, 1]]]}, 1] \
; => 0x1c0000000000000000000000000000000efee2ee4411acfc1303c567b0000003 \
; 0x2b00000000000000000000000000000017076ec9563fb75e8aea5cdf3bfffffc
; RUN: private [{"struct<int, array<curve<pallas>>>": [1, [["0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000", 2], [0, 0]]]}, 1] \
; => 0 1
; RUN: private [{"struct<int, array<curve<pallas>>>": [1, [["0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000", 2], [1, 1]]]}, 0] \
; => exit 2 "parameter 'given', at .1[1]" "not on the curve"
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

%pair = type { i8, [2 x __zkllvm_curve_pallas] }

; Returns points[index], doubled if asked to.
define __zkllvm_curve_pallas @pick(ptr byval(%pair) private_input %given, i1 private_input %doubles) circuit {
entry:
  %whole = load %pair, ptr %given, align 1
  %index = extractvalue %pair %whole, 0
  %first = extractvalue %pair %whole, 1, 0
  %at = getelementptr %pair, ptr %given, i64 0, i32 1, i8 %index
  %point = load __zkllvm_curve_pallas, ptr %at
  br i1 %doubles, label %double, label %done
double:
  %sum = add __zkllvm_curve_pallas %point, %point
  br label %done
done:
  %merged = phi __zkllvm_curve_pallas [ %point, %entry ], [ %sum, %double ]
  %is.first = icmp eq __zkllvm_curve_pallas %merged, %first
  %result = select i1 %is.first, __zkllvm_curve_pallas %first, __zkllvm_curve_pallas %merged
  ret __zkllvm_curve_pallas %result
}
