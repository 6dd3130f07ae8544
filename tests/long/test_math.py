"""<math.h> on many more arguments, and its tables against their script."""
import os
import subprocess
import sys
from pathlib import Path

from command import REPOSITORY
from running import FolderTest, executable


class MathTest(FolderTest):
    def test_many_arguments(self):
        for name in "test_math_accuracy", "test_math_exact":
            subprocess.run([Path(executable()).parent / "tests/math" / name], check=True,
                           env=os.environ | {"MATH_SAMPLES": "200000"})

    def test_the_tables_are_current(self):
        folder = REPOSITORY / "guest/math"
        subprocess.run([sys.executable, folder / "tables.py", self.folder], check=True)
        for name in "tables.h", "tables.c":
            self.assertEqual(self.read(name), (folder / name).read_bytes())
