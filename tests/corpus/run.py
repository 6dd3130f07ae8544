#!/usr/bin/env python3
"""Runs the corpus. tests/ir/README.md describes the cases and what is checked."""
import argparse
import os
import shlex
import sys
import tempfile
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import native
from audits import UndecidedList, is_forgeable, run_name
from builds import Builds
from cases import CORPUS, Mismatch, find_cases, read_case
from judge import Checker, circuit_identity, judge
from outputs import PlonkOutputs, R1csOutputs

LISTS = Path(__file__).resolve().with_name("undecided")


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, usage="%(prog)s (ASSIGNER | --native) [CASE ...] [options]")
    parser.add_argument("paths", nargs="*", type=Path, metavar="ASSIGNER, CASE",
                        help="the executable, then files or folders (default: tests/ir)")
    parser.add_argument("--native", action="store_true",
                        help="check the expected results natively, without assigner")
    parser.add_argument("--r1cs", dest="back_ends", action="store_const", const=[R1csOutputs],
                        default=[PlonkOutputs],
                        help="write an R1CS and a witness instead of tables")
    parser.add_argument("--both", dest="back_ends", action="store_const",
                        const=[PlonkOutputs, R1csOutputs],
                        help="tables, and then an R1CS from the same IR; only the tables go to "
                             "outside programs")
    parser.add_argument("--checker", dest="checkers", action="append", default=[],
                        type=lambda text: Checker(shlex.split(text), True), metavar="PROGRAM",
                        help="also run PROGRAM check CIRCUIT TABLE --modulus P, on the first run "
                             "of each circuit")
    parser.add_argument("--reader", dest="checkers", action="append",
                        type=lambda text: Checker(shlex.split(text), False), metavar="PROGRAM",
                        help="a checker that is shown no tampered files")
    parser.add_argument("--wasm", type=lambda path: Path(path).resolve(), metavar="PRINT_SIGNALS",
                        help="with each R1CS, run the witness generator too; this names the "
                             "program that tests/wasm builds")
    parser.add_argument("--flags", type=shlex.split, default=[], metavar="WORDS",
                        help="more flags for each command that builds a circuit: --flags='-j 1'")
    parser.add_argument("--audit", action="store_const", const="all",
                        help="audit each run too; the undecided ones must be those on a list")
    parser.add_argument("--audit-once", dest="audit", action="store_const", const="firsts",
                        help="audit only the first run of each circuit and exit status")
    parser.add_argument("--undecided", type=Path, metavar="FILE",
                        help="that list (default: the back end's, in tests/corpus/undecided)")
    parser.add_argument("--update", action="store_true",
                        help="rewrite the list's lines for the runs that are audited")
    parser.add_argument("--each-circuit-once", action="store_true",
                        help="for a second pass: only the first run of each circuit and exit "
                             "status, and no tampering")
    parser.add_argument("--sample", type=int, default=1, metavar="N",
                        help="only about one in N of the cases' sets of flags, always the same")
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
    if arguments.undecided and len(arguments.back_ends) > 1:
        parser.error("--undecided is the list of one back end, so it does not go with --both")
    if arguments.sample < 1:
        parser.error("--sample is at least 1")
    arguments.paths = arguments.paths or [CORPUS]
    for path in filter(None, (*arguments.paths, arguments.undecided)):
        if not path.exists():
            parser.error(f"{path} does not exist")
    return arguments


def is_in_sample(run, one_in):
    """By a digest, so that a new case does not change which others are taken."""
    return zlib.crc32(repr((run.path.name, run.flags)).encode()) % one_in == 0


def first_of_each_circuit(runs):
    firsts = {}
    for run in runs:
        firsts.setdefault((circuit_identity(run), run.status), run)
    return list(firsts.values())


class Pass:
    """The chosen runs, through one back end."""

    def __init__(self, arguments, runs, builds, outputs_type):
        self.arguments, self.runs, self.builds = arguments, runs, builds
        self.outputs_type, self.verdicts = outputs_type, {}
        self.first_ids = set(map(id, first_of_each_circuit(runs)))
        self.checkers = arguments.checkers if outputs_type is arguments.back_ends[0] else []

    def is_audited(self, run):
        audit = self.arguments.audit
        return audit and (audit == "all" or id(run) in self.first_ids or is_forgeable(run))

    def attempt(self, run):
        is_first = id(run) in self.first_ids
        try:
            if self.arguments.native:
                return native.judge_natively(run)
            return judge(run, self.builds, self.checkers if is_first else [], self.outputs_type,
                         self.verdicts if self.is_audited(run) else None,
                         is_first and not self.arguments.each_circuit_once,
                         self.arguments.wasm if self.outputs_type is R1csOutputs else None)
        except Mismatch as mismatch:
            return mismatch

    def count_failures(self, pool):
        failed, circuits = 0, {}
        for run, outcome in zip(self.runs, pool.map(self.attempt, self.runs)):
            if isinstance(outcome, bytes):
                first, digest = circuits.setdefault(circuit_identity(run), (run, outcome))
                if digest != outcome:
                    outcome = Mismatch(f"the circuit differs from that of line {first.line}")
            if isinstance(outcome, Mismatch):
                failed += 1
                print(f"{run}: FAILED: {outcome}", flush=True)
        return failed

    def audits_match(self, all_runs):
        arguments, verdicts = self.arguments, self.verdicts
        counts = Counter(verdicts.values())
        print(f"audit: {counts['proved']} proved, {counts['undecided']} undecided, "
              f"of {len(verdicts)}")
        listed = UndecidedList(arguments.undecided or LISTS / f"{self.outputs_type.NAME}.txt",
                               arguments.paths, all_runs)
        listed.pass_over(set(map(run_name, all_runs))
                         - set(map(run_name, filter(self.is_audited, self.runs))))
        if arguments.update:
            listed.rewrite(verdicts)
        differences = list(listed.differences(verdicts))
        if differences:
            print(*differences, f"If that is meant, --audit --update rewrites {listed.path}",
                  sep="\n")
        return not differences


def main():
    arguments = parse_arguments()
    try:
        all_runs = [run for path in find_cases(arguments.paths) for run in read_case(path)]
    except Mismatch as mismatch:
        sys.exit(str(mismatch))
    runs = [run for run in all_runs if is_in_sample(run, arguments.sample)]
    if arguments.native:
        runs = list(filter(native.applies_to, runs))
    if arguments.each_circuit_once:
        runs = first_of_each_circuit(runs)
    is_good = bool(runs)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(arguments.jobs) as pool:
        builds = Builds(arguments.assigner, arguments.flags, runs, folder)
        for outputs_type in arguments.back_ends:
            if len(arguments.back_ends) > 1:
                print(f"== {outputs_type.NAME}")
            current = Pass(arguments, runs, builds, outputs_type)
            failed = current.count_failures(pool)
            as_listed = not arguments.audit or current.audits_match(all_runs)
            is_good = is_good and as_listed and not failed
            print(f"{len(runs) - failed} passed, {failed} failed", flush=True)
            builds.start_all_from_ir()
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
