"""Outputs that name a descriptor go where it stands, and replace nothing."""
import json
import os
import socket
import stat
import subprocess

from command import INPUTS, RESULTS, SHARE, CommandTest
from running import executable
from test_provers import RELAY

EARLIER = b"an earlier line\n"


class DescriptorsTest(CommandTest):
    def logged(self, *arguments, mode="ab"):
        """What a run adds to a log that has all its output. {} stands for the log's descriptor."""
        with (self.folder / "log").open("wb") as log:
            log.write(EARLIER)
        with (self.folder / "log").open(mode) as log:
            log.seek(0, os.SEEK_END)
            subprocess.run([executable(), *(word.format(log.fileno()) for word in arguments)],
                           cwd=self.folder, stdout=log, stderr=log, pass_fds=[log.fileno()],
                           check=True)
        self.assertEqual(self.read("log")[:len(EARLIER)], EARLIER)
        return self.read("log")[len(EARLIER):]

    def test_every_name_of_a_descriptor(self):
        (self.folder / "link").symlink_to("/dev/stdout")
        (self.folder / "descriptors").symlink_to("/dev/fd")
        for path in ("/dev/stdout", "/dev/stderr", "/dev/fd/{}", "/proc/self/fd/{}", "link",
                     "/proc/thread-self/fd/1", "descriptors/1", f"/proc/{os.getpid()}/fd/{{}}"):
            added = self.logged(*SHARE, "--stats", path).decode()
            self.assertEqual(json.loads(added.removesuffix(RESULTS))["instructions"], 5, path)

    def test_every_kind_of_output(self):
        self.assigner(*SHARE, "--save-plan", "share.plan")
        for *arguments, flag in (
                *((*SHARE, flag) for flag in ("-c", "-t", "--fixed-table", "--r1cs", "--wtns",
                                              "--sym", "--trace", "--report", "--save-plan")),
                ("--plan", "share.plan", *INPUTS, "-t"), ("compile", "-b", "share.ll", "-o"),
                (*SHARE, "--generate-type", "public-input-column", "--input-column")):
            printed = self.assigner(*arguments, flag, "file").stdout.encode()
            self.assertEqual(self.logged(*arguments, flag, "/dev/stdout", mode="r+b"),
                             self.read("file") + printed, flag)

    def test_several_outputs_follow_each_other(self):
        self.write("relay.ll", RELAY)
        self.write_inputs("private.json", 5, 6)
        run = ("-b", "relay.ll", *INPUTS, "--max-num-provers", "3", "--publish-shared")
        printed = self.assigner(*run).stdout.encode()
        files = [self.read(f"relay.{kind}{k}") for kind in ("crct", "tbl") for k in range(3)]
        self.assertEqual(self.logged(*run, "-c", "/dev/fd/1", "-t", "/dev/fd/2"),
                         b"".join(files) + printed)

    def test_a_socket(self):
        ours, theirs = map(self.enterContext, socket.socketpair())
        self.assigner(*SHARE, "--trace", "/dev/stdout", stdout=theirs)
        self.assertIn(b"udiv", ours.recv(1 << 16))

    def test_a_new_file_becomes_private_and_a_log_keeps_its_mode(self):
        for mode, expected in ("wb", 0o600), ("ab", 0o644):
            with (self.folder / mode).open(mode) as file:
                os.fchmod(file.fileno(), 0o644)
                self.assigner(*SHARE, "-t", "/dev/stdout", stdout=file)
                self.assertEqual(stat.S_IMODE(os.fstat(file.fileno()).st_mode), expected)

    def test_a_descriptor_that_cannot_take_the_output(self):
        for number in 3, 4, 5, 99:
            self.refused("cannot write", *SHARE, "--stats", f"/dev/fd/{number}")
        with (self.folder / "private.json").open("ab") as private:
            self.refused("replace an input", *SHARE, "--stats", "/dev/stdout", stdout=private)
        self.assert_created()
