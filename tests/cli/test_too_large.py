"""A run that grows too large says where and why."""
import errno
import json
import os
import re
import resource
import signal
import unittest

from command import SHARE, CommandTest
from mishaps import EVERY, MishapTest

TOO_LARGE = 3
R1CS = ("--r1cs", "/dev/null", "--wtns", "/dev/null")
PROGRAM = """\
#include <stdint.h>
#include <stdlib.h>
typedef uint32_t u32;
#define PRIVATE [[private_input]]
static u32 mix(u32 x, u32 key) {
    for (int i = 0; i < 6; i++) // mix
        x = (x ^ (x >> 7)) * 31 + key; // round
    return x;
}
u32 nest(PRIVATE u32 seed, PRIVATE u32 stop) {
    for (u32 i = 0; i < 5000; i++) { // outer
        if (i == stop) break;
        seed = mix(seed, i);
    }
    return seed;
}
u32 fixed(PRIVATE u32 x, PRIVATE u32 key) {
    for (int i = 0; i < 100; i++) x = mix(x, key); // short
    for (int i = 0; i < 300; i++) x = mix(x, key); // long
    return x;
}
static u32 descend(u32 depth, u32 path) { // descend
    if (depth == 0 || path % 2) return depth;
    return descend(depth - 1, path / 2) + 1;
}
u32 deep(PRIVATE u32 other, PRIVATE u32 path) { return other + descend(30, path); }
u32 heap(PRIVATE u32 x, PRIVATE u32 size) {
    char *small = malloc(300);
    char *block = malloc(size); // unknown
    small[0] = block[0] = 1;
    return fixed(x, small[0]);
}
static char pool[50000];
u32 fill(PRIVATE u32 x, PRIVATE u32 y) {
    for (int i = 0; i < 50000; i++) pool[i] = (char)x; // fill
    return pool[7] + y;
}
"""
SECRETS = (918273645, 4242)


def line_of(label):
    return 1 + [line.endswith(f"// {label}") for line in PROGRAM.splitlines()].index(True)


class TooLargeTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("large.c", PROGRAM)
        self.write_inputs("private.json", *SECRETS)

    def message(self, entry, *flags, program="large.c", **options):
        text = self.assigner("-b", program, "--entry", entry, "-p", "private.json", *flags,
                             status=TOO_LARGE, **options).stderr
        for secret in SECRETS:
            self.assertNotRegex(text, rf"\b{secret}\b")
        return text

    def note(self, text, label, pattern):
        found = re.search(rf"^large.c:{line_of(label)}(?::\d+)?: note: {pattern}$", text, re.M)
        self.assertTrue(found, text)
        return found

    def assert_shares_of_fixed(self, text, within):
        """One loop has 300 of the 400 calls, and one line of the callee does all the work."""
        pattern = r"this loop in '{}' has up to {} rounds and holds (\d+)% of the operations"
        for label, function, rounds, share in (("long", "fixed", 300, 75), ("mix", "mix", 6, 100),
                                               ("short", "fixed", 100, 25)):
            found = self.note(text, label, pattern.format(function, rounds))
            self.assertAlmostEqual(int(found[1]), share, delta=within)
        self.note(text, "round", r"this line makes (99|100)% of the operations")
        self.assertNotIn("--budget", text)

    def test_the_nest_of_loops_and_the_input_that_steers_it(self):
        text = self.message("nest", "--max-operations", "3000", "--units", "never")
        outer = self.note(text, "outer", r"this loop in 'nest' is at round (\d+) .*"
                                         r"; its end depends on the private input 'stop'")
        self.assertIn("--budget fit", text)
        twice = self.message("nest", "--max-operations", "6000", "--units", "never")
        later = self.note(twice, "outer", r"this loop in 'nest' is at round (\d+) .*")
        self.assertAlmostEqual(int(later[1]), 2 * int(outer[1]), delta=2)
        self.assertGreater(self.note(text, "mix", r"this loop in 'mix' [^;]*").start(),
                           outer.start())

    def test_a_recursion_gives_its_depth(self):
        text = self.message("deep", "--max-call-depth", "10")
        self.note(text, "descend", "this recursion in 'descend' is at level 10; "
                                   "its end depends on the private input 'path'")

    def test_the_largest_allocation(self):
        text = self.message("heap", "--max-operations", "500", "--max-allocation", "7000")
        self.note(text, "unknown", "the largest allocation is made here, with room for 7000 bytes, "
                                   "as its size depends on the private input 'size'; .*")
        text = self.message("fill", "--max-memory", "20000", "--units", "never")
        self.assertIn("the largest allocation is the global 'pool', of 50000 bytes", text)
        self.note(text, "fill", r"this loop in 'fill' is at round \d{5}")

    def test_a_later_stage_names_the_loops_and_lines(self):
        self.assigner("-b", "large.c", "--entry", "fixed", "-p", "private.json", "--units", "never",
                      "--max-operations", "170000")
        for flags in (), ("--profile", "profile.txt"):
            text = self.message("fixed", *R1CS, "--max-operations", "170000", "--units", "never",
                                *flags)
            # Lowering has stopped partway, so the first loop has grown the most.
            self.assert_shares_of_fixed(text, within=20)

    @unittest.skipIf("TEST_SANITIZED" in os.environ, "the sanitizer needs more than any such cap")
    def test_running_out_of_memory_in_each_stage(self):
        self.assigner("compile", "-b", "large.c", "-o", "large.ll")
        stages = set()
        for megabytes in range(16, 200, 12):
            done = self.assigner(
                "-b", "large.ll", "--entry", "fixed", "-p", "private.json", *R1CS, "-j", "1",
                "--units", "never", status=None, preexec_fn=lambda size=megabytes * 10**6:
                resource.setrlimit(resource.RLIMIT_DATA, (size, size)))
            if done.returncode == 0:
                break
            self.assertEqual(done.returncode, TOO_LARGE, done.stderr)
            found = re.search(rf"error: out of memory while ([a-z ]+), with \d+ operations on "
                              rf"unknown values; this process may use {megabytes} MB", done.stderr)
            self.assertTrue(found, done.stderr)
            self.note(done.stderr, "round", r"this line makes \d+% of the operations")
            if found[1] == "laying out":
                self.assert_shares_of_fixed(done.stderr, within=2)
            stages.add(found[1])
        self.assertLessEqual({"making constraints", "laying out"}, stages)

    def test_the_profile_and_the_report_show_the_operations_so_far(self):
        before = self.listing()
        text = self.message("nest", "--max-operations", "3000", "--profile", "profile.txt",
                            "--report", "report.html", "-c", "nest.crct", "-t", "nest.tbl")
        self.assertIn("profile.txt: note: this shows the operations so far", text)
        self.assertEqual(self.listing() - before, {"profile.txt", "report.html"})
        stacks = [line.rsplit(" ", 1) for line in self.read("profile.txt").decode().splitlines()]
        self.assertAlmostEqual(sum(int(count) for _, count in stacks), 3000, delta=50)
        self.assertRegex(stacks[0][0], rf"^nest \(.*\);mix \(large.c:{line_of('round')}\)$")
        data = json.loads(re.search(r'type="application/json">(.*?)</script>',
                                    self.read("report.html").decode(), re.S)[1])
        self.assertTrue(data["isPartial"])
        self.assertAlmostEqual(data["size"], 3000, delta=50)

    def test_a_partial_profile_replaces_no_input(self):
        text = self.message("nest", "--max-operations", "3000", "--profile", "large.c")
        self.assertIn("nothing is written: this output would replace an input", text)
        self.assertEqual(self.read("large.c").decode(), PROGRAM)


class FullDiskTest(MishapTest):
    """A write would kill the run."""

    def assert_refused(self, cause, **variables):
        environment = {**self.mishap(pwrite=(EVERY, signal.SIGKILL)), **variables}
        for outputs in ("--r1cs", "share.r1cs"), ("-c", "/dev/null", "-t", "share.tbl"):
            done = self.refused(
                f"{outputs[-1]}: error: cannot write the file: {os.strerror(cause)}", *SHARE,
                *outputs, env=environment)
            self.assert_created()
            self.assigner(*SHARE, *outputs)
            self.assertIn(f"it needs {len(self.read(outputs[-1]))} bytes", done.stderr)
            for name in self.listing() - self.given:
                (self.folder / name).unlink()

    def test_room_that_cannot_be_reserved(self):
        for cause in errno.ENOSPC, errno.EDQUOT:
            self.assert_refused(cause, FALLOCATE_ERROR=str(cause))

    def test_a_full_disk_that_cannot_reserve(self):
        self.assert_refused(errno.ENOSPC, FALLOCATE_ERROR=str(errno.ENOTSUP), FREE_BLOCKS="100")

    def test_any_other_disk_that_cannot_reserve_is_written(self):
        self.assigner(*SHARE, env={**self.mishap(), "FALLOCATE_ERROR": str(errno.ENOTSUP)})
        self.assert_created("share.crct", "share.tbl")
