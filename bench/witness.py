#!/usr/bin/env python3
"""Times whole processes that write a .wtns file: ours, from a plan and from source, and our peers'.

docs/benchmarks.md describes the folder of peers. Those that it lacks are left out. The files go to
the temporary folder (TMPDIR), which needs 2 GB.
"""
import argparse
import json
import struct
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from processes import Command, Cost, measure, print_heading, print_row, run, verdict
from workloads import COMPARED, Workload

PLAN, SOURCE = "assigner, from a plan", "assigner, from source"
CPP, WASM, GNARK = "circom's C++", "circom's wasm", "gnark"
COMPILER, FLOOR = "circom, compiling (recorded)", "floor: `dd` of our bytes"
HASH_TARGET, FIELD_TARGET, SOURCE_TARGET = 10, 2, 5
ELEMENT_SIZE, VALUES_SECTION = 32, 2


@dataclass
class Line:
    cost: Cost
    size: int | None = None  # of the witness


def leaves(value: object) -> Iterator[str]:
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from leaves(item)
    else:
        yield str(value)


def results_in(witness: Path, count: int) -> list[int]:
    """They follow the constant wire."""
    with witness.open("rb") as stream:
        stream.seek(12)
        while (section := struct.unpack("<IQ", stream.read(12)))[0] != VALUES_SECTION:
            stream.seek(section[1], 1)
        return [int.from_bytes(stream.read(ELEMENT_SIZE), "little") for _ in range(count + 1)][1:]


def peer_commands(peers: Path) -> Iterator[tuple[str, Command]]:
    for name, folder in ((CPP, "circom-cpp"), (GNARK, "gnark")):
        if (peers / folder / "witness").exists():
            yield name, [peers / folder / "witness"]
    wasm = peers / "circom-wasm"
    if (wasm / "circuit.wasm").exists():
        yield WASM, ["node", wasm / "generate_witness.js", wasm / "circuit.wasm"]


def compare(workload: Workload, assigner: Path, peers: Path | None, repeats: int,
            folder: Path) -> dict[str, Line]:
    inputs, flat, plan, system, witness = (folder / name for name in (
        "inputs.json", "flat.json", "out.plan", "out.r1cs", "out.wtns"))
    inputs.write_text(json.dumps(workload.inputs))
    flat.write_text(json.dumps({"in": list(leaves(workload.inputs))}))
    assign: Command = [assigner, "-p", inputs, "--wtns", witness]
    build: Command = [*assign, "-b", workload.program, *workload.flags, "--r1cs", system]
    run([*build, "--save-plan", plan], [])
    ours = results_in(witness, workload.result_count)
    if ours[:len(workload.first_results)] != list(workload.first_results):
        sys.exit(f"error: {workload.title}: our results are wrong")
    commands = {PLAN: [*assign, "--plan", plan], SOURCE: build}
    commands |= {name: [*command, flat, witness]
                 for name, command in (peer_commands(peers) if peers else ())}
    lines = {}
    for name, command in commands.items():
        cost, _ = measure(command, [witness, system], repeats)
        if results_in(witness, len(ours)) != ours:
            sys.exit(f"error: {workload.title}: the results of {name} differ")
        lines[name] = Line(cost, witness.stat().st_size)
    copy = ["dd", "if=/dev/zero", f"of={witness}", "bs=128K", "iflag=count_bytes",
            f"count={lines[PLAN].size}"]
    lines[FLOOR] = Line(measure(copy, [witness], repeats)[0], witness.stat().st_size)
    return lines


def recorded_compiler(peers: Path) -> dict[str, Line]:
    """A generator that was compiled at another level gives no time for --O2."""
    path = peers / "circom.json"
    record = json.loads(path.read_text()) if path.exists() else {}
    if record.get("level") != "--O2":
        return {}
    return {COMPILER: Line(Cost(record["cpu_seconds"], record["peak_kilobytes"] * 1024 / 10**6))}


def ratios(workload: Workload, lines: dict[str, Line]) -> Iterator[str]:
    for ours, theirs, target in (
            (PLAN, [CPP], FIELD_TARGET if workload.is_field_heavy else HASH_TARGET),
            (PLAN, [WASM], None), (PLAN, [GNARK], None), (PLAN, [FLOOR], None),
            (SOURCE, [COMPILER, WASM], SOURCE_TARGET)):
        if not lines.keys() >= set(theirs):
            yield "–"
            continue
        ratio = sum(lines[name].cost.seconds for name in theirs) / lines[ours].cost.seconds
        figure = f"{ratio:.{1 if ratio >= 1 else 2}f}×"
        yield verdict(f"{figure} of {target}×", ratio >= target) if target else figure


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", nargs="?", type=Path,
                        default=Path(__file__).resolve().parents[1] / "build/assigner")
    parser.add_argument("--peers", type=Path, metavar="FOLDER", help="ready-built peers")
    parser.add_argument("--cases", nargs="+", choices=COMPARED, default=COMPARED)
    parser.add_argument("--repeats", type=int, default=20, help="at most; slow runs get fewer")
    arguments = parser.parse_args()
    if not arguments.assigner.is_file():
        parser.error(f"{arguments.assigner} does not exist; build it first")
    if arguments.peers and not arguments.peers.is_dir():
        parser.error(f"{arguments.peers} is not a folder")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    summary = []
    print_heading("Case", "Program", "Milliseconds", "Peak MB", "Witness bytes", text_columns=2)
    for case in arguments.cases:
        workload = COMPARED[case]()
        peers = arguments.peers and arguments.peers.resolve() / case
        with tempfile.TemporaryDirectory(prefix="assigner-bench-") as name:
            lines = compare(workload, arguments.assigner.resolve(), peers, arguments.repeats,
                            Path(name))
        lines |= recorded_compiler(peers) if peers else {}
        for name, line in lines.items():
            print_row(workload.title if name == PLAN else "", name,
                      f"{1000 * line.cost.seconds:,.1f}", f"{line.cost.megabytes:,.0f}",
                      f"{line.size:,}" if line.size else "")
        summary.append([workload.title, *ratios(workload, lines)])
    print("\nTheir time over ours:\n")
    print_heading("Case", "C++ / plan", "wasm / plan", "gnark / plan", "floor / plan",
                  "(circom + wasm) / source")
    for row in summary:
        print_row(*row)


if __name__ == "__main__":
    main()
