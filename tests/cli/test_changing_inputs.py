"""A file that is written to while a run uses it gives the right answer or an error."""
import itertools
import os
import shutil
import signal

from command import INPUTS, PROGRAM, SHARE, Terminal
from mishaps import MishapTest

LINE = '{"public": [1200], "private": [7]}\n'
CHANGED = "error: the file changed while it was being read"


class ChangingInputsTest(MishapTest):
    def setUp(self):
        super().setUp()
        self.write("other.ll", PROGRAM.replace("udiv", "urem"))
        self.assigner("-b", "other.ll", *INPUTS, "--save-plan", "other.plan")
        self.assigner(*SHARE, "--save-plan", "share.plan")

    def test_a_plan_in_use_may_be_overwritten(self):
        for index, contents in enumerate((self.read("other.plan"), b"")):
            shutil.copy(self.folder / "share.plan", self.folder / "used.plan")
            terminal = Terminal(self, "--plan", "used.plan", "--batch", "-",
                                "--out-dir", str(index))
            terminal.process.stdin.write(LINE)
            terminal.process.stdin.flush()
            terminal.wait_for("1 lines")
            (self.folder / "used.plan").write_bytes(contents)
            terminal.finish(LINE)
            self.assertEqual(self.read(f"{index}/line-2.tbl"), self.read("share.tbl"))

    def test_a_file_that_is_cut_at_any_read(self):
        self.assigner(*SHARE, "--r1cs", "share.r1cs")
        for name, *arguments in (("share.plan", "--plan", "cut", *INPUTS),
                                 ("share.crct", "check", "-c", "cut", "-t", "share.tbl"),
                                 ("share.tbl", "check", "-c", "share.crct", "-t", "cut"),
                                 ("share.r1cs", "check", "--r1cs", "cut", "--wtns", "share.wtns"),
                                 ("share.wtns", "check", "--r1cs", "share.r1cs", "--wtns", "cut")):
            errors = []
            for call in itertools.count(1):
                shutil.copy(self.folder / name, self.folder / "cut")
                run = self.paused("pread", call, *arguments)
                if not run:
                    break
                os.truncate(self.folder / "cut", 10)
                run.send_signal(signal.SIGCONT)
                errors.append(run.communicate()[1])
                self.assertIn(run.returncode, (0, 2), errors[-1])
            self.assertIn(f"cut: {CHANGED}", "".join(errors), name)

    def test_a_batch_stops_if_its_lines_are_overwritten(self):
        batch = ("--plan", "share.plan", "--batch", "lines", "--out-dir", "out", "-j1")
        for contents in "", LINE.replace("12", "34") * 1000:
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            self.write("lines", LINE * 1000)
            os.utime(self.folder / "lines", (1, 1))
            run = self.paused("rename", 1, *batch)
            self.write("lines", contents)
            self.assertIn(f"lines: {CHANGED}", self.resume(run, status=2))
            self.assertEqual(set(os.listdir(self.folder / "out")), {"line-1.json", "line-1.tbl"})
