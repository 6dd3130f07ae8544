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
# The circuit needs none of what is printed.
UNNEEDED = r"""
#include <stdio.h>

__attribute__((noinline)) static unsigned long scramble(unsigned long word) {
    return (word ^ word >> 7) * 0x9e3779b97f4a7c15UL % 1000000007;
}

[[circuit]] unsigned peek([[private_input]] unsigned long x, [[private_input]] unsigned d) {
#ifndef QUIET
    unsigned long words[200];
    for (unsigned i = 0; i < 200; i++) words[i] = scramble(x + i);
    for (unsigned i = 0; i < 20; i++) words[(x >> i) % 200] += words[(d + i) % 200];
    unsigned _BitInt(512) wide = x;
    wide = wide * wide * wide * wide * wide * wide * wide;
    printf("%lu %lu %ld\n", words[x % 200], (unsigned long)(wide >> 380), -(long)x);
    if (d) printf("%lu %lu\n", x / d, (unsigned long)(wide % d));
    fwrite(&(unsigned _BitInt(512)){~(unsigned _BitInt(512))0 / 255 * ('a' + d % 26)}, 1,
           64, stdout);
#endif
    return d + 1;
}
"""
COMMAND = ("-b", "report.c", "-p", "private.json", "--check")


def first_line(x):
    letter = chr(ord("a") + x % 8)
    return f"{-x} {x * x:5}|{x // 3:<4x}|a{letter} {letter} {x * 10**9} {x / 8:.2f}%\n"


def unneeded_lines(x, d):
    words = [(x + i) % 2**64 for i in range(200)]
    words = [(word ^ word >> 7) * 0x9e3779b97f4a7c15 % 2**64 % 1000000007 for word in words]
    for i in range(20):
        words[(x >> i) % 200] += words[(d + i) % 200]
    return (f"{words[x % 200]} {(x**7 >> 380) % 2**64} {(2**63 - x) % 2**64 - 2**63}\n"
            + (f"{x // d} {x**7 % d}\n" if d else "") + chr(ord("a") + d % 26) * 64)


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

    def test_values_that_the_circuit_does_not_need(self):
        self.write("report.c", UNNEEDED)
        for flags, files in ((("--units", "never", "-c", "circuit"), ("-t", "values")),
                             (("--units", "always", "--r1cs", "circuit"), ("--wtns", "values"))):
            self.write_inputs("private.json", 5, 3)
            self.assigner(*COMMAND, *flags, *files, "-DQUIET")
            quiet = self.read("circuit"), self.read("values")
            self.assigner(*COMMAND, *flags, *files, "--save-plan", "report.plan")
            self.assertEqual((self.read("circuit"), self.read("values")), quiet)
            for x, d in (0xfedcba9876543210, 77), (2**64 - 1, 0), (0, 1):
                with self.subTest(flags=flags, x=x, d=d):
                    self.write_inputs("private.json", x, d)
                    done = self.assigner("--plan", "report.plan", "-p", "private.json", *files)
                    self.assertEqual(done.stderr, unneeded_lines(x, d))

    def test_a_limit_that_only_printing_meets_is_a_warning(self):
        self.write("report.c", UNNEEDED)
        self.write_inputs("private.json", 5, 3)
        done = self.assigner(*COMMAND, "--units", "never", "--max-operations", "8000")
        self.assertEqual(done.stdout, "4\n")
        self.assertRegex(done.stderr,
                         r"^report.c:\d+: warning: nothing is printed: .*--max-operations\n$")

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
