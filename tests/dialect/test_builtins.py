"""The intrinsics for bits, FRI, the argument verifiers and hashing, against their formulas."""
import hashlib
import random
import struct

import formulas
from curves import BLS12381, ED25519, IDENTITY
from formulas import P
from programs import B, F, Program, ProgramTest, point_type

CHOICE = random.Random(6)


def elements(count):
    return [CHOICE.randrange(P) for _ in range(count)]


def decompose(program, type_, x, count, msb_first):
    name = {"i64": "", F: ".field.p", B: ".field.b"}[type_]
    bits = program.fill(count, f"bit.decomposition{name}", f"i32 {count}", program.input(type_, x),
                        f"i1 {int(msb_first)}", element=B if type_ == B else F)
    program.expect(bits, formulas.bits_of(x, count, msb_first))
    return program


def compose(program, bits, msb_first):
    value = sum(bit << i for i, bit in enumerate(bits[::-1] if msb_first else bits))
    program.expect(
        program.call(F, "bit.composition", *program.array(bits), f"i1 {int(msb_first)}"), value)
    return program


def lin_inter(program, values):
    result = program.call(F, "fri.lin.inter", *(program.input(F, value) for value in values))
    program.expect(result, formulas.lin_inter(*values) if values[0] else 0)
    return program


def swap(program, values, swaps):
    pointer, count = program.array(values)
    result = program.fill(len(values), "fri.array.swap", count, pointer, program.input("i1", swaps))
    program.expect(result, [values[(i ^ swaps) % len(values)] for i in range(len(values))])
    return program


def cosets(program, count, x):
    omega = CHOICE.randrange(P)
    result = program.fill(3 * count, "fri.cosets", f"i32 {count}", f"{F} f{omega:#x}",
                          program.input(F, x))
    program.expect(result, formulas.cosets(count, omega, x))
    return program


def gate_argument(program, sizes, missing=0, size_type="i32"):
    selectors, constraints, (theta,) = elements(len(sizes)), elements(sum(sizes)), elements(1)
    result = program.call(F, "gate.arg.verifier", program.array(selectors)[0],
                          *program.sizes(sizes, size_type), *program.array(constraints[missing:]),
                          program.input(F, theta))
    program.expect(result, formulas.gate_argument(selectors, sizes, constraints, theta))
    return program


def permutation_argument(program, count):
    columns, scalars, theta = [elements(count) for _ in range(3)], elements(5), elements(2)
    result = program.call(f"<3 x {F}>", "permutation.arg.verifier.v3field",
                          *(program.array(column)[0] for column in columns), f"i32 {count}",
                          *(program.input(F, value) for value in scalars), program.vector(theta))
    program.expect(result, formulas.permutation_argument(*columns, *scalars, theta))
    return program


def lookup_argument(program, sizes, longer=None, size_type="i32"):
    options, columns, constraints, widths = sizes
    n = sum(options) + len(widths)
    cells = sum(a * b for a, b in zip(options, columns))
    arrays = [elements(count) for count in (n - 1, len(constraints), len(widths), sum(widths),
                                            len(options), cells, len(options), cells, 3 * n - 1)]
    scalars, pairs = elements(4), [elements(2) for _ in range(3)]
    operands = [operand for size in sizes for operand in program.sizes(size, size_type)]
    for i, array in enumerate(arrays):
        operands += program.array(array + [0] * (i == longer))
    operands += [program.input(F, value) for value in scalars] + list(map(program.vector, pairs))
    program.expect(program.call(f"<4 x {F}>", "lookup.arg.verifier.v4field", *operands),
                   formulas.lookup_argument(sizes, arrays, *scalars, *pairs))
    return program


def sha512(program, r, a, lanes):
    points = [program.input(point_type(ED25519), point) for point in (r, a)]
    result = program.call("__zkllvm_field_curve25519_scalar", "sha2.512", *points,
                          program.vector(lanes))
    program.expect(result, formulas.sha512_builtin(r, a, lanes))
    return program


def sha256(program, lane, name):
    message = CHOICE.randbytes(64)
    lanes = [int.from_bytes(message[i:i + 16], "big") for i in range(0, 64, 16)]
    result = program.call(f"<2 x {lane}>", name, program.vector(lanes[:2], lane),
                          program.vector(lanes[2:], lane))
    program.expect(result, divmod(int(hashlib.sha256(message).hexdigest(), 16), 2**128))
    return program


LOOKUP_SIZES = ([2, 1], [3, 2], [1, 2], [2, 3, 1])


class Bits(ProgramTest):
    def test_both_ways_in_both_orders(self):
        program = Program()
        for msb_first in (False, True):
            for type_, x, count in (("i64", 2**64 - 2, 64), ("i64", 5, 3), ("i64", 2**63, 70),
                                    (F, 2**100 + 6, 101), (F, 1, 255), (F, P - 1, 260)):
                decompose(program, type_, x, count, msb_first)
            for x, count in ((0, 0), (1, 1), (2**127 + 6, 128), (2**254 - 1, 254), (P - 1, 255),
                             (2**254 - 1, 256)):
                compose(program, formulas.bits_of(x, count, msb_first), msb_first)
        self.check(program)

    def test_elements_of_48_bytes(self):
        program = decompose(Program(), B, BLS12381.p - 1, 381, True)
        self.check(program, "bls12381", self.BACK_ENDS[:1])
        self.check(program, "pallas", self.BACK_ENDS[1:])

    def test_a_value_must_fit(self):
        for type_, x, count in (("i64", 8, 3), (F, 2**254, 254), (B, 2**200, 200)):
            self.refused(decompose(Program(), type_, x, count, False), "more bits")

    def test_only_canonical_bits_compose(self):
        self.refused(compose(Program(), [1, 2, 0], False), "neither 0 nor 1")
        for x, count in ((P, 255), (2**254 + 2**128, 255), (2**255, 256)):
            self.refused(compose(Program(), formulas.bits_of(x, count, True), True),
                         "not below the modulus")


class Verifiers(ProgramTest):
    def test_formulas(self):
        program = lin_inter(Program(), elements(4))
        for swaps in (0, 1):
            swap(program, elements(8), swaps)
        for count, x in ((1, 1), (5, P - 2), (20, CHOICE.randrange(P))):
            cosets(program, count, x)
        for sizes in ([1], [3, 1, 0, 7]):
            gate_argument(program, sizes)
        for count in (1, 7):
            permutation_argument(program, count)
        lookup_argument(program, LOOKUP_SIZES)
        lookup_argument(program, ([1], [1], [1], [1]))
        gate_argument(program, [2, 0, 3], size_type="i64")
        lookup_argument(program, LOOKUP_SIZES, size_type="i64")
        self.check(program)

    def test_interpolating_at_zero_fails_even_where_any_result_would_fit(self):
        self.assertRegex(self.refused(lin_inter(Program(), [0, 1, 1, 0]), "division by zero"),
                         r"^p\.ll:3:1: error")

    def test_counts_must_agree(self):
        self.refused(swap(Program(), elements(3), 0), "is odd")
        self.refused(gate_argument(Program(), [2, 2], missing=1), "do not add up")
        for longer in range(9):
            self.refused(lookup_argument(Program(), LOOKUP_SIZES, longer), "lookup_arg_verifier: ")


class Hashes(ProgramTest):
    def test_the_oracle_is_sha512(self):
        words = list(struct.unpack(">32Q", b"a" * 130 + b"\x80".ljust(118, b"\0")
                                   + (1040).to_bytes(8, "big")))
        self.assertEqual(struct.pack(">8Q", *formulas.sha512_state(words)),
                         hashlib.sha512(b"a" * 130).digest())

    def test_results(self):
        program = sha256(Program(), F, "sha2.256.v2field")
        sha512(program, ED25519.times(5), ED25519.times(2**200),
               [2**66 - 1, CHOICE.getrandbits(66), CHOICE.getrandbits(66), 2**58 - 2])
        state = program.call(f"<3 x {F}>", "poseidon.v3field", program.vector([0, 1, 2]))
        # From the recipe for Kimchi's constants, in Python.
        program.expect(program.compute(F, f"extractelement {state}, i32 2"),
                       0x3072d0d6573602a92048024eb0a4186ffb7a4899e933b08e34f8aebfccf5ded7)
        self.check(program, back_ends=self.BACK_ENDS[:1])

    def test_sha512_lanes_must_fit(self):
        for lanes in ([2**66, 0, 0, 0], [0, 0, 0, 2**58]):
            self.refused(sha512(Program(), IDENTITY, IDENTITY, lanes),
                         "too many bits")


class Refusals(ProgramTest):
    def test_what_has_no_meaning_is_named(self):
        for result, name, fragment in (
                (F, "zkml.ReLU", "'llvm.assigner.zkml.ReLU', which zkLLVM declares"),
                (F, "poseidon.v3field", "'llvm.assigner.poseidon.v3field' with other types"),
                ("void", "fri.lin.inter", "'llvm.assigner.fri.lin.inter' with other types")):
            program = Program()
            program.call(result, name, program.input(F, 1))
            self.refused(program, fragment, status=3)
