"""The programs that proving.py and groth16.py prove, and what a proof of one costs."""
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import workloads
from processes import Command

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
HEADING = ("| Program | Size | Set-up, CPU s | Prove, s | Prove, CPU s | Peak MB | Verify, s "
           "| Verify, CPU s | Proof, bytes |\n| --- |" + " ---: |" * 8)


@dataclass
class Case:
    """Flags of `assigner`, in the groups that its commands take."""
    title: str
    program: list[str | Path]
    public: list[str | Path]
    private: list[str | Path]


@dataclass
class Usage:
    seconds: float
    cpu_seconds: float
    megabytes: float


@dataclass
class Figures:
    size: str  # of the circuit
    set_up: Usage | None  # whatever is made once, before the first proof
    prove: Usage
    verify: Usage
    proof_bytes: int


def example(title: str, name: str) -> Case:
    folder = EXAMPLES / name
    return Case(title, ["-b", folder / "circuit.c"], ["-i", folder / "inputs.json"],
                ["-p", folder / "private.json"])


def sha256(blocks: int, folder: Path) -> Case:
    workload = workloads.sha256(blocks)
    inputs = folder / f"sha256_{blocks}.json"
    inputs.write_text(json.dumps(workload.inputs))
    return Case(workload.title, ["-b", workload.program, *workload.flags], [], ["-p", inputs])


# Each is given a folder for its input files.
CASES: dict[str, Callable[[Path], Case]] = {
    "sudoku": lambda _: example("Sudoku", "sudoku"),
    "sha256_1": lambda folder: sha256(1, folder),
    "sha256_16": lambda folder: sha256(16, folder),
    "ed25519": lambda _: example("Ed25519", "ed25519"),
    "age": lambda _: example("`age`", "age"),
}


def usage(command: Command) -> Usage:
    """Of one run, which must succeed. GNU time starts it, or it would inherit Python's peak."""
    gnu_time = shutil.which("time") or sys.exit("error: install GNU time, which measures memory")
    with tempfile.NamedTemporaryFile("r") as report:
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        done = subprocess.run([gnu_time, "-f", "%M", "-o", report.name, *command],
                              capture_output=True, text=True)
        seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.returncode:
            sys.exit(f"error: {' '.join(map(str, command))} failed\n{done.stderr}")
        return Usage(seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
                     int(report.read()) * 1024 / 10**6)


def format_row(case: Case, figures: Figures) -> str:
    prove, verify = figures.prove, figures.verify
    cells = (case.title, figures.size,
             f"{figures.set_up.cpu_seconds:,.1f}" if figures.set_up else "–",
             f"{prove.seconds:.2f}", f"{prove.cpu_seconds:.2f}", f"{prove.megabytes:,.0f}",
             f"{verify.seconds:.2f}", f"{verify.cpu_seconds:.2f}", f"{figures.proof_bytes:,}")
    return f"| {' | '.join(cells)} |"
