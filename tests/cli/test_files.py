"""Which files a run writes, with what in them, and what is left when it fails."""
import json
import os
import resource
import stat

from command import INPUTS, PROGRAM, RESULTS, SHARE, CommandTest

REPORTS = ("--trace", "trace.txt", "--stats", "stats.json")


class FilesTest(CommandTest):
    def test_default_names_are_in_the_current_folder(self):
        (self.folder / "a.b").mkdir()
        self.write("a.b/v1.2.ll", PROGRAM)
        self.write("a.b/bare", PROGRAM)
        self.given = self.listing()
        self.assigner("-b", "a.b/v1.2.ll", *INPUTS)
        self.assigner("-b", "a.b/bare", *INPUTS, "-t", "other")
        self.assert_created("v1.2.crct", "v1.2.tbl", "bare.crct", "other")

    def test_files_with_private_values_are_the_owners_alone(self):
        self.write("share.tbl", "readable by all")
        (self.folder / "share.tbl").chmod(0o644)
        self.assigner(*SHARE, *REPORTS, umask=0o022)
        for name, mode in (("share.crct", 0o644), ("stats.json", 0o600), ("share.tbl", 0o600),
                           ("trace.txt", 0o600)):
            self.assertEqual(stat.S_IMODE((self.folder / name).stat().st_mode), mode, name)

    def test_statistics_need_no_inputs_and_are_private_all_the_same(self):
        self.assigner("-b", "share.ll", "--generate-type", "circuit", "--stats", "s", umask=0o022)
        self.assertEqual(stat.S_IMODE((self.folder / "s").stat().st_mode), 0o600)

    def test_public_columns(self):
        self.assigner(*SHARE)
        self.assertEqual(self.public_values(), [[1200], [171, 176]])

    def test_private_output(self):
        self.assertEqual(self.assigner(*SHARE, "--private-output", "--check").stdout, RESULTS)
        self.assertEqual([column for column in self.public_values() if column], [[1200]])

    def test_wide_integers_are_public_in_limbs(self):
        self.write("wide.ll", "define i300 @not(i300 %a, i8 %b) {\n"
                              "  %r = xor i300 %a, -1\n  ret i300 %r\n}\n")
        self.write_inputs("public.json", 1 + (2 << 128) + (3 << 256), -1)
        self.assigner("-b", "wide.ll", "-i", "public.json")
        self.assertEqual(self.public_values("wide"),
                         [[1, 2, 3, 255], [2**128 - 2, 2**128 - 3, 2**44 - 4]])

    def test_trace(self):
        self.assigner(*SHARE, *REPORTS)
        lines = self.read("trace.txt").decode().splitlines()
        self.assertEqual(len(lines), 5)
        self.assertRegex(lines[0], r"%each = udiv i64 %pot, %players.*\b171\b")
        self.assertRegex(lines[1], r"%low = trunc.*\b176\b")
        self.assertRegex(lines[3], r"%both = insertvalue.*\b171\b.*\b176\b")

    def test_reports_do_not_change_the_circuit(self):
        self.assigner(*SHARE)
        self.assigner(*SHARE, *REPORTS, "--check", "-c", "a", "-t", "b")
        self.assertEqual(self.read("a"), self.read("share.crct"))
        self.assertEqual(self.read("b"), self.read("share.tbl"))

    def test_stats(self):
        self.assigner(*SHARE, *REPORTS)
        stats = json.loads(self.read("stats.json"))
        self.assertEqual(stats["instructions"], 5)
        self.assertEqual(stats["rows"], self.outputs().rows)
        self.assertFalse(stats["pinned"])

    def test_a_failed_program_leaves_old_files_alone(self):
        self.assigner(*SHARE)
        before = self.read("share.crct"), self.read("share.tbl")
        self.write_inputs("private.json", 0)
        self.refused("share.ll:2:", *SHARE, *REPORTS, status=1)
        self.assertEqual((self.read("share.crct"), self.read("share.tbl")), before)
        self.assert_created("share.crct", "share.tbl")

    def test_one_unwritable_output_stops_them_all(self):
        for flag in ("-c", "-t", "--trace", "--stats"):
            for path in ("absent/file", "/dev/full", "."):
                with self.subTest(flag=flag, path=path):
                    self.refused(f"{path}: error: cannot write", *SHARE, flag, path)
                    self.assert_created()

    def test_a_write_that_fails_half_way_leaves_nothing(self):
        self.assigner(*SHARE)
        limit = len(self.read("share.tbl")) - 1
        self.given = self.listing()
        self.refused("cannot write", *SHARE, "-c", "a", "-t", "b",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
        self.assert_created()

    def test_outputs_may_not_replace_inputs_or_each_other(self):
        (self.folder / "link").symlink_to("private.json")
        self.given = self.listing()
        before = {name: self.read(name) for name in self.given}
        for fragment, *flags in (("share.ll", "-c", "share.ll"), ("link", "-t", "link"),
                                 ("public.json", "--stats", "./public.json"),
                                 ("same", "-c", "same", "-t", "./same")):
            self.refused(fragment, *SHARE, *flags)
        self.assertEqual({name: self.read(name) for name in self.listing()}, before)

    def test_outputs_can_be_discarded(self):
        self.assertEqual(self.assigner(*SHARE, "-c", os.devnull, "-t", os.devnull).stdout, RESULTS)
        self.assert_created()

    def test_a_failed_write_to_stdout_is_reported(self):
        reading_end, closed_pipe = os.pipe()
        os.close(reading_end)
        self.addCleanup(os.close, closed_pipe)
        for stdout in (self.enterContext(open("/dev/full", "w")), closed_pipe):
            for arguments in (SHARE, ("--help",), ("check", "share.crct", "share.tbl")):
                self.refused("cannot write to standard output", *arguments, stdout=stdout)
