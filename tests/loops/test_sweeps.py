"""Loops that share a cursor become one pass, with the results of a native run."""
import os
import random
from pathlib import Path

from native import ScannerTest, as_input, random_texts
from random_scanners import ALPHABET, random_scanner
from running import LEVELS

SCANNERS = Path(__file__).resolve().parent / "programs" / "scanners.c"
ENTRIES = ("by_index", "by_address", "by_result", "in_struct", "with_lookahead",
           "one_after_another", "by_several_returns", "with_output", "to_private_end",
           "with_states", "with_heap")
BACK_ENDS = ((), ("--r1cs", "out.r1cs"))
SEEDS = range(*map(int, os.environ.get("SCANNER_SEEDS", "0 8").split()))


class Sweeps(ScannerTest):
    def test_each_form_of_cursor_gives_native_results(self):
        for number, entry in enumerate(ENTRIES):
            texts = random_texts(random.Random(number), "  019=/*x", 40, 16)
            for level in LEVELS:
                back_end = BACK_ENDS[(number + (level == "-O0")) % 2]
                with self.subTest(entry=entry, level=level):
                    self.compare(SCANNERS, entry, 40, texts, level, *back_end)

    def test_each_costs_a_few_hundred_constraints_a_byte(self):
        for entry in ENTRIES:
            for level in LEVELS:
                with self.subTest(entry=entry, level=level):
                    self.assertLess(self.constraints(SCANNERS, entry, 300, level), 300 * 400)

    def test_random_scanners_give_native_results(self):
        for seed in SEEDS:
            self.write("random.c", random_scanner(seed))
            texts = random_texts(random.Random(seed), ALPHABET, 24, 24)
            with self.subTest(seed=seed):
                self.compare("random.c", "scan", 24, texts, ("-O0", "-O2")[seed % 2],
                             *BACK_ENDS[seed // 2 % 2])

    def test_units_do_not_hide_the_cursor(self):
        self.compare(SCANNERS, "in_struct", 40, random_texts(random.Random(0), " 1=x", 40, 8),
                     "--units", "always")

    def test_the_plain_form_stays_where_it_is_smaller(self):
        """--max-iterations rules out a sweep, and this one ends no loop."""
        self.assertEqual(self.constraints(SCANNERS, "long_steps", 256),
                         self.constraints(SCANNERS, "long_steps", 256, "--max-iterations", "99"))

    def test_the_circuit_does_not_depend_on_the_text(self):
        circuits = set()
        for text in "", "12 345  6x7", " " * 40:
            self.assigner("-b", SCANNERS, "--entry", "by_address", "-DN=40", "--r1cs", "out.r1cs",
                          *self.input_flags(private=as_input(text, 40)))
            circuits.add(self.read("out.r1cs"))
        self.assertEqual(len(circuits), 1)

    def test_running_off_the_array_fails_with_the_chain_of_calls(self):
        done = self.assigner("-b", SCANNERS, "--entry", "by_address", "-DN=40",
                             *self.input_flags(private=[b"1 " * 10 + b" " * 20]), status=1)
        self.assertIn("out of bounds", done.stderr)
        self.assertIn("in 'skip_spaces', called from here", done.stderr)

    def test_a_local_of_an_earlier_call_stays_dead(self):
        """Its address is stored, copied in a struct, or returned."""
        for way in range(3):
            done = self.assigner("-b", SCANNERS, "--entry", "with_dangling_pointer", "-DN=20",
                                 f"-DWAY={way}", *self.input_flags(private=as_input(" a x", 20)),
                                 status=1)
            self.assertIn("use of a local variable", done.stderr)

    def test_a_round_that_may_move_no_cursor_is_refused(self):
        done = self.assigner("-b", SCANNERS, "--entry", "may_stand_still", "-DN=8",
                             *self.input_flags(private=as_input("a b", 8)), status=3)
        self.assertIn("--budget fit", done.stderr)
        self.assertIn("--max-iterations", done.stderr)
