"""Units change nothing in what is pinned, what is bounded and what is refused."""
import json

from running import FolderTest, printed_numbers

HEAD = """#include <assert.h>
#include <assigner/hint.h>
#include <stdint.h>
#include <stdlib.h>
typedef uint32_t Word;
"""

STEERED = """
static void scale(Word *x, Word *y) { *x = *x * 3 + 1; *y = *y * *y; }
static void scale_twice(Word *x, Word *y) { scale(x, y); scale(x, y); }
[[circuit]] Word run(Word count, Word other, [[private_input]] Word x) {
    scale_twice(&count, &other);
    scale_twice(&count, &other);
    for (Word i = count; i != 0; i--) x += 2;
    return x + other;
}"""

BESIDE_PRIVATE = """
static void scale(Word *x, Word *y) { *x = *x * 3 + 1; *y = *y * *y; }
[[circuit]] Word run(Word count, [[private_input]] Word x) {
    Word y = x + 1;
    scale(&y, &x);
    scale(&count, &x);
    for (Word i = count; i != 0; i--) x += 2;
    return x;
}"""

HINTED = """
static void halve(const Word *x, Word *half) { *half = *x / 2; }
static Word square(Word x) { return x * x; }
static void check(Word half, Word x) { assert(half == x >> 1); }
static void scale(Word *x, Word *y) { *x *= 3; *y *= 5; }
[[circuit]] Word run([[private_input]] Word x) {
    Word half, other = square(x);
    check(other >> 1, other);
    ASSIGNER_HINT(halve, &x, &half);
    CHECK;
    return square(half);
}"""

UNDEFINED = """
extern Word elsewhere;
static Word pick(const Word *p, int reads, Word x) { return reads ? *p * x : x * x; }
[[circuit]] Word run([[private_input]] Word x) {
    Word here = x;
    return pick(&elsewhere, 0, x) + pick(&here, 1, x) + pick(&elsewhere, READS, x);
}"""

# Only the comparison inside `goes_on` shows that the loop will end.
COUNTED_WITHIN = """
static _Bool goes_on(Word *count) { return ++*count < 4200; }
[[circuit]] Word run([[private_input]] Word x) {
    Word count = 0;
    while (goes_on(&count) && x != count) {}
    return count;
}"""

# Only the caller's branch shows that the loop ends.
DECIDED_OUTSIDE = """
static _Bool is_small(Word x) { return x < 5; }
[[circuit]] Word run([[private_input]] Word x) {
    Word count = 7;
    if (x < 5) while (!is_small(x)) count++;
    return count;
}"""

OVERRUN = """
static Word odd_at(const Word *words, Word i, Word x) { return x & 1 ? words[i] : x; }
[[circuit]] Word run(Word count, [[private_input]] Word x) {
    Word words[4] = {1, 2, 3, 4}, total = 0;
    for (Word i = 0; i != count % 64; i++) total += odd_at(words, i, x);
    return total;
}"""

# The first call has the loop capped, which does not hold for a constant count.
CAPPED = """
static Word squares(Word x, Word count) {
    for (Word i = 0; i != count; i++) x = x * x + 1;
    return x;
}
static Word through(Word x, Word count) { return squares(x, count); }
[[circuit]] Word run(uint16_t open, [[private_input]] Word x) {
    x = squares(x, open);
    for (Word count = 300; count < 306; count++) x = CALLED(x, count);
    return x;
}"""

SIZED = """
static Word in_room(Word x, Word size) {
    char room[size];
    for (Word i = 0; i < 1000; i++) x = x * x + 1;
    return x;
}
[[circuit]] Word run([[private_input]] Word x) {
    return in_room(in_room(in_room(in_room(x, 100), 101), 103), 107);
}"""

# No recording of `boxed` is of use, which shows only at its end.
WASTEFUL = """
static Word *boxed(Word x) {
    Word *box = malloc(sizeof *box), seed = 1;
    for (int i = 0; i < 2100; i++) x = x * x + (seed = seed * seed + 1);
    for (int i = 0; i < 30000; i++) seed = seed * 3 + 1;
    *box = x + seed;
    return box;
}
[[circuit]] Word run([[private_input]] Word x) { return *boxed(x) - *boxed(x); }"""

REFUSED_LATE = """
Word missing(Word x);
[[circuit]] Word run([[private_input]] Word x) {
    for (Word i = 0; i < 100000; i++) x = x * x + 3;
    return missing(x);
}"""

ENDLESS = """
[[circuit]] Word run([[private_input]] Word x) {
    for (volatile int on = 1; on;) {}
    return x;
}"""


def squares(x, count):
    for _ in range(count):
        x = (x * x + 1) % 2**32
    return x


class DecisionTest(FolderTest):
    def decide(self, program, public, private, *flags, units="always", status=0):
        """Runs the program with units and without, which must say the same."""
        self.write("p.c", HEAD + program)
        flat, done = (self.assigner("-b", "p.c", "-O0", *self.input_flags(public, private),
                                    "--wtns", "out", "--stats", "stats.json", "--units", choice,
                                    *flags, status=status) for choice in ("never", units))
        self.assertEqual((done.stdout, done.stderr), (flat.stdout, flat.stderr))
        return done

    def stat(self, name):
        return json.loads(self.read("stats.json"))[name]

    def test_just_the_input_that_steers_a_loop_is_pinned(self):
        done = self.decide(STEERED, [1, 2], [7])
        self.assertEqual(printed_numbers(done), [7 + 2 * 121 + 2**16])
        self.assertEqual(self.stat("pinned"), ["count"])
        self.assertGreater(self.stat("instances"), 0)

    def test_an_input_is_pinned_though_its_call_takes_a_private_one(self):
        self.assertEqual(printed_numbers(self.decide(BESIDE_PRIVATE, [1], [7])), [7**4 + 2 * 4])
        self.assertEqual(self.stat("pinned"), ["count"])

    def test_an_overrun_in_a_call_pins_its_loop(self):
        self.assertEqual(printed_numbers(self.decide(OVERRUN, [3], [1])), [6])
        self.assertEqual(self.stat("pinned"), ["count"])

    def test_a_hint_that_passes_through_repeated_code_needs_its_assertion(self):
        for check in "", "scale(&half, &other); assert(other != 7)":
            done = self.decide(HINTED, [], [9], f"-DCHECK={check}", status=3)
            self.assertIn("reaches a result and no assertion", done.stderr)
        done = self.decide(HINTED, [], [9], "-DCHECK=check(half, x)")
        self.assertEqual(printed_numbers(done), [16])

    def test_an_undefined_variable_is_refused_only_if_it_is_read(self):
        self.assertEqual(printed_numbers(self.decide(UNDEFINED, [], [3], "-DREADS=0")), [27])
        done = self.decide(UNDEFINED, [], [3], "-DREADS=1", status=3)
        self.assertIn("declared but not defined", done.stderr)

    def test_a_count_within_a_call_bounds_its_loop(self):
        self.assertEqual(printed_numbers(self.decide(COUNTED_WITHIN, [], [4150])), [4150])

    def test_what_a_branch_has_decided_can_end_a_loop(self):
        self.assertEqual(printed_numbers(self.decide(DECIDED_OUTSIDE, [], [3])), [7])

    def test_a_constant_that_changes_is_held_to_no_cap(self):
        for called in "squares", "through":
            done = self.decide(CAPPED, [2], [3], f"-DCALLED={called}", "--max-iterations", "4")
            self.assertEqual(printed_numbers(done), [squares(3, 2 + sum(range(300, 306)))])
        done = self.decide(SIZED, [], [3], "--max-iterations", "4", "--max-allocation", "64")
        self.assertEqual(printed_numbers(done), [squares(3, 4000)])

    def test_recordings_that_lead_nowhere_do_not_count_towards_the_limit(self):
        self.decide(WASTEFUL, [], [3], units="never")
        limit = self.stat("instructions") * 5 // 4
        self.decide(WASTEFUL, [], [3], "--max-instructions", str(limit), units="auto")

    def test_an_endless_loop_of_instances_meets_the_limit(self):
        self.write("p.c", HEAD + ENDLESS)
        done = self.assigner("-b", "p.c", *self.input_flags([], [1]), "--wtns", "out", "--units",
                             "always", "--max-instructions", "100000", status=3)
        self.assertIn("more than 100000 instructions", done.stderr)

    def test_a_refusal_keeps_its_cause_if_only_units_get_that_far(self):
        self.write("p.c", HEAD + REFUSED_LATE)
        for units, cause in ("never", "200000 instructions"), ("auto", "'missing' is neither"):
            done = self.assigner("-b", "p.c", *self.input_flags([], [1]), "--wtns", "out",
                                 "--units", units, "--max-instructions", "200000", status=3)
            self.assertIn(cause, done.stderr)
