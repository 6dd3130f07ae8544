"""printf and its relatives write to standard error, and leave the circuit alone."""
from command import CommandTest

PROGRAM = r"""
#include <stdio.h>

#ifdef QUIET
#define SAY(...)
#else
#define SAY(...) __VA_ARGS__
#endif

[[circuit]] int report([[private_input]] int x) {
    char word[] = {'a', 'a' + (x & 7), 0};
    SAY(printf("%d %5u|%-4x|%s %c %ld %.2f%%\n", -x, x * x, x / 3, word, word[1], x * 1000000000L,
               x / 8.0));
    if (x > 10) {
        SAY(puts("large"));
    } else {
        SAY(fprintf(stderr, "small: %s\n", word), putchar('!'), fputs(word, stdout));
    }
    return 100 / (x - 1);
}
"""
# The circuit needs the first hint, and only printf needs the second.
HINTED = r"""
#include <assert.h>
#include <assigner/hint.h>
#include <stdio.h>

static void halve(const unsigned *whole, unsigned *half) {
    assert(*whole != 14);
    *half = *whole / 2;
}

[[circuit]] unsigned quarter([[private_input]] unsigned x) {
    unsigned half, quarter;
    printf("whole %u\n", x);
    ASSIGNER_HINT(halve, &x, &half);
    assert(half <= x && x - half == half);
    printf("half %u\n", half);
    ASSIGNER_HINT(halve, &half, &quarter);
    printf("quarter %u\n", quarter);
    return half;
}
"""
COMMAND = ("-b", "report.c", "-p", "private.json", "--check")


def first_line(x):
    letter = chr(ord("a") + x % 8)
    return f"{-x} {x * x:5}|{x // 3:<4x}|a{letter} {letter} {x * 10**9} {x / 8:.2f}%\n"


class PrintingTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("report.c", PROGRAM)

    def test_only_the_side_taken_prints(self):
        for level in ("-O0", "-O2"):
            for x, rest in ((50, "large\n"), (2, "small: ac\n!ac")):
                with self.subTest(level=level, x=x):
                    self.write_inputs("private.json", x)
                    done = self.assigner(*COMMAND, level)
                    self.assertEqual(done.stdout, f"{100 // (x - 1)}\n")
                    self.assertEqual(done.stderr, first_line(x) + rest)

    def test_printing_adds_no_constraints(self):
        self.assigner(*COMMAND)
        printing = self.read("report.crct"), self.read("report.tbl")
        self.assertEqual(self.assigner(*COMMAND, "-DQUIET").stderr, "")
        self.assertEqual((self.read("report.crct"), self.read("report.tbl")), printing)

    def test_hints_are_printed_until_one_fails(self):
        self.write("report.c", HINTED)
        self.write_inputs("private.json", 20)
        done = self.assigner(*COMMAND, "--save-plan", "report.plan")
        self.assertEqual(done.stderr, "whole 20\nhalf 10\nquarter 5\n")
        for x, printed in ((14, "whole 14\n"), (28, "whole 28\nhalf 14\n")):
            self.write_inputs("private.json", x)
            done = self.refused("!= 14", "--plan", "report.plan", "-p", "private.json", status=1)
            self.assertTrue(done.stderr.startswith(printed + "report.c:7:"), done.stderr)

    def test_what_was_printed_precedes_a_failure(self):
        self.write_inputs("private.json", 1)
        done = self.refused("division by zero", *COMMAND, status=1)
        self.assertTrue(done.stderr.startswith(first_line(1)), done.stderr)
