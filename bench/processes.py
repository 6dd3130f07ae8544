"""Times whole processes, and prints Markdown tables."""
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
LONG_ENOUGH = 3  # seconds, after which another repeat tells little


class Failure(SystemExit):
    """Ends the script with its message, unless it is caught."""


@dataclass
class Cost:
    seconds: float
    megabytes: float


def run(command: Command, outputs: Iterable[Path]) -> tuple[float, str]:
    """The seconds of a run that writes its files anew, and what it prints."""
    for path in outputs:
        path.unlink(missing_ok=True)
    with tempfile.TemporaryFile("w+") as printed, tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        status = subprocess.call(command, stdout=printed, stderr=messages)
        seconds = time.perf_counter() - start
        printed.seek(0)
        messages.seek(0)
        if status:
            raise Failure(f"error: {' '.join(map(str, command))} failed\n{messages.read()}")
        return seconds, printed.read()


def measure(command: Command, outputs: Sequence[Path], repeats: int,
            least: int = 1) -> tuple[Cost, str]:
    """The fastest run, the peak memory, and what the command prints.

    GNU time starts the first run, since a child of Python would inherit Python's peak memory.
    """
    gnu_time = shutil.which("time") or sys.exit("error: install GNU time, which measures memory")
    with tempfile.NamedTemporaryFile("r") as report:
        first, printed = run([gnu_time, "-f", "%M", "-o", report.name, *command], outputs)
        megabytes = int(report.read()) * 1024 / 10**6
    times = [first]
    while len(times) < least or len(times) < repeats and sum(times) < LONG_ENOUGH:
        times.append(run(command, outputs)[0])
    return Cost(min(times), megabytes), printed


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str, text_columns: int = 1) -> None:
    print_row(*cells)
    print_row(*["---"] * text_columns, *["---:"] * (len(cells) - text_columns))
