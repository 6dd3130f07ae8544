"""Runs the executable that $ASSIGNER names, in a fresh folder that holds one small program."""
import json
import os
import pty
import select
import subprocess
from pathlib import Path

from fields import MODULI
from outputs import PUBLIC, PlonkOutputs
from running import FolderTest, executable

REPOSITORY = Path(__file__).resolve().parents[2]
PROGRAM = """\
define { i64, i8 } @share(i64 %pot, i64 "private_input" %players) {
  %each = udiv i64 %pot, %players
  %low = trunc i64 %pot to i8
  %first = insertvalue { i64, i8 } poison, i64 %each, 0
  %both = insertvalue { i64, i8 } %first, i8 %low, 1
  ret { i64, i8 } %both
}
"""
INPUTS = ("-i", "public.json", "-p", "private.json")
SHARE = ("-b", "share.ll", *INPUTS)
PATIENCE = 300  # seconds
RESULTS = "171\n176\n"


class CommandTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("share.ll", PROGRAM)
        self.write_inputs("public.json", 1200)
        self.write_inputs("private.json", 7)
        self.given = self.listing()

    def write_inputs(self, name, *numbers):
        self.write(name, json.dumps([{"int": number} for number in numbers]))

    def listing(self):
        return {str(path.relative_to(self.folder)) for path in self.folder.rglob("*")}

    def assert_created(self, *names):
        self.assertEqual(self.listing() - self.given, set(names))

    def refused(self, fragment, *arguments, status=2, **options):
        done = self.assigner(*arguments, status=status, **options)
        self.assertIn(fragment, done.stderr)
        self.assertIn("error: ", done.stderr)
        self.assertFalse(done.stdout)
        return done

    def outputs(self, stem="share", field="pallas"):
        return PlonkOutputs(self.folder / f"{stem}.crct", self.folder / f"{stem}.tbl",
                            MODULI[field])

    def public_values(self, stem="share"):
        outputs = self.outputs(stem)
        return [[outputs.cell(PUBLIC, column, row) for row in range(length)]
                for column, length in enumerate(outputs.public_lengths())]


class Terminal:
    """A run whose standard error is a terminal; `screen` is what has been read from that."""

    def __init__(self, test, *arguments, **variables):
        self.test, self.screen = test, ""
        self.ours, theirs = pty.openpty()
        test.addCleanup(os.close, self.ours)
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.process = test.enterContext(subprocess.Popen(
            [executable(), *arguments], cwd=test.folder, text=True, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=theirs,
            env={**environment, "TERM": "xterm", **variables}))
        test.addCleanup(self.process.kill)
        os.close(theirs)

    def read_more(self):
        self.test.assertTrue(select.select([self.ours], [], [], PATIENCE)[0], self.screen)
        try:
            self.screen += os.read(self.ours, 4096).decode()
        except OSError:  # the other end has closed
            return False
        return True

    def wait_for(self, text):
        while text not in self.screen:
            self.test.assertTrue(self.read_more(), self.screen)

    def finish(self, stdin="", status=0):
        """Returns standard output."""
        self.process.stdin.write(stdin)
        self.process.stdin.close()
        while self.read_more():
            pass
        self.test.assertEqual(self.process.wait(PATIENCE), status, self.screen)
        return self.process.stdout.read()
