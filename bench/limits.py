#!/usr/bin/env python3
"""Times the refusal of programs and inputs that would never end or never fit, at the defaults.

Prints a Markdown table, and exits with 1 if a case is not refused within 20 s of CPU and 4 GB.
"""
import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "limits" / "endless.ll"
SOURCES = PROGRAMS.with_suffix(".c")
MOST_SECONDS, MOST_BYTES = 20, 4 * 10**9
MALFORMED, OVER_LIMIT = 2, 3


def confine() -> None:
    """A case that is never refused still ends."""
    resource.setrlimit(resource.RLIMIT_CPU, (2 * MOST_SECONDS, 2 * MOST_SECONDS))


def measure(name: str, command: list[str], folder: Path) -> bool:
    with tempfile.TemporaryFile("w+") as messages:
        process = subprocess.Popen(command, cwd=folder, stdout=messages, stderr=messages,
                                   preexec_fn=confine)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        messages.seek(0)
        cause = re.split(", which|; if", messages.readline().strip().partition("error: ")[2])[0]
    seconds, size = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024
    print(f"| {name} | {seconds:.1f} | {size / 10**6:.0f} | {cause} |", flush=True)
    return (process.returncode in (MALFORMED, OVER_LIMIT) and seconds < MOST_SECONDS
            and size < MOST_BYTES)


def source_cases(assigner: str) -> dict[str, list[str]]:
    cases = {}
    for lines, entry, parameter in re.findall(r"((?:^// FLAGS: .*\n)+)\w+ (\w+)\((.*)",
                                              SOURCES.read_text(), re.M):
        inputs = ["-p", "seed.json"] if "private_input" in parameter else ["-i", "sizes.json"]
        for flags in re.findall("FLAGS: (.*)", lines):
            cases[f"{entry} `{flags}`"] = [assigner, "-b", str(SOURCES), "--entry", entry, *inputs,
                                           *flags.split()]
    return cases


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", type=Path)
    parser.add_argument("cases", nargs="*", help="functions of limits/endless.* (default: all)")
    arguments = parser.parse_args()
    start = [str(arguments.assigner.resolve()), "-b", str(PROGRAMS), "--entry"]
    print("| Case | CPU seconds | Peak MB | Refusal |\n| --- | ---: | ---: | --- |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "seed.json").write_text("[3]")
        (folder / "sizes.json").write_text(str(list(range(1, 9))))
        (folder / "brackets.json").write_text("[" * 200_000)
        cases = {entry: [*start, entry, *(["-p", "seed.json"] if parameters else [])]
                 for entry, parameters in re.findall(r"^define \w+ @(\w+)\((.*)\)",
                                                     PROGRAMS.read_text(), re.M)}
        cases["brackets"] = [*start, "loop_on_input", "-p", "brackets.json"]
        cases |= source_cases(start[0])
        unknown = set(arguments.cases) - {case.split()[0] for case in cases}
        if unknown:
            parser.error(f"no such case: {', '.join(sorted(unknown))}")
        results = [measure(case, command, folder) for case, command in cases.items()
                   if not arguments.cases or case.split()[0] in arguments.cases]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
