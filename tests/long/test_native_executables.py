"""The corpus's C and C++ as executables from `assigner compile --native`."""
import itertools
import subprocess

from cases import CORPUS, find_cases, read_case
from running import FolderTest, printed_numbers


def build_of(run):
    """The other flags shape only the circuit."""
    entry = ("--entry", run.option("--entry")) if run.option("--entry") else ()
    return ("-b", str(run.path), *entry,
            *(flag for flag in run.flags if flag.startswith(("-O", "-D", "--allow-overruns"))))


def builds():
    runs = [run for path in find_cases([CORPUS]) if path.suffix != ".ll" for run in read_case(path)
            if run.is_native and (not run.status or "assert" in " ".join(run.fragments))
            and run.status < 2]
    return [(flags, list(group))
            for flags, group in itertools.groupby(sorted(runs, key=build_of), build_of)]


class CorpusTest(FolderTest):
    def test_results_and_assertions(self):
        for flags, runs in builds():
            with self.subTest(flags):
                self.assigner("compile", "--native", *flags, "-o", "program")
                for run in runs:
                    done = subprocess.run(["./program", *self.input_flags(run.public, run.private)],
                                          cwd=self.folder, text=True, capture_output=True)
                    self.assertEqual((done.returncode, printed_numbers(done)),
                                     (run.status, run.results), f"{run}\n{done.stderr}")
