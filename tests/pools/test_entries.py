"""Small programs in pools, against native code: unusual ones, and one for each way to fail."""
import re
import subprocess
import unittest
from pathlib import Path

from running import LEVELS, FolderTest

PROGRAMS = Path(__file__).resolve().with_name("programs")
INPUT = bytes(range(1, 14))
OUTSIDE = "13 -1 0x100000000 -0x100000000"
TAKEN, NOT_TAKEN = 5, 3  # these have three bits and two, which are the rounds of a loop
R1CS, PLONK = ("--r1cs", "--wtns"), ("-c", "-t")
MAIN = """
#include <stdio.h>
int main(int, char **words) {
    long (*entry)(const uint8_t *, unsigned, long) = 0;
    %s
    const uint8_t input[] = {%s};
    printf("%%ld\\n", entry(input, atoi(words[2]), atol(words[3])));
}
"""


def failures(source):
    """Each entry's name, its place, a pattern for the cause, and the good and the bad values."""
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if entry := re.match(r"ENTRY\((\w+)\)", line):
            name = entry[1]
        elif mark := re.search(r"; // (ANYWHERE )?(.*?) \| (.*?) \| (.*)", line):
            good, bad = ([int(word, 0) for word in words.replace("OUTSIDE", OUTSIDE).split()]
                         for words in (mark[2], mark[3]))
            place = f"{source.name}:" + ("" if mark[1] else f"{number}:")
            yield name, place, mark[4].replace("BOUNDS", "out of bounds|outside|invalid"), good, bad


class Entries(FolderTest):
    def build(self, source, flags, back_end):
        """Natively and to IR. Returns the names of the entries."""
        names = re.findall(r"^ENTRY\((\w+)\)", source.read_text(), re.M)
        table = "".join(f'if (!strcmp(words[1], "{name}")) entry = {name};' for name in names)
        self.write("native.c", f'#include "{source}"' + MAIN % (table, str(list(INPUT))[1:-1]))
        subprocess.run(["clang-22", "-std=gnu23", "-w", "native.c", "-o", "native"],
                       cwd=self.folder, check=True)
        self.assigner("compile", "-b", source, *flags, "-o", "program.ll")
        self.circuit_flag, self.values_flag = back_end
        return names

    def run_entry(self, name, rounds, at, budget=None):
        """With a budget, builds and checks the circuit. Without, runs its plan again."""
        inputs = self.input_flags(private=[{"array<int>": INPUT}, {"int": rounds}, {"int": at}])
        flags = ("--plan", "plan") if budget is None else (
            "-b", "program.ll", "--entry", name, "--budget", budget, "--check", "--save-plan",
            "plan", self.circuit_flag, "/dev/null")
        return self.assigner(*flags, *inputs, self.values_flag, "/dev/null", "-j", "1", status=None)

    def assert_native(self, name, rounds, at, budget=None):
        done = self.run_entry(name, rounds, at, budget)
        native = subprocess.check_output(["./native", name, str(rounds), str(at)], cwd=self.folder,
                                         text=True)
        self.assertEqual(done.stdout, native, f"rounds {rounds}, at {at}: {done.stderr}")

    def check_failures(self, flags, back_end):
        source = PROGRAMS / "failures.c"
        cases = list(failures(source))
        self.assertEqual(self.build(source, flags, back_end), [name for name, *_ in cases])
        for name, place, cause, good, bad in cases:
            with self.subTest(name):
                self.assert_native(name, NOT_TAKEN, bad[-1], budget="8")
                for at in good:
                    self.assert_native(name, TAKEN, at)
                for at in bad:
                    done = self.run_entry(name, TAKEN, at)
                    self.assertEqual(done.returncode, 1, f"at {at}: {done.stderr}")
                    self.assertRegex(done.stderr, f"{place}.*error: .*({cause})", f"at {at}")

    def check_corners(self, flags, back_end):
        for name in self.build(PROGRAMS / "corners.c", flags, back_end):
            with self.subTest(name):
                self.assert_native(name, 13, 1000, budget="fit")

    def test_failures(self):
        self.check_failures(["--budget", "fit"], R1CS)

    def test_failures_with_variables_in_memory(self):
        self.check_failures(["-O0"], R1CS)

    def test_corners(self):
        self.check_corners(["--budget", "fit"], R1CS)

    @unittest.skipUnless("-O2" in LEVELS, "$TEST_LEVELS leaves it out")
    def test_corners_after_the_usual_optimiser(self):
        self.check_corners(["-O2"], PLONK)

    def test_small_steps_cannot_add_up_to_another_allocation(self):
        """Each round moves a pointer by 8 kB, unchecked, so 2^19 of them would cross 4 GB."""
        steps = "".join(f"*slots[rounds >> {i} & 1] += 1023;" for i in range(8))
        self.write("walk.c", """
            #include <stdlib.h>
            char f([[private_input]] char *start, [[private_input]] unsigned long rounds) {
                char *volatile *volatile slots[2] = {};
                for (unsigned long left = rounds | 3; left; left /= 2)
                    *(slots[left & 1] = malloc(8)) = start;
                for (; rounds > 3; rounds = rounds * 5 + 1) { %s }
                return **slots[1];
            }""" % steps)
        flags = ("-b", "walk.c", *self.input_flags(private=[[7], 0]), "-e", "bn254", "--budget")
        self.assertEqual(self.assigner(*flags, "2").stdout, "7\n")
        self.assertIn("a pointer could", self.assigner(*flags, str(2**19 + 2**10), status=3).stderr)

    def test_division_in_the_circuits_field(self):
        """The divisor is not zero in an idle instance either."""
        prime = 21888242871839275222246405745257275088548364400416034343698204186575808495617
        self.write("divide.c", """
            #include <assigner/fields.h>
            typedef assigner_field_bn254_scalar F;
            F f([[private_input]] F x, [[private_input]] unsigned rounds) {
                for (F one = assigner_field_bn254_scalar_of(1); rounds; rounds >>= 1)
                    x = assigner_field_div(x, assigner_field_add(x, one));
                return x;
            }""")

        def run(x, status):
            return self.assigner("-b", "divide.c", "-e", "bn254", "--budget", "8", "--check",
                                 *self.input_flags(private=[{"field": str(x)}, {"int": TAKEN}]),
                                 "--r1cs", "/dev/null", "--wtns", "/dev/null", status=status)

        # Each round adds one to the reciprocal.
        self.assertEqual(int(run(7, 0).stdout), 7 * pow(22, -1, prime) % prime)
        self.assertIn("division by zero", run(pow(-3, -1, prime), 1).stderr)
