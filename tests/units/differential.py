"""Holds a program with units to its native build, and its messages to a run without units."""
import json
import random
import subprocess
from pathlib import Path

from running import FolderTest

PROGRAMS = Path(__file__).resolve().parent / "programs"
BACK_ENDS = {"table": ("-t", "out"), "r1cs": ("--wtns", "out")}


def random_words(seed):
    choose = random.Random(seed)
    return [choose.getrandbits(32) for _ in range(8)]


class DifferentialTest(FolderTest):
    def run_with(self, source, words, units, *flags):
        self.write("private.json", json.dumps([words]))
        return self.assigner("-b", source, "-I", PROGRAMS, "-p", "private.json", "--check",
                             "--units", units, "--stats", "stats.json", *flags, status=None)

    def stats(self):
        return json.loads((self.folder / "stats.json").read_text())

    def build_natively(self, source):
        subprocess.run(["clang-22", "-w", "-O1", "-I", PROGRAMS, source, "-o", "native"],
                       cwd=self.folder, check=True)

    def compare(self, source, words, *flags, units="always"):
        """Returns whether the program succeeds. It must have been built natively."""
        native = subprocess.run([self.folder / "native", *map(str, words)], text=True,
                                capture_output=True)
        done = self.run_with(source, words, units, *flags)
        self.assertEqual(done.returncode, 1 if native.returncode else 0, done.stderr)
        if native.returncode:
            self.assertEqual(done.stderr, self.run_with(source, words, "never", *flags).stderr)
        else:
            self.assertEqual(done.stdout, native.stdout)
            self.assertIn(native.stderr, done.stderr)
        return not native.returncode
