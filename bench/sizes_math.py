#!/usr/bin/env python3
"""Prints the R1CS constraints of one call of each function of <math.h> that is not exact."""
import json
import subprocess
import tempfile
from pathlib import Path

from sizes import R1CS, Table, report

FUNCTIONS = ("exp exp2 exp10 expm1 log log2 log10 log1p pow cbrt hypot sin cos tan asin acos atan "
             "atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma").split()
HEADING = "| Function | `float` | `double` |\n| --- | ---: | ---: |\n"


def constraints(assigner: Path, name: str, kind: str, folder: Path) -> int:
    names = ["x", "y"] if name in ("pow", "hypot", "atan2") else ["x"]
    parameters = ", ".join(f"[[private_input]] {kind} {each}" for each in names)
    call = f"{name}{'f' * (kind == 'float')}({', '.join(names)})"
    (folder / "call.c").write_text("#define _GNU_SOURCE\n#include <math.h>\n"
                                   f"[[circuit]] {kind} f({parameters}) {{ return {call}; }}\n")
    (folder / "inputs.json").write_text(json.dumps([{kind: 1}] * len(names)))
    subprocess.run([assigner, "-b", "call.c", "-p", "inputs.json", "--check", "--stats",
                    "stats.json", *R1CS], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return int(json.loads((folder / "stats.json").read_text())["constraints"])


def measure_all(assigner: Path) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        return {(f"`{name}`",): [constraints(assigner, name, kind, Path(folder))
                                 for kind in ("float", "double")] for name in FUNCTIONS}


if __name__ == "__main__":
    report(__doc__, HEADING, measure_all)
