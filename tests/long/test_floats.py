"""The searches of tests/float, on many more inputs."""
import os
import subprocess
from pathlib import Path

from running import FolderTest, executable


class FloatTest(FolderTest):
    def test_more_inputs_admit_one_guess(self):
        subprocess.run([Path(executable()).parent / "tests/float/test_float_guesses"], check=True,
                       env=os.environ | {"FLOAT_ROUNDS": "128"})
