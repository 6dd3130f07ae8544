"""Runs the programs of this folder through the executable that $ASSIGNER names."""
import json
from pathlib import Path

from running import FolderTest, printed_numbers, run_in

PROGRAMS = Path(__file__).resolve().parent / "programs"
EXAMPLE = PROGRAMS.parents[2] / "examples/bls"
NATIVE = ("-e", "bls12381")
R1CS = ("--r1cs", "circuit", "--wtns", "witness")
PLONK = ("-c", "circuit", "-t", "table")
GUARDED = ("-D", "GUARDED=1")


class CircuitTest(FolderTest):
    def assign(self, program, inputs, *flags):
        """The results as a tuple, or the message if the program fails."""
        self.write("private.json", json.dumps(inputs))
        done = run_in(self.folder, "-b", program, "-p", "private.json", "--check", *flags)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return done.stderr if done.returncode else tuple(printed_numbers(done))

    def call(self, entry, inputs, *flags, enabled=True):
        return self.assign(PROGRAMS / "entries.c", [enabled, *inputs], "--entry", entry, *flags)

    def expect(self, entry, flags, *cases):
        """Each case is the inputs and then the results, or a part of the failure's message."""
        circuits = set()
        for *inputs, expected in cases:
            with self.subTest(entry=entry, flags=flags, inputs=inputs):
                outcome = self.call(entry, inputs, *flags)
                if isinstance(expected, str):
                    self.assertIn(expected, outcome)
                else:
                    self.assertEqual(outcome, expected)
                    circuits.add(self.read("circuit"))
        self.assertLessEqual(len(circuits), 1, "the circuit depends on the inputs")
