"""Floats in whole programs have the bits of a native build, however the circuit is made."""
import ctypes
import json
import math
import struct
import subprocess
import tempfile
from pathlib import Path
from random import Random

from running import LEVELS, FolderTest, printed_numbers

SOURCE = Path(__file__).resolve().parent / "programs/operations.c"
INCLUDE = Path(__file__).resolve().parents[2] / "guest/include"
R1CS = ("--r1cs", "/dev/null", "--wtns", "/dev/null")
PLONKISH = ("-c", "/dev/null", "-t", "/dev/null")
SMALL_FIELD = ("--modulus", "0xffffffff00000001")
CODES = {"float": "fI", "double": "dQ"}


class Results(ctypes.Structure):
    _fields_ = [("values", ctypes.c_uint64 * 28)]


def bits(real, value):
    return struct.unpack(CODES[real][1], struct.pack(CODES[real][0], value))[0]


def edges(real):
    infinity, sign = bits(real, math.inf), bits(real, -0.0)
    hidden = infinity & -infinity
    sizes = [0, 1, hidden - 1, hidden, infinity - 1, infinity]
    sizes += [bits(real, value) for value in (0.5, 1, 2.5, 0.1, 2.0**31, 1.5 * 2**63, 1e-20)]
    return sizes + [size | sign for size in sizes]


class ProgramTest(FolderTest):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.libraries = {}
        for real in CODES:
            subprocess.run(["clang-22", "-std=gnu23", "-w", "-ffp-contract=off", "-shared", "-fPIC",
                            f"-DREAL={real}", f"-I{INCLUDE}",
                            SOURCE, "-o", folder / real, "-lm"], check=True)
            cls.libraries[real] = ctypes.CDLL(str(folder / real))

    def native(self, real, entry, pair):
        function = getattr(self.libraries[real], entry)
        function.restype = Results
        return list(function(*map(ctypes.c_uint64, pair)).values)

    def build(self, real, entry, pair, *flags):
        done = self.assigner("-b", SOURCE, "--entry", entry, f"-DREAL={real}", "--check",
                             "--stats", "stats.json", *self.input_flags(private=pair), *flags)
        return done, json.loads(self.read("stats.json"))

    def compare(self, real, entry, pair, *flags):
        done, stats = self.build(real, entry, pair, *flags)
        self.assertEqual(printed_numbers(done), self.native(real, entry, pair), (real, flags))
        return stats

    def test_a_saved_plan_matches_on_edge_cases(self):
        """Which of two NaNs wins depends on the order that a compiler gives the operands."""
        random = Random(1)
        for real, level in zip(CODES, (LEVELS[0], LEVELS[-1])):
            values = edges(real)
            nans = [bits(real, math.inf) + 5, bits(real, -math.nan) + 6]
            pairs = [(a, random.choice(values)) for a in values + nans]
            pairs += [(random.choice(values), b) for b in nans]
            self.compare(real, "operations", pairs[0], level, *R1CS, "--save-plan", "plan")
            for pair in pairs:
                done = self.assigner("--plan", "plan", "--wtns", "/dev/null",
                                     *self.input_flags(private=pair))
                self.assertEqual(printed_numbers(done), self.native(real, "operations", pair),
                                 (real, [hex(word) for word in pair]))

    def test_tables_and_small_fields(self):
        for real, level in zip(CODES, (LEVELS[-1], LEVELS[0])):
            pair = bits(real, -1234.5678), bits(real, 0.003)
            self.compare(real, "operations", pair, level, *PLONKISH)
        self.compare("float", "stored", (bits("float", 0.7), bits("float", 0.3)), *SMALL_FIELD,
                     *PLONKISH)

    def test_units(self):
        pair = bits("double", 0.7), bits("double", 0.3)
        for back_end in R1CS, PLONKISH:
            stats = self.compare("double", "stored", pair, "-O0", "--units", "always", *back_end)
            self.assertGreater(stats["instances"], 1)

    def test_pools(self):
        for real, back_end in zip(CODES, (R1CS, PLONKISH)):
            pair = bits(real, 1000), bits(real, 1)
            self.compare(real, "converge", pair, "--budget", "fit", *back_end)

    def test_hints_and_printing(self):
        for real in CODES:
            done, _ = self.build(real, "hinted", (bits(real, 2), bits(real, 4.5)), *R1CS)
            self.assertIn("0.375\n", done.stdout + done.stderr)
            self.assertIn(str(bits(real, 3)), done.stdout.split())

    def test_constants_are_free(self):
        """All that is left is an equation for each result."""
        stats = self.compare("double", "constant", (0, 0), "-O0", *R1CS)
        self.assertLessEqual(stats["constraints"], 28 + 2 * 64)

    def test_memory_and_branches_do_not_unpack(self):
        """A round has a sum, a product and a comparison, and unpacking would add 40 to each."""
        for level in LEVELS:
            stats = self.compare("float", "stored", (bits("float", 0.7), bits("float", 0.3)), level,
                                 *R1CS)
            self.assertLess(stats["constraints"], 16 * 320 + 2 * 80)
