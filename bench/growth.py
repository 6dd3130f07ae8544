#!/usr/bin/env python3
"""Shows how rows, time and memory grow with private branches, early exits and private addresses.

Each program in growth/ runs with --check at two sizes. The time leaves out compiling, and is the
least of the repeats.
"""
import argparse
import json
import os
import random
import subprocess
import tempfile
from pathlib import Path

BENCH = Path(__file__).resolve().parent
SIZES = (500, 5000)
REPEATS = 3


def measure(assigner: Path, program: Path, size: int, level: str) -> tuple[float, float, float]:
    """Rows, seconds and peak megabytes."""
    chooser = random.Random(size)
    with tempfile.TemporaryDirectory() as name:
        inputs, report = Path(name) / "inputs.json", Path(name) / "stats.json"
        inputs.write_text(json.dumps([{"array<int>": [chooser.getrandbits(32)
                                                      for _ in range(size)]}]))
        times = []
        for _ in range(REPEATS):
            subprocess.run([str(assigner), "-b", str(program), level, f"-DN={size}", "-p",
                            str(inputs), "--check", "-c", os.devnull, "-t", os.devnull, "--stats",
                            str(report)], check=True, stdout=subprocess.DEVNULL)
            stats = json.loads(report.read_text())
            times.append(sum(stats["seconds"].values()) - stats["seconds"]["load"])
    return stats["rows"], min(times), stats["peak_memory_bytes"] / 10**6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path, default=BENCH.parent / "build/assigner")
    assigner = parser.parse_args().assigner
    print(f"| Program | Rows, {SIZES[0]:,} → {SIZES[1]:,} | Seconds | Peak MB |")
    print("| --- | --- | --- | --- |")
    for program in sorted((BENCH / "growth").glob("*.c")):
        for level in ("-O0", "-O2"):
            small, large = (measure(assigner, program, size, level) for size in SIZES)
            cells = [f"{a:,.{digits}f} → {b:,.{digits}f} ({b / a:.1f}×)"
                     for a, b, digits in zip(small, large, (0, 3, 0))]
            print(f"| {program.stem} `{level}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
