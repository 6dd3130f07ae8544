"""Exceptions and longjmp, against native execution."""
import json
import os
import subprocess

import throwing
from safety import LEVELS, SafetyTest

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


class UnwindingTest(SafetyTest):
    def clang(self, *arguments):
        subprocess.run(["clang++-19", "-w", "-std=gnu++20", *arguments], cwd=self.folder,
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
