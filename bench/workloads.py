"""The programs that are timed, with seeded inputs and results from hashlib or Python integers."""
import functools
import hashlib
import math
import random
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import poseidon

PROGRAMS = Path(__file__).resolve().parent / "witness"
TEXTBOOK = PROGRAMS.with_name("sizes")
BN254 = poseidon.MODULUS
SHA256_INITIAL = [math.isqrt(prime << 64) % 2**32 for prime in (2, 3, 5, 7, 11, 13, 17, 19)]


@dataclass
class Workload:
    title: str
    program: Path
    flags: list[str]
    inputs: Sequence[object]  # all private
    first_results: Sequence[int]
    result_count: int
    names: Sequence[str] = ()  # of the parameters


def sha256(blocks: int) -> Workload:
    message = random.Random(blocks).randbytes(64 * blocks - 9)
    words = struct.unpack(f">{16 * blocks}I", message + struct.pack(">BQ", 0x80, 8 * len(message)))
    return Workload(f"SHA-256, {blocks} block{'s' * (blocks > 1)}", PROGRAMS / "sha256.c",
                    [f"-DBLOCKS={blocks}"], [words],
                    struct.unpack(">8I", hashlib.sha256(message).digest()), 8, names=["message"])


def sha256_compress() -> Workload:
    block = sha256(1)
    return Workload("SHA-256 compression", TEXTBOOK / "sha256.c", [],
                    [SHA256_INITIAL, *block.inputs], block.first_results, 8, ["state", "block"])


def sha256_tree(leaves: int) -> Workload:
    chooser = random.Random(leaves)
    nodes = [chooser.randbytes(32) for _ in range(leaves)]
    inputs = [[struct.unpack(">8I", node) for node in nodes]]
    while len(nodes) > 1:
        nodes = [hashlib.sha256(a + b).digest() for a, b in zip(nodes[::2], nodes[1::2])]
    return Workload(f"SHA-256 tree, {leaves} leaves", PROGRAMS / "sha256_tree.c",
                    [f"-DLEAVES={leaves}"], inputs, struct.unpack(">8I", nodes[0]), 8)


def keccak_f() -> Workload:
    """SHAKE128 of a message that fills one block shows 21 of the 25 lanes."""
    message = random.Random(0).randbytes(167)
    return Workload("Keccak-f", PROGRAMS / "keccak_f.c", [],
                    [struct.unpack("<25Q", (message + b"\x9f").ljust(200, b"\0"))],
                    struct.unpack("<21Q", hashlib.shake_128(message).digest(168)), 25,
                    names=["state"])


def poseidon_path() -> Workload:
    chooser = random.Random(0)
    leaf, *siblings = (chooser.randrange(BN254) for _ in range(33))
    index, node = chooser.getrandbits(32), leaf
    constants, matrix = poseidon.parameters()
    for level, sibling in enumerate(siblings):
        state = [0, sibling, node] if index >> level & 1 else [0, node, sibling]
        for number, addends in enumerate(constants):
            is_partial = 0 <= number - poseidon.FULL_ROUNDS // 2 < poseidon.PARTIAL_ROUNDS
            state = [pow(state[i] + addends[i], 1 if i and is_partial else 5, BN254)
                     for i in range(3)]
            state = [sum(a * b for a, b in zip(row, state)) % BN254 for row in matrix]
        node = state[0]
    return Workload("Poseidon path, depth 32", PROGRAMS / "poseidon_path.c", [],
                    [leaf, index, siblings], [node], 1, ["node", "index", "siblings"])


def poseidon_tree(leaves: int) -> Workload:
    """The leaves are drawn from four elements, so that Python meets most low nodes again."""
    modulus, chooser = poseidon.RECIPES["PALLAS"], random.Random(leaves)
    matrix, constants = map(poseidon.rows, poseidon.RECIPES["kimchi_parameters"]())

    @functools.cache
    def parent(left: int, right: int) -> int:
        state = [0, left, right]
        for addends in constants:
            x, y, z = (pow(value, 7, modulus) for value in state)
            state = [(a * x + b * y + c * z + addend) % modulus
                     for (a, b, c), addend in zip(matrix, addends)]
        return state[2]

    nodes = inputs = chooser.choices([chooser.randrange(modulus) for _ in range(4)], k=leaves)
    while len(nodes) > 1:
        nodes = list(map(parent, nodes[::2], nodes[1::2]))
    return Workload(f"Poseidon tree, {leaves:,} leaves", PROGRAMS / "poseidon_tree.c",
                    [f"-DLEAVES={leaves}"], [inputs], nodes, 1)


def mix(calls: int) -> Workload:
    def rotate_left(x: int, distance: int) -> int:
        return (x << distance | x >> 32 - distance) % 2**32

    words = struct.unpack(f"<{calls}I", random.Random(calls).randbytes(4 * calls))
    a, b, c, d = 1, 2, 3, 4
    for word in words:
        for number in range(40):
            a = (a + b + word) % 2**32
            d = rotate_left(d ^ a, 16)
            c = (c + d + number) % 2**32
            b = rotate_left(b ^ c, 7)
    return Workload(f"A mixing function, {calls} calls", PROGRAMS / "mix.c", [f"-DCALLS={calls}"],
                    [words], [a, b, c, d], 4)


def blake2b() -> Workload:
    message = random.Random(0).randbytes(128)
    return Workload("BLAKE2b, unrolled", PROGRAMS / "blake2b.c", [],
                    [struct.unpack("<16Q", message)],
                    struct.unpack("<8Q", hashlib.blake2b(message).digest()), 8)


def multiply_add(steps: int) -> Workload:
    chooser = random.Random(0)
    x, addend = inputs = chooser.randrange(BN254), chooser.randrange(BN254)
    for _ in range(steps):
        x = (x * x + addend) % BN254
    return Workload(f"{steps:,} multiply-adds", PROGRAMS / "multiply_add.c",
                    ["-O2", f"-DSTEPS={steps}", "-e", "bn254"], inputs, [x], 1, ["x", "addend"])


def swaps() -> Workload:
    chooser = random.Random(1)
    cells = [chooser.getrandbits(32) for _ in range(1024)]
    places = [chooser.randrange(1024) for _ in range(1000)]
    inputs = [list(cells), places]
    for first, second in zip(places[::2], places[1::2]):
        cells[first], cells[second] = cells[second], cells[first]
    return Workload("500 swaps among 1,024 words", TEXTBOOK / "swaps.c", [], inputs,
                    [cells[places[0]]], 1, ["memory", "pairs"])


def addition() -> Workload:
    return Workload("One addition", PROGRAMS / "addition.c", [], [2, 3], [5], 1)


COMPARED: dict[str, Callable[[], Workload]] = {
    "sha256_compress": sha256_compress,
    "sha256_1": lambda: sha256(1),
    "sha256_16": lambda: sha256(16),
    "sha256_160": lambda: sha256(160),
    "keccak_f": keccak_f,
    "poseidon_path": poseidon_path,
    "multiply_add_short": lambda: multiply_add(10**5),
    "multiply_add": lambda: multiply_add(10**6),
    "swaps": swaps,
}
