"""Counts what LLVM makes of the obvious IR for saturated addition, beside the generated kernel.

Usage: traps.py ASSIGNER
"""

import re
import subprocess
import sys


def output_of(*command: str, given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def saturated_prime(bits: int) -> int:
    """One with no special limbs: its digits start like those of 6/7."""
    candidate = (6 << bits) // 7 | 1
    while any(pow(base, candidate - 1, candidate) != 1 for base in (2, 3, 5)):
        candidate += 2
    return candidate


def wide_addition(bits: int, modulus: int) -> str:
    wide = f"i{bits}"
    return f"""
        define void @fp_add(ptr %r, ptr %a, ptr %b) {{
          %x = load {wide}, ptr %a, align 8
          %y = load {wide}, ptr %b, align 8
          %added = call {{{wide}, i1}} @llvm.uadd.with.overflow({wide} %x, {wide} %y)
          %sum = extractvalue {{{wide}, i1}} %added, 0
          %carry = extractvalue {{{wide}, i1}} %added, 1
          %less = call {{{wide}, i1}} @llvm.usub.with.overflow({wide} %sum, {wide} {modulus})
          %reduced = extractvalue {{{wide}, i1}} %less, 0
          %borrow = extractvalue {{{wide}, i1}} %less, 1
          %keep = icmp ugt i1 %borrow, %carry
          %result = select i1 %keep, {wide} %sum, {wide} %reduced
          store {wide} %result, ptr %r, align 8
          ret void
        }}"""


def subtraction_with_borrow(inlined: bool) -> str:
    """A wide subtraction and its borrow, written in place or in a helper."""
    steps = """
          %less = call {i256, i1} @llvm.usub.with.overflow(i256 %x, i256 %y)
          %difference = extractvalue {i256, i1} %less, 0
          %borrow = extractvalue {i256, i1} %less, 1
          store i256 %difference, ptr %r, align 8"""
    call = "%borrow = call i1 @subtract(ptr %r, i256 %x, i256 %y)"
    return f"""
        define i1 @fp_add(ptr %r, ptr %a, ptr %b) {{
          %x = load i256, ptr %a, align 8
          %y = load i256, ptr %b, align 8
          {call if inlined else steps}
          ret i1 %borrow
        }}
        define internal i1 @subtract(ptr %r, i256 %x, i256 %y) alwaysinline {{{steps}
          ret i1 %borrow
        }}"""


def count(module: str, triple: str, optimise: bool) -> int:
    if optimise:
        module = output_of("opt-22", "-O2", "-S", f"-mtriple={triple}", given=module)
    assembly = output_of("llc-22", f"-mtriple={triple}", "-relocation-model=pic", given=module)
    body = assembly[assembly.index("fp_add:"):assembly.index(".Lfunc_end")]
    return len(re.findall(r"^\t[a-z]", body, re.M))


def generic_alloca_compiles() -> bool:
    module = """
        define void @f(i64 %i) {
          %room = alloca [8 x i64]
          %slot = getelementptr i64, ptr %room, i64 %i
          store volatile i64 1, ptr %slot
          ret void
        }"""
    try:
        output_of("llc-22", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", given=module)
    except subprocess.CalledProcessError:
        return False
    return True


def main(assigner: str) -> None:
    print("| Target | Bits | Wide | Wide, after `opt -O2` | Ours | Ours, after `opt -O2` |")
    print("| --- " * 6 + "|")
    for machine in ("x86_64", "aarch64"):
        triple = f"{machine}-linux-gnu"
        for bits in (256, 320, 384, 512):
            modulus = saturated_prime(bits)
            ours = output_of(assigner, "kernels", "--modulus", str(modulus), "--target", triple,
                             "--emit", "ll", "-o", "-")
            counts = [count(module, triple, optimise)
                      for module in (wide_addition(bits, modulus), ours)
                      for optimise in (False, True)]
            print(f"| {machine} | {bits} | " + " | ".join(map(str, counts)) + " |")
    print()
    for machine in ("x86_64", "aarch64"):
        counts = [count(subtraction_with_borrow(inlined), f"{machine}-linux-gnu", inlined)
                  for inlined in (False, True)]
        print(f"Subtraction with its borrow on {machine}, in place and inlined:", *counts)
    print("An alloca in address space 0 compiles for AMDGPU:", generic_alloca_compiles())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
