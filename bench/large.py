#!/usr/bin/env python3
"""Times large runs, from source to both files. Exits with 1 if one exceeds its bounds.

The files go to the temporary folder (TMPDIR), which needs 10 GB unless --discard is given.
"""
import argparse
import json
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import workloads
from processes import Cost, measure, print_heading, print_row
from workloads import Workload

FILE_FLAGS = {"rows": ("-c", "-t"), "constraints": ("--r1cs", "--wtns")}
MOST_GROWTH, MOST_MEGABYTES = 12, 4000


@dataclass
class Runner:
    assigner: Path
    discards: bool

    def assign(self, workload: Workload, unit: str) -> tuple[Cost, int]:
        """The cost, and the size of the circuit in rows or constraints."""
        with tempfile.TemporaryDirectory(prefix="assigner-bench-") as name:
            inputs, report, *outputs = (Path(name) / file for file in ("in", "stats", "a", "b"))
            inputs.write_text(json.dumps(workload.inputs))
            command: list[str | Path] = [self.assigner, "-b", workload.program, *workload.flags,
                                         "-p", inputs, "--stats", report]
            for flag, path in zip(FILE_FLAGS[unit], outputs):
                command += [flag, os.devnull if self.discards else path]
            cost, printed = measure(command, outputs, repeats=3)
            if list(map(int, printed.split())) != list(workload.first_results):
                sys.exit(f"error: {workload.title}: the results are wrong")
            return cost, json.loads(report.read_text())[unit]


def verdict(figure: str, is_within: bool) -> str:
    return figure if is_within else f"{figure} (too much)"


def check_growth(runner: Runner) -> bool:
    """The smaller runs are long enough that start-up does not hide their growth."""
    print_heading("Ten times the work", "Size", f"Seconds, at most {MOST_GROWTH}×",
                  f"Peak MB, at most {MOST_GROWTH}×")
    verdicts = []
    for make, count, unit in ((workloads.sha256, 64, "rows"), (workloads.sha256, 16, "constraints"),
                              (workloads.multiply_add, 2 * 10**5, "rows"),
                              (workloads.multiply_add, 2 * 10**5, "constraints")):
        workload = make(count)
        small, size = runner.assign(workload, unit)
        large, larger_size = runner.assign(make(10 * count), unit)
        cells = []
        for a, b, digits in ((small.seconds, large.seconds, 2),
                             (small.megabytes, large.megabytes, 0)):
            verdicts.append(b <= MOST_GROWTH * a)
            cells.append(verdict(f"{a:,.{digits}f} → {b:,.{digits}f}, {b / a:.1f}×", verdicts[-1]))
        print_row(workload.title, f"{size:,} → {larger_size:,} {unit}", *cells)
    return all(verdicts)


def check_limits(runner: Runner, *cases: tuple[Workload, str, int, int]) -> bool:
    """A case is a workload, a unit, its least size in those, and its most seconds."""
    print_heading("Case", "Size", "Seconds", "Peak MB")
    verdicts = []
    for workload, unit, least_size, most_seconds in cases:
        cost, size = runner.assign(workload, unit)
        if size < least_size:
            sys.exit(f"error: {workload.title} has only {size:,} {unit}; enlarge it")
        verdicts += [cost.seconds < most_seconds, cost.megabytes < MOST_MEGABYTES]
        print_row(workload.title, f"{size:,} {unit}",
                  verdict(f"{cost.seconds:.1f} of {most_seconds}", verdicts[-2]),
                  verdict(f"{cost.megabytes:,.0f} of {MOST_MEGABYTES:,}", verdicts[-1]))
    return all(verdicts)


def check_tree(runner: Runner) -> bool:
    return check_limits(runner, (workloads.sha256_tree(512), "rows", 0, 30))


def check_rows(runner: Runner) -> bool:
    """Over 2^21 rows are padded to 2^22. A wider table would have fewer."""
    hashes = workloads.sha256(2800)
    hashes.flags += ["--column-sizes", *"15 1 5 30 50 6".split()]
    return check_limits(runner, (hashes, "rows", 2**21, 60))


def check_constraints(runner: Runner) -> bool:
    return check_limits(runner, (workloads.multiply_add(10**7), "constraints", 10**7, 60),
                        (workloads.sha256(650), "constraints", 10**7, 60))


CHECKS = {"growth": check_growth, "tree": check_tree, "rows": check_rows,
          "constraints": check_constraints}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=Path(__file__).resolve().parents[1] / "build/assigner")
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=CHECKS)
    parser.add_argument("--discard", action="store_true",
                        help="write to /dev/null, which leaves the disk out of the time")
    arguments = parser.parse_args()
    if not arguments.assigner.is_file():
        parser.error(f"{arguments.assigner} does not exist; build it first")
    runner = Runner(arguments.assigner.resolve(), arguments.discard)
    are_within = True
    for name in arguments.checks:
        are_within &= CHECKS[name](runner)
        print()
    sys.exit(0 if are_within else 1)


if __name__ == "__main__":
    main()
