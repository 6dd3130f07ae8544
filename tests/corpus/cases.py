"""Reads the directives of a case, as tests/ir/README.md describes them."""
import json
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

CORPUS = Path(__file__).resolve().parents[1] / "ir"
COMMENT_MARKS = {".ll": ";", ".c": "//", ".cpp": "//"}
SOURCE_LEVELS = ("-O0", "-O2")


class Mismatch(Exception):
    """A case is written wrongly, or did not behave as it says."""


@dataclass
class Run:
    path: Path
    line: int
    flags: tuple
    pinned: dict  # the names of parameters, by their places in the public list
    is_native: bool
    public: list = field(default_factory=list)
    private: list = field(default_factory=list)
    status: int = 0
    results: list = field(default_factory=list)
    fragments: list = field(default_factory=list)

    def __str__(self):
        return " ".join([f"{self.path}:{self.line}", *self.flags])

    def option(self, name):
        return self.flags[self.flags.index(name) + 1] if name in self.flags else None


def find_cases(paths):
    found = []
    for path in paths:
        found += [path] if path.is_file() else sorted(
            file for file in path.rglob("*") if file.suffix in COMMENT_MARKS)
    return found


def _directives(lines, mark):
    comments = ((number, line.strip()[len(mark):].strip())
                for number, line in enumerate(lines, 1) if line.strip().startswith(mark))
    for number, text in comments:
        if match := re.fullmatch(r"([A-Z]{3,}):(.*)", text):
            value = match[2].strip()
            while value.endswith("\\"):
                value = value[:-1] + next(comments, (0, ""))[1]
            yield number, match[1], value


def _with_key(entry):
    key = {list: "array", float: "double"}.get(type(entry), "int")
    return entry if isinstance(entry, dict) else {key: entry}


def _read_inputs(run, text):
    while not text.startswith("=>"):
        kind, _, text = text.partition(" ")
        if kind not in ("public", "private"):
            raise ValueError("expected public, private or =>")
        entries, end = json.JSONDecoder().raw_decode(text)
        setattr(run, kind, list(map(_with_key, entries)))
        text = text[end:].lstrip()
    return text[2:]


def _code_line(lines, mark, text):
    for number, line in enumerate(lines, 1):
        if text in line and not line.strip().startswith(mark):
            return number
    raise ValueError(f"no line of code holds {text!r}")


def _read_outcome(run, text, lines, mark):
    first, *rest = shlex.split(text)
    if first == "exit":
        run.status, run.fragments = int(rest[0]), rest[1:]
        if run.fragments[:1] == ["at"]:
            run.fragments[:2] = [f"{run.path.name}:{_code_line(lines, mark, run.fragments[1])}:"]
        if not run.status or not run.fragments:
            raise ValueError("a failure needs a status above 0 and part of its message")
    elif (first, rest) != ("nothing", []):
        run.results = [int(word, 0) for word in (first, *rest)]


def _read_pinned(text):
    if not re.fullmatch(r"(\d+=\S+\s*)*", text):
        raise ValueError("expected PLACE=NAME for each input")
    return {int(place): name for place, name in re.findall(r"(\d+)=(\S+)", text)}


def read_case(path):
    """The runs of one file. A source file runs at each optimisation level."""
    lines, mark = path.read_text().splitlines(), COMMENT_MARKS[path.suffix]
    levels = [()] if path.suffix == ".ll" else [(level,) for level in SOURCE_LEVELS]
    runs, flags, pinned, is_native = [], (), {}, True
    for number, name, value in _directives(lines, mark):
        try:
            if name == "FLAGS":
                flags, pinned = tuple(shlex.split(value)), {}
            elif name == "PINNED":
                pinned = _read_pinned(value)
            elif name == "NATIVE":
                is_native = not value.startswith("no")
            elif name == "RUN":
                for level in levels:
                    runs.append(Run(path, number, level + flags, pinned, is_native))
                    _read_outcome(runs[-1], _read_inputs(runs[-1], value), lines, mark)
            else:
                raise ValueError("unknown directive")
        except (ValueError, IndexError) as error:
            raise Mismatch(f"{path}:{number}: {name}: {error}") from error
    if not runs:
        raise Mismatch(f"{path}: no RUN directive")
    return runs
