#!/usr/bin/env python3
"""Prints the PLONKish size of zkLLVM's builtins: alone, and as one link of a chain."""
import argparse
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from sizes import COLUMN_KINDS, PLONKISH, PROGRAMS

PALLAS = "__zkllvm_field_pallas_base"
PALLAS_POINT = [2**254 + 0x224698fc094cf91b992d30ed00000000, 2]
ED25519_POINT = [0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a,
                 0x6666666666666666666666666666666666666666666666666666666666666658]


@dataclass
class Chain:
    """In a link, {t} is the type, {a} and {b} are the last two values, and {k} is a new scalar."""
    name: str
    type: str
    first: object
    link: str
    length: int
    upstream: tuple[int, int]  # rows and witness columns
    scalar: str = ""
    declaration: str = ""


def curve_chains(name: str, curve: str, point: list[int], lengths: tuple[int, int],
                 upstream: tuple[tuple[int, int], tuple[int, int]]) -> list[Chain]:
    kind, first = f"__zkllvm_curve_{curve}", {"curve": point}
    return [Chain(f"{name} addition", kind, first, "add {t} {a}, {b}", lengths[0], upstream[0]),
            Chain(f"{name} multiplication", kind, first, "cmul {t} {a}, {k}", lengths[1],
                  upstream[1], scalar=f"__zkllvm_field_{curve}_scalar")]


def chains() -> list[Chain]:
    poseidon, sha256 = "@llvm.assigner.poseidon.v3field", "@llvm.assigner.sha2.256.v2field"
    return [
        Chain("Poseidon", f"<3 x {PALLAS}>", {"vector": [{"field": 1}] * 3},
              f"call {{t}} {poseidon}({{t}} {{a}})", 84, (12, 15),
              declaration=f"declare {{t}} {poseidon}({{t}})"),
        Chain("Product modulo 2²⁵⁵ − 19", "__zkllvm_field_curve25519_base", {"field": 3**158},
              "mul {t} {a}, {b}", 2000, (7, 9)),
        *curve_chains("Pallas", "pallas", PALLAS_POINT, (2000, 40), ((1, 11), (104, 15))),
        *curve_chains("Ed25519", "curve25519", ED25519_POINT, (200, 2), ((76, 9), (35532, 9))),
        Chain("SHA-256 of two digests", f"<2 x {PALLAS}>", {"vector": [{"field": 3**80}] * 2},
              f"call {{t}} {sha256}({{t}} {{a}}, {{t}} {{b}})", 48, (1532, 9),
              declaration=f"declare {{t}} {sha256}({{t}}, {{t}})")]


def program(chain: Chain, length: int) -> tuple[str, list[object]]:
    scalars = range(length if chain.scalar else 0)
    starts = range(0 if "{b}" in chain.link else 1, 2)
    parameters = [f"{chain.type} private_input %v{i}" for i in starts]
    parameters += [f"{chain.scalar} private_input %k{i}" for i in scalars]
    links = [f"%v{i + 2} = " + chain.link.format(t=chain.type, a=f"%v{i + 1}", b=f"%v{i}",
                                                 k=f"{chain.scalar} %k{i}")
             for i in range(length)]
    lines = [chain.declaration.format(t=chain.type),
             f"define {chain.type} @chain({', '.join(parameters)}) circuit {{", *links,
             f"ret {chain.type} %v{length + 1}", "}"]
    return "\n".join(lines), [*(chain.first for _ in starts),
                              *({"field": 3**158 + i} for i in scalars)]


def measure(assigner: Path, chain: Chain, length: int, folder: Path) -> tuple[int, int, int]:
    """Gives the rows in use, the witness columns, and the columns of all kinds."""
    text, inputs = program(chain, length)
    (folder / "chain.ll").write_text(text)
    (folder / "inputs.json").write_text(json.dumps(inputs))
    subprocess.run([assigner, "-b", "chain.ll", "-p", "inputs.json", "--check", "--stats",
                    "stats.json", *PLONKISH], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    stats = json.loads((folder / "stats.json").read_text())
    return (stats["rows"], stats["witness_columns"],
            sum(stats[f"{kind}_columns"] for kind in COLUMN_KINDS))


def table_row(assigner: Path, chain: Chain, folder: Path) -> str:
    alone_rows, _, alone_columns = measure(assigner, chain, 1, folder)
    rows, witness, columns = measure(assigner, chain, chain.length, folder)
    height, width = chain.upstream
    return (f"| {chain.name} | {alone_rows:,} × {alone_columns} | {chain.length:,} "
            f"| {rows * columns / chain.length:,.0f} | {rows * witness / chain.length:,.1f} "
            f"| {height:,} × {width} = {height * width:,} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=PROGRAMS.parents[1] / "build/assigner")
    assigner = parser.parse_args().assigner
    if not os.access(assigner, os.X_OK):
        parser.error(f"{assigner} does not exist; build it first")
    print("| Builtin | Alone: rows × all columns | Links | Cells a link | Of those, witness cells "
          "| zkLLVM's witness cells |\n| --- | ---: | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        for chain in chains():
            print(table_row(assigner.resolve(), chain, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
