#!/usr/bin/env python3
"""Prints the sizes of signatures, of text conversions and of the examples, on both back ends.

A size does not depend on the private values, so a function gets any that it accepts.
"""
import argparse
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from processes import Command, print_heading, print_row, run
from sizes import PLONKISH, PROGRAMS, R1CS

ROOT = PROGRAMS.parents[1]
IDENTITY, DIGEST, SIGNATURE, RSA_NUMBER = [0, 1], [1] * 32, [1] * 64, [255] * 256
Rows = Iterator[tuple[str, Command]]


def call(source: Path, entry: str, inputs: list[object], folder: Path) -> Command:
    (folder / "inputs.json").write_text(json.dumps(inputs))
    return ["-b", source, "--entry", entry, "-p", folder / "inputs.json"]


def signatures(folder: Path) -> Rows:
    def on(curve: str, entry: str, *inputs: object) -> Command:
        return [*call(ROOT / "tests/curves/circuit.c", entry, [*inputs], folder),
                f"-DCURVE={curve}"]

    yield "Ed25519, up to 4 bytes", on("ed25519", "ed25519", DIGEST, [1] * 4, 2, SIGNATURE)
    yield "ECDSA on secp256k1", on("secp256k1", "secp256k1", IDENTITY, DIGEST, SIGNATURE)
    yield "ECDSA on P-256", on("p256", "p256", IDENTITY, DIGEST, SIGNATURE)
    yield "RSA-2048", on("p256", "rsa2048", RSA_NUMBER, DIGEST, RSA_NUMBER)
    yield "Subgroup test on Ed25519", on("ed25519", "in_subgroup", IDENTITY)
    for name, curve in ("Ed25519", "ed25519"), ("secp256k1", "secp256k1"), ("P-256", "p256"):
        yield f"Multiple of a point on {name}", on(curve, "multiple", IDENTITY, 1)
        yield "The same, of a constant point", on(curve, "multiple_of_generator", 1)


def text(folder: Path) -> Rows:
    source = PROGRAMS / "text.c"
    for size in 16, 64:
        yield f"`strtod` of {size} bytes", call(source, "parse", [[0] * size], folder)
    yield "`snprintf` of `%d` into 32 bytes", call(source, "print_int", [1], folder)
    yield "`snprintf` of `%g` into 32 bytes", call(source, "print_double", [{"double": 1}], folder)


def example(name: str, source: str, folder: Path, *flags: str) -> tuple[str, Command]:
    """It runs on a copy, since cargo writes beside the sources."""
    copy = Path(shutil.copytree(ROOT / "examples" / name, folder / name,
                                ignore=shutil.ignore_patterns("target")))
    public: Command = ["-i", copy / "inputs.json"] if (copy / "inputs.json").exists() else []
    return f"`{name}`", ["-b", copy / source, *public, "-p", copy / "private.json", *flags]


def examples(folder: Path) -> Rows:
    yield example("age", "circuit.c", folder)
    yield example("jwt", "circuit.c", folder, "--budget", "fit")


def rust(folder: Path) -> Rows:
    yield example("rust_sha2", "Cargo.toml", folder)
    yield example("rust_json", "Cargo.toml", folder, "--budget", "fit")


GROUPS: dict[str, Callable[[Path], Rows]] = {"signatures": signatures, "text": text,
                                             "examples": examples, "rust": rust}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path, default=ROOT / "build/assigner")
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=GROUPS)
    arguments = parser.parse_args()
    if not arguments.assigner.is_file():
        parser.error(f"{arguments.assigner} does not exist; build it first")
    print_heading("Program", "R1CS constraints", "Rows", "Witness columns")
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "stats.json")
        for group in arguments.groups:
            for title, flags in GROUPS[group](Path(folder)):
                stats = {}
                for back_end in R1CS, PLONKISH:
                    run([arguments.assigner.resolve(), *flags, *back_end, "--check", "--stats",
                         report], [])
                    stats.update(json.loads(report.read_text()))
                print_row(title, *(f"{stats[key]:,}"
                                   for key in ("constraints", "rows", "witness_columns")))


if __name__ == "__main__":
    main()
