"""Hints that run in segments."""
import hashlib
import math

from running import FolderTest

CHAIN = """
#include <assigner/sha2.h>
[[circuit]] unsigned long f([[private_input]] unsigned long rounds) {
    assigner_uint256 lanes[2] = {rounds, 1};
    for (; rounds; rounds--) assigner_sha256_blocks(lanes, lanes, lanes);
    return (unsigned long)lanes[1];
}
"""
ROOTS = """
#include <assert.h>
#include <assigner/hint.h>
static unsigned global;
static void find_root(const unsigned *square, unsigned *root) {
    for (*root = 0; (*root + 1) * (*root + 1) <= *square;) ++*root;
}
[[circuit]] unsigned f([[private_input]] unsigned x) {
    unsigned sum = 0;
    while (x > 1) {
        unsigned local, root;
        INPUT = x;
        ASSIGNER_HINT(find_root, &INPUT, &root);
        assert(root < 1000 && root * root <= x && x < (root + 1) * (root + 1));
        sum += x = root - (root > 20);
    }
    return sum;
}
"""


def chain(rounds):
    digest = rounds.to_bytes(16, "big") + (1).to_bytes(16, "big")
    for _ in range(rounds):
        digest = hashlib.sha256(2 * digest).digest()
    return int.from_bytes(digest[-8:], "big")


def sum_of_roots(x):
    root = math.isqrt(x) - (math.isqrt(x) > 20)
    return root + sum_of_roots(root) if x > 1 else 0


class Hints(FolderTest):
    def run_with(self, value, *flags, status=0):
        return self.assigner(*flags, *self.input_flags(private=[{"int": value}]),
                             "--wtns", "/dev/null", status=status)

    def build(self, value, *flags, status=0):
        return self.run_with(value, "-b", "program.c", "--r1cs", "/dev/null", "--check",
                             "--save-plan", "plan", *flags, status=status)

    def test_those_of_the_library_need_no_flag(self):
        self.write("program.c", CHAIN)
        self.assertEqual(int(self.build(2, "--budget", "2").stdout), chain(2))
        for rounds in 0, 1:
            self.assertEqual(int(self.run_with(rounds, "--plan", "plan").stdout), chain(rounds))

    def test_the_programs_own_must_be_trusted(self):
        self.write("program.c", ROOTS)
        flags = "-DINPUT=local", "--budget", "fit"
        self.assertRegex(self.build(9999, *flags, status=3).stderr,
                         "program.c:13:.*--trust-hints")
        self.assertEqual(int(self.build(9999, *flags, "--trust-hints").stdout), sum_of_roots(9999))
        self.assertEqual(int(self.run_with(500, "--plan", "plan").stdout), sum_of_roots(500))

    def test_none_reads_what_segments_share(self):
        self.write("program.c", ROOTS)
        done = self.build(9999, "-DINPUT=global", "--budget", "fit", "--trust-hints", status=3)
        self.assertRegex(done.stderr, "program.c:13:.*copy its input")
