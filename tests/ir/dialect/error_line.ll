; An error names the line of this file, although LLVM parses a rewritten copy.
; RUN: => exit 2 at "%misspelt" "misspelt"
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

define __zkllvm_field_pallas_base @broken() #0 {
  %one = itogf i32 1 to __zkllvm_field_pallas_base
  %sum = add __zkllvm_field_pallas_base %one, f0x123456789
  ret __zkllvm_field_pallas_base %misspelt
}

attributes #0 = { circuit }
