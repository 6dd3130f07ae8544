"""No branch and no address in the emitted code depends on the value of an element.

This does not cover what an optimiser makes of `ll` output, the compilers that come after PTX and
WebAssembly, or multipliers whose time varies.
"""

import re
import unittest

from generate import TARGETS, functions, generate, run
from taint import AArch64, RiscV, X86, find_leaks

MACHINES = {"x86_64": X86, "aarch64": AArch64, "riscv64": RiscV}
UNROLLED = ["tiny", "goldilocks", "bn254", "pallas", "secp256k1", "bls12381", "p384"]
ALL = UNROLLED + ["p521", "mersenne1279"]
BRANCHES = {
    "wasm32": r"br|if",
    "amdgpu": r"s_c?branch|v_cmpx|s_\w*exec(?!.*, -1$)",  # a mask of -1 only saves registers
    "nvptx": r"@|bra",
}

LEAKY = b"""
void fp_neg(unsigned long *r, const unsigned long *a);
void branches(unsigned long *r, const unsigned long *a) { if (a[0] > a[1]) fp_neg(r, a); r[0]++; }
void indexes(unsigned long *r, const unsigned long *a) { r[0] = a[a[0] * a[1] & 3]; }
void scatters(unsigned long *r, const unsigned long *a) { r[a[0] >> 62] = 1; }
void passes(unsigned long *r, const unsigned long *a) { fp_neg(r, a + (a[0] & 1)); r[0]++; }
void repeats(unsigned long *r, const unsigned long *a) {
    for (unsigned long i = 0, end = 2; i < end; i++) { fp_neg(r, a); end = r[0]; }
}
"""


def argument_count(callee):
    if "lanes" in callee:
        return 5
    return 3 if re.match(r"fp_(add|sub|mul)", callee) else 2


def leaks_in_ir(text):
    """In SSA form a value is secret if it comes, by any path, from a load of an element."""
    leaks = []
    for body in re.findall(r"^define .*?^}", text.decode(), re.M | re.S):
        lines = [(line, re.findall(r"%\d+", line)) for line in body.splitlines()[1:]]
        secret, known = set(), -1
        while known != len(secret):
            known = len(secret)
            for line, values in lines:
                loads_element = " load " in line and not re.search(r"load i8|addrspace\(4\)", line)
                if " = " in line and values and (loads_element or secret.intersection(values)):
                    secret.add(values[0])
        leaks += [line for line, _ in lines if secret.intersection(
            re.findall(r"%\d+", line) if re.search(r" (br|switch|getelementptr|inttoptr) ", line)
            else re.findall(r"ptr (%\d+)", line))]
    return leaks


class ConstantTime(unittest.TestCase):
    def test_machine_code(self):
        for target, (triple, _) in TARGETS.items():
            machine = MACHINES.get(triple.split("-")[0])
            for modulus in ALL if machine else []:
                found = functions(generate(modulus, target, "asm"))
                self.assertGreaterEqual(len(found), 16)
                for name, lines in found.items():
                    with self.subTest(f"{target} {modulus} {name}"):
                        self.assertGreater(len(lines), 2)
                        self.assertEqual(find_leaks(machine, lines, argument_count), [])

    def test_the_analysis_finds_leaks(self):
        for name, machine in MACHINES.items():
            assembly = run("clang-22", f"--target={name}-linux-gnu", "-O1", "-S", "-xc", "-", "-o-",
                           given=LEAKY)
            found = functions(assembly)
            self.assertEqual(len(found), 5)
            for function, lines in found.items():
                self.assertTrue(find_leaks(machine, lines, argument_count), f"{name} {function}")
        text = run("clang-22", "-O1", "-S", "-emit-llvm", "-xc", "-", "-o-", given=LEAKY)
        for body in re.findall(rb"^define .*?^}", text, re.M | re.S):
            self.assertTrue(leaks_in_ir(body), body)

    def test_the_other_targets(self):
        """Their IR is clean, and the back end adds no branch to code that has none."""
        for target, branch in BRANCHES.items():
            for modulus in ALL:
                self.assertEqual(leaks_in_ir(generate(modulus, target, "ll")), [])
            for modulus in UNROLLED:
                found = functions(generate(modulus, target, "asm"))
                branching = {name for name, lines in found.items()
                             if any(re.match(branch, line) for line in lines)}
                looping = {name for name in found if re.search("_array|_invert", name)}
                self.assertEqual((len(found), branching), (16, looping), f"{target} {modulus}")


if __name__ == "__main__":
    unittest.main()
