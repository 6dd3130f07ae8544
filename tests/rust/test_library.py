"""Hints, fields, hashes, printing, panics and unsafe code."""
import hashlib
import json
import tempfile
from pathlib import Path

from fields import MODULI
from running import FolderTest, run_in

BN254 = MODULI["bn254"]
R1CS = ("--r1cs", "a.r1cs")
SECRET = 987654321
# circomlib's test of Poseidon(2) on 1 and 2, and Ethereum's hash of empty code.
POSEIDON = 7853200120776062878684798364095072458815029376092732009249414926327459813530
EMPTY_KECCAK = bytes.fromhex("c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470")


class Library(FolderTest):
    @classmethod
    def setUpClass(cls):
        built = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.program = built / "library.ll"
        cls.source = Path(__file__).with_name("library.rs")
        done = run_in(built, "compile", cls.source, "-o", cls.program)
        assert done.returncode == 0, done.stderr

    def run_entry(self, entry, inputs, *flags, status=0):
        self.write("inputs.json", json.dumps(inputs))
        way = ("-b", self.program, "--entry", entry, "--check") if entry else ("--plan", "a.plan")
        return self.assigner(*way, "--inputs", "inputs.json", "--json", "-l", "warning", *flags,
                             status=status)

    def result(self, entry, inputs, *flags):
        return json.loads(self.run_entry(entry, inputs, *flags).stdout)

    def constraints(self, entry, inputs):
        self.run_entry(entry, inputs, *R1CS, "--stats", "stats.json")
        return json.loads(self.read("stats.json"))["constraints"]

    def line_of(self, fragment):
        lines = self.source.read_text().splitlines()
        [number] = [number for number, line in enumerate(lines, 1) if fragment in line]
        return f"library.rs:{number}:"

    def test_a_hint_runs_outside_and_must_be_asserted(self):
        self.assertEqual(self.result("root", {"square": 1023}, "--save-plan", "a.plan"), 31)
        self.assertEqual(self.result(None, {"square": 1024}), 32)
        refusal = self.run_entry("unchecked", {"square": 9}, status=None)
        self.assertIn(refusal.returncode, (2, 3))
        self.assertRegex(refusal.stderr, self.line_of("square.isqrt") + "(?s:.*)--trust-hints")
        self.assertIn("error: the output of this hint reaches", refusal.stderr)

    def test_only_the_programs_own_panics_check_a_hint(self):
        for entry in ("unchecked_split", "unchecked_clamp", "unchecked_digits"):
            refusal = self.run_entry(entry, {"at": 2}, status=None)
            self.assertIn("--trust-hints", refusal.stderr, entry)
        failure = self.run_entry("unchecked_split", {"at": 4}, "--trust-hints", status=1)
        self.assertIn("the program panics: mid > len", failure.stderr)
        self.assertEqual(self.result("asserted", {"at": 2}), [2] * 4)

    def test_a_thread_local_needs_no_threads(self):
        self.assertEqual(self.result("per_thread", {"at": 2}), 2)

    def test_guesses_have_one_answer(self):
        inputs = {"x": 7, "n": 2}
        self.assertEqual(self.result("guesses", inputs, *R1CS, "--audit", "100000"),
                         [str(pow(7, -1, BN254)), [False, True]])
        self.run_entry("guesses", {"x": 7, "n": 4}, *R1CS, status=1)

    def test_a_native_product_is_one_constraint(self):
        inputs = {"coefficients": list(range(1, 41)), "x": 3}
        value = sum(c * 3**i for i, c in enumerate(reversed(inputs["coefficients"])))
        self.assertEqual(self.result("horner", inputs, *R1CS), str(value))
        self.assertLessEqual(self.constraints("horner", inputs), 40)
        inputs = {"x": 3, "bits": [True, False] * 8}
        self.assertEqual(self.result("largest_power", inputs, *R1CS), str(3**8))
        self.assertLessEqual(self.constraints("largest_power", inputs), 3 * 16)

    def test_a_foreign_field(self):
        p = MODULI["bls12381"]
        a, b = p // 3, 2**64 - 5
        elements = [-a * pow(b, -1, p), a**5 - (2**384 - 1), a + b, a * b]
        inputs = {"a": str(a), "n": str(b)}
        self.assertEqual(self.result("foreign", inputs, "--save-plan", "a.plan"),
                         [[str(element % p) for element in elements],
                          [str(a >> 64 * i & 2**64 - 1) for i in range(6)], False])
        self.assertIs(self.result(None, {"a": 5, "n": 5})[-1], True)
        self.run_entry(None, {"a": 5, "n": 0}, status=1)

    def test_hashes(self):
        digests = [hashlib.new(name, b"abc").digest() for name in ("sha256", "sha512", "sha3_256")]
        self.assertEqual(self.result("digests", {"message": list(b"abc")}),
                         list(map(list, [*digests, EMPTY_KECCAK])))
        self.assertEqual(self.result("prefix", {"buffer": list(range(20)), "length": 7}),
                         list(hashlib.sha256(bytes(range(7))).digest()))
        self.assertEqual(self.result("circom_poseidon", {"inputs": [1, 2]}, *R1CS), str(POSEIDON))
        self.write("pair.c", """#include <assigner/poseidon.h>
            [[circuit]] assigner_uint256 pair(void) {
                assigner_uint256 hash, a = 3, b = 4;
                assigner_poseidon_pallas_pair(&hash, &a, &b);
                return hash;
            }""")
        self.assertEqual(self.result("pallas_poseidon", {"a": 3, "b": 4}),
                         json.loads(self.assigner("-b", "pair.c", "--json").stdout))

    def test_printing_is_free(self):
        self.assertEqual(self.run_entry("prints", {"n": 9}, "--save-plan", "a.plan").stderr,
                         "0x0009 Some([9, 1]) 0.33\n")
        self.assertEqual(self.run_entry(None, {"n": 10}).stderr,
                         f"0x000a Some([10, 1]) 0.33\nlarge: 0x{10:064x}\n")
        self.assertEqual(self.constraints("prints", {"n": 9}),
                         self.constraints("is_silent", {"n": 9}))

    def test_a_panic_has_its_line_and_no_secret(self):
        self.run_entry("panics", {"way": 99, "n": 1}, "--save-plan", "a.plan")
        messages = ["", ": index out of bounds", ": assertion failed",
                    ": called `Result::unwrap()` on an `Err` value", "", ": a constant",
                    ": internal error: entered unreachable code", ": it exits instead of returning",
                    ": range out of bounds, or inside a character",
                    ": attempt to subtract with overflow"]
        first = int(self.line_of("it is {n}").split(":")[1])
        for way, message in enumerate(messages):
            error = self.run_entry(None, {"way": way, "n": SECRET}, status=1).stderr
            self.assertIn(f"library.rs:{first + way}:", error.splitlines()[0])
            self.assertTrue(error.splitlines()[0].endswith("the program panics" + message), error)
            self.assertNotIn(str(SECRET), error)

    def test_unsafe_code_is_checked(self):
        self.assertEqual(self.result("undefined", {"way": 0, "n": 3}, "--save-plan", "a.plan"), 3)
        for way in range(6):
            with self.subTest(way):
                self.run_entry(None, {"way": way, "n": 5}, status=1)
        self.assertEqual(self.result(None, {"way": 6, "n": SECRET}), 0)
