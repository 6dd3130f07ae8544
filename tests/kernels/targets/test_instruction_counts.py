"""Fails when a kernel has more instructions than instruction_counts.txt records. Run this file with
`--update` to record new counts.

The ideal is a model: the loads, stores, carry steps and products of the schoolbook algorithm, with
unlimited registers. PTX is counted before ptxas. On wasm32 the model has 32-bit words, and kernels
that carry less often can beat it.
"""

import math
import re
import sys
import unittest
from pathlib import Path
from typing import NamedTuple

from generate import MODULI, functions, generate

RECORD = Path(__file__).with_name("instruction_counts.txt")
OPERATIONS = ["add", "sub", "mul", "square"]
# Moduli with no special limbs, which is what the ideal assumes.
WIDTHS = ["bn254", "brainpool256", "brainpool320", "bls12381", "brainpool384"]


class Costs(NamedTuple):
    """Instructions for each word."""

    word_bits: int
    move: float  # to load or store it
    operand: float  # to fetch it as a second operand
    step: float  # to add it with a carry
    choice: float  # to keep one of two
    product: float  # to multiply it and add both halves to a sum


COSTS = {
    "x86-64": Costs(64, 1, 0, 1, 2, 5),
    "avx2": Costs(64, 1, 0, 1, 2, 3),
    "adx": Costs(64, 1, 0, 1, 2, 3),
    "aarch64": Costs(64, 0.5, 0.5, 1, 1, 4),
    "riscv64": Costs(64, 1, 1, 3, 2, 7),
    "wasm32": Costs(32, 1, 0.5, 3, 1, 5),
    "amdgpu": Costs(32, 0.25, 0.25, 1, 1, 3),
    "nvptx": Costs(64, 1, 0.5, 1, 1, 4),
}


def ideal(costs, operation, bits):
    words = math.ceil(bits / 64) * 64 // costs.word_bits
    fetched = 1 if operation == "square" else 2
    frame = words * (2 * costs.move + fetched * costs.operand) + 1
    correction = words * (costs.step + costs.choice) + (2 if bits % 64 == 0 else 0)
    reduction = words * (words * costs.product + 1)
    body = {
        "add": words * costs.step + correction,
        "sub": words * (2 * costs.step + costs.choice) + 1,
        "mul": words * (words * costs.product - costs.step) + reduction + correction,
        "square": words * ((words + 1) / 2 * costs.product + costs.step) + reduction + correction,
    }
    return math.ceil(frame + body[operation])


def count(lines):
    """WebAssembly's moves between locals, constants and the stack leave no machine code."""
    return sum(not re.match(r"local\.|i\d+\.const|.*:$", line) for line in lines)


def measure():
    for target, costs in COSTS.items():
        for modulus in WIDTHS:
            found = functions(generate(modulus, target, "asm"))
            bits = MODULI[modulus].bit_length()
            yield target, bits, [(count(found[f"fp_{operation}"]), ideal(costs, operation, bits))
                                 for operation in OPERATIONS]


def update():
    rows = [f"{target} {bits} " + " ".join(f"{has}/{best}" for has, best in cells) + "\n"
            for target, bits, cells in measure()]
    RECORD.write_text(f"# target bits {' '.join(OPERATIONS)}, each as emitted/ideal\n"
                      + "".join(rows))


class InstructionCounts(unittest.TestCase):
    def test_none_got_worse(self):
        rows = [line.split() for line in RECORD.read_text().splitlines()[1:]]
        recorded = {(target, int(bits)): [int(cell.split("/")[0]) for cell in cells]
                    for target, bits, *cells in rows}
        for target, bits, cells in measure():
            for operation, (has, _), limit in zip(OPERATIONS, cells, recorded[target, bits],
                                                  strict=True):
                with self.subTest(f"{operation} at {bits} bits on {target}"):
                    self.assertTrue(0 < has <= limit, f"{has} instructions, up from {limit}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        update()
    else:
        unittest.main()
