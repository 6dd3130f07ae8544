#!/usr/bin/env python3
"""Times `assigner prove` and `assigner verify`, from source, with the parameters cached."""
import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

from provable import CASES, HEADING, Case, Figures, Usage, format_row, usage

COLUMN_KINDS = ("witness", "public", "constant", "selector")


def table_size(assigner: Path, case: Case, folder: Path) -> str:
    report = folder / "stats.json"
    subprocess.run([assigner, *case.program, *case.public, *case.private, "-c", os.devnull, "-t",
                    os.devnull, "--stats", report], capture_output=True, check=True)
    stats = json.loads(report.read_text())
    return f"{stats['padded_rows']:,} × {sum(stats[f'{kind}_columns'] for kind in COLUMN_KINDS)}"


def measure(assigner: Path, case: Case, folder: Path) -> Figures:
    """The cache starts empty, so the first proof's extra time is that of the parameters."""
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    proof = folder / "proof"
    proving: list[str | Path] = [assigner, "prove", *case.program, *case.public, *case.private,
                                 "-o", proof]
    first, prove = usage(proving), usage(proving)
    verify = usage([assigner, "verify", *case.program, *case.public, proof])
    set_up = Usage(first.seconds - prove.seconds, first.cpu_seconds - prove.cpu_seconds,
                   first.megabytes)
    return Figures(table_size(assigner, case, folder), set_up, prove, verify, proof.stat().st_size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=Path(__file__).resolve().parents[1] / "build/assigner")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    arguments = parser.parse_args()
    if not arguments.assigner.is_file():
        parser.error(f"{arguments.assigner} does not exist; build it first")
    print(HEADING, flush=True)
    for name in arguments.cases:
        with tempfile.TemporaryDirectory() as folder:
            case = CASES[name](Path(folder))
            row = format_row(case, measure(arguments.assigner.resolve(), case, Path(folder)))
        print(row, flush=True)


if __name__ == "__main__":
    main()
