#!/usr/bin/env python3
"""Prints the circuit sizes of float code, once its results have the bits of a native build."""
import ctypes
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from sizes import COLUMN_KINDS, PLONKISH, PROGRAMS, R1CS, Table, report

SOURCE = PROGRAMS / "floats.c"
LINKS = 200
HEADING = ("| Code | `float`: R1CS | witness cells | all cells "
           "| `double`: R1CS | witness cells | all cells |\n| --- |" + " ---: |" * 6 + "\n")
TYPES: dict[str, type[ctypes.c_float] | type[ctypes.c_double]] = {"float": ctypes.c_float,
                                                                  "double": ctypes.c_double}


@dataclass
class Workload:
    """In a flag, {f} is the suffix of the type's functions, and {other} is the other type."""
    name: str
    inputs: int
    flags: tuple[str, ...] = ()
    links: int = 1


def chain(name: str, link: str) -> Workload:
    """Without the optimiser, which would shorten some chains."""
    return Workload(name, 2, ("-O0", f"-DLINK={link}", f"-DLINKS={LINKS}"), LINKS)


WORKLOADS = [
    chain("`x + y`", "x + y"),
    chain("`x * y`", "x * y"),
    chain("`x / y`", "x / y"),
    chain("`x * 0.9`", "x * (REAL)0.9"),
    chain("`fma(x, y, y)`", "fma{f}(x, y, y)"),
    chain("`sqrt(x)`", "sqrt{f}(x)"),
    chain("`floor(x)`", "floor{f}(x)"),
    chain("`x < y ? -x : x`", "x < y ? -x : x"),
    chain("To `int` and back", "(REAL)(int)x"),
    chain("To the other width and back", "(REAL)({other})x"),
    chain("`fmod(x, y)`", "fmod{f}(x, y)"),
    Workload("Dot product of 100", 200, ("-DDOT_PRODUCT",)),
    Workload("64-16-4 network", 64 + 16 * 65 + 4 * 17)]


def measure(assigner: Path, workload: Workload, real: str, folder: Path) -> list[int]:
    """Constraints, witness cells and all cells."""
    other = "double" if real == "float" else "float"
    flags = [flag.format(f="f" * (real == "float"), other=other) for flag in workload.flags]
    flags += [f"-DREAL={real}", f"-DINPUTS={workload.inputs}"]
    generator = random.Random(1)
    low, high = (-1, 1) if workload.links == 1 else (1, 1.1)  # a chain stays finite
    values = [generator.uniform(low, high) for _ in range(workload.inputs)]
    inputs, expected = (TYPES[real] * len(values))(*values), (TYPES[real] * 4)()
    library = Path(tempfile.mkdtemp(dir=folder)) / "native.so"
    subprocess.run(["clang-22", "-std=gnu23", "-w", "-ffp-contract=off", "-shared", "-fPIC", *flags,
                    SOURCE, "-o", library, "-lm"], check=True)
    ctypes.CDLL(str(library)).run_natively(inputs, expected)
    (folder / "inputs.json").write_text(json.dumps([{"values": list(inputs)}]))
    stats = []
    for backend in (R1CS, PLONKISH):
        done = subprocess.run([assigner, "-b", SOURCE, "-p", folder / "inputs.json", "--check",
                               "--stats", folder / "stats.json", *flags, *backend],
                              stdout=subprocess.PIPE, text=True)
        results = (TYPES[real] * 4)(*map(float, done.stdout.split()))
        if done.returncode or bytes(results) != bytes(expected):
            sys.exit(f"error: {workload.name} failed or has wrong results, for {real}")
        stats.append(json.loads((folder / "stats.json").read_text()))
    system, table = stats
    totals = (system["constraints"], table["rows"] * table["witness_columns"],
              table["rows"] * sum(table[f"{kind}_columns"] for kind in COLUMN_KINDS))
    return [round(total / workload.links) for total in totals]


def measure_all(assigner: Path) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        return {(workload.name,): [figure for real in TYPES
                                   for figure in measure(assigner, workload, real, Path(folder))]
                for workload in WORKLOADS}


if __name__ == "__main__":
    report(__doc__, HEADING, measure_all)
