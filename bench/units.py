#!/usr/bin/env python3
"""Holds compiling, from source to circuit and plan, to its targets. Exits with 1 if one is missed.

docs/benchmarks.md lists the targets and describes the folder of peers. The files go to the
temporary folder (TMPDIR), which needs 10 GB.
"""
import argparse
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import workloads
from processes import Command, Cost, Failure, measure, print_heading, print_row, run, verdict
from workloads import Workload

R1CS, TABLE = ("--r1cs", "--wtns"), ("-c", "-t")
BackEnd = tuple[str, str]
REPEATS = 20  # at most; slow runs get fewer
LEAST_RUNS = 3  # in a virtual machine, the first to touch much memory can take seconds longer
NOISE = 1.03  # what "no slower" allows


@dataclass
class Build:
    cost: Cost
    size: int  # in constraints, or in the cells of the usable rows
    circuit_bytes: int
    plan_bytes: int
    assign: Command  # runs the plan, given the file to write


@dataclass
class Line:
    what: str
    ours: float
    reference: float
    source: str  # of the reference
    most: float | None  # ours over the reference; None if the line only informs


@dataclass
class Bench:
    assigner: Path
    baseline: Path
    peers: Path | None
    shrink: int
    folder: Path
    builds: dict[tuple[Path, str, BackEnd], Build] = field(default_factory=dict)

    def count(self, full: int) -> int:
        return max(full // self.shrink, 1)

    def build(self, assigner: Path, workload: Workload, back_end: BackEnd) -> Build:
        """Each is measured once, however many rows use it."""
        key = assigner, workload.title, back_end
        if key not in self.builds:
            folder = Path(tempfile.mkdtemp(dir=self.folder))
            self.builds[key] = measure_build(assigner, workload, back_end, folder)
        return self.builds[key]


def measure_build(assigner: Path, workload: Workload, back_end: BackEnd, folder: Path) -> Build:
    circuit, plan, report, inputs = (folder / name for name in ("circuit", "plan", "stats", "in"))
    try:
        cost, _ = measure([assigner, "-b", workload.program, *workload.flags, "--generate-type",
                           "circuit", back_end[0], circuit, "--save-plan", plan, "--stats", report],
                          [circuit, plan], REPEATS, LEAST_RUNS)
        circuit_bytes = circuit.stat().st_size
    finally:
        circuit.unlink(missing_ok=True)
    inputs.write_text(json.dumps(workload.inputs))
    assign: Command = [assigner, "--plan", plan, "-p", inputs, back_end[1]]
    _, printed = run([*assign, os.devnull], [])
    if list(map(int, printed.split())) != list(workload.first_results):
        raise Failure(f"error: {workload.title}: the plan of {assigner} gives wrong results")
    stats = json.loads(report.read_text())
    columns = sum(count for name, count in stats.items() if name.endswith("_columns"))
    size = stats["constraints"] if back_end == R1CS else stats["rows"] * columns
    return Build(cost, size, circuit_bytes, plan.stat().st_size, assign)


def unit_of(back_end: BackEnd) -> str:
    return "constraints" if back_end == R1CS else "cells"


def repeated(bench: Bench, workload: Workload, back_end: BackEnd) -> Iterator[Line]:
    new, old = (bench.build(path, workload, back_end) for path in (bench.assigner, bench.baseline))
    yield Line(f"{workload.title}: seconds", new.cost.seconds, old.cost.seconds, "baseline", 1 / 10)
    yield Line("peak MB", new.cost.megabytes, old.cost.megabytes, "baseline", 1 / 5)
    yield Line(unit_of(back_end), new.size, old.size, "baseline", 1.03)


def large(bench: Bench, workload: Workload, back_end: BackEnd, least: int = 0) -> Iterator[Line]:
    new, copy = bench.build(bench.assigner, workload, back_end), bench.folder / "copy"
    if new.size < least and bench.shrink == 1:
        raise Failure(f"error: {workload.title} has only {new.size:,} of {least:,}; enlarge it")
    written = new.circuit_bytes + new.plan_bytes
    floor, _ = measure(["dd", "if=/dev/zero", f"of={copy}", "bs=128K", "iflag=count_bytes",
                        f"count={written}"], [copy], REPEATS, LEAST_RUNS)
    copy.unlink()
    yield Line(f"{workload.title}, {new.size:,} {unit_of(back_end)}: seconds", new.cost.seconds,
               floor.seconds, f"`dd` of {written / 10**6:,.0f} MB", 2)
    yield Line("peak MB", new.cost.megabytes, 1000, "limit", 1)


def plan(bench: Bench) -> Iterator[Line]:
    workload, witness = workloads.sha256(bench.count(160)), bench.folder / "witness"
    new, old = (bench.build(path, workload, R1CS) for path in (bench.assigner, bench.baseline))
    yield Line(f"The plan of {workload.title}: bytes", new.plan_bytes, 10**6, "limit", 1)
    ours, theirs = (measure([*build.assign, witness], [witness], REPEATS)[0].seconds
                    for build in (new, old))
    yield Line("seconds to run", ours, theirs, "baseline", NOISE)


def against_gnark(bench: Bench, case: str, make: Callable[[int], Workload],
                  count: int) -> Iterator[Line]:
    """Our time has the writing of both files in it. The target leaves gnark's writing out."""
    workload, system = make(count), bench.folder / "system"
    new = bench.build(bench.assigner, workload, R1CS)
    peer = bench.peers / case / "gnark/compile" if bench.peers else None
    if not peer or not peer.exists():
        raise Failure(f"error: {workload.title} took {new.cost.seconds:.3f} s and "
                      f"{new.cost.megabytes:,.0f} MB, but --peers gives no gnark for it")
    records: list[dict[str, float]] = [
        json.loads(run([peer, str(count), system], [system])[1]) for _ in range(2)]
    theirs = min(records, key=lambda record: record["compile_seconds"])
    system.unlink()
    yield Line(f"{workload.title}: seconds", new.cost.seconds, theirs["compile_seconds"],
               "gnark, compiling", 1 / 3)
    yield Line("seconds", new.cost.seconds, theirs["compile_seconds"] + theirs["write_seconds"],
               "gnark, compiling and writing", None)
    yield Line("constraints", new.size, theirs["constraints"], "gnark", None)


def unrepeated(bench: Bench) -> Iterator[Line]:
    workload = workloads.blake2b()
    for name, back_end in ("R1CS", R1CS), ("table", TABLE):
        new, old = (bench.build(path, workload, back_end)
                    for path in (bench.assigner, bench.baseline))
        yield Line(f"{workload.title}, {name}: seconds", new.cost.seconds, old.cost.seconds,
                   "baseline", NOISE)
        yield Line("peak MB", new.cost.megabytes, old.cost.megabytes, "baseline", None)
        yield Line(unit_of(back_end), new.size, old.size, "baseline", None)


ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "sha256": lambda bench: repeated(bench, workloads.sha256(bench.count(160)), R1CS),
    "poseidon": lambda bench: repeated(bench, workloads.poseidon_tree(bench.count(4096)), TABLE),
    "mix": lambda bench: repeated(bench, workloads.mix(bench.count(600)), R1CS),
    "large_sha256": lambda bench: large(bench, workloads.sha256(bench.count(650)), R1CS, 10**7),
    "large_poseidon": lambda bench: large(bench, workloads.poseidon_tree(bench.count(2**17)),
                                          TABLE),
    "plan": plan,
    "gnark_multiply_add": lambda bench: against_gnark(bench, "multiply_add", workloads.multiply_add,
                                                      bench.count(10**6)),
    "gnark_sha256": lambda bench: against_gnark(bench, "sha256_160", workloads.sha256,
                                                bench.count(160)),
    "no_repetition": unrepeated,
}


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def check_row(bench: Bench, name: str) -> bool:
    """A refusal or a wrong result is a miss, and the other rows still run."""
    verdicts = []
    try:
        for line in ROWS[name](bench):
            ratio = line.ours / line.reference
            cell = f"{ratio:.3f}"
            if line.most:
                verdicts.append(ratio <= line.most)
                cell = verdict(f"{cell}, at most {line.most:.3g}", verdicts[-1])
            print_row(line.what, line.source, figure(line.ours), figure(line.reference), cell)
    except Failure as failure:
        print(failure, file=sys.stderr)
        print_row(name, "", "", "", verdict("no figure", False))
        return False
    return all(verdicts)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=Path(__file__).resolve().parents[1] / "build/assigner")
    parser.add_argument("--baseline", type=Path, required=True, metavar="PATH",
                        help="the assigner to compare with")
    parser.add_argument("--peers", type=Path, metavar="FOLDER", help="ready-built peers")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--shrink", type=int, default=1, choices=[2**i for i in range(8)],
                        help="divide the work by this, for a trial; the targets stay")
    arguments = parser.parse_args()
    for path in arguments.assigner, arguments.baseline:
        if not path.is_file():
            parser.error(f"{path} does not exist; build it first")
    if arguments.peers and not arguments.peers.is_dir():
        parser.error(f"{arguments.peers} is not a folder")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    print_heading("Work", "Reference", "Ours", "Theirs", "Ratio", text_columns=2)
    with tempfile.TemporaryDirectory(prefix="assigner-bench-") as name:
        bench = Bench(arguments.assigner.resolve(), arguments.baseline.resolve(),
                      arguments.peers and arguments.peers.resolve(), arguments.shrink, Path(name))
        verdicts = [check_row(bench, row) for row in arguments.rows]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
