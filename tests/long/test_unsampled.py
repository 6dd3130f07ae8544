"""What CI samples: the corpus's audit and native runs, and the tests under the sanitizers."""
import os
import shlex
import subprocess
import sys
import unittest

from command import REPOSITORY
from running import executable

BUILD = REPOSITORY / "build"
SANITIZED = REPOSITORY / "build-sanitize"


class UnsampledTest(unittest.TestCase):
    def run_here(self, *words):
        # GCC 12's leak check can crash on a loaded module's thread-local data.
        environment = {**os.environ, "ASAN_OPTIONS": "intercept_tls_get_addr=0"}
        done = subprocess.run(words, cwd=REPOSITORY, env=environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, 0, done.stdout)

    def run_corpus(self, assigner, *options):
        self.run_here(sys.executable, "-B", "tests/corpus/run.py", assigner, "tests/ir",
                      BUILD / "tests/corpus/generated", "--both", *options)

    def test_every_run_is_audited(self):
        self.run_corpus(executable(), "--audit",
                        "--checker", shlex.quote(str(BUILD / "tests/halo2/mock_checker")))

    def test_every_expected_result_is_the_native_one(self):
        self.run_here(sys.executable, "-B", "tests/corpus/run.py", "--native")

    def test_those_labelled_long(self):
        self.run_here("ctest", "--test-dir", BUILD, "--parallel", str(os.cpu_count()),
                      "--output-on-failure", "--no-tests=error", "--label-regex", "^long$")

    def test_the_rest_under_the_sanitizers(self):
        self.run_here("bash", "-c", 'source scripts/common.sh && configure_sanitized "$0"',
                      SANITIZED)
        self.run_here("cmake", "--build", SANITIZED, "--parallel", str(os.cpu_count()))
        self.run_here("ctest", "--test-dir", SANITIZED, "--parallel", str(os.cpu_count()),
                      "--output-on-failure", "--no-tests=error",
                      "--label-regex", "too_slow_to_sanitize")
        self.run_corpus(SANITIZED / "assigner", "--each-circuit-once")
