#!/usr/bin/env python3
"""Runs the samples of faults at -O0 and -O2, and fails unless each has an outcome that it allows.

    .ci/faults.py ASSIGNER (FOLDER | FILE)...
"""
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SUFFIXES = (".c", ".cpp")


def is_allowed(outcome: str, status: int, results: list[str]) -> bool:
    if outcome == "fails":
        return status == 1
    if outcome == "refused":
        return status in (2, 3)
    if outcome.startswith("hides "):
        return status == 0 and outcome.split()[1] not in results
    return status == 0 and results == outcome.split()


def run_sample(assigner: Path, sample: Path, level: str) -> str:
    """What went wrong, or nothing."""
    header = dict(re.findall(r"^// (public|private|flags|right): (.*)$", sample.read_text(), re.M))
    command = [str(assigner), "-b", str(sample), level, "--check", *header.get("flags", "").split()]
    with tempfile.TemporaryDirectory() as folder:
        for kind, flag in ("public", "-i"), ("private", "-p"):
            if kind in header:
                Path(folder, kind).write_text(header[kind])
                command += [flag, kind]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if any(is_allowed(outcome, done.returncode, done.stdout.split())
           for outcome in header["right"].split(" or ")):
        return ""
    return (f"{sample} {level}: error: expected {header['right']}, but the status is "
            f"{done.returncode} and the results are {done.stdout.split()}\n{done.stderr}")


def main(assigner: str, *names: str) -> int:
    places = [Path(name).resolve() for name in names]
    samples = [path for place in places
               for path in (sorted(place.iterdir()) if place.is_dir() else [place])
               if path.suffix in SUFFIXES]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = [pool.submit(run_sample, Path(assigner).resolve(), sample, level)
                for sample in samples for level in ("-O0", "-O2")]
    faults = [fault for run in runs if (fault := run.result())]
    print(*faults, f"{len(samples)} samples, {len(faults)} wrong outcomes", sep="\n")
    return 1 if faults or not samples else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
