"""Profiles, reports and statistics count every instance of a unit."""
from collections import Counter

from command import INPUTS
from reports import ReportTest
from test_costs import PRODUCT, R1CS, own_costs

# `mix` is reached by three chains of calls, 2, 6 and 12 times.
MIXING = """\
#include <stdint.h>

static uint32_t mix(uint32_t x, uint32_t y) {
    uint32_t product = x * y;
    uint32_t share = product / (y | 1);
    return share ^ (product >> 7 & x);
}

static uint32_t rounds(uint32_t x, uint32_t y, int count) {
    for (int i = 0; i < count; i++) x = mix(x, y + x);
    return x;
}

[[circuit]] uint32_t mixing(uint32_t a, [[private_input]] uint32_t b) {
    a = mix(mix(a, b), a);
    b = rounds(b, a, 6);
    return rounds(a, b, 12);
}
"""
ALWAYS, NEVER = ("--units", "always"), ("--units", "never")


class UnitsTest(ReportTest):
    def setUp(self):
        super().setUp()
        self.write("mixing.c", MIXING)
        self.assigner("compile", "-b", "mixing.c", "-o", "mixing.ll")

    def profile(self):
        lines = (line.rsplit(" ", 1) for line in self.read("profile.txt").decode().splitlines())
        return Counter({stack: int(cost) for stack, cost in lines})

    def test_stacks_cost_about_what_they_do_without_units(self):
        for back_end, size in ((), "rows"), (R1CS, "constraints"):
            shares = []
            for units in NEVER, ALWAYS:
                data = self.report("-b", "mixing.ll", *INPUTS, *back_end, *units,
                                   "--profile", "profile.txt")
                self.assertEqual(self.stats["units"] > 0, units == ALWAYS)
                self.assertEqual(self.stats["instances"] > self.stats["units"], units == ALWAYS)
                self.assertEqual(sum(data["tables"][0]["cells"][1:]), own_costs(data))
                profile = self.profile()
                # Rows are rounded for each stack.
                self.assertAlmostEqual(profile.total(), self.stats[size],
                                       delta=0 if back_end else len(profile) / 2)
                shares.append(Counter({stack: cost / profile.total()
                                       for stack, cost in profile.items()}))
            flat, placed = shares
            self.assertEqual(flat.most_common(1)[0][0], placed.most_common(1)[0][0])
            for stack in flat | placed:
                self.assertAlmostEqual(flat[stack], placed[stack], delta=0.05, msg=stack)

    def test_products_are_counted_exactly(self):
        profiles = []
        for units in NEVER, ALWAYS:
            data = self.powers_report(*R1CS, "-e", "pallas", *units, "--profile", "profile.txt")
            self.assertEqual(data["tables"][0]["cells"][PRODUCT], 10)
            profiles.append(self.profile())
        self.assertGreater(self.stats["instances"], 1)
        flat, placed = profiles
        # The sum that is passed to the first instance needs a wire.
        self.assertEqual(placed, flat + Counter({"powers (powers.c:14)": 1}))

    def test_looking_at_a_circuit_does_not_change_it(self):
        views = ("--profile", "profile.txt"), ("--report", "report.html"), ("--trace", "trace.txt")
        for back_end in ("-c", "-t"), ("--r1cs", "--wtns"):
            files = set()
            for view in (), *views:
                self.assigner("-b", "mixing.ll", *INPUTS, *ALWAYS, *view,
                              back_end[0], "circuit", back_end[1], "values")
                files.add((self.read("circuit"), self.read("values")))
            self.assertEqual(len(files), 1)
