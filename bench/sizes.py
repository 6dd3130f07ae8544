#!/usr/bin/env python3
"""Prints the circuit sizes of the programs in sizes/, once their results are right.

sizes/record.json holds the figures that --check allows.
"""
import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import workloads
from poseidon import poseidon_ir

PROGRAMS = Path(__file__).resolve().parent / "sizes"
RECORD, PAGE = PROGRAMS / "record.json", PROGRAMS / "README.md"
LEVELS = ("-O0", "-O2")
HEADING = "| Program | Measure | `-O0` | `-O2` |\n| --- | --- | ---: | ---: |\n"
R1CS = ("--r1cs", os.devnull, "--wtns", os.devnull)
PLONKISH = ("-c", os.devnull, "-t", os.devnull)
COLUMN_KINDS = ("witness", "public", "constant", "selector")

# Each row's names, such as a program and a measure, and its figures.
Table = dict[tuple[str, ...], list[int]]


@dataclass
class Program:
    name: str
    path: Path
    inputs: list[object]
    first_results: list[int]
    has_plonkish_figures: bool = False
    flags: tuple[str, ...] = ()


def from_workload(workload: workloads.Workload, has_plonkish_figures: bool = False) -> Program:
    return Program(workload.title, workload.program, list(workload.inputs),
                   list(workload.first_results), has_plonkish_figures)


def keccak() -> Program:
    return replace(from_workload(workloads.keccak_f()), name="Keccak-f[1600]",
                   path=PROGRAMS / "keccak.c")


def poseidon(folder: Path) -> Program:
    """The expected hash is the one in circomlib's tests."""
    path = folder / "poseidon.ll"
    path.write_text(poseidon_ir())
    return Program("Poseidon of two inputs", path, [1, 2],
                   [7853200120776062878684798364095072458815029376092732009249414926327459813530])


def add_overflow() -> Program:
    a, b = 4_000_000_000, 500_000_000
    return Program("32-bit add with overflow flag", PROGRAMS / "add_overflow.c", [a, b],
                   [(a + b) % 2**32, (a + b) >> 32])


def aes() -> Program:
    """The example in appendix C.1 of FIPS 197."""
    return Program("AES-128 with its key schedule", PROGRAMS / "aes128.c",
                   [list(range(16)), list(range(0, 256, 17))],
                   list(bytes.fromhex("69c4e0d86a7b0430d8cdb78070b4c55a")))


def lookups(reads: int, words: int) -> Program:
    places = [pow(7, i, words) for i in range(reads)]
    total = sum(place**3 * 2654435761 >> 7 & 2**25 - 1 for place in places) % 2**32
    return Program(f"{reads:,} reads of {words:,} constant words", PROGRAMS / "lookups.c", [places],
                   [total], flags=(f"-DREADS={reads}", f"-DWORDS={words}"))


def run(assigner: Path, program: Program, flags: tuple[str, ...], folder: Path) -> dict[str, int]:
    inputs, report = folder / "inputs.json", folder / "stats.json"
    inputs.write_text(json.dumps(program.inputs))
    done = subprocess.run([assigner, "-b", program.path, "-p", inputs, "--check", "--stats", report,
                           *program.flags, *flags], stdout=subprocess.PIPE, text=True)
    results = list(map(int, done.stdout.split()))
    if done.returncode or results[:len(program.first_results)] != program.first_results:
        sys.exit(f"error: {program.name} failed or has wrong results, with {' '.join(flags)}")
    stats: dict[str, int] = json.loads(report.read_text())
    return stats


def figures(assigner: Path, program: Program, level: str,
            folder: Path) -> Iterator[tuple[str, int]]:
    yield "R1CS constraints", run(assigner, program, (level, *R1CS), folder)["constraints"]
    if program.has_plonkish_figures:
        stats = run(assigner, program, (level, *PLONKISH), folder)
        yield "PLONKish padded rows", stats["padded_rows"]
        yield "PLONKish columns of all kinds", sum(stats[f"{kind}_columns"]
                                                   for kind in COLUMN_KINDS)


def measure(assigner: Path) -> Table:
    table: Table = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for program in (from_workload(workloads.sha256_compress(), True), keccak(),
                        poseidon(folder), add_overflow(), aes(),
                        from_workload(workloads.swaps(), True),
                        lookups(40, 10_000), lookups(1000, 256)):
            for level in LEVELS:
                for what, figure in figures(assigner, program, level, folder):
                    table.setdefault((program.name, what), []).append(figure)
    return table


def format_rows(table: Table) -> str:
    rows = ([*key, *(f"{figure:,}" for figure in row)] for key, row in table.items())
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def read_record() -> Table:
    return {tuple(names): row for names, row in json.loads(RECORD.read_text())}


def write_record(table: Table, heading: str) -> None:
    """Also puts the rows on the page, in place of those under the same heading."""
    page, count = re.subn(re.escape(heading) + r"(\|.*\n)*", lambda _: heading + format_rows(table),
                          PAGE.read_text())
    if count != 1:
        sys.exit(f"error: {PAGE} needs one table with this heading")
    PAGE.write_text(page)
    rows = (json.dumps(row) for row in (read_record() | table).items())
    RECORD.write_text("[\n" + ",\n".join(rows) + "\n]\n")


def growths(measured: Table, recorded: Table, columns: list[str]) -> Iterator[str]:
    for key, row in measured.items():
        if key not in recorded:
            yield f"{', '.join(key)}: not in {RECORD}"
        for column, figure, limit in zip(columns, row, recorded.get(key, [])):
            if figure > limit:
                yield f"{', '.join(key)}, under {column}: grew from {limit:,} to {figure:,}"


def report(description: str, heading: str, measure_with: Callable[[Path], Table]) -> None:
    """The command line of a script whose figures stand under this heading on the page."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=PROGRAMS.parents[1] / "build/assigner")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--check", action="store_true", help="fail if a figure exceeds the record")
    action.add_argument("--update", action="store_true", help="rewrite the record and the page")
    arguments = parser.parse_args()
    if not arguments.assigner.is_file():
        parser.error(f"{arguments.assigner} does not exist; build it first")
    table = measure_with(arguments.assigner.resolve())
    print(heading + format_rows(table), end="", flush=True)
    if arguments.update:
        write_record(table, heading)
    columns = heading.splitlines()[0].strip("| ").split(" | ")[-heading.count("---:"):]
    if arguments.check and (problems := list(growths(table, read_record(), columns))):
        sys.exit("\n".join(f"error: {problem}" for problem in problems))


if __name__ == "__main__":
    report(__doc__, HEADING, measure)
