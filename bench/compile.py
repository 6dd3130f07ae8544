#!/usr/bin/env python3
"""Times compiling, from source to circuit and plan, and then the plan's run. Checks the results."""
import argparse
import json
import sys
import tempfile
from pathlib import Path

import workloads
from processes import measure, print_heading, print_row
from workloads import Workload

BACK_ENDS = {"constraints": ("--r1cs", "--wtns"), "rows": ("-c", "-t")}
REPEATS = 20  # at most; slow runs get fewer
LEAST_RUNS = 2  # in a virtual machine, the first to touch much memory can take seconds longer


def print_costs(assigner: Path, workload: Workload, unit: str, folder: Path) -> None:
    circuit, plan, report, inputs, assignment = (folder / name for name in (
        "circuit", "plan", "stats", "inputs", "assignment"))
    circuit_flag, assignment_flag = BACK_ENDS[unit]
    compiling, _ = measure([assigner, "-b", workload.program, *workload.flags, "--generate-type",
                            "circuit", circuit_flag, circuit, "--save-plan", plan, "--stats",
                            report], [circuit, plan], REPEATS, LEAST_RUNS)
    inputs.write_text(json.dumps(workload.inputs))
    assigning, printed = measure([assigner, "--plan", plan, "-p", inputs, assignment_flag,
                                  assignment], [assignment], REPEATS, LEAST_RUNS)
    if list(map(int, printed.split())) != list(workload.first_results):
        sys.exit(f"error: {workload.title}: the results are wrong")
    print_row(workload.title, f"{json.loads(report.read_text())[unit]:,} {unit}",
              f"{compiling.seconds:.2f}", f"{compiling.megabytes:,.0f}",
              f"{plan.stat().st_size / 1000:,.0f}", f"{1000 * assigning.seconds:,.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=Path(__file__).resolve().parents[1] / "build/assigner")
    assigner = parser.parse_args().assigner
    if not assigner.is_file():
        parser.error(f"{assigner} does not exist; build it first")
    without_units = workloads.mix(600)
    without_units.title = "The same with `--units never`"
    without_units.flags += ["--units", "never"]
    print_heading("Program", "Size", "Compile, s", "MB", "Plan, kB", "Witness, ms")
    for workload, unit in ((workloads.mix(600), "constraints"), (without_units, "constraints"),
                           (workloads.blake2b(), "constraints"), (workloads.blake2b(), "rows"),
                           (workloads.poseidon_tree(2**12), "rows"),
                           (workloads.poseidon_tree(2**17), "rows")):
        with tempfile.TemporaryDirectory(prefix="assigner-bench-") as folder:
            print_costs(assigner.resolve(), workload, unit, Path(folder))


if __name__ == "__main__":
    main()
