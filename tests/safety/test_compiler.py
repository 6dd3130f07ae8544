"""Clang runs under limits, ends with the command, and leaves nothing behind."""
import os
import select
import subprocess
import time
from pathlib import Path

from running import executable
from safety import SafetyTest

# Each macro doubles the one before, and the result is thrown away as it comes.
ENDLESS = ("#define M0\n" + "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(60)) + "M60\n")


class CompilerTest(SafetyTest):
    def test_an_endless_compilation_is_over_a_limit(self):
        self.write("endless.c", ENDLESS)
        done = self.assigner("-b", "endless.c", "--max-compile-time", "1", status=3)
        self.assertIn("endless.c: error: compiling takes more than 1 s", done.stderr)

    def test_clang_ends_with_the_command_and_leaves_no_file(self):
        self.write("endless.c", ENDLESS)
        (self.folder / "temporary").mkdir()
        command = self.enterContext(subprocess.Popen(
            [executable(), "-b", "endless.c", "--max-compile-time", "3000"], cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.folder / "temporary")}))
        self.addCleanup(command.kill)
        children = []
        while not children:
            self.assertIsNone(command.poll())
            time.sleep(0.01)
            children = [int(child) for path in Path(f"/proc/{command.pid}/task").glob("*/children")
                        for child in path.read_text().split()]
        clang = os.pidfd_open(children[0])
        self.addCleanup(os.close, clang)
        command.kill()
        self.assertTrue(select.select([clang], [], [], 300)[0])
        self.assertFalse(list((self.folder / "temporary").iterdir()))

    def test_no_output_replaces_a_file_that_clang_read(self):
        files = {"my header.h": '#pragma GCC system_header\n#include "inner.h"\n',
                 "inner.h": "enum { BASE = 4 };\n", "data.bin": "!"}
        for name, text in files.items():
            self.write(name, text)
        self.write("program.c", '#include "my header.h"\nint f(void) { return BASE +\n'
                                '#embed "data.bin"\n; }\n')
        (self.folder / "link").symlink_to("inner.h")
        for name in *files, "link":
            for command in ("-c", name), ("--stats", name), ("compile", "-o", name):
                done = self.assigner(*command, "-b", "program.c", status=2)
                self.assertIn("an input;", done.stderr)
        self.assertEqual({name: self.read(name).decode() for name in files}, files)
