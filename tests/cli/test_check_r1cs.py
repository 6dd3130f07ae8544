"""`assigner check` on circom's formats, with files that the test encodes itself."""
import struct
import subprocess

from command import CommandTest
from fields import MODULI

PAIR = ("cube.r1cs", "cube.wtns")
BN254 = MODULI["bn254"]
# Wire 1 is the cube of wire 2, plus 5. Each term is a wire and its coefficient.
CUBE = [([(2, 1)], [(2, 1)], [(3, 1)]), ([(3, 1)], [(2, 1)], [(0, -5), (1, 1)])]
VALUES = [1, 1860872, 123, 15129]


def u32(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


def element(value, modulus):
    return value.to_bytes((modulus.bit_length() + 63) // 64 * 8, "little")


def field(modulus):
    return u32(len(element(0, modulus))) + element(modulus, modulus)


def system(constraints=CUBE, modulus=BN254, counts=(4, 1, 0, 1)):
    """The sections, as pairs of a type and its contents."""
    body = b"".join(
        u32(len(terms)) + b"".join(u32(wire) + element(factor % modulus, modulus)
                                   for wire, factor in terms)
        for constraint in constraints for terms in constraint)
    return [(1, field(modulus) + u32(*counts, 4, 0, len(constraints))), (2, body),
            (3, struct.pack("<4Q", *range(4)))]


def witness(values=VALUES, modulus=BN254):
    return [(1, field(modulus) + u32(len(values))),
            (2, b"".join(element(value, modulus) for value in values))]


class CheckR1csTest(CommandTest):
    def write_pair(self, system_sections=system(), witness_sections=witness()):
        for name, start, sections in ((PAIR[0], b"r1cs" + u32(1), system_sections),
                                      (PAIR[1], b"wtns" + u32(2), witness_sections)):
            (self.folder / name).write_bytes(start + u32(len(sections)) + b"".join(
                struct.pack("<IQ", kind, len(contents)) + contents for kind, contents in sections))

    def test_each_way_to_name_the_files(self):
        self.write_pair()
        for arguments in (PAIR, ("--wtns", PAIR[1], "--r1cs", PAIR[0]), (*PAIR, "-e", "bn254"),
                          (*PAIR, "--modulus", str(BN254))):
            self.assertEqual(self.assigner("check", *arguments).stdout, "satisfied\n")
        with subprocess.Popen(["cat", PAIR[0]], cwd=self.folder, stdout=subprocess.PIPE) as cat:
            self.assigner("check", "/dev/stdin", PAIR[1], stdin=cat.stdout)

    def test_mistakes(self):
        self.write_pair()
        for arguments in (("--r1cs", PAIR[0]), ("--r1cs", *PAIR), ("-c", "a", "--wtns", "b"),
                          ("-c", "a", "-t", "b", "--r1cs", PAIR[0], "--wtns", PAIR[1])):
            self.refused("an R1CS and a witness", "check", *arguments)
        self.refused("absent: error: cannot read", "check", PAIR[0], "absent")
        self.refused("at byte 0: expected a .r1cs file", "check", *reversed(PAIR))
        self.refused("over bn254, not over pallas", "check", *PAIR, "-e", "pallas")

    def test_the_field_comes_from_the_files(self):
        for modulus in (101, MODULI["bls12381"]):
            self.write_pair(system(modulus=modulus),
                            witness([value % modulus for value in VALUES], modulus))
            self.assigner("check", *PAIR)

    def test_a_violation_names_the_constraint_and_no_value(self):
        self.write_pair(witness_sections=witness([1, 1860873, 123, 15129]))
        self.assertEqual(self.assigner("check", *PAIR, status=1).stderr,
                         "cube.wtns: error: constraint 1 is violated\n")

    def test_what_other_writers_may_do(self):
        unsorted = [[terms[::-1] for terms in constraint] for constraint in CUBE]
        for sections in (system()[::-1], system()[:2], [(77, b"extension"), *system()],
                         system(unsorted), system(counts=(4, 1, 0, 9))):
            self.write_pair(sections, witness()[::-1])
            self.assigner("check", *PAIR)

    def test_malformed_systems(self):
        header, body, labels = system()
        for fragment, sections in (
                ("no section of type 2", [header, labels]),
                ("a second section of type 2", [header, body, body]),
                ("the section goes on", [header, (2, body[1] + u32(0)), labels]),
                ("the section ends too early", [header, (2, body[1][:-1]), labels]),
                ("one label for each wire", [header, body, (3, b"")]),
                ("custom gates", [header, body, (4, u32(0)), (5, u32(0))]),
                ("at byte 24: the size of an element", [(1, u32(2**32 - 8)), body]),
                ("at byte 28: the modulus is not an odd prime", system(modulus=91)),
                ("too few wires", system(counts=(4, 2**32 - 1, 1, 0))),
                ("at byte 104: a wire's number", system([([(4, 1)], [], [])])),
                ("names a wire twice", system([([(1, 1), (2, 1), (1, 1)], [], [])]))):
            with self.subTest(fragment):
                self.write_pair(sections)
                self.refused(fragment, "check", *PAIR)

    def test_malformed_witnesses(self):
        for fragment, sections in (
                ("different fields", witness(modulus=MODULI["pallas"])),
                ("has 5 wires", witness([*VALUES, 0])),
                ("at byte 172: a field element is not below", witness([*VALUES[:3], BN254]))):
            with self.subTest(fragment):
                self.write_pair(witness_sections=sections)
                self.refused(fragment, "check", *PAIR)
