"""Conversions of private numbers and texts, and the library's pooled forms, inside circuits."""
import math
import struct

from running import FolderTest, printed_numbers

PARSING = """\
#include <errno.h>
#include <stdlib.h>
typedef struct { unsigned long bits, length, is_out_of_range; } Parsed;
[[circuit]] Parsed f([[private_input]] const char *text) {
    char *end;
    union { double value; unsigned long bits; } parsed = {strtod(text, &end)};
    return (Parsed){parsed.bits, end - text, errno == ERANGE};
}
"""
FORMATTING = """\
#include <stdio.h>
typedef struct { long count; unsigned char text[SIZE]; } Printed;
[[circuit]] Printed f([[private_input]] TYPE x, [[private_input]] const char *word) {
    Printed printed = {0};
    char *text = (char *)printed.text;
    printed.count = CALL;
    return printed;
}
"""
SPLITTING = """\
#include <math.h>
typedef struct { unsigned long fraction, whole; } Parts;
[[circuit]] Parts f([[private_input]] unsigned long bits) {
    union { unsigned long bits; double value; } given = {bits}, fraction, whole;
    fraction.value = modf(given.value, &whole.value);
    return (Parts){fraction.bits, whole.bits};
}
"""
# A program's own definitions win, so these select the pooled forms, which then unroll.
AS_IF_POOLED = """\
#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>
extern "C" {
int __assigner_is_pooled() { return 1; }
int __assigner_is_certain(uintptr_t) { return 0; }
void *__assigner_pooled_memmove(void *, const void *, size_t);
void *__assigner_pooled_memset(void *, int, size_t);
void *__assigner_pooled_realloc(void *, size_t);
}
[[circuit]] int f() {
    int values[] = {31, 12, 30, 5, 19, 11, 38, 2, 10}, tens[9];
    std::copy_n(values, 9, tens);
    std::sort(values, values + 9);
    std::stable_sort(tens, tens + 9, [](int a, int b) { return a / 10 < b / 10; });
    char *text = (char *)__assigner_pooled_realloc(nullptr, 11);
    __assigner_pooled_memset(text, '-', 11);
    text = (char *)__assigner_pooled_realloc(text, 200);
    char *end = text + 11;
    for (int i = 0; i < 9; i++) end += sprintf(end, " %d/%d", values[i], tens[i]);
    sprintf(end, " %.17g %.3e%s", atof("0.1"), atof("12345678901234567890123e-330"),
            localeconv()->decimal_point);
    __assigner_pooled_memmove(text + 1, text, strlen(text) + 1);
    puts(text);
    return std::lower_bound(values, values + 9, 19) - values + !!__assigner_pooled_realloc(text, 0);
}
"""


def bits_of(value):
    return struct.unpack("Q", struct.pack("d", value))[0]


class InCircuitsTest(FolderTest):
    def run_source(self, source, private, *flags, name="program.c", status=0):
        self.write(name, source)
        return self.assigner("-b", name, *self.input_flags((), private), "--r1cs", "/dev/null",
                             "--wtns", "/dev/null", "--check", *flags, status=status)

    def test_strtod_of_private_text(self):
        for text, value, length, is_out_of_range in (
                (" -12.5e-3x", -12.5e-3, 9, 0), ("4.9e-324", 4.9e-324, 8, 1),
                ("0x1.8p+1023", float.fromhex("0x1.8p+1023"), 11, 0), ("+INFinit", math.inf, 4, 0),
                ("9007199254740993.0000000001", 9007199254740994, 27, 0)):
            done = self.run_source(PARSING, [{"string": text.ljust(30)}])
            self.assertEqual(printed_numbers(done), [bits_of(value), length, is_out_of_range], text)

    def formatted(self, call, kind, value, size, status=0):
        return self.run_source(FORMATTING, [value, {"string": "word"}], f"-DCALL={call}",
                               f"-DTYPE={kind}", f"-DSIZE={size}", status=status)

    def assert_prints(self, text, call, kind, value, size):
        expected = [len(text), *text.encode()[:size - 1].ljust(size, b"\0")]
        self.assertEqual(printed_numbers(self.formatted(call, kind, value, size)), expected, call)

    def test_snprintf_of_private_values(self):
        for form, kind, value, size in (
                ("%+05d|%-6s|", "int", -42, 16), ("%#lx %.2s", "long", 2**62, 8),
                ("%.2f %s", "double", 2.675, 16), ("%f%s", "double", 1e300, 24),
                ("%.17g%s", "double", 5e-324, 32)):
            given = {"double": value} if kind == "double" else value
            call = f'snprintf(text, SIZE, "{form}", x, word)'
            self.assert_prints(form % (value, "word"), call, kind, given, size)

    def test_sprintf_fails_beyond_its_buffer(self):
        for call, cause in (('sprintf(text, "%u", x)', "out of bounds"),
                            ('__builtin___sprintf_chk(text, 1, SIZE, "%u", x)', "abort")):
            self.assert_prints("1234567", call, "unsigned", 1234567, 8)
            self.assertIn(cause, self.formatted(call, "unsigned", 12345678, 8, status=1).stderr)

    def test_a_conversion_that_is_not_supported_fails(self):
        done = self.formatted('snprintf(0, 0, "%n", &x)', "int", 0, 8, status=1)
        self.assertIn("is_supported_by_snprintf", done.stderr)

    def test_modf(self):
        for value in 2.75, -3.0, -math.inf:
            self.assertEqual(printed_numbers(self.run_source(SPLITTING, [hex(bits_of(value))])),
                             list(map(bits_of, math.modf(value))))

    def test_pooled_forms(self):
        values = [31, 12, 30, 5, 19, 11, 38, 2, 10]
        pairs = zip(sorted(values), sorted(values, key=lambda value: value // 10))
        text = "-" * 12 + "".join(f" {a}/{b}" for a, b in pairs)
        done = self.run_source(AS_IF_POOLED, [], name="program.cpp")
        self.assertIn(f"{text} {0.1:.17g} {12345678901234567890123e-330:.3e}.\n", done.stderr)
        self.assertEqual(printed_numbers(done), [sorted(values).index(19)])
