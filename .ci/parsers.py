#!/usr/bin/env python3
"""Checks the samples of parsers and of memory against native results, and the sizes listed here.

    .ci/parsers.py ASSIGNER SAMPLES
"""
import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Callable

R1CS, PLONK = ("--r1cs", "--wtns"), ("-c", "-t")
CLANG = {".c": ("clang-22", "-xc", "-std=gnu23"), ".cpp": ("clang++-22", "-xc++")}
FIT = ("--budget", "fit")
MOST_GROWTH = 6.5  # for four times the bytes
# The bytes, the most constraints, and the flags.
PARSERS = {
    "json_tree.cpp": (128, 3_000_000, FIT),
    "inflate.c": (128, 3_000_000, FIT),
    "word_count.cpp": (128, 3_000_000, FIT),
    "json_tokens.c": (256, 1_000_000, FIT),
    "calculator.c": (256, 500_000, FIT),
    "runs.c": (256, 250_000, FIT),
    "numbers.c": (256, 105_000, ()),
}
# The lengths of the input's arrays, a bound on its numbers, and the most constraints and cells.
MEMORIES = {
    "memory.c": ((1000, 1000, 1000, 0), 1000, 330_000, 250_000),
    "substitution.c": ((1000,), 256, 25_000, 10_000),
    "list.c": ((600,), 1 << 20, 200_000, 200_000),
}


class Fault(Exception):
    pass


def run(*command: str | Path, text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode:
        raise Fault(f"status {done.returncode}\n{done.stderr}")
    return done.stdout


def native(source: Path, argument: str, *flags: str) -> str:
    """What f prints, given `in` as this declares it."""
    with tempfile.TemporaryDirectory() as folder:
        run(*CLANG[source.suffix], "-w", *flags, "-", "-lm", "-o", f"{folder}/native",
            text=f'#include "{source}"\n#include <stdio.h>\n{argument};\n'
                 'int main() { printf("%lu\\n", (unsigned long)f(in)); }')
        return run(f"{folder}/native")


def assign(assigner: Path, source: Path, inputs: str, wanted: str, back_end: tuple[str, str],
           *flags: str) -> int:
    """The circuit's constraints or cells."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "inputs").write_text(inputs)
        got = run("prlimit", "--data=4000000000", assigner, "-b", source, "-p", f"{folder}/inputs",
                  back_end[0], os.devnull, back_end[1], os.devnull, "--check",
                  "--stats", f"{folder}/stats", *flags)
        if got != wanted:
            raise Fault(f"printed {got!r}, and natively {wanted!r}")
        stats = json.loads(Path(folder, "stats").read_text())
    return int(stats["constraints"] if back_end == R1CS
               else stats["rows"] * stats["witness_columns"])


def check_parser(assigner: Path, source: Path) -> str:
    length, most, flags = PARSERS[source.name]

    def sizes(count: int, *back_ends: tuple[str, str]) -> list[int]:
        inputs = run(sys.executable, source.with_name("data.py"), source.stem, str(count))
        wanted = native(source, f"uint8_t in[] = {{{str(json.loads(inputs)[0])[1:-1]}}}",
                        f"-DN={count}")
        return [assign(assigner, source, inputs, wanted, back_end, f"-DN={count}", *flags)
                for back_end in back_ends]

    short, cells = sizes(length // 4, R1CS, PLONK)
    full, = sizes(length, R1CS)
    found = f"{full:,} constraints on {length} bytes; {short:,} or {cells:,} cells on a quarter"
    if full > most or full > MOST_GROWTH * short:
        raise Fault(found)
    return found


def check_memory(assigner: Path, source: Path) -> str:
    lengths, bound, most, most_cells = MEMORIES[source.name]
    pick = partial(random.Random(0).randrange, bound)
    members = [[pick() for _ in range(length)] if length else pick() for length in lengths]
    wanted = native(source, "struct In in = " + str(members).replace("[", "{").replace("]", "}"))
    inputs = json.dumps([members] if len(members) > 1 else members)
    full, cells = (assign(assigner, source, inputs, wanted, back_end) for back_end in (R1CS, PLONK))
    found = f"{full:,} constraints or {cells:,} cells"
    if full > most or cells > most_cells:
        raise Fault(found)
    return found


def main(assigner: str, samples: str) -> int:
    def passes(check: Callable[[Path, Path], str], name: str) -> bool:
        try:
            print(f"{name}: {check(Path(assigner).resolve(), Path(samples, name).resolve())}")
            return True
        except Fault as fault:
            print(f"{name}: error: {fault}")
            return False

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = [pool.submit(passes, check_parser, f"parsers/{name}") for name in PARSERS]
        runs += [pool.submit(passes, check_memory, f"sizes/{name}") for name in MEMORIES]
    return 0 if all(done.result() for done in runs) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
