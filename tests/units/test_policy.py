"""What becomes a unit by default, and what that costs."""
import json
import random
from pathlib import Path

from running import FolderTest, printed_numbers

WORKLOADS = Path(__file__).resolve().parents[2] / "bench" / "witness"

COUNTED = """#include <stdint.h>
[[circuit]] uint32_t run([[private_input]] uint32_t x) {
    for (uint32_t i = 0; i < ROUNDS; i++) x = x * x + 3;
    return x;
}"""

# Each call is large enough to be recorded, and none is like another.
VARIED = """#include <stdint.h>
static uint32_t stir(uint32_t x, uint32_t seed) {
    for (int i = 0; i < 120; i++) x = (x * (seed = seed * 1664525 + 1013904223)) ^ x >> 7;
    return x;
}
[[circuit]] uint32_t run([[private_input]] uint32_t x) {
    for (uint32_t i = 1; i < 16; i++) x = stir(x, i * i);
    return x;
}"""


def words(count):
    choose = random.Random(count)
    return [choose.getrandbits(32) for _ in range(count)]


class PolicyTest(FolderTest):
    def build(self, source, private, *flags):
        done = self.assigner("-b", source, *self.input_flags([], private), "--stats", "stats.json",
                             *flags)
        return printed_numbers(done), json.loads(self.read("stats.json"))

    def assert_units_cost_little(self, source, private, *flags):
        (flat_result, flat), (result, stats) = (
            self.build(source, private, "--wtns", "out", *flags, *units)
            for units in (("--units", "never"), ()))
        self.assertEqual(result, flat_result)
        self.assertGreater(stats["instances"], 2 * stats["units"])
        self.assertLess(stats["instructions"], flat["instructions"])
        self.assertLessEqual(stats["constraints"], flat["constraints"] * 1.03)

    def test_a_function_of_the_program(self):
        self.assert_units_cost_little(WORKLOADS / "mix.c", [words(40)], "-DCALLS=40")

    def test_sha256(self):
        self.assert_units_cost_little(WORKLOADS / "sha256.c", [words(16 * 6)], "-DBLOCKS=6")

    def test_poseidon(self):
        self.assert_units_cost_little(WORKLOADS / "poseidon_tree.c", [words(256)], "-DLEAVES=256",
                                      "-e", "pallas")

    def test_a_counted_loop_is_not_interpreted_to_its_end(self):
        rounds, expected = 100000, 5
        for _ in range(rounds):
            expected = (expected * expected + 3) % 2**32
        self.write("p.c", COUNTED)
        result, stats = self.build("p.c", [5], f"-DROUNDS={rounds}", "-t", "out")
        self.assertEqual(result, [expected])
        self.assertGreater(stats["instances"], 10 * stats["units"])
        self.assertLess(stats["instructions"], rounds)

    def test_code_that_does_not_repeat_gives_the_flat_files(self):
        self.write("p.c", VARIED)
        files, instructions = [], []
        for units in "never", "auto":
            _, stats = self.build("p.c", [5], "-O0", "-c", "circuit", "-t", "table", "--units",
                                  units)
            files.append((self.read("circuit"), self.read("table")))
            instructions.append(stats["instructions"])
        self.assertGreater(instructions[1], instructions[0], "nothing was recorded")
        self.assertTrue(files[0] == files[1])
