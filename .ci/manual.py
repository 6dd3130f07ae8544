#!/usr/bin/env python3
"""Runs every command of the manual, or of the pages that are named, and follows every link.

The page on installing runs first, in the checkout, with a scratch folder for ~/.local. Each other
page then runs in an empty folder, against that installation:

- a block after "Save this as `NAME`:" is written to that file;
- an `sh` block must succeed;
- in a `console` block, each command must print the lines below it, and fail just if they are an
  error. Standard error counts too.

Whatever looks like an example and would escape that is a fault too.
"""
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
INSTALLING = ROOT / "docs/installing.md"
BLOCK = re.compile(r"(?:[Ss]ave\s+this\s+as\s+`([^`]+)`:\s+)?^```(\w*)\n(.*?)^```", re.S | re.M)
# What a page tells its reader to bring.
BROUGHT = {"ceremony.ptau": """snarkjs powersoftau new bn128 7 blank.ptau
                               snarkjs powersoftau contribute blank.ptau random.ptau
                               snarkjs powersoftau prepare phase2 random.ptau ceremony.ptau"""}
READ_WITHOUT_NAMING = {"CMakeLists.txt": "cmake"}
TYPED = "some randomness, for whatever asks\n"


def run(script: str, folder: Path, prefix: Path, expected: str | None = None) -> Iterator[str]:
    for name, recipe in BROUGHT.items():
        if name in script and script != recipe and not (folder / name).exists():
            yield from run(recipe, folder, prefix)
    environment = {**os.environ, "PATH": f"{prefix}/bin{os.pathsep}{os.environ['PATH']}",
                   "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib",
                   "npm_config_prefix": str(prefix)}
    for line in script.splitlines():
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", line.replace("~/.local", shlex.quote(str(prefix)))],
            cwd=folder, env=environment, input=TYPED, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, check=False)
        must_fail = ": error: " in (expected or "")
        if bool(done.returncode) != must_fail or expected not in (None, done.stdout):
            yield f"{line}: exit status {done.returncode}, after printing:\n{done.stdout}"


def steps_of_ci() -> list[str]:
    return re.findall(r'^\s*step ".*?" (\S+)', (ROOT / ".ci/run").read_text(), re.M)


def untested(page: Path) -> Iterator[str]:
    blocks = BLOCK.findall(page.read_text())
    for index, (name, kind, text) in enumerate(blocks):
        if name:
            later = "".join(block[2] for block in blocks[index + 1:])
            user = re.escape(READ_WITHOUT_NAMING.get(name, name))
            if not re.search(rf"(?<![\w.]){user}(?![\w.])", later):
                yield f"nothing uses {name}"
        elif not (kind == "sh" or (kind == "console" and text.startswith("$ "))):
            yield f"no command uses this block: {text[:40]!r}"
    for found in re.findall(r"(?:```|~~~|(?<=\n\n)(?: {4}|\t)).*", prose(page)):
        yield f"not a block that is run: {found}"
    for found in re.findall(r"`(assigner[^`\n]* (?:-b|--plan|--key) [^`\n]*)`", prose(page)):
        yield f"a command outside a block: {found}"


def block_faults(page: Path, folder: Path, prefix: Path) -> Iterator[str]:
    yield from untested(page)
    for name, kind, text in BLOCK.findall(page.read_text()):
        if name:
            (folder / name).write_text(text)
        elif kind == "console":
            for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                yield from run(command, folder, prefix, output)
        elif kind == "sh":
            for line in text.splitlines():
                if not line.startswith("scripts/"):
                    yield from run(line, folder, prefix)
                elif line.partition("#")[0].strip() not in steps_of_ci():
                    yield f"{line}: not a step of .ci/run"


def page_faults(page: Path, prefix: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = ROOT if page == INSTALLING else Path(scratch)
        return [f"{page.name}: {fault}" for fault in block_faults(page, folder, prefix)]


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text())


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def link_faults() -> Iterator[str]:
    listed = subprocess.check_output(["git", "ls-files", "*.md"], cwd=ROOT, text=True)
    for path in listed.splitlines():
        page = ROOT / path
        text = re.sub(r"`[^`\n]*`", "", prose(page))
        for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{path}: the link to {name}#{anchor} leads nowhere"


def main(names: list[str]) -> int:
    manual = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    pages = [Path(name).resolve() for name in names] or manual
    faults = list(link_faults())
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        prefix = Path(scratch)
        faults += page_faults(INSTALLING, prefix)
        others = [page for page in pages if page != INSTALLING]
        for found in pool.map(lambda page: page_faults(page, prefix), others):
            faults += found
    for fault in faults:
        print(f"error: {fault}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
