"""What CI samples or leaves out: the corpus's audit and generators, and the rest of ctest."""
import os
import shlex
import subprocess
import sys
import unittest

from command import REPOSITORY
from running import executable

BUILD = REPOSITORY / "build"
SANITIZED = REPOSITORY / "build-sanitize"
JOBS = str(len(os.sched_getaffinity(0)))


class UnsampledTest(unittest.TestCase):
    def run_here(self, *words):
        done = subprocess.run(words, cwd=REPOSITORY, text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, 0, done.stdout)

    def run_labelled(self, folder, label):
        self.run_here("ctest", "--test-dir", folder, "--parallel", JOBS, "--output-on-failure",
                      "--no-tests=error", "--label-regex", f"^{label}$")

    def test_every_run_of_the_corpus(self):
        self.run_here(sys.executable, "-B", "tests/corpus/run.py", executable(), "tests/ir",
                      BUILD / "tests/corpus/generated", "--both", "--audit",
                      "--wasm", BUILD / "tests/wasm/print_signals",
                      "--checker", shlex.quote(str(BUILD / "tests/halo2/mock_checker")))

    def test_those_labelled_long(self):
        self.run_labelled(BUILD, "long")

    def test_the_rest_under_the_sanitizers(self):
        self.run_here("bash", "-c", 'source scripts/common.sh && configure_sanitized "$0"',
                      SANITIZED)
        self.run_here("cmake", "--build", SANITIZED, "--parallel", JOBS)
        self.run_labelled(SANITIZED, "too_slow_to_sanitize")
