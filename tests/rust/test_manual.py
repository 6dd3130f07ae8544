"""The example of docs/rust.md."""
import os
import re
import subprocess
from pathlib import Path

from running import FolderTest, executable

PAGE = Path(__file__).resolve().parents[2] / "docs" / "rust.md"


class Manual(FolderTest):
    def test_it_prints_what_the_page_says(self):
        blocks = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(), re.S))
        self.write("median.rs", blocks["rust"])
        lines = blocks["console"].splitlines()
        commands = [line[2:] for line in lines if line.startswith("$ ")]
        path = os.path.dirname(executable()) + os.pathsep + os.environ["PATH"]
        done = subprocess.run(["sh", "-ec", "\n".join(commands)], cwd=self.folder, text=True,
                              env={**os.environ, "PATH": path}, capture_output=True)
        self.assertEqual((done.stdout.splitlines(), done.stderr), (lines[len(commands):], ""))
