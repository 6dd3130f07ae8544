"""Parts of the C and C++ libraries that depend on what a program defines, or is compiled for."""
import subprocess

from running import LEVELS, printed_numbers
from safety import SafetyTest

# Each replacement leaves a digit in the log.
ALLOCATING = """\
#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>
using std::align_val_t, std::nothrow_t, std::size_t;
alignas(64) static char pool[8192];
static size_t used;
static unsigned long log;
static void note(int digit) { log = log * 16 + digit; }
static void *take(int digit, size_t size) {
    note(digit);
    return size > 1024 ? nullptr : pool + (used += 1024) - 1024;
}
%s
struct Log { unsigned long parts[5]; };
static unsigned long finish() { unsigned long all = log; log = used = 0; return all; }
static void *volatile p;
template <class... Extra> static unsigned long plain_and_sized(Extra... extra) {
    p = operator new(8, extra...), operator delete(p, extra...);
    p = operator new[](8, extra...), operator delete[](p, extra...);
    p = operator new(8, extra...), operator delete(p, 8, extra...);
    p = operator new[](8, extra...), operator delete[](p, 8, extra...);
    return finish();
}
template <class... Extra> static unsigned long without_throwing(Extra... extra) {
    p = operator new(8, extra..., std::nothrow), operator delete(p, extra..., std::nothrow);
    p = operator new[](8, extra..., std::nothrow), operator delete[](p, extra..., std::nothrow);
    return finish();
}
[[circuit]] Log f([[private_input]] int x) {
    finish();
    std::vector<int> numbers{x, 2};
    p = numbers.data();
    return {{finish() * 100 + numbers[0], plain_and_sized(), plain_and_sized(align_val_t{64}),
             without_throwing(), without_throwing(align_val_t{64})}};
}
#ifndef __ASSIGNER__
#include <cstdio>
int main() {
    setvbuf(stdout, nullptr, _IONBF, 0);
    for (unsigned long part : f(7).parts) printf("%%lu\\n", part);
}
#endif
"""
PLAIN = """void *operator new(size_t n) { return take(1, n); }
           void operator delete(void *) noexcept { note(2); }"""
ARRAYS = """void *operator new[](size_t n) { return take(3, n); }
            void operator delete[](void *) noexcept { note(4); }"""
ALIGNED = """void *operator new(size_t n, align_val_t) { return take(5, n); }
             void operator delete(void *, align_val_t) noexcept { note(6); }"""
SIZED = """void operator delete(void *, size_t) noexcept { note(7); }
           void operator delete[](void *, size_t, align_val_t) noexcept { note(8); }"""
MALLOC = """extern "C" void *malloc(size_t n) noexcept { return take(9, n); }
            extern "C" void *aligned_alloc(size_t, size_t n) noexcept { return take(10, n); }
            extern "C" void free(void *) noexcept { note(11); }"""
TOO_LARGE = """\
#include <new>
%s
struct alignas(64) Line { char bytes[64]; };
static void *volatile p;
[[circuit]] int f([[private_input]] bool throws) {
    volatile unsigned long size = 1ul << 62;
    int nulls = !(p = operator new[](size, std::nothrow));
    nulls += !(p = operator new(size, std::align_val_t{64}, std::nothrow));
    Line *line = new (std::nothrow) Line[2]{};
    nulls += line[1].bytes[3] + (unsigned long)line %% 64;
    delete[] line;
    if (throws) p = operator new(size);
    return nulls;
}
"""
# What glibc's <stdlib.h> and <inttypes.h> declare for C23, from 2.38 on.
PARSING = """\
long parse(const char *, char **, int) __asm__(NAME);
typedef struct { long value, length; } Parsed;
[[circuit]] Parsed f(int base, [[private_input]] const char *text) {
    char *end;
    long value = parse(text, &end, base);
    return (Parsed){value, end - text};
}
"""
DIVIDING = """\
#define DECLARE(type, name) typedef struct { type quot, rem; } name##_t; name##_t name(type, type);
DECLARE(int, div) DECLARE(long, ldiv) DECLARE(long long, lldiv) DECLARE(long, imaxdiv)
long long f(int a) {
    return div(a, 3).rem + ldiv(a, 5).quot * 10 + lldiv(a, 7).rem * 100 + imaxdiv(a, 9).quot * 1000;
}
"""
VARIADIC = """\
static int second(int first, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, first);
    return __builtin_va_arg(list, int);
}
int f(int a) { return second(0, a); }
"""
OTHER_TARGETS = ("aarch64-linux-gnu", "arm64-apple-macos", "riscv64-linux-gnu",
                 "powerpc64le-linux-gnu", "x86_64-pc-windows-msvc", "wasm64")


class LibraryTest(SafetyTest):
    def clang(self, *arguments):
        subprocess.run(["clang++-22", "-w", *arguments], cwd=self.folder, check=True)

    def test_default_allocation_functions_call_the_programs_own(self):
        for own in "", PLAIN, ARRAYS, ALIGNED, PLAIN + ARRAYS + ALIGNED + SIZED, MALLOC:
            runs = self.runs(ALLOCATING % own, (), [7], name="own.cpp")
            # An optimised native build may leave allocations out, and we leave out none.
            self.clang("-std=gnu++20", "-O0", "own.cpp", "-o", "native")
            native = subprocess.run(self.folder / "native", text=True, capture_output=True,
                                    check=True)
            for done in runs:
                self.assertEqual(done.stdout, native.stdout, (own, done.args))

    def test_only_a_plain_new_fails_without_memory(self):
        for own in "", 'extern "C" void free(void *) {}':
            self.assert_gives([2], TOO_LARGE % own, (), [0], name="program.cpp")
            self.assert_ends(1, "bad_alloc", TOO_LARGE % own, (), [1], name="program.cpp")

    def test_only_the_parsers_of_c23_know_binary(self):
        def parsed(name, base, text):
            self.write("parse.c", PARSING)
            return printed_numbers(self.assigner("-b", "parse.c", f'-DNAME="{name}"',
                                                 *self.input_flags([base], [{"string": text}])))

        for name in "strtol", "strtoll", "strtoimax", "strtoul", "strtoull", "strtoumax":
            self.assertEqual(parsed(f"__isoc23_{name}", 0, " -0b101"), [-5, 7])
            self.assertEqual(parsed(name, 0, " -0b101"), [0, 3])
        for base, text, expected in ((2, "0B112", [3, 4]), (0, "0b2", [0, 1]), (0, "0x1b", [27, 4]),
                                     (16, "0b1", [0xb1, 3]), (10, "0b1", [0, 1]),
                                     (0, "00b1", [0, 2]), (2, "0b0b1", [0, 3])):
            self.assertEqual(parsed("__isoc23_strtol", base, text), expected, text)

    def run_for(self, target, level, source, status):
        self.write("other.c", source)
        self.clang("-xc", f"--target={target}", level, "-S", "-emit-llvm", "other.c")
        return self.assigner("-b", "other.ll", "--entry", "f", *self.input_flags([47]),
                             status=status)

    def test_division_for_another_abi(self):
        for level in LEVELS:
            for target in OTHER_TARGETS[:4]:
                self.assertEqual(self.run_for(target, level, DIVIDING, 0).stdout, "5592\n")
            for target in OTHER_TARGETS[4:]:
                self.assertIn("--target=x86_64", self.run_for(target, level, DIVIDING, 3).stderr)

    def test_variadic_functions_for_another_abi_are_refused(self):
        for level in LEVELS:
            self.assertEqual(self.run_for("x86_64-apple-macos", level, VARIADIC, 0).stdout, "47\n")
            for target in OTHER_TARGETS:
                self.assertIn("--target=x86_64", self.run_for(target, level, VARIADIC, 3).stderr)

    def test_reading_an_argument_too_many_fails(self):
        source = VARIADIC.replace("second(0, a)", "second(a, 1.5)")
        self.assert_ends(1, "out of bounds", source.replace("int f(", "[[circuit]] int f("), [1])
