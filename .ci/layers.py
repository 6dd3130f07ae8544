#!/usr/bin/env python3
"""Fails if a stage includes a header that the table in docs/architecture.md does not give it."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PHRASES = {"the back ends": "`plonk`, `r1cs`"}


def allowed_stages() -> dict[str, set[str]]:
    """A row names only stages above it, so one pass finds all that each may use."""
    table = (ROOT / "docs" / "architecture.md").read_text().split("| Folder in `src/`")[1]
    allowed: dict[str, set[str]] = {}
    for row in table.split("\n\n")[0].splitlines()[2:]:
        _, folders, _, uses, _ = row.split("|")
        for phrase, stages in PHRASES.items():
            uses = uses.replace(phrase, stages)
        direct = list(allowed) if uses.strip() == "all" else re.findall(r"`(\w+)`", uses)
        for folder in re.findall(r"`(\w+)`", folders):
            allowed[folder] = {folder, "support"}.union(*(allowed[name] for name in direct))
    allowed["cli"].remove("support")
    return allowed


def main() -> int:
    allowed = allowed_stages()
    faults = []
    for path in sorted((ROOT / "src").rglob("*.[ch]")):
        stage = path.relative_to(ROOT / "src").parts[0]
        for other in re.findall(r'^#include ["<]([\w-]+)/', path.read_text(), re.M):
            if (other not in allowed[stage] if other in allowed
                    else other == "llvm-c" and stage not in ("ir", "kernels")):
                faults.append(f"{path.relative_to(ROOT)}: error: {stage} may not use {other}")
    print(*faults, sep="\n", end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
