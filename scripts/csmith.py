#!/usr/bin/env python3
"""Differential campaign: random C programs from csmith, run natively and by assigner.

Each program's integer globals are seeded from private inputs, or everything would fold to a
constant. It is assigned with --check at -O0 and at -O2, and must give the native checksum.
Three quarters of the seeds must agree, so that skipping hides no fault.
Needs Debian's csmith and libcsmith-dev.
"""
import argparse
import collections
import json
import math
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HEADERS = "-I/usr/include/csmith"
SHAPE = ["--no-argc", "--concise", "--max-funcs", "3", "--max-block-depth", "3",
         "--max-array-dim", "2", "--max-array-len-per-dim", "5", "--max-expr-complexity", "6"]
LIMITS = ["--max-iterations", "64", "--max-instructions", "300000"]
BUDGET = ["--budget", "fit"]
OVER_A_LIMIT = ("raise --max-iterations", "--max-instructions", "than any --budget allows")
LEAST_SHARE = 0.75
SEEDED_GLOBAL = re.compile(r"^static (?:volatile )?u?int\d+_t (g_\d+)((?:\[\d+\])*) =", re.M)

PRELUDE = """
#include <float.h>
#include <math.h>
#include <string.h>
#include "random_inc.h"
static uint64_t checksum;
#define transparent_crc(value, name, flag) (checksum = checksum * 0x100000001b3 + (uint64_t)(value))
#define platform_main_begin()
#define platform_main_end(...)
#define crc32_gentab()
#define printf(...) 0
#define main run_program
"""

NATIVE_MAIN = """
#undef main
#undef printf
#include <stdio.h>
int main(void) {
    static const uint64_t seeds[] = {%s};
    printf("%%lu\\n", circuit(seeds));
}
"""


def run(command: list[str], folder: Path, seconds: int = 300) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=seconds)


def write_case(seed: int, folder: Path) -> None:
    """Writes case.c, its inputs case.json, and native.c."""
    generated = run(["csmith", "--seed", str(seed), *SHAPE], folder)
    generated.check_returncode()
    program = generated.stdout.replace('#include "csmith.h"', PRELUDE)
    places = [name + "[0]" * sizes.count("[") for name, sizes in SEEDED_GLOBAL.findall(program)]
    chooser = random.Random(seed)
    # Zero keeps csmith's own value, which its conditions are tuned to; it is just as private.
    values = [chooser.getrandbits(chooser.choice([0, 0, 1, 3, 8, 64])) for _ in places] or [0]
    seeding = "".join(f"    {place} ^= seeds[{i}];\n" for i, place in enumerate(places))
    program += ("[[circuit]] uint64_t circuit([[private_input]] const uint64_t *seeds) {\n"
                f"{seeding}    main();\n    return checksum;\n}}\n")
    (folder / "case.c").write_text(program)
    (folder / "case.json").write_text(json.dumps([{"array<int>": values}]))
    (folder / "native.c").write_text(program + NATIVE_MAIN % ", ".join(f"{v}U" for v in values))


def compare(assigner: list[str], folder: Path) -> tuple[str, str]:
    """The verdict, and details."""
    run(["clang-22", "-std=gnu23", "-fwrapv", "-w", HEADERS, "native.c", "-o", "native"],
        folder).check_returncode()
    try:
        native = run(["./native"], folder, seconds=1)
    except subprocess.TimeoutExpired:
        return "skipped, endless natively", ""
    if native.returncode:
        return "skipped, crashes natively", ""
    skipped = ""
    # Under a budget all levels are the same.
    for level in ("-O2",) if "--budget" in assigner else ("-O0", "-O2"):
        result = run([*assigner, "-b", "case.c", "-p", "case.json", level, HEADERS, "--check"],
                     folder)
        if any(words in result.stderr for words in OVER_A_LIMIT):
            skipped = "skipped, over a limit"
        elif result.returncode or result.stdout != native.stdout:
            errors = [line for line in result.stderr.splitlines() if "error:" in line]
            return "DISAGREE", (f"{level}: status {result.returncode}, got {result.stdout!r}, "
                                f"native {native.stdout!r} {' '.join(errors)}")
    return skipped or "agree", ""


def try_seed(assigner: list[str], seed: int, keep: Path) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_case(seed, folder)
        try:
            verdict, details = compare(assigner, folder)
        except subprocess.TimeoutExpired:
            verdict, details = "DISAGREE", "no answer in time"
        if verdict == "DISAGREE":
            shutil.copytree(folder, keep / str(seed), dirs_exist_ok=True)
        if verdict != "agree":
            print(f"seed {seed}: {verdict} {details}", flush=True)
        return verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", type=Path)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1200, help="how many seeds")
    parser.add_argument("--r1cs", action="store_true", help="instead of a PLONKish circuit")
    parser.add_argument("--budget", action="store_true",
                        help="fit a budget to each program, instead of limiting its loops")
    parser.add_argument("--flags", type=shlex.split, default=[], metavar="WORDS",
                        help="more flags for each run of assigner: --flags='-j 1'")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, default=Path("build/csmith"),
                        help="where to leave the programs that disagree")
    options = parser.parse_args()
    circuit, values = ("--r1cs", "--wtns") if options.r1cs else ("-c", "-t")
    assigner = [str(options.assigner.resolve()), circuit, os.devnull, values, os.devnull,
                *(BUDGET if options.budget else LIMITS), *options.flags]
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = collections.Counter(pool.map(
            lambda seed: try_seed(assigner, seed, options.keep),
            range(options.first, options.first + options.count)))
    agreed, disagreed = verdicts["agree"], verdicts["DISAGREE"]
    print(f"{agreed} passed, {disagreed} failed, {options.count - agreed - disagreed} skipped")
    least = max(math.ceil(LEAST_SHARE * options.count), 1)
    if agreed < least:
        print(f"FAILED: fewer than {least} agree")
    return 0 if agreed >= least and not disagreed else 1


if __name__ == "__main__":
    sys.exit(main())
