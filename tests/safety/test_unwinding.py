"""Exceptions and longjmp, against native execution."""
import json
import os
import subprocess

import throwing
from running import LEVELS, printed_numbers
from safety import SafetyTest

SEEDS = range(int(os.environ.get("UNWINDING_SEEDS", "3")))
INPUTS = range(2**throwing.INPUT_BITS)
# Prints a line for each input: the result, or nothing if the program ends by std::terminate.
MAIN = """
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    for (unsigned x = 0; x < %d; x++) {
        if (!fork()) {
            dprintf(1, "%%u", run(x));
            _exit(0);
        }
        wait(NULL);
        dprintf(1, "\\n");
    }
}
""" % len(INPUTS)

# The vector cleans up in a catch (...) of its own.
UNCAUGHT = """\
#include <stdexcept>
#include <vector>
struct Unrelated {};
struct Item {
    int value;
    Item(int value) : value(value) {}
    Item(const Item &other) : value(other.value) { if (value == 7) throw std::range_error("7"); }
};
[[circuit]] int run([[private_input]] int x) {
    %s { std::vector<Item> items(3, x); return items[2].value; } %s
}
"""
STOCK = """\
#include <setjmp.h>
#include <stdexcept>
struct Counted { int *count; ~Counted() { ++*count; } };
__attribute__((noinline)) static void check(int x, jmp_buf out) {
    if (x < 0) throw std::invalid_argument("negative");
    if (x > 9) longjmp(out, x);
}
extern "C" int run(int x) {
    jmp_buf out;
    int count = 0;
    if (setjmp(out)) return -1;
    try { check(x, out); Counted counted{&count}; check(x - 1, out); }
    catch (const std::logic_error &error) { return 1000 * count + *error.what(); }
    return count;
}
"""
# Each has no other handler, and gives 98 for 1.
CORNERS = {
    "a jump out of catch (...)": """
        struct Loud { ~Loud() {} };
        if (setjmp(out)) return 98;
        try { if (x == 1) throw Loud(); } catch (...) { longjmp(out, 1); }""",
    "a pointer by reference": """
        try { if (x == 1) throw "abc"; } catch (const char *const &text) { return text[1]; }""",
    "longjmp through a pointer": """
        static void (*volatile leave)(jmp_buf, int) = longjmp;
        if (int value = setjmp(out)) return value;
        if (x == 1) leave(out, 98);""",
    "a buffer at a private index": """
        static jmp_buf buffers[2];
        if (setjmp(buffers[0])) return x;
        if (setjmp(buffers[1])) return 98;
        longjmp(buffers[x % 2], 1);"""}


class UnwindingTest(SafetyTest):
    def clang(self, *arguments):
        subprocess.run(["clang++-22", "-w", "-std=gnu++20", *arguments], cwd=self.folder,
                       check=True)

    def native_results(self, source):
        self.write("native.cpp", source + MAIN)
        self.clang("native.cpp", "-o", "native")
        return subprocess.run(self.folder / "native", text=True, capture_output=True,
                              check=True).stdout.splitlines()

    def batch_results(self, out, *flags, status):
        self.write("inputs.jsonl", "".join(f'{{"private": [{x}]}}\n' for x in INPUTS))
        self.assigner(*flags, "--batch", "inputs.jsonl", "--out-dir", out, "--r1cs", "out.r1cs",
                      status=status)
        receipts = (self.folder / out / f"line-{x + 1}.json" for x in INPUTS)
        return [str(json.loads(path.read_text())["results"][0]) if path.exists() else ""
                for path in receipts]

    def compare(self, writer, name):
        for seed in SEEDS:
            source = writer(seed).source()
            self.write(name, source)
            expected = self.native_results(source)
            for level in LEVELS:
                with self.subTest(seed=seed, level=level):
                    found = self.batch_results(f"out{seed}{level}", "-b", name, level,
                                               status=int("" in expected))
                    self.assertEqual(found, expected)

    def test_random_exceptions(self):
        self.compare(throwing.Exceptions, "program.cpp")

    def test_random_jumps(self):
        self.compare(throwing.Jumps, "program.c")

    def test_corners(self):
        for name, body in CORNERS.items():
            self.write("corner.cpp", "#include <setjmp.h>\n[[circuit]] int run([[private_input]] "
                                     f"int x) {{ jmp_buf out; {body} return x; }}")
            for level in LEVELS:
                for x, expected in (1, 98), (2, 2):
                    done = self.assigner("-b", "corner.cpp", level, "--check",
                                         *self.input_flags((), [x]))
                    self.assertEqual(printed_numbers(done), [expected], (name, level))

    def test_a_handler_of_another_type_costs_nothing(self):
        sizes = []
        for words in ("", ""), ("try", "catch (const Unrelated &) { return 0; }"):
            self.write("program.cpp", UNCAUGHT % words)
            flags = "-b", "program.cpp", "--r1cs", "out.r1cs"
            self.assigner(*flags, *self.input_flags((), [5]))
            sizes.append((self.folder / "out.r1cs").stat().st_size)
        self.assertEqual(sizes[0], sizes[1])
        done = self.assigner(*flags, *self.input_flags((), [7]), status=1)
        self.assertRegex(done.stderr, r"program\.cpp:7:\d+: error: the program throws")

    def test_ir_from_stock_clang(self):
        self.write("stock.cpp", STOCK)
        for level in LEVELS:
            self.clang(level, "-S", "-emit-llvm", "stock.cpp")
            for x, expected in (-1, ord("n")), (0, 1000 + ord("n")), (5, 1), (10, 2**32 - 1):
                done = self.assigner("-b", "stock.ll", "--entry", "run", *self.input_flags([x]))
                self.assertEqual(printed_numbers(done)[0] % 2**32, expected, (level, x))
