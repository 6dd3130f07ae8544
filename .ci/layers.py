#!/usr/bin/env python3
"""Fails on an #include in src/ that the build's assigner_stage calls do not allow, and on a circle
among the stages, or among one stage's parts: its sub-folders, and the files beside them."""
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Graph = dict[Path, set[Path]]

COMMAND = Path("cli")  # it links every stage, but sees only include/assigner
RUNNER = Path("runner")  # the main function of what `compile --native` writes
GENERATED = {"report_page.h"}
# These folders are not linked into the library, so only they may include one another.
OUTSIDE_HEADERS = {Path("front/llvm"): "llvm", Path("kernels/emit"): "llvm",
                   Path("kernels/tool"): "llvm", Path("front/source/survey"): "clang"}


def reachable(graph: Graph, start: Path) -> set[Path]:
    """By one edge or more, so `start` is among them only if it lies on a circle."""
    found: set[Path] = set()
    waiting = [start]
    while waiting:
        new = graph.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found


def declared_uses(src: Path) -> Graph:
    folders, arguments = {}, {}
    for path in src.rglob("CMakeLists.txt"):
        for call in re.findall(r"^assigner_stage\(([^)]*)\)", path.read_text(), re.M):
            name, *uses = call.split("PARTS")[0].split()
            folders[name], arguments[name] = path.parent.relative_to(src), uses
    graph: Graph = {COMMAND: set(), RUNNER: {COMMAND, Path("native")}}
    for name, uses in arguments.items():
        used = folders.keys() - {name} if "${stages}" in uses else folders.keys() & uses
        graph[folders[name]] = {folders[other] for other in used}
    return graph


def locate(path: Path, uses: Graph) -> tuple[Path, Path]:
    """A file's stage, and its part of that. Outside every stage, its folder stands for both."""
    stage = next((folder for folder in path.parents if folder in uses), path.parent)
    return stage, stage.joinpath(*path.parent.relative_to(stage).parts[:1])


def includes(path: Path) -> Iterator[tuple[int, bool, str]]:
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if match := re.match(r'\s*#\s*include\s*(["<])([^">]+)', line):
            yield number, match[1] == '"', match[2]


def faults(root: Path) -> Iterator[str]:
    src = root / "src"
    uses = declared_uses(src)
    parts: Graph = defaultdict(set)
    crossings = []
    for stage in sorted(uses):
        if stage in reachable(uses, stage):
            yield f"src/{stage}/CMakeLists.txt: error: {stage} uses itself, through other stages"
    for path in sorted(path.relative_to(src) for path in src.rglob("*.[ch]")):
        stage, part = locate(path, uses)
        if stage not in uses:
            yield f"src/{path}: error: this file is in no stage"
        for number, is_quoted, name in includes(src / path):
            error, header = f"src/{path}:{number}: error:", Path(name)
            outside = re.match(r"(llvm|clang)(-c)?/", name)
            needs = outside[1] if outside else OUTSIDE_HEADERS.get(header.parent)
            if needs and needs != OUTSIDE_HEADERS.get(part):
                yield f"{error} {part} may not use {needs}'s headers"
            elif ".." not in header.parts and (src / header).is_file():
                other, other_part = locate(header, uses)
                if other != stage and other not in reachable(uses, stage):
                    yield f"{error} {stage} may not use {other}"
                elif other == stage and other_part != part:
                    parts[part].add(other_part)
                    crossings.append((error, part, other_part))
            elif ".." in header.parts or (is_quoted and name not in GENERATED
                                          and not (root / "include" / header).is_file()):
                yield f"{error} name {name} by its path from src/ or include/"
    for error, part, other_part in crossings:
        if part in reachable(parts, other_part):
            yield f"{error} {part} includes {other_part}, which leads back to it"


def main(root: Path) -> int:
    found = list(faults(root))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(__file__).resolve().parents[1]))
