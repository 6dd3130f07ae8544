"""Runs the executable that $ASSIGNER names, for the tests of every folder."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PATIENCE = 3000  # seconds: enough for the largest circuit of tests/long
LEVELS = tuple(os.environ.get("TEST_LEVELS", "-O0 -O2").split())


def executable():
    return os.path.abspath(os.environ["ASSIGNER"])


def run_in(folder, *arguments, **options):
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run([executable(), *arguments], cwd=folder, text=True,
                          stderr=subprocess.PIPE, timeout=PATIENCE, **options)


def printed_numbers(done):
    return list(map(int, done.stdout.split()))


class FolderTest(unittest.TestCase):
    """Each test runs in a fresh folder."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def input_flags(self, public=(), private=()):
        """Writes the two input files. Bytes become arrays."""
        for name, values in ("public.json", public), ("private.json", private):
            self.write(name, json.dumps(values, default=list))
        return "-i", "public.json", "-p", "private.json"

    def assigner(self, *arguments, status=0, **options):
        done = run_in(self.folder, *arguments, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done
