#!/usr/bin/env python3
"""Compares assigner with circom and Noir: sizes, and the times to compile and to make a witness.

README.md describes the folder of peers. Those that it lacks are left out. The files go to the
temporary folder (TMPDIR), which needs 2 GB.
"""
import argparse
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import noir
from processes import Command, Cost, measure, print_heading, print_row, run
from witness import leaves, results_in
from workloads import COMPARED, Workload, addition


@dataclass
class Line:
    tool: str
    size: str
    compiling: Cost
    witness: Cost
    results: list[int]
    warm_seconds: float | None = None


@dataclass
class Bench:
    assigner: Path
    peers: Path | None
    repeats: int
    folder: Path


def our_line(bench: Bench, workload: Workload) -> Line:
    inputs, plan, system, report, witness = (bench.folder / name for name in (
        "inputs.json", "out.plan", "out.r1cs", "stats.json", "out.wtns"))
    inputs.write_text(json.dumps(workload.inputs))
    build: Command = [bench.assigner, "-b", workload.program, *workload.flags, "--generate-type",
                      "circuit", "--stats", report]
    field = [] if "-e" in workload.flags else ["-e", "bn254"]
    run([*build, *field, "-c", os.devnull], [])
    table = json.loads(report.read_text())
    compiling, _ = measure([*build, "--r1cs", system, "--save-plan", plan], [system, plan],
                           bench.repeats, least=3)
    size = (f"{json.loads(report.read_text())['constraints']:,} constraints, "
            f"or {table['rows']:,} rows × {table['witness_columns']}")
    system.unlink()
    assigning, _ = measure([bench.assigner, "--plan", plan, "-p", inputs, "--wtns", witness],
                           [witness], bench.repeats)
    return Line("assigner", size, compiling, assigning, results_in(witness, workload.result_count))


def circom_line(bench: Bench, workload: Workload, peer: Path) -> Line:
    inputs, witness = bench.folder / "flat.json", bench.folder / "circom.wtns"
    inputs.write_text(json.dumps({"in": list(leaves(workload.inputs))}))
    record = json.loads((peer / "circom.json").read_text())
    assigning, _ = measure([peer / "circom-cpp/witness", inputs, witness], [witness], bench.repeats)
    return Line("circom", f"{record['constraints']:,} constraints",
                Cost(record["seconds"], record["peak_kilobytes"] * 1024 / 10**6), assigning,
                results_in(witness, workload.result_count))


def peer_lines(bench: Bench, case: str, workload: Workload) -> Iterator[Line]:
    if not bench.peers:
        return
    if (bench.peers / case / "circom-cpp/witness").exists():
        yield circom_line(bench, workload, bench.peers / case)
    if case in noir.CASES and noir.is_installed(bench.peers):
        for program in noir.CASES[case]():
            figures = noir.measure_program(program, workload, bench.peers, bench.repeats,
                                           bench.folder)
            yield Line(program.title, figures.size, figures.compiling, figures.witness,
                       figures.results, figures.warm_seconds)


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{int(seconds < 0.1)}f}"


def print_line(title: str, line: Line) -> None:
    warm = f" ({milliseconds(line.warm_seconds)})" if line.warm_seconds else ""
    print_row(title, line.tool, line.size, f"{line.compiling.seconds:.2f}",
              f"{line.compiling.megabytes:,.0f}", milliseconds(line.witness.seconds) + warm,
              f"{line.witness.megabytes:,.0f}")


def compare(bench: Bench, case: str, workload: Workload) -> None:
    ours = our_line(bench, workload)
    if ours.results[:len(workload.first_results)] != list(workload.first_results):
        sys.exit(f"error: {workload.title}: our results are wrong")
    print_line(workload.title, ours)
    for line in peer_lines(bench, case, workload):
        if line.results != ours.results:
            sys.exit(f"error: {workload.title}: the results of {line.tool} differ")
        print_line("", line)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=Path(__file__).resolve().parents[1] / "build/assigner")
    parser.add_argument("--peers", type=Path, metavar="FOLDER", help="ready-built peers")
    parser.add_argument("--cases", nargs="+", choices=COMPARED, default=COMPARED)
    parser.add_argument("--repeats", type=int, default=100, help="at most; slow runs get fewer")
    arguments = parser.parse_args()
    if not arguments.assigner.is_file():
        parser.error(f"{arguments.assigner} does not exist; build it first")
    if arguments.peers and not arguments.peers.is_dir():
        parser.error(f"{arguments.peers} is not a folder")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    print_heading("Case", "Tool", "Size", "Compile, s", "MB", "Witness, ms", "MB", text_columns=3)
    with tempfile.TemporaryDirectory(prefix="assigner-bench-") as name:
        bench = Bench(arguments.assigner.resolve(), arguments.peers and arguments.peers.resolve(),
                      arguments.repeats, Path(name))
        for case in arguments.cases:
            compare(bench, case, COMPARED[case]())
        compare(bench, "addition", addition())
    empty, _ = measure(["true"], [], arguments.repeats)
    print(f"\nA process that does nothing takes {milliseconds(empty.seconds)} ms.")


if __name__ == "__main__":
    main()
