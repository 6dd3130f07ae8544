"""The plans in version1/ and version2/ must run in every later release: never make them again."""
import ctypes
import hashlib
import itertools
import shutil
import struct
import unittest
from pathlib import Path

from command import INPUTS, CommandTest
from fields import MODULI

FIXTURES = Path(__file__).resolve().parent / "version1"
VERSION2 = FIXTURES.parent / "version2"

# Of the files for the root 1234, which passed --check when the plans were saved.
DIGESTS = {
    "table": "d274a1c04494e29a67d403721cf837805565017206a8463f42052b4833ab315d",
    "witness": "54122c0a1b56d3b0f777b135917a53bc22c607ed62c105c30400e4f0eab03d3a",
}
# Of each prover's table for the inputs 3 and 77, likewise.
RELAY_DIGESTS = ["1d443bdd2bdab54ef132a0c21c020f8226fa1a7e3e8185edbcebe0404b4d8124",
                 "092954727f9ffe823211e76443a7cedf5cda58e79cca259c4336670dc827a827"]
FLAGS = {"table": "-t", "witness": "--wtns"}


def results(root):
    square = root * root
    looked_up = root % 64
    for _ in range(2):
        looked_up = looked_up**2 % 256 // 4
    pallas, vesta = MODULI["pallas"], MODULI["vesta"]
    return [root, looked_up**2 % 256, (root**5 + 3) * pow(square, -1, pallas) % pallas,
            pow(root, -1, vesta), (square ^ root << 3) // 7]


class StoredTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_inputs("public.json", 2)
        self.write_inputs("private.json", 1234**2)

    def arguments(self, name, plan=None):
        return "--plan", plan or FIXTURES / f"{name}.plan", *INPUTS, FLAGS[name], "out"

    def test_the_files_are_those_of_the_first_release(self):
        for name, digest in DIGESTS.items():
            self.assigner(*self.arguments(name))
            self.assertEqual(hashlib.sha256(self.read("out")).hexdigest(), digest)

    def test_a_plan_that_asked_for_random_padding_fits_its_circuit(self):
        done = self.assigner(*self.arguments("table", FIXTURES / "blind.plan"))
        self.assertEqual(list(map(int, done.stdout.split())), results(1234))
        self.assigner("check", FIXTURES / "blind.circuit", "out")

    def test_each_prover_gets_its_table(self):
        self.write_inputs("public.json", 3)
        self.write_inputs("private.json", 77)
        done = self.assigner(*self.arguments("table", FIXTURES / "relay.plan"))
        self.assertEqual(int(done.stdout) % 256, (3 * 77)**2 % 256)
        for prover, digest in enumerate(RELAY_DIGESTS):
            self.assertEqual(hashlib.sha256(self.read(f"out{prover}")).hexdigest(), digest)

    def test_results_and_printing(self):
        for name in FLAGS:
            for root in 1, 77, 4095:
                self.write_inputs("private.json", root * root)
                done = self.assigner(*self.arguments(name))
                self.assertEqual(list(map(int, done.stdout.split())), results(root))
                self.assertEqual(done.stderr, f"root is {root}\n")

    def test_failures_read_as_in_a_direct_run(self):
        shutil.copy(FIXTURES / "root.ll", self.folder)
        self.given = self.listing()
        for square, cause in ((50, "an assumption does not hold"), (0, "division by zero"),
                              (169, "'unreachable' was reached")):
            self.write_inputs("private.json", square)
            direct = self.refused(cause, "-b", "root.ll", *INPUTS, status=1)
            for name in FLAGS:
                done = self.refused(cause, *self.arguments(name), status=1)
                self.assertEqual(done.stderr, direct.stderr)
        self.assert_created()

    def test_a_hint_keeps_the_operands_that_llvm_19_gave_its_intrinsics(self):
        for mask, doubled in (0b0101, 0x00060002), (0b1110, 0x08060400), (0, 0):
            self.write_inputs("private.json", 0x04030201, mask)
            done = self.assigner("--plan", VERSION2 / "masked.plan", "-p", "private.json")
            self.assertEqual(int(done.stdout), doubled)

    def test_a_pinned_input_keeps_its_value(self):
        self.write_inputs("public.json", 3)
        self.refused("public.json: error: parameter 'rounds' is pinned", *self.arguments("table"))

    def test_files_that_are_no_plan_of_ours(self):
        plan = (FIXTURES / "table.plan").read_bytes()
        for cause, status, contents in (
                ("not a plan", 2, b""), ("not a plan", 2, b"[1, 2, 3]" * 9),
                ("shorter or longer", 2, plan[:20]), ("shorter or longer", 2, plan[:-8]),
                ("shorter or longer", 2, plan + b"\n"),
                ("checksum", 2, plan[:500] + bytes([plan[500] ^ 4]) + plan[501:]),
                ("format version 3", 3, plan[:8] + b"\3" + plan[9:])):
            (self.folder / "bad.plan").write_bytes(contents)
            self.refused(cause, *self.arguments("table", "bad.plan"), status=status)
        self.assert_created("bad.plan")


def scramble(word):
    return ((word ^ word >> 7) + 4000000000 // (word % 1009)) % 2**32


def steps_words(seed):
    words = (scramble(scramble(seed + i) >> 8) for i in range(3))
    return list(itertools.accumulate(words, lambda a, b: a ^ b))


def steps_results(seed):
    element = seed
    for i in range(3):
        element = (element**2 + 3 + (seed + i >> 1 & 1)) % MODULI["pallas"]
    return [steps_words(seed)[-1] ^ scramble(seed - 2), element]


class UnitsTest(CommandTest):
    """The plans of version2/steps.c, and new ones with and without units."""

    # Of the files for the seed 1234**2, which passed --check when the plans were saved.
    DIGESTS = {
        "table": "7f12b57643c7c3eb1947ca237db611f7ef0b24414d14345d46aa14391d24b4d1",
        "witness": "614b695f97df09e603003354dfea14dea63228e3c115d9536f23c4f2e39bda2c",
    }
    # A seed, the cause, the line of the call in the entry, and how many words are printed first.
    FAILURES = ((1000, "word != 1000", 36, 0), (1002, "word != 1000", 39, 3),
                (1008, "division by zero", 36, 1), (2**24 - 1, "more bits", 41, 3))

    def setUp(self):
        super().setUp()
        self.write_inputs("public.json", 2)
        self.write_inputs("private.json", 1234**2)

    def test_the_files_are_those_that_were_first_written(self):
        for name, digest in self.DIGESTS.items():
            self.assigner("--plan", VERSION2 / f"{name}.plan", *INPUTS, FLAGS[name], "out")
            self.assertEqual(hashlib.sha256(self.read("out")).hexdigest(), digest)

    def try_plan(self, plan, flag):
        """Returns what each failure printed."""
        arguments = "--plan", plan, *INPUTS, flag, "out"
        self.write_inputs("private.json", 77777)
        done = self.assigner(*arguments)
        self.assertEqual(list(map(int, done.stdout.split())), steps_results(77777))
        self.assertEqual(done.stderr.splitlines(),
                         [f"word {i} is {word}" for i, word in enumerate(steps_words(77777))])
        reports = []
        for seed, cause, line, printed in self.FAILURES:
            self.write_inputs("private.json", seed)
            reports.append(self.refused(cause, *arguments, status=1).stderr)
            self.assertIn(f"steps.c:{line}:", reports[-1].splitlines()[-1])
            self.assertEqual(sum(row.startswith("word ") for row in reports[-1].splitlines()),
                             printed)
        return reports

    def test_results_printing_and_failures_do_not_depend_on_units(self):
        shutil.copy(VERSION2 / "steps.c", self.folder)
        for units in "never", "always":
            self.assigner("-b", "steps.c", "--generate-type", "circuit", "--units", units,
                          "--save-plan", f"{units}.plan")
        flat = self.try_plan("never.plan", "-t")
        self.assertEqual(self.try_plan("always.plan", "-t"), flat)
        for name, flag in FLAGS.items():
            self.assertEqual(self.try_plan(VERSION2 / f"{name}.plan", flag), flat)


class FreshTest(CommandTest):
    SUM = """\
define i64 @sum(ptr "private_input" %words, i64 %scale) {
  %first = load i64, ptr %words
  %place = getelementptr i64, ptr %words, i64 1
  %second = load i64, ptr %place
  %sum = add i64 %first, %second
  %scaled = mul i64 %sum, %scale
  ret i64 %scaled
}
"""
    CHAIN = """\
#include <stdio.h>
__attribute__((noinline)) static unsigned mix(unsigned word) {
    for (unsigned i = 0; i < 64; i++) word = (word ^ word >> 3) * 2654435761U + i;
    return word;
}
[[circuit]] unsigned chain([[private_input]] unsigned word) {
    for (int i = 0; i < 200; i++) word = mix(word);
#ifdef PRINTS
    printf("%u\\n", word);
#endif
    return word;
}
"""

    def save(self, name, words, scale):
        self.write("sum.ll", self.SUM)
        self.write("private.json", f"[{words}]")
        self.write_inputs("public.json", scale)
        self.assigner("-b", "sum.ll", *INPUTS, "--save-plan", name)

    def test_a_plan_holds_no_input_that_is_not_pinned(self):
        self.save("one.plan", [0x1122334455667788, 5], 3)
        self.save("other.plan", [9, 0], 2**64 - 1)
        self.assertEqual(self.read("one.plan"), self.read("other.plan"))

    def test_the_header_has_the_version_and_the_checksum_of_libxxhash(self):
        self.save("sum.plan", [1, 2], 3)
        plan = self.read("sum.plan")
        xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
        xxh3.argtypes, xxh3.restype = (ctypes.c_char_p, ctypes.c_size_t), ctypes.c_uint64
        self.assertEqual(struct.unpack_from("<8sQQ", plan),
                         (b"ASGNPLAN", 2, xxh3(plan[24:], len(plan) - 24)))

    def test_printing_a_result_does_not_copy_each_call(self):
        self.write("chain.c", self.CHAIN)
        for name, flags in ("quiet", ()), ("loud", ("-DPRINTS",)):
            self.assigner("-b", "chain.c", *flags, "--generate-type", "circuit", "--units", "auto",
                          "--save-plan", name)
        self.assertLess(len(self.read("loud")), 2 * len(self.read("quiet")))
        self.write_inputs("private.json", 5)
        word = 5
        for i in range(200 * 64):
            word = ((word ^ word >> 3) * 2654435761 + i % 64) % 2**32
        done = self.assigner("--plan", "loud", "-p", "private.json")
        self.assertEqual((done.stdout, done.stderr), (f"{word}\n", f"{word}\n"))

    def test_another_length_is_refused(self):
        self.save("sum.plan", [1, 2], 3)
        for words in [1], [1, 2, 3]:
            self.write("private.json", f"[{words}]")
            self.refused(f"private.json: error: parameter 'words' has length {len(words)}, but the "
                         "plan's circuit is for length 2", "--plan", "sum.plan", *INPUTS)

    def test_any_modulus_runs_without_llvm(self):
        self.assigner("-b", "share.ll", *INPUTS, "--modulus", str(2**521 - 1), "-t", "direct",
                      "--save-plan", "share.plan")
        done = self.assigner("--plan", "share.plan", *INPUTS, env={"LD_DEBUG": "files"})
        self.assertIn("libgmp", done.stderr)
        self.assertNotIn("LLVM", done.stderr)
        self.assertEqual(self.read("share.tbl"), self.read("direct"))


if __name__ == "__main__":
    unittest.main()
