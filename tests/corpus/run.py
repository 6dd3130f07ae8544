#!/usr/bin/env python3
"""Runs the corpus. tests/ir/README.md describes the cases and what is checked."""
import argparse
import os
import shlex
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import native
from audits import UndecidedList
from builds import Builds
from cases import CORPUS, Mismatch, find_cases, read_case
from judge import circuit_identity, judge
from outputs import PlonkOutputs, R1csOutputs

LISTS = Path(__file__).resolve().with_name("undecided")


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
    parser.add_argument("--flags", type=shlex.split, default=[], metavar="WORDS",
                        help="more flags for each command that builds a circuit: --flags='-j 1'")
    parser.add_argument("--audit", action="store_true",
                        help="audit each run too; the undecided ones must be those on a list")
    parser.add_argument("--undecided", type=Path, metavar="FILE",
                        help="that list (default: the back end's, in tests/corpus/undecided)")
    parser.add_argument("--update", action="store_true",
                        help="rewrite the list's lines for the given cases")
    parser.add_argument("--each-circuit-once", action="store_true",
                        help="for a second pass: only the first run of each circuit and exit "
                             "status, and no tampering")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_intermixed_args()
    arguments.assigner = None
    if not arguments.native:
        if not arguments.paths or not arguments.paths[0].is_file():
            parser.error("the first argument is the path of the assigner executable")
        arguments.assigner = arguments.paths.pop(0).resolve()
    if arguments.audit and (arguments.native or arguments.each_circuit_once):
        parser.error("--audit goes with neither --native nor --each-circuit-once")
    if not arguments.audit and (arguments.undecided or arguments.update):
        parser.error("--undecided and --update need --audit")
    arguments.paths = arguments.paths or [CORPUS]
    arguments.undecided = arguments.undecided or LISTS / f"{arguments.outputs_type.NAME}.txt"
    for path in *arguments.paths, arguments.undecided:
        if not path.exists():
            parser.error(f"{path} does not exist")
    return arguments


def attempt(run, arguments, builds, verdicts, is_first):
    try:
        if arguments.native:
            return native.judge_natively(run)
        return judge(run, builds, arguments.checker if is_first else None,
                     arguments.outputs_type, verdicts, is_first and not arguments.each_circuit_once)
    except Mismatch as mismatch:
        return mismatch


def first_of_each_circuit(runs):
    firsts = {}
    for run in runs:
        firsts.setdefault((circuit_identity(run), run.status), run)
    return list(firsts.values())


def audits_match(verdicts, runs, arguments):
    counts = Counter(verdicts.values())
    print(f"audit: {counts['proved']} proved, {counts['undecided']} undecided, of {len(verdicts)}")
    listed = UndecidedList(arguments.undecided, arguments.paths, runs)
    if arguments.update:
        listed.rewrite(verdicts)
    differences = list(listed.differences(verdicts))
    if differences:
        print(*differences, f"If that is meant, --update rewrites {listed.path}", sep="\n")
    return not differences


def main():
    arguments = parse_arguments()
    try:
        runs = [run for path in find_cases(arguments.paths) for run in read_case(path)]
    except Mismatch as mismatch:
        sys.exit(str(mismatch))
    if arguments.native:
        runs = list(filter(native.applies_to, runs))
    firsts = first_of_each_circuit(runs)
    runs = firsts if arguments.each_circuit_once else runs
    first_ids = set(map(id, firsts))
    failed, circuits = 0, {}
    verdicts = {} if arguments.audit else None
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(arguments.jobs) as pool:
        builds = Builds(arguments.assigner, arguments.flags, runs, folder)
        outcomes = pool.map(
            lambda run: attempt(run, arguments, builds, verdicts, id(run) in first_ids), runs)
        for run, outcome in zip(runs, outcomes):
            if isinstance(outcome, bytes):
                first, digest = circuits.setdefault(circuit_identity(run), (run, outcome))
                if digest != outcome:
                    outcome = Mismatch(f"the circuit differs from that of line {first.line}")
            if isinstance(outcome, Mismatch):
                failed += 1
                print(f"{run}: FAILED: {outcome}", flush=True)
    as_listed = not arguments.audit or audits_match(verdicts, runs, arguments)
    print(f"{len(runs) - failed} passed, {failed} failed")
    return 1 if failed or not runs or not as_listed else 0


if __name__ == "__main__":
    sys.exit(main())
