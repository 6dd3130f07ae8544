#!/usr/bin/env python3
"""Prints the size of a circuit that makes one call of each hash function, on both back ends."""
import argparse
import json
import os
import tempfile
from pathlib import Path

from processes import print_heading, print_row, run

BENCH = Path(__file__).resolve().parent
COLUMN_KINDS = ("witness", "public", "constant", "selector")

# A title, the entry, its COUNT, its inputs and the circuit's field.
CALLS: list[tuple[str, str, int, list[object], str]] = [
    ("`sha256_compress`", "sha256_compress", 1, [[1] * 8, [1] * 16], "bn254"),
    ("`sha256_blocks`", "sha256_blocks", 1, [[1, 1], [1, 1]], "pallas"),
    ("`sha256` of 247 bytes, 4 blocks", "sha256", 247, [[1] * 247], "bn254"),
    ("`sha256_prefix` of up to 247", "sha256_prefix", 247, [[1] * 247, 1], "bn254"),
    ("`sha512_compress`", "sha512_compress", 1, [[1] * 8, [1] * 16], "bn254"),
    ("`keccak_f`", "keccak_f", 1, [[1] * 25], "bn254"),
    ("`keccak256` of 135 bytes, 1 block", "keccak256", 135, [[1] * 135], "bn254"),
    ("`poseidon_pallas_pair`", "poseidon_pallas", 1, [[1, 1]], "pallas"),
    ("`poseidon_bn254` of 2", "poseidon_bn254", 2, [[1] * 2], "bn254"),
    ("`poseidon_bn254` of 16", "poseidon_bn254", 16, [[1] * 16], "bn254"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path, default=BENCH.parent / "build/assigner")
    assigner = parser.parse_args().assigner.resolve()
    print_heading("Call", "R1CS constraints", "Rows", "Witness columns", "All columns")
    with tempfile.TemporaryDirectory() as name:
        inputs, report = Path(name) / "inputs.json", Path(name) / "stats.json"
        for title, entry, count, values, field in CALLS:
            inputs.write_text(json.dumps(values))
            stats = {}
            for circuit, assignment in (("--r1cs", "--wtns"), ("-c", "-t")):
                run([assigner, "-b", BENCH / "hashes/calls.c", "--entry", entry, f"-DCOUNT={count}",
                     "-e", field, "-p", inputs, "--check", "--stats", report, circuit, os.devnull,
                     assignment, os.devnull], [])
                stats.update(json.loads(report.read_text()))
            figures = (stats["constraints"], stats["rows"], stats["witness_columns"],
                       sum(stats[f"{kind}_columns"] for kind in COLUMN_KINDS))
            print_row(title, *(f"{figure:,}" for figure in figures))


if __name__ == "__main__":
    main()
