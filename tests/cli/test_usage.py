"""Flags, and mistakes on the command line."""
import re
import subprocess

from command import INPUTS, REPOSITORY, RESULTS, SHARE, CommandTest
from fields import MODULI


class UsageTest(CommandTest):
    def test_version(self):
        for flag in ("-v", "--version"):
            self.assertRegex(self.assigner(flag).stdout, r"\Aassigner \d+\.\d+\.\d+\n\Z")

    def test_help_and_manual_list_the_same_options(self):
        manual = (REPOSITORY / "docs" / "command-line.md").read_text()
        first_cells = re.findall(r"^\| (.*?) \|", manual, re.M)
        documented = set(re.findall(r"`(--[a-z][a-z0-9_-]+)", "".join(first_cells)))
        done = self.assigner("--help")
        self.assertEqual(set(re.findall(r"^  (?:-\w,|   ) (--\S+)", done.stdout, re.M)),
                         documented)
        self.assertIn("--bytecode", documented)
        self.assertEqual(done.stderr, "")
        self.assertEqual(self.assigner(*SHARE, "-h").stdout, done.stdout)
        self.assert_created()

    def test_subcommands_have_their_own_help(self):
        for name in ("check", "compile", "inputs", "kernels", "prove", "verify"):
            self.assertRegex(self.assigner(name, "--help").stdout, f"^[Uu]sage: assigner {name}")

    def test_results_go_to_stdout_alone(self):
        done = self.assigner(*SHARE)
        self.assertEqual((done.stdout, done.stderr), (RESULTS, ""))
        self.assertEqual(self.assigner(*SHARE, "-f", "dec").stdout, RESULTS)
        printed = self.assigner(*SHARE, "-f", "hex").stdout.split()
        self.assertEqual([int(word, 16) for word in printed], [171, 176])

    def test_long_names_and_attached_values(self):
        done = self.assigner("--bytecode", "share.ll", "--public-input=public.json",
                             "--private-input", "private.json", "--circuit=a", "--check",
                             "--assignment-table", "b", "--elliptic-curve-type", "vesta",
                             "--print-circuit-output-format=dec")
        self.assertEqual(done.stdout, RESULTS)
        self.assigner("-bshare.ll", "-ipublic.json", "-pprivate.json", "-cc", "-td", "-evesta")
        self.assertEqual((self.read("a"), self.read("b")), (self.read("c"), self.read("d")))

    def test_a_modulus_selects_the_same_field_as_its_name(self):
        self.assigner(*SHARE, "-e", "bn254", "-c", "a", "-t", "b")
        self.assigner(*SHARE, "--modulus", hex(MODULI["bn254"]), "-c", "c", "-t", "d")
        self.assertEqual((self.read("a"), self.read("b")), (self.read("c"), self.read("d")))

    def test_bitcode(self):
        subprocess.run(["llvm-as-22", "share.ll", "-o", "packed.bc"], cwd=self.folder, check=True)
        self.assertEqual(self.assigner("-b", "packed.bc", *INPUTS, "--check").stdout, RESULTS)
        self.assigner(*SHARE)
        self.assertEqual(self.read("packed.crct"), self.read("share.crct"))
        (self.folder / "cut.bc").write_bytes(self.read("packed.bc")[:200])
        self.refused("cut.bc", "-b", "cut.bc", *INPUTS)

    def test_mistakes(self):
        for fragment, arguments in (
                ("-b FILE", ()),
                ("unknown option '--chek'", (*SHARE, "--chek")),
                ("unknown option '--ent'", (*SHARE, "--ent", "share")),
                ("unknown option '-hx'", ("-hx",)),
                ("unknown option '--?[2J'", ("--\x1b[2J",)),
                ("unexpected argument 'share.ll'", ("share.ll",)),
                ("-c needs a value", (*SHARE, "-c")),
                ("--entry needs a value", (*SHARE, "--entry=")),
                ("--check takes no value", (*SHARE, "--check=yes")),
                ("--public-input is given twice", (*SHARE, "--public-input", "public.json")),
                ("-f takes dec|hex, not 'de'", (*SHARE, "-f", "de")),
                ("not both", (*SHARE, "-e", "vesta", "--modulus", "1009")),
                ("absent.ll", ("-b", "absent.ll")),
                ("absent.json", ("-b", "share.ll", "-i", "absent.json", "-p", "private.json")),
                ("share.ll:1:", ("-b", "share.ll", "-i", "share.ll", "-p", "private.json")),
                ("compilation database", ("-b", "public.json"))):
            with self.subTest(arguments):
                self.refused(fragment, *arguments)
        self.assert_created()

    def test_limits_are_whole_positive_numbers(self):
        for flag in ("--max-iterations", "--max-allocation", "--max-instructions",
                     "--max-operations", "--max-call-depth", "--max-memory"):
            for value in ("0", "-1", "1k", " 1", "0x10", str(2**64)):
                with self.subTest(flag=flag, value=value):
                    self.refused(f"{flag} takes a whole number", *SHARE, flag, value)
            self.assertEqual(self.assigner(*SHARE, flag, str(2**64 - 1)).stdout, RESULTS)

    def test_messages_hold_no_private_value(self):
        for text in ('[{"int": 31415926535897932384626}]', '[{"int": "31415926x"}]',
                     '[{"int": 31415926', '[{"int": 1}, {"int": 31415926}]'):
            self.write("private.json", text)
            self.assertNotIn("31415926", self.refused("private.json", *SHARE).stderr)
