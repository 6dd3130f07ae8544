#!/usr/bin/env python3
"""Measures assigner's time, peak memory and output size, and prints them as a Markdown table.

Time is the least of the repeats, for the whole process. The files go to the temporary folder
(TMPDIR), and the largest case needs gigabytes there unless --discard is given.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
NEW_ARRAY = BENCH.parent / "examples" / "new_array" / "circuit.cpp"
INSTRUCTIONS_PER_ROUND = 16  # of the loop in checked_arithmetic.ll
HEADINGS = ("Case", "Instructions", "Rows", "Seconds", "Peak MB", "Bytes written")


@dataclass
class Case:
    name: str
    program: Path
    public: list[int]
    private: list[int]
    results: list[int]


def checked_arithmetic(instructions: int) -> Case:
    rounds = instructions // INSTRUCTIONS_PER_ROUND
    seed, factor, step = 0x9E3779B97F4A7C15, 6364136223846793005, 1442695040888963407
    value, overflows = seed, 0
    for _ in range(rounds):
        product = value * factor
        total = product % 2**64 + step
        value = total % 2**64
        overflows += (product >= 2**64) + (total >= 2**64)
    return Case(f"checked arithmetic, {instructions:,}", BENCH / "checked_arithmetic.ll", [rounds],
                [seed, factor, step], [value ^ overflows])


def new_array(folder: Path, num: int) -> Case:
    program = folder / "new_array.ll"
    subprocess.run(["clang++-22", "-S", "-emit-llvm", "-fwrapv", str(NEW_ARRAY), "-o",
                    str(program)], check=True)
    return Case(f"new array, num={num}", program, [num], [], [num * (3 * num + 1) % 2**32])


def run_once(command: list[str], case: Case) -> tuple[float, int]:
    """Seconds and peak kilobytes of a run that gave the right results."""
    with tempfile.TemporaryFile("w+") as results, tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=results, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        results.seek(0)
        messages.seek(0)
        if process.returncode or [int(line) for line in results] != case.results:
            sys.exit(f"{case.name}: a wrong result or a failure\n{messages.read()}")
    return seconds, usage.ru_maxrss


def measure(case: Case, folder: Path, arguments: argparse.Namespace) -> list[str]:
    outputs = [folder / "out.crct", folder / "out.tbl"]
    command = [str(arguments.assigner), "-b", str(case.program), "--stats", f"{folder}/stats.json"]
    for flag, path in zip(("-c", "-t"), outputs):
        command += [flag, os.devnull if arguments.discard else str(path)]
    for flag, values in (("-i", case.public), ("-p", case.private)):
        path = folder / f"inputs{flag}.json"
        path.write_text(json.dumps([{"int": value} for value in values]))
        command += [flag, str(path)]
    command += ["--check"] if arguments.check else []
    runs, size = [], "discarded"
    for _ in range(arguments.repeats):
        runs.append(run_once(command, case))
        if not arguments.discard:
            size = f"{sum(path.stat().st_size for path in outputs):,}"
            for path in outputs:
                path.unlink()
    seconds, kilobytes = zip(*runs)
    stats = json.loads((folder / "stats.json").read_text())
    return [case.name, f"{stats['instructions']:,}", f"{stats['rows']:,}", f"{min(seconds):.3f}",
            f"{max(kilobytes) * 1024 / 10**6:.0f}", size]


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=BENCH.parent / "build" / "assigner")
    parser.add_argument("--instructions", type=int, nargs="+", default=[10**5, 10**6], metavar="N",
                        help="sizes of the checked arithmetic (default: 10^5 and 10^6)")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--check", action="store_true", help="include --check in the time")
    parser.add_argument("--discard", action="store_true",
                        help="write to /dev/null, which leaves the disk out of the time")
    arguments = parser.parse_args()
    if not arguments.assigner.is_file():
        parser.error(f"{arguments.assigner} does not exist; scripts/demo builds it")
    if arguments.repeats < 1 or min(arguments.instructions) < INSTRUCTIONS_PER_ROUND:
        parser.error(f"it takes at least one repeat and {INSTRUCTIONS_PER_ROUND} instructions")
    with tempfile.TemporaryDirectory(prefix="assigner-bench-") as name:
        folder = Path(name)
        cases = [Case("trivial", BENCH / "trivial.ll", [2], [3], [5]), new_array(folder, 30000),
                 *map(checked_arithmetic, arguments.instructions)]
        print_row(list(HEADINGS))
        print_row(["---"] + ["---:"] * (len(HEADINGS) - 1))
        for case in cases:
            print_row(measure(case, folder, arguments))


if __name__ == "__main__":
    main()
