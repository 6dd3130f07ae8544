"""Under any limit on memory, proving succeeds or ends with a message. Rust would abort."""
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"


class MemoryLimitTest(unittest.TestCase):
    def prove(self, limit, megabytes):
        def restrict():
            resource.setrlimit(limit, (megabytes << 20, megabytes << 20))
        return subprocess.run([os.environ["ASSIGNER"], "prove", "-j", "2", "kinds.crct",
                               "kinds.tbl"], cwd=self.folder, preexec_fn=restrict,
                              capture_output=True, text=True)

    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        subprocess.run([os.environ["ASSIGNER"], "-b", PROGRAMS / "kinds.c",
                        "-i", PROGRAMS / "public.json", "-p", PROGRAMS / "kinds.json",
                        "-c", "kinds.crct", "-t", "kinds.tbl"],
                       cwd=self.folder, check=True, capture_output=True)

    def test_each_limit_up_to_the_first_that_suffices(self):
        for limit in resource.RLIMIT_AS, resource.RLIMIT_DATA:
            for megabytes in range(8 if limit == resource.RLIMIT_DATA else 20, 600, 6):
                done = self.prove(limit, megabytes)
                if done.returncode == 0:
                    break
                self.assertEqual(done.returncode, 3, f"{megabytes} MB: {done.stderr}")
                self.assertRegex(done.stderr, "out of memory|cannot load halo2")
            else:
                self.fail("no limit sufficed")
