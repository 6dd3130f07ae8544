"""Runs the entries of circuit.c and liar.c, and the examples, with the executable in $ASSIGNER."""
import hashlib
import json
from pathlib import Path

from curves import big
from running import FolderTest, printed_numbers, run_in

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples"
PLONKISH = ("-c", "circuit", "-t", "assignment")
R1CS = ("--r1cs", "circuit", "--wtns", "assignment")
BACK_ENDS = PLONKISH, R1CS

# Of examples/age, from Python's integers: the wallet, and the nullifiers for services 7 and 8.
WALLET = 0xdfc4f3dc6fc74897a08d350ee7b8a9054054b256
NULLIFIERS = (0x03cb50d3978eb9b3f8046a856a6fe6c9f671959fc8e23293b2dbc65780aff4da,
              0x129018b170f83a2d5e5eccacceed3b33d49bc806d567475c55ecdbf29b5d438e)


def example_inputs(name):
    return [json.loads((EXAMPLES / name / file).read_text())
            for file in ("inputs.json", "private.json")]


def ed25519_inputs(key, message, signature):
    return [key, message.ljust(4, b"?"), len(message), signature]


def ecdsa_inputs(key, digest, r, s):
    return [key, big(digest), big(r) + big(s)]


def rsa_inputs(modulus, digest, signature):
    return [big(modulus, 256), big(digest), big(signature, 256)]


class CircuitTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.circuits = {}

    def expect(self, outcome, command, private, public=()):
        """The outcome is the results, or part of a failed assertion. No input changes a circuit."""
        done = run_in(self.folder, *command, *self.input_flags(public, private), "--check")
        if isinstance(outcome, str):
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertRegex(done.stderr, f"assertion failed: .*{outcome}")
            return
        self.assertEqual((done.returncode, done.stderr), (0, ""), command)
        self.assertEqual(printed_numbers(done), list(outcome), (command, private))
        digest = hashlib.sha256(self.read("circuit")).digest()
        self.assertEqual(self.circuits.setdefault(command, digest), digest)


def entry(name, curve, *flags):
    return "-b", HERE / "circuit.c", "--entry", name, f"-DCURVE={curve.name}", *flags


def liar(name, *flags):
    return "-b", HERE / "liar.c", "--entry", name, *flags


def example(name, *flags):
    return "-b", EXAMPLES / name / "circuit.c", *flags
