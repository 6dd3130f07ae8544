#!/usr/bin/env python3
"""Runs the commands that the README shows, and follows the links of all the docs.

It needs build/assigner, and what scripts/prove leaves in build/proof.
"""
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"


def run(command: str, folder: Path, expected: str | None = None) -> Iterator[str]:
    tools = [BUILD, *BUILD.glob("snarkjs-*/node_modules/.bin")]
    path = os.pathsep.join([*map(str, tools), os.environ["PATH"]])
    done = subprocess.run(["bash", "-ec", command], cwd=folder, env={**os.environ, "PATH": path},
                          capture_output=True, text=True, check=False)
    if done.returncode or expected not in (None, done.stdout):
        yield f"{command}: exit status {done.returncode}\n{done.stdout}{done.stderr}"


def command_faults(folder: Path) -> Iterator[str]:
    readme = (ROOT / "README.md").read_text()
    for name, source in re.findall(r"Save this as `(.*?)`:\s*```c\n(.*?)```", readme, re.S):
        (folder / name).write_text(source)
    for block in re.findall(r"```console\n(.*?)```", readme, re.S):
        for command, output in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
            yield from run(command, folder, output)
    for line in "".join(re.findall(r"```sh\n(.*?)```", readme, re.S)).splitlines():
        if not line.startswith("scripts/"):
            yield from run(line, BUILD / "proof")
        elif f'" {line.split()[0]}' not in (ROOT / ".ci" / "run").read_text():
            yield f"{line}: not a step of .ci/run"


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def link_faults() -> Iterator[str]:
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("bench/*/*.md")]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
        for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page.relative_to(ROOT)}: the link to {name}#{anchor} leads nowhere"


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        faults = [*command_faults(Path(folder)), *link_faults()]
    for fault in faults:
        print(f"error: {fault}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
