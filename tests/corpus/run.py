#!/usr/bin/env python3
"""Runs the corpus. tests/ir/README.md describes the cases and what is checked."""
import argparse
import os
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import native
from cases import Mismatch, find_cases, read_case
from judge import circuit_identity, judge
from outputs import PlonkOutputs, R1csOutputs

CORPUS = Path(__file__).resolve().parents[1] / "ir"


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, usage="%(prog)s (ASSIGNER | --native) [CASE ...] [options]")
    parser.add_argument("paths", nargs="*", type=Path, metavar="ASSIGNER, CASE",
                        help="the executable, then files or folders (default: tests/ir)")
    parser.add_argument("--native", action="store_true",
                        help="check the expected results natively, without assigner")
    parser.add_argument("--r1cs", dest="outputs_type", action="store_const", const=R1csOutputs,
                        default=PlonkOutputs, help="write an R1CS and a witness instead of tables")
    parser.add_argument("--checker", type=shlex.split, metavar="PROGRAM",
                        help="also run PROGRAM check CIRCUIT TABLE --modulus P, on the first run "
                             "of each circuit")
    parser.add_argument("--audit", type=int, metavar="N",
                        help="audit each run too; fail on a forgery or more than N undecided")
    parser.add_argument("--each-circuit-once", action="store_true",
                        help="for a second pass: only the first run of each circuit and exit "
                             "status, and no tampering")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_intermixed_args()
    if not arguments.native:
        if not arguments.paths or not arguments.paths[0].is_file():
            parser.error("the first argument is the path of the assigner executable")
        arguments.assigner = arguments.paths.pop(0).resolve()
    for path in arguments.paths:
        if not path.exists():
            parser.error(f"{path} does not exist")
    return arguments


def attempt(run, arguments, verdicts, is_first):
    try:
        if arguments.native:
            return native.judge_natively(run)
        return judge(run, arguments.assigner, arguments.checker if is_first else None,
                     arguments.outputs_type, verdicts, is_first and not arguments.each_circuit_once)
    except Mismatch as mismatch:
        return mismatch


def first_of_each_circuit(runs):
    firsts = {}
    for run in runs:
        firsts.setdefault((circuit_identity(run), run.status), run)
    return list(firsts.values())


def audits_suffice(verdicts, most_undecided):
    undecided = sorted(name for name, verdict in verdicts.items() if verdict == "undecided")
    proved = list(verdicts.values()).count("proved")
    print(f"audit: {proved} proved, {len(undecided)} undecided, of {len(verdicts)}")
    if len(undecided) > most_undecided:
        print(*undecided, f"FAILED: more than {most_undecided} are undecided", sep="\n")
    return len(undecided) <= most_undecided


def main():
    arguments = parse_arguments()
    try:
        runs = [run for path in find_cases(arguments.paths or [CORPUS]) for run in read_case(path)]
    except Mismatch as mismatch:
        sys.exit(str(mismatch))
    if arguments.native:
        runs = list(filter(native.applies_to, runs))
    firsts = first_of_each_circuit(runs)
    runs = firsts if arguments.each_circuit_once else runs
    first_ids = set(map(id, firsts))
    failed, circuits = 0, {}
    verdicts = None if arguments.audit is None else {}
    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = pool.map(lambda run: attempt(run, arguments, verdicts, id(run) in first_ids),
                            runs)
        for run, outcome in zip(runs, outcomes):
            if isinstance(outcome, bytes):
                first, digest = circuits.setdefault(circuit_identity(run), (run, outcome))
                if digest != outcome:
                    outcome = Mismatch(f"the circuit differs from that of line {first.line}")
            if isinstance(outcome, Mismatch):
                failed += 1
                print(f"{run}: FAILED: {outcome}", flush=True)
    suffice = verdicts is None or audits_suffice(verdicts, arguments.audit)
    print(f"{len(runs) - failed} passed, {failed} failed")
    return 1 if failed or not runs or not suffice else 0


if __name__ == "__main__":
    sys.exit(main())
