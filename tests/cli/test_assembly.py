"""The inline assembly that portable code has too."""
from running import LEVELS, FolderTest, printed_numbers

PROGRAM = r"""
#include <cpuid.h>

unsigned barriers(unsigned x, unsigned y) {
    unsigned kept = 7, swapped;
    __asm__ volatile("" ::: "memory");
    __asm__("" : "+m"(kept), "+r"(x), "=r"(swapped) : "2"(y));
    return 100 * x + 10 * swapped + kept;
}

unsigned features(unsigned x, unsigned y) {
    unsigned a = 1, b = 1, c = 1, d = 1;
    __cpuid_count(x, y, a, b, c, d);
    return a | b | c | d | __get_cpuid_max(0, 0);
}

unsigned unset(unsigned x, unsigned y) {
    __asm__("" : "=r"(x) : "r"(y));
    return x;
}

unsigned more_than_cpuid(unsigned x, unsigned y) {
    __asm__("cpuid; incl %0" : "+a"(x) : "r"(y) : "ebx", "ecx", "edx");
    return x;
}
"""


class Assembly(FolderTest):
    def test_barriers_and_cpuid_run_and_nothing_else(self):
        self.write("a.c", PROGRAM)
        for level in LEVELS:
            self.assigner("compile", "a.c", level, "-o", "a.ll")
            flags = ("-b", "a.ll", *self.input_flags([2, 3]), "--entry")
            self.assertEqual(printed_numbers(self.assigner(*flags, "barriers")), [237])
            self.assertEqual(printed_numbers(self.assigner(*flags, "features")), [0])
            for entry in "unset", "more_than_cpuid":
                self.assertIn("inline assembly", self.assigner(*flags, entry, status=3).stderr)
