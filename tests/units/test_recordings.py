"""A recording is played only where running the code again would do the same."""
import itertools
import os

import random_calls
from differential import BACK_ENDS, PROGRAMS, DifferentialTest, random_words

# Each level with each back end would take twice as long, and show little more.
VARIANTS = (("-O0", *BACK_ENDS["r1cs"]), ("-O2", *BACK_ENDS["table"]))


class RecordingTest(DifferentialTest):
    def test_programs_give_their_native_results(self):
        for name in ("aliases", "addresses", "counters", "effects"):
            source = PROGRAMS / f"{name}.c"
            self.build_natively(source)
            for seed, flags in enumerate(VARIANTS):
                with self.subTest(name=name, flags=flags):
                    self.assertTrue(self.compare(source, random_words(seed), *flags))
                    self.assertGreater(self.stats()["instances"], self.stats()["units"])

    def test_a_unit_fails_just_where_its_call_is_reached(self):
        source = PROGRAMS / "guards.c"
        self.build_natively(source)
        cases = ([9, 8, 13, 16, 5, 3, 2, 0], [9, 8, 13, 16, 5, 3, 2, 1], [9, 3, 2, 1, 5, 3, 2, 15],
                 [9, 3, 2, 1, 6, 5, 2, 0], [90, 3, 2, 1, 6, 7, 2, 63])
        outcomes = {self.compare(source, words, *flags)
                    for words, flags in zip(cases, itertools.cycle(VARIANTS))}
        self.assertEqual(outcomes, {True, False})

    def test_a_shorter_array_has_its_own_bounds(self):
        source = PROGRAMS / "extents.c"
        self.build_natively(source)
        for flags in VARIANTS:
            self.assertTrue(self.compare(source, [1, 2, 3, 4, 5, 6, 7, 2], *flags))
        for last, flags in (3, VARIANTS[1]), (4, VARIANTS[1]), (5, VARIANTS[0]), (6, VARIANTS[0]):
            words = [1, 2, 3, 4, 5, 6, 7, last]
            done = self.run_with(source, words, "always", *flags)
            self.assertEqual(done.returncode, 1)
            self.assertIn("write to constant" if last == 6 else "out of bounds", done.stderr)
            self.assertEqual(done.stderr, self.run_with(source, words, "never", *flags).stderr)

    def test_a_failure_has_the_stack_of_its_own_call(self):
        source = PROGRAMS / "stacks.c"
        self.build_natively(source)
        for place in 2, 3:
            words = [5 if i == place else 1 for i in range(8)]
            self.assertFalse(self.compare(source, words, *VARIANTS[0]))

    def test_a_variable_is_usable_just_within_its_block(self):
        for last in range(5):
            words = [1, 2, 3, 4, 5, 6, 7, last]
            done, flat = (self.run_with(PROGRAMS / "scopes.c", words, units, *VARIANTS[0])
                          for units in ("always", "never"))
            self.assertEqual("after its block has ended" in done.stderr, last != 0)
            self.assertEqual((done.stdout, done.stderr), (flat.stdout, flat.stderr))

    def test_a_recording_ends_with_the_one_around_it(self):
        """The outer one runs out of loans while the inner one reads constants through it."""
        variables, tables = range(100), range(40)
        self.write("many.c", "\n".join([
            '#include "frame.h"',
            *(f"Word v{i};" for i in variables),
            *(f"static const Word t{i}[] = {{1, {i + 2}}};" for i in tables),
            "OPAQUE Word inner(Word x, int k) {",
            *(f"x += t{i}[k];" for i in tables),
            "return x; }",
            "OPAQUE Word outer(Word x) {",
            *(f"x += v{i};" for i in variables),
            "return inner(x, 1); }",
            "static Words compute(Words in) { in.w[0] = outer(in.w[0]); return in; }"]))
        self.build_natively("many.c")
        self.assertTrue(self.compare("many.c", random_words(0), *VARIANTS[0]))

    def test_random_calls(self):
        """UNIT_SEEDS=FIRST:END makes a campaign of it."""
        for seed in range(*map(int, os.environ.get("UNIT_SEEDS", "0:8").split(":"))):
            with self.subTest(seed=seed):
                self.write("random.c", random_calls.program(seed))
                self.build_natively("random.c")
                self.compare("random.c", random_words(seed), ("-O0", "-O2")[seed % 2],
                             *BACK_ENDS["r1cs" if seed % 4 > 1 else "table"])
