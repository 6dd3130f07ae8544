"""Spares clang: only the first run of a source starts from it, and the rest from its IR."""
import tempfile
import threading
from pathlib import Path

from judge import execute


def _is_for_clang(flag):
    return flag.startswith(("-O", "-D")) or flag == "--allow-overruns"


def _compilation(run):
    return run.path.resolve(), *filter(_is_for_clang, run.flags)


class Builds:
    """Threads may share one. The IR is kept in `folder`."""

    def __init__(self, assigner, extra_flags, runs, folder):
        self.assigner, self.extra_flags, self.folder = assigner, extra_flags, folder
        self.firsts = {_compilation(run): run for run in reversed(runs)}
        self.locks = {key: threading.Lock() for key in self.firsts}
        self.compiled = {}

    def _compile(self, key):
        with self.locks[key]:
            if key not in self.compiled:
                path = Path(tempfile.mkdtemp(dir=self.folder)) / f"{key[0].stem}.ll"
                done = execute([self.assigner, "compile", "-b", *key, "-o", path])
                self.compiled[key] = None if done.returncode else path
        return self.compiled[key]

    def start_all_from_ir(self):
        """For a further pass over the same runs."""
        self.firsts = {}

    def command(self, run, is_repeat=False):
        """Builds the run's circuit, once it names files. A source that is refused has no IR."""
        key = _compilation(run)
        is_first = self.firsts.get(key) is run and not is_repeat
        if run.path.suffix == ".ll" or is_first or not (path := self._compile(key)):
            return [self.assigner, "-b", run.path.resolve(), *run.flags, *self.extra_flags]
        flags = [flag for flag in run.flags if not _is_for_clang(flag)]
        return [self.assigner, "-b", path, *flags, *self.extra_flags]
