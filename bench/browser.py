#!/usr/bin/env python3
"""Times one witness under node, from our generator and from circom's, both through circom's loader.

The peers' folder is that of compare.py. browser/README.md has the method and the figures.
"""
import argparse
import json
import struct
import sys
import tempfile
from pathlib import Path

from processes import Command, print_heading, print_row, run
from witness import leaves, results_in
from workloads import COMPARED, Workload

BENCH = Path(__file__).resolve().parent
TIMER = BENCH / "browser/time_witness.js"
TIMES = "witness", "process"


def fastest(command: Command, repeats: int) -> dict[str, float]:
    runs = [json.loads(run(command, [])[1]) for _ in range(repeats)]
    return {key: min(times[key] for times in runs) for key in runs[0]}


def our_signals(workload: Workload, assigner: Path, folder: Path) -> dict[str, list[str]]:
    """Also writes the generator, and the witness that it must give."""
    inputs = folder / "inputs.json"
    inputs.write_text(json.dumps(workload.inputs))
    program: Command = ["-b", workload.program, *workload.flags]
    run([assigner, *program, "-p", inputs, "--r1cs", "/dev/null", "--wtns", folder / "plan.wtns",
         "--wasm", folder / "ours.wasm"], [])
    return {name: list(leaves(value))
            for name, value in zip(workload.names, workload.inputs, strict=True)}


def write_empty_generator(wasm: Path, witness: bytes) -> None:
    """It has as many wires as the witness."""
    element_size, = struct.unpack_from("<I", witness, 24)
    wires, = struct.unpack_from("<I", witness, 28 + element_size)
    run(["clang-22", "--target=wasm32", "-O2", "-nostdlib", "-Wl,--no-entry",
         f"-I{BENCH.parent / 'src'}", f"-DWORDS={element_size // 4}", f"-DWIRES={wires}",
         BENCH / "browser/empty.c", "-o", wasm], [])


def compare(workload: Workload, assigner: Path, peer: Path, repeats: int, folder: Path) -> None:
    def time(wasm: Path, signals: object, *way: str) -> dict[str, float]:
        (folder / "signals.json").write_text(json.dumps(signals))
        return fastest(["node", TIMER, peer / "witness_calculator.js", wasm,
                        folder / "signals.json", witness, *way], repeats)

    def print_times(name: str, times: dict[str, float]) -> None:
        print_row("", name,
                  *(f"{times[key]:,.0f} ({theirs[key] / times[key]:.1f}×)" for key in TIMES))

    witness, planned = folder / "out.wtns", folder / "plan.wtns"
    signals = our_signals(workload, assigner, folder)
    theirs = time(peer / "circuit.wasm", {"in": list(leaves(workload.inputs))})
    if results_in(witness, workload.result_count) != results_in(planned, workload.result_count):
        sys.exit(f"error: {workload.title}: circom's results differ")
    print_row(workload.title, "circom's", *(f"{theirs[key]:,.0f}" for key in TIMES))
    for name, way in ("ours", ()), ("ours, in one call", ("whole",)):
        ours = time(folder / "ours.wasm", signals, *way)
        if witness.read_bytes() != planned.read_bytes():
            sys.exit(f"error: {workload.title}: our generator differs from the plan")
        print_times(name, ours)
    write_empty_generator(folder / "empty.wasm", planned.read_bytes())
    print_times("empty", time(folder / "empty.wasm", {}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", type=Path)
    parser.add_argument("--peers", type=Path, required=True)
    parser.add_argument("--cases", nargs="+", choices=COMPARED, default=list(COMPARED))
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    folders = {case: arguments.peers.resolve() / case / "circom-wasm" for case in arguments.cases}
    peers = {case: peer for case, peer in folders.items() if (peer / "circuit.wasm").exists()}
    if not peers:
        parser.error(f"{arguments.peers} has no CASE/circom-wasm/circuit.wasm for these cases")
    print_heading("Case", "Generator", "Witness, ms", "Process, ms", text_columns=2)
    for case, peer in peers.items():
        with tempfile.TemporaryDirectory() as folder:
            compare(COMPARED[case](), arguments.assigner, peer, arguments.repeats, Path(folder))


if __name__ == "__main__":
    main()
