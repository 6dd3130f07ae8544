"""Runs the entries of programs.c through the executable that $ASSIGNER names."""
import json
import runpy
from pathlib import Path

from fields import MODULI
from outputs import PlonkOutputs, R1csOutputs
from running import FolderTest, printed_numbers, run_in

PROGRAMS = Path(__file__).resolve().with_name("programs.c")
REPOSITORY = PROGRAMS.parents[2]
BACK_ENDS = (PlonkOutputs, R1csOutputs)

CONSTANTS = REPOSITORY / "guest/hashes/constants.py"
GENERATOR = runpy.run_path(str(CONSTANTS))
KIMCHI_MATRIX, KIMCHI_CONSTANTS = GENERATOR["kimchi_parameters"]()


def kimchi(state):
    for first in range(0, len(KIMCHI_CONSTANTS), 3):
        state = [(sum(KIMCHI_MATRIX[3 * i + j] * state[j]**7 for j in range(3))
                  + KIMCHI_CONSTANTS[first + i]) % MODULI["pallas"] for i in range(3)]
    return state


def pattern(size):
    """The message of the entry `digests`."""
    return bytes((i * 167 + 128) % 256 for i in range(size))


def padded(digest):
    return list(digest.ljust(64, b"\0"))


def halves(data):
    return [int.from_bytes(data[i:i + 16], "big") for i in range(0, len(data), 16)]


class HashTest(FolderTest):
    def attempt(self, entry, private=(), public=(), back_end=PlonkOutputs, field="pallas",
                program=PROGRAMS, **macros):
        """Leaves the run's files in self.files."""
        self.names = list(back_end.FILES.values())
        self.field = field
        self.back_end = back_end
        return run_in(
            self.folder, "-b", program, "--entry", entry, *self.input_flags(public, private),
            "-e", field, "--check", "--stats", "stats.json",
            *(word for pair in back_end.FILES.items() for word in pair),
            *(f"-D{name}={value}" for name, value in macros.items()))

    def results(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return printed_numbers(done)

    def assert_fails(self, fragment, *arguments, **options):
        done = self.attempt(*arguments, **options)
        self.assertEqual((done.returncode, done.stdout), (1, ""), done.stderr)
        self.assertIn(fragment, done.stderr)

    def files(self):
        """Those of the last run."""
        return self.back_end(*(self.folder / name for name in self.names), MODULI[self.field])

    def stats(self):
        return json.loads((self.folder / "stats.json").read_text())

    def assert_files_rejected(self):
        flags = (word for pair in self.back_end.FILES.items() for word in pair)
        self.assigner("check", *flags, "-e", self.field, status=1)


def unconstrained_wires(files):
    """The wires of an R1CS that can be raised by one, or flipped, alone."""
    witness = files.wires()
    free = set(range(1, len(witness)))
    for sides in files.constraints():
        sums = [sum(factor * witness[wire] for wire, factor in side.items()) for side in sides]
        for wire in free.intersection(set().union(*sides)):
            step = -1 if witness[wire] == 1 else 1
            a, b, c = (total + step * side.get(wire, 0) for total, side in zip(sums, sides))
            if (a * b - c) % files.modulus:
                free.remove(wire)
    return free
