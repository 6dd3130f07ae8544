"""Writes Poseidon of two inputs as LLVM IR, with circomlib's parameters over bn254's scalar field.

The constants come from the Grain shift register, as the authors of Poseidon specify.
"""
from collections import deque
from collections.abc import Iterator
from itertools import count, islice

MODULUS = 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001
WIDTH, FULL_ROUNDS, PARTIAL_ROUNDS = 3, 8, 57
FIELD = "__zkllvm_field_bn254_scalar"


def grain_bits() -> Iterator[int]:
    is_prime_field, is_inverse_sbox = 1, 0
    seed = (f"{is_prime_field:02b}{is_inverse_sbox:04b}{MODULUS.bit_length():012b}{WIDTH:012b}"
            f"{FULL_ROUNDS:010b}{PARTIAL_ROUNDS:010b}" + "1" * 30)
    register = deque(map(int, seed), maxlen=len(seed))

    def step() -> int:
        register.append(sum(register[tap] for tap in (0, 13, 23, 38, 51, 62)) % 2)
        return register[-1]

    for _ in range(2 * len(seed)):
        step()
    while True:
        is_kept, bit = step(), step()
        if is_kept:
            yield bit


def parameters() -> tuple[list[list[int]], list[list[int]]]:
    """The constants of each round, and the mixing matrix."""
    bits = grain_bits()
    numbers = (int("".join(map(str, islice(bits, MODULUS.bit_length()))), 2) for _ in count())
    elements = (number for number in numbers if number < MODULUS)
    constants = [list(islice(elements, WIDTH)) for _ in range(FULL_ROUNDS + PARTIAL_ROUNDS)]
    # The points of the Cauchy matrix are reduced, where the constants were drawn again.
    xs, ys = list(islice(numbers, WIDTH)), list(islice(numbers, WIDTH))
    return constants, [[pow(x + y, -1, MODULUS) for y in ys] for x in xs]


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
