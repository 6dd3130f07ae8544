#!/usr/bin/env python3
"""Prints the R1CS constraints of one call of each function of <math.h> that is not exact."""
import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from sizes import PROGRAMS, R1CS, RECORD

FUNCTIONS = ("exp exp2 exp10 expm1 log log2 log10 log1p pow cbrt hypot sin cos tan asin acos atan "
             "atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma").split()
HEADING = "| Function | `float` | `double` |\n| --- | ---: | ---: |\n"
TABLE_PATTERN = re.compile(re.escape(HEADING) + r"((?:\|.*\n)*)")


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


def recorded() -> dict[str, list[int]]:
    match = TABLE_PATTERN.search(RECORD.read_text())
    rows = (line.strip("| ").split(" | ") for line in (match[1] if match else "").splitlines())
    return {name.strip("`"): [int(figure.replace(",", "")) for figure in row]
            for name, *row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=PROGRAMS.parents[1] / "build/assigner")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--check", action="store_true", help="fail if a figure exceeds the record")
    action.add_argument("--update", action="store_true", help="write the figures to the record")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table = {name: [constraints(arguments.assigner.resolve(), name, kind, Path(folder))
                        for kind in ("float", "double")] for name in FUNCTIONS}
    text = HEADING + "".join(f"| `{name}` | {row[0]:,} | {row[1]:,} |\n"
                             for name, row in table.items())
    print(text, end="", flush=True)
    if arguments.update:
        RECORD.write_text(TABLE_PATTERN.sub(text, RECORD.read_text()))
    limits = recorded()
    grown = [name for name, row in table.items()
             if any(figure > limit for figure, limit in zip(row, limits.get(name, [0])))]
    if arguments.check and grown:
        sys.exit(f"error: larger than in {RECORD}: {', '.join(grown)}")


if __name__ == "__main__":
    main()
