"""What the audit must find in the corpus. Its work is counted in steps, so verdicts repeat."""
import hashlib
import itertools
import json

from cases import CORPUS, Mismatch

STEPS = 500_000
LIST_HEADING = "# Runs that the audit leaves undecided. run.py --audit --update writes this file.\n"
# Runs that can be forged by their own fault: by file, their results. A run that fails has none.
FORGEABLE = {
    "hint.ll": [[7], [1009], []],  # any factor passes
    "in_a_branch.c": [[1, 2, 3]],  # it asserts only that its hint is sorted
    "square_root.c": [[]],  # the hint lies, and the true root would pass
}


def is_forgeable(run):
    return run.results in FORGEABLE.get(run.path.name, [])


def applies_to(run):
    """A run that is refused has no circuit, and the audit takes whole circuits with results."""
    return run.status < 2 and not {"--private-output", "--max-num-provers"} & set(run.flags)


def gave_up(done):
    return done.returncode == 3 and "error: undecided: " in done.stderr


def verdict(run, done):
    """Of a command with --audit. A hint that fails leaves no verdict, which is no proof."""
    is_forged = "error: forged: " in done.stderr
    if is_forged and not is_forgeable(run):
        raise Mismatch(f"the audit found a forgery\n{done.stderr.strip()}")
    if is_forgeable(run) and not is_forged:
        raise Mismatch("the audit missed a forgery")
    return "forged" if is_forged else "proved" if "note: proved, " in done.stderr else "undecided"


def case_name(path):
    """Of a file or a folder. It is the same wherever the repository and the build are."""
    path = path.resolve()
    if path.is_relative_to(CORPUS):
        return path.relative_to(CORPUS.parent).as_posix()
    return path.name if path.is_dir() else f"{path.parent.name}/{path.name}"


def run_name(run):
    """Its case, and a digest of its flags and inputs, which edits of other lines leave alone."""
    text = json.dumps([run.flags, run.public, run.private])
    return case_name(run.path), hashlib.sha256(text.encode()).hexdigest()[:6]


class UndecidedList:
    """A file that names the runs that stay undecided: a line for each case, with their digests."""

    def __init__(self, path, given, runs):
        self.path = path
        self.runs = {run_name(run): run for run in runs}
        lines = [line.split() for line in path.read_text().splitlines() if line[:1] != "#"]
        names = {(words[0], digest) for words in lines for digest in words[1:]}
        cases = {case for case, _ in self.runs}
        folders = tuple(case_name(folder) + "/" for folder in given if folder.is_dir())
        self.expected = {name for name in names if name[0] in cases or name[0].startswith(folders)}
        self.of_other_runs = names - self.expected

    def pass_over(self, names):
        """These runs are not audited this time, so the list stays as it is on them."""
        self.of_other_runs |= self.expected & names
        self.expected -= names

    def differences(self, verdicts):
        for name in sorted(_undecided(verdicts) ^ self.expected):
            if name not in self.expected:
                yield f"{self.runs[name]}: FAILED: undecided, and not listed"
            elif name in verdicts:
                yield f"{self.runs[name]}: FAILED: listed as undecided, but {verdicts[name]}"
            else:
                yield f"{' '.join(name)}: FAILED: listed as undecided, but no such run was audited"

    def rewrite(self, verdicts):
        self.expected = _undecided(verdicts)
        cases = itertools.groupby(sorted(self.expected | self.of_other_runs), lambda name: name[0])
        self.path.write_text(LIST_HEADING + "".join(
            f"{case} {' '.join(digest for _, digest in names)}\n" for case, names in cases))


def _undecided(verdicts):
    return {name for name, verdict in verdicts.items() if verdict == "undecided"}
