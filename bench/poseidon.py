"""Writes Poseidon of two inputs as LLVM IR, with circomlib's parameters over bn254's scalar field.

The constants are those that guest/hashes/constants.py derives.
"""
import runpy
from pathlib import Path

RECIPES = runpy.run_path(str(Path(__file__).resolve().parents[1] / "guest/hashes/constants.py"))
MODULUS: int = RECIPES["BN254"]
WIDTH, FULL_ROUNDS, PARTIAL_ROUNDS = 3, 8, 57
FIELD = "__zkllvm_field_bn254_scalar"


def rows(numbers: list[int]) -> list[list[int]]:
    return [numbers[first:first + WIDTH] for first in range(0, len(numbers), WIDTH)]


def parameters() -> tuple[list[list[int]], list[list[int]]]:
    """The constants of each round, and the mixing matrix."""
    matrix, constants = RECIPES["bn254_parameters"](WIDTH, PARTIAL_ROUNDS)
    return rows(constants), rows(matrix)


def poseidon_ir() -> str:
    lines: list[str] = []

    def emit(operation: str, a: str, b: str) -> str:
        name = f"%v{len(lines)}"
        lines.append(f"  {name} = {operation} {FIELD} {a}, {b}")
        return name

    def fifth_power(x: str) -> str:
        square = emit("mul", x, x)
        return emit("mul", emit("mul", square, square), x)

    def dot_product(row: list[int], values: list[str]) -> str:
        total, *others = (emit("mul", value, f"f{factor:#x}") for factor, value in zip(row, values))
        for product in others:
            total = emit("add", total, product)
        return total

    constants, matrix = parameters()
    state = ["f0x0", "%left", "%right"]
    for index, addends in enumerate(constants):
        state = [emit("add", value, f"f{addend:#x}") for value, addend in zip(state, addends)]
        sboxes = 1 if 0 <= index - FULL_ROUNDS // 2 < PARTIAL_ROUNDS else WIDTH
        state[:sboxes] = map(fifth_power, state[:sboxes])
        state = [dot_product(row, state) for row in matrix]
    inputs = f"{FIELD} private_input %left, {FIELD} private_input %right"
    return "\n".join([f"define {FIELD} @poseidon({inputs}) circuit {{", *lines,
                      f"  ret {FIELD} {state[0]}", "}", ""])


if __name__ == "__main__":
    print(poseidon_ir(), end="")
