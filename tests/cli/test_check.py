"""The `assigner check` subcommand."""
import subprocess

from command import SHARE, CommandTest
from outputs import PUBLIC

PAIR = ("share.crct", "share.tbl")


class CheckTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.assigner(*SHARE)

    def test_each_way_to_name_the_files(self):
        for arguments in (PAIR, ("--", *PAIR), ("-t", PAIR[1], "-c", PAIR[0]),
                          ("--circuit", PAIR[0], "--assignment-table", PAIR[1], "-e", "pallas")):
            self.assertEqual(self.assigner("check", *arguments).stdout, "satisfied\n")

    def test_mistakes(self):
        for arguments in ((), PAIR[:1], (*PAIR, "third"), ("-c", *PAIR), ("-c", PAIR[0], *PAIR)):
            self.refused("a circuit and a table", "check", *arguments)
        self.refused("unknown option '-b'", "check", *PAIR, "-b", "share.ll")
        self.refused("absent: error: cannot read", "check", PAIR[0], "absent")
        self.refused(".: error: cannot read", "check", ".", PAIR[1])
        self.refused("at byte", "check", *reversed(PAIR))

    def test_the_field_must_be_named(self):
        self.assigner(*SHARE, "-e", "bls12381")
        self.assigner("check", *PAIR, "-e", "bls12381")
        self.refused("another field", "check", *PAIR)

    def test_every_public_value_is_bound(self):
        outputs = self.outputs()
        for column, row in ((0, 0), (0, 1), (1, 0), (1, 1), (1, 2)):
            with self.subTest(column=column, row=row), outputs.changed(PUBLIC, column, row):
                self.refused("row", "check", *PAIR, status=1)

    def test_a_cut_file_is_malformed(self):
        (self.folder / "cut.tbl").write_bytes(self.read("share.tbl")[:-1])
        self.refused("cut.tbl: error: at byte", "check", PAIR[0], "cut.tbl")

    def test_a_table_can_come_through_a_pipe(self):
        with subprocess.Popen(["cat", PAIR[1]], cwd=self.folder, stdout=subprocess.PIPE) as cat:
            self.assigner("check", PAIR[0], "/dev/stdin", stdin=cat.stdout)
