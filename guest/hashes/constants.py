#!/usr/bin/env python3
"""Derives the constants of the hash functions from their definitions, and writes their headers."""
import hashlib
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path

PALLAS = 0x40000000000000000000000000000000224698FC094CF91B992D30ED00000001
BN254 = 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001
FULL_ROUNDS = 8
PRIMES = [n for n in range(2, 410) if all(n % d for d in range(2, n))]

# The matrix, row by row, and the constants, round by round.
Parameters = tuple[list[int], list[int]]


def root_fractions(degree: int, primes: int, bits: int) -> Iterator[int]:
    """FIPS 180-4: the first bits after the point, of the roots of the first primes."""
    for prime in PRIMES[:primes]:
        root = 0
        for bit in reversed(range(bits + 8)):
            if (root | 1 << bit) ** degree <= prime << degree * bits:
                root |= 1 << bit
        yield root % 2**bits


def sha256_padding_schedule() -> list[int]:
    """FIPS 180-4: the words that the rounds read, of the block that pads a message of 64 bytes."""
    def sigma(x: int, first: int, second: int, shift: int) -> int:
        twice = x << 32 | x
        return (twice >> first ^ twice >> second ^ x >> shift) % 2**32

    w = [0x80000000, *[0] * 14, 512]
    while len(w) < 64:
        w.append((sigma(w[-2], 17, 19, 10) + w[-7] + sigma(w[-15], 7, 18, 3) + w[-16]) % 2**32)
    return w


def keccak_round_constants() -> Iterator[int]:
    """FIPS 202, algorithms 5 and 6."""
    register = 1
    for _ in range(24):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << 2**j - 1
            register = register << 1 ^ (register >> 7) * 0x171
        yield constant


def keccak_rotations() -> list[int]:
    """FIPS 202, algorithm 2."""
    rotations, x, y = [0] * 25, 1, 0
    for t in range(24):
        rotations[x + 5 * y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return rotations


def kimchi_parameters() -> Parameters:
    """Mina's recipe: each number is the first hash of its name that is below the modulus."""
    def number(name: str, index: int) -> int:
        texts = (f"CodaRescuePasta_p_kimchi{name}{index}_{attempt}" for attempt in count())
        hashes = (int(hashlib.sha256(text.encode()).hexdigest(), 16) for text in texts)
        return next(value for value in hashes if value < PALLAS)

    return ([pow(number("MDSx", i) - number("MDSy", j), -1, PALLAS)
             for i in range(3) for j in range(3)],
            [number("RoundConstants", i) for i in range(3 * 55)])


def grain_bits(width: int, partial_rounds: int) -> Iterator[int]:
    is_prime_field, is_inverse_sbox = 1, 0
    seed = (f"{is_prime_field:02b}{is_inverse_sbox:04b}{BN254.bit_length():012b}{width:012b}"
            f"{FULL_ROUNDS:010b}{partial_rounds:010b}" + "1" * 30)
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


def bn254_parameters(width: int, partial_rounds: int) -> Parameters:
    """The Poseidon paper's recipe, as grain.c follows it for the other widths."""
    bits = grain_bits(width, partial_rounds)
    numbers = (int("".join(map(str, islice(bits, BN254.bit_length()))), 2) for _ in count())
    elements = (number for number in numbers if number < BN254)
    constants = list(islice(elements, width * (FULL_ROUNDS + partial_rounds)))
    xs, ys = list(islice(numbers, width)), list(islice(numbers, width))
    return [pow(x + y, -1, BN254) for x in xs for y in ys], constants


def macro(name: str, values: Iterable[int], bits: int) -> str:
    items = [f"0x{value:0{bits // 4}x}{'uwb' * (bits > 64)}" for value in values]
    per_line = max(1, min(256 // bits, 13))
    lines = (", ".join(items[i:i + per_line]) for i in range(0, len(items), per_line))
    return f"\n#define {name} \\\n    " + ", \\\n    ".join(lines) + "\n"


def poseidon_macros(prefix: str, parameters: Parameters) -> list[str]:
    matrix, constants = parameters
    return [macro(f"{prefix}_MATRIX", matrix, 256),
            macro(f"{prefix}_ROUND_CONSTANTS", constants, 256)]


def headers() -> dict[str, str]:
    macros = {
        "constants.h": [
            macro("SHA256_INITIAL", root_fractions(2, 8, 32), 32),
            macro("SHA256_ROUND_CONSTANTS", root_fractions(3, 64, 32), 32),
            macro("SHA256_PADDING_SCHEDULE", sha256_padding_schedule(), 32),
            macro("SHA512_INITIAL", root_fractions(2, 8, 64), 64),
            macro("SHA512_ROUND_CONSTANTS", root_fractions(3, 80, 64), 64),
            macro("KECCAK_ROUND_CONSTANTS", keccak_round_constants(), 64),
            macro("KECCAK_ROTATIONS", keccak_rotations(), 8)],
        "poseidon_pallas_constants.h": poseidon_macros("KIMCHI", kimchi_parameters()),
        "poseidon_bn254_constants.h": poseidon_macros("BN254", bn254_parameters(3, 57))}
    return {name: "// Written by constants.py.\n// clang-format off\n" + "".join(texts)
            for name, texts in macros.items()}


if __name__ == "__main__":
    for file_name, content in headers().items():
        Path(__file__).with_name(file_name).write_text(content)
