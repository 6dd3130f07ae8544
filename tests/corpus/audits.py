"""What the audit must find in the corpus. Its work is counted in steps, so verdicts repeat."""
from cases import Mismatch

STEPS = 500_000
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
