"""Compiles and runs the programs in noir/, with the npm packages in the peers' folder."""
import json
import math
import platform
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import poseidon
from processes import Command, Cost, measure, run
from workloads import SHA256_INITIAL, TEXTBOOK, Workload

PROGRAMS = Path(__file__).resolve().parent / "noir"
MANIFEST = '[package]\nname = "bench"\ntype = "bin"\n\n[dependencies]\n'
BUILTIN = "Noir's builtin"
WARM_SECONDS, MOST_CALLS = 2, 200


@dataclass
class Program:
    title: str
    file: str
    constants: dict[str, tuple[str, object]] = field(default_factory=dict)  # types and values


@dataclass
class Figures:
    size: str
    compiling: Cost
    witness: Cost
    warm_seconds: float  # of one more witness, in a process that has made some
    results: list[int]


def sha256_textbook() -> Program:
    words = re.findall(r"0x\w{8}", (TEXTBOOK / "sha256.c").read_text())
    return Program("Noir, textbook", "sha256_textbook.nr",
                   {"K": ("[Field; 64]", [int(word, 16) for word in words])})


def poseidon_path() -> Program:
    addends, matrix = poseidon.parameters()
    return Program("Noir, textbook", "poseidon_path.nr",
                   {"ADDENDS": ("[[Field; 3]; 65]", addends),
                    "MATRIX": ("[[Field; 3]; 3]", matrix)})


def sha256(blocks: int) -> Program:
    return Program(BUILTIN, "sha256_blocks.nr",
                   {"BLOCKS": ("u32", blocks), "INITIAL": ("[u32; 8]", SHA256_INITIAL)})


def multiply_add(steps: int) -> Program:
    return Program("Noir", "multiply_add.nr", {"STEPS": ("u32", steps)})


CASES: dict[str, Callable[[], list[Program]]] = {
    "sha256_compress": lambda: [Program(BUILTIN, "sha256_compress.nr"), sha256_textbook()],
    "sha256_16": lambda: [sha256(16)],
    "sha256_160": lambda: [sha256(160)],
    "keccak_f": lambda: [Program(BUILTIN, "keccak_f.nr")],
    "poseidon_path": lambda: [poseidon_path()],
    "multiply_add_short": lambda: [multiply_add(10**5)],
    "swaps": lambda: [Program("Noir", "swaps.nr")],
}


def is_installed(peers: Path) -> bool:
    return (peers / "node_modules/@noir-lang/noir_wasm").is_dir()


def write_project(program: Program, project: Path) -> None:
    (project / "src").mkdir(parents=True, exist_ok=True)
    (project / "Nargo.toml").write_text(MANIFEST)
    shutil.copyfile(PROGRAMS / program.file, project / "src/main.nr")
    (project / "src/constants.nr").write_text("".join(
        f"pub global {name}: {kind} = {value};\n"
        for name, (kind, value) in program.constants.items()))


def spelled(value: object) -> object:
    return list(map(spelled, value)) if isinstance(value, (list, tuple)) else str(value)


def size(program: Program, artifact: Path, peers: Path) -> str:
    """A builtin's lookup tables can outnumber its gates, so those are also given alone.

    bb takes minutes to count a long program by opcode.
    """
    processor = "amd64" if platform.machine() == "x86_64" else "arm64"
    bb = peers / f"node_modules/@aztec/bb.js/build/{processor}-linux/bb"
    flags = ["--include_gates_per_opcode"] if program.title == BUILTIN else []
    main, = json.loads(run([bb, "gates", "-b", artifact, *flags], [])[1])["functions"]
    alone = f" ({sum(main['gates_per_opcode']):,})" if flags else ""
    return f"{main['circuit_size']:,} gates{alone}"


def measure_program(program: Program, workload: Workload, peers: Path, repeats: int,
                    folder: Path) -> Figures:
    project, artifact, inputs, witness = (folder / name for name in (
        "project", "artifact.json", "noir.json", "witness.gz"))
    write_project(program, project)
    inputs.write_text(json.dumps(dict(zip(workload.names, map(spelled, workload.inputs),
                                          strict=True))))
    node: Command = ["node", PROGRAMS / "run.js", peers]
    compiling, _ = measure([*node, "compile", project, artifact], [artifact], repeats)
    execute: Command = [*node, "execute", artifact, inputs, witness]
    process, printed = measure(execute, [witness], repeats)
    first = json.loads(printed)
    calls = min(MOST_CALLS, 1 + math.ceil(WARM_SECONDS / first["seconds"]))
    warm = json.loads(run([*execute, str(calls)], [witness])[1])
    return Figures(size(program, artifact, peers), compiling, process, warm["seconds"],
                   [int(result, 16) for result in first["results"]])
