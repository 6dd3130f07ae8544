#!/usr/bin/env python3
"""What a Groth16 proof costs with snarkjs, for the programs of provable.py.

A set-up for the larger ones takes hours, so the key is that of timing_key.py, and its proofs are
false. --real-key makes a real one instead, to check that the two cost the same.
"""
import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import provable
import timing_key
from provable import Case, Figures, Usage, usage

BUILD = Path(__file__).resolve().parents[1] / "build"
POOL_POWER = 10  # 2,046 points of G1 and 1,023 of G2
# Succeeds only if snarkjs gets as far as comparing the pairings, which is all of its work.
REJECTED = ["sh", "-c", '"$@" | grep -q "Invalid proof"', "sh"]


def in_turn(*steps: Usage) -> Usage:
    return Usage(sum(step.seconds for step in steps), sum(step.cpu_seconds for step in steps),
                 max(step.megabytes for step in steps))


def random_powers(snarkjs: str, power: int, path: Path) -> Usage:
    blank = path.with_suffix(".blank")
    return in_turn(usage([snarkjs, "powersoftau", "new", "bn128", str(power), blank]),
                   usage([snarkjs, "powersoftau", "contribute", blank, path, "-e=benchmark"]))


def set_up(snarkjs: str, power: int, r1cs: Path, key: Path) -> Usage:
    random, prepared, blank = (key.with_suffix(end) for end in (".random", ".ptau", ".blank"))
    return in_turn(random_powers(snarkjs, power, random),
                   usage([snarkjs, "powersoftau", "prepare", "phase2", random, prepared]),
                   usage([snarkjs, "groth16", "setup", r1cs, prepared, blank]),
                   usage([snarkjs, "zkey", "contribute", blank, key, "-e=benchmark"]))


def measure(case: Case, assigner: Path, snarkjs: str, pool: Path | None, folder: Path) -> Figures:
    """Without a pool of points, the key is real."""
    r1cs, witness, key, verifier, proof, public = (folder / name for name in (
        "r1cs", "wtns", "zkey", "key.json", "proof.json", "public.json"))
    assigning = usage([assigner, *case.program, *case.public, *case.private,
                       "--r1cs", r1cs, "--wtns", witness])
    constraints, power = timing_key.size(r1cs)
    setting_up = None
    if pool:
        timing_key.write(key, r1cs, pool)
    else:
        setting_up = set_up(snarkjs, power, r1cs, key)
    subprocess.run([snarkjs, "zkey", "export", "verificationkey", key, verifier], check=True,
                   stdout=subprocess.DEVNULL)
    proving = usage([snarkjs, "groth16", "prove", key, witness, proof, public])
    verifying = usage([*(REJECTED if pool else []), snarkjs, "groth16", "verify", verifier, public,
                       proof])
    print(f"{case.title}: assigner took {assigning.cpu_seconds:.2f} of the CPU seconds of proving; "
          f"the key has {key.stat().st_size / 10**6:,.1f} MB", file=sys.stderr)
    return Figures(f"{constraints:,} constraints, 2^{power}", setting_up,
                   in_turn(assigning, proving), verifying, proof.stat().st_size)


def find_snarkjs() -> str:
    fetched = map(str, BUILD.glob("snarkjs-*/node_modules/.bin/snarkjs"))
    return (os.environ.get("SNARKJS") or next(fetched, None) or shutil.which("snarkjs")
            or sys.exit("error: there is no snarkjs; scripts/prove fetches it"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path, default=BUILD / "assigner")
    parser.add_argument("--cases", nargs="+", choices=provable.CASES, default=provable.CASES)
    parser.add_argument("--real-key", action="store_true", help="minutes for sudoku")
    arguments = parser.parse_args()
    snarkjs = find_snarkjs()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pool = None if arguments.real_key else folder / "pool.ptau"
        if pool:
            random_powers(snarkjs, POOL_POWER, pool)
        print(provable.HEADING, flush=True)
        for title in arguments.cases:
            case = provable.CASES[title](folder)
            figures = measure(case, arguments.assigner.absolute(), snarkjs, pool, folder)
            print(provable.format_row(case, figures), flush=True)


if __name__ == "__main__":
    main()
