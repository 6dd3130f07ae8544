"""Old files stay whole, whatever stops a run; damaged files are refused."""
import ctypes
import os
import random
import resource
import subprocess

from command import INPUTS, SHARE, CommandTest
from running import executable

SAVE = (*SHARE, "--save-plan", "share.plan")
RERUN = ("--plan", "share.plan", *INPUTS)
BATCH = ("--plan", "share.plan", "--batch", "inputs.jsonl", "--out-dir", ".")
# Each prover's table is larger than a pipe's buffer.
WIDE = """\
declare void @__assigner_prover(i32)
define i16384 @wide(i16384 %known, i16384 "private_input" %secret) {
  %first = xor i16384 %known, %secret
  call void @__assigner_prover(i32 1)
  %second = and i16384 %first, %secret
  ret i16384 %second
}
"""


def obey_permissions():
    """Takes from root, for the next program, the right to write anywhere."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


class SafetyTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("inputs.jsonl", '{"public": [1200], "private": [7]}\n')
        self.assigner(*SAVE)
        self.assigner(*BATCH)
        self.write_inputs("private.json", 8)

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def test_a_full_disk(self):
        self.write("inputs.jsonl", self.read("inputs.jsonl").decode() * 2)
        before = self.contents()
        for arguments in (SAVE, RERUN, BATCH):
            self.refused("cannot write", *arguments,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
        self.refused("cannot write", *SHARE, "--save-plan", "/dev/full")
        self.refused("cannot write", *RERUN, "-t", "/dev/full")
        self.assertEqual(self.contents(), before)

    def test_an_unwritable_folder(self):
        self.write("inputs.jsonl", '{"public": [1200], "private": [8]}\n')
        before = self.contents()
        self.folder.chmod(0o500)
        self.addCleanup(self.folder.chmod, 0o700)
        if subprocess.run(["test", "-w", self.folder], preexec_fn=obey_permissions).returncode == 0:
            self.skipTest("this user can write anywhere")
        for arguments in (SAVE, RERUN, BATCH, (*BATCH[:-1], "new")):
            self.refused("Permission denied", *arguments, preexec_fn=obey_permissions)
        self.assertEqual(self.contents(), before)

    def kill_while_writing(self, pipe, *arguments):
        """One output is a pipe that fills up, while the others are under way."""
        before = self.contents()
        os.mkfifo(self.folder / pipe)
        with subprocess.Popen([executable(), *arguments], cwd=self.folder,
                              stderr=subprocess.DEVNULL) as run, \
                (self.folder / pipe).open("rb", buffering=0) as stream:
            self.assertTrue(stream.read(1))
            run.kill()
            self.assertLess(run.wait(), 0)
        self.assertEqual({name: self.read(name) for name in before}, before)
        for name in self.contents().keys() - before.keys():
            self.assertRegex(name, r"\.tmp$")
            self.assertFalse(".tbl" in name and (self.folder / name).stat().st_mode & 0o077)

    def test_a_kill_in_the_middle_of_writing(self):
        self.write("share.ll", WIDE)
        self.kill_while_writing("pipe", *SAVE, "--fixed-table", "pipe")
        self.assigner("-b", "share.ll", "--max-num-provers", "2", "--generate-type", "circuit",
                      "--save-plan", "share.plan", "--publish-shared")
        self.write("share.tbl0", "old")
        self.kill_while_writing("share.tbl1", *RERUN)

    def test_an_output_that_is_an_input(self):
        before = self.contents()
        for arguments in ((*SHARE, "--save-plan", "share.ll"), (*SAVE, "-t", "share.plan"),
                          (*SHARE, "--fixed-table", "private.json"), (*RERUN, "-t", "private.json"),
                          (*RERUN, "-t", "./share.plan")):
            self.refused("would replace", *arguments)
        self.assertEqual(self.contents(), before)

    def test_files_that_are_cut_off(self):
        subprocess.run(["llvm-as-22", "share.ll"], cwd=self.folder, check=True)
        choice = random.Random(1)
        for name, arguments in (("share.ll", ("-b", "cut", *INPUTS)),
                                ("share.bc", ("-b", "cut", *INPUTS)),
                                ("share.plan", ("--plan", "cut", *INPUTS)),
                                ("share.crct", ("check", "cut", "share.tbl")),
                                ("share.tbl", ("check", "share.crct", "cut"))):
            whole = self.read(name)
            for size in (0, 5, choice.randrange(len(whole) // 2)):
                with self.subTest(name=name, size=size):
                    (self.folder / "cut").write_bytes(whole[:size])
                    self.refused("cut", *arguments)

    def test_a_damaged_plan(self):
        whole = self.read("share.plan")
        before = self.read("share.tbl"), self.read("line-1.tbl")
        for offset in random.Random(2).sample(range(len(whole)), 10):
            damaged = bytearray(whole)
            damaged[offset] ^= 4
            (self.folder / "share.plan").write_bytes(damaged)
            self.refused("share.plan: error: ", *(BATCH if offset % 2 else RERUN))
        self.assertEqual((self.read("share.tbl"), self.read("line-1.tbl")), before)
