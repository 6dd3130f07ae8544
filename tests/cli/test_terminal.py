"""What a person at a terminal sees, and what a pipe does not."""
from pathlib import Path

from command import INPUTS, PROGRAM, RESULTS, SHARE, CommandTest, Terminal
from running import executable

ESCAPE = "\x1b"


class TerminalTest(CommandTest):
    def test_a_summary_goes_to_a_terminal(self):
        terminal = Terminal(self, *SHARE)
        self.assertEqual(terminal.finish(), RESULTS)
        self.assertRegex(terminal.screen, rf"assigner: {self.outputs().rows} rows .*; "
                                          r"wrote share.crct, share.tbl in [\d.]+ s\r\n\Z")
        quiet = Terminal(self, *SHARE, "-l", "warning")
        self.assertEqual((quiet.finish(), quiet.screen), (RESULTS, ""))

    def test_a_slow_run_shows_its_stage_and_wipes_it(self):
        terminal = Terminal(self, "-b", "share.ll", "-i", "public.json", "-p", "-")
        terminal.wait_for("reading inputs")
        self.assertEqual(terminal.finish('[{"int": 7}]'), RESULTS)
        self.assertRegex(terminal.screen, r" s\r +\rassigner: \d+ rows")

    def test_debugging_names_the_stages(self):
        self.assertRegex(self.assigner(*SHARE, "-l", "debug").stderr,
                         r"(?s)compiling\n.*laying out\n.*wrote share.crct")

    def test_colour(self):
        for variables, is_coloured in (({}, True), ({"NO_COLOR": ""}, True),
                                       ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)):
            terminal = Terminal(self, "--chek", **variables)
            terminal.finish(status=2)
            self.assertEqual(ESCAPE in terminal.screen, is_coloured, variables)
        self.assertNotIn(ESCAPE, self.refused("chek", "--chek").stderr)

    def test_an_error_shows_its_line(self):
        self.write_inputs("private.json", 0)
        self.write("share.ll", PROGRAM.replace("%players\n", "%players ; \x1b[2J\n"))
        self.assertEqual(self.refused("share.ll:2:3:", *SHARE, status=1).stderr.splitlines()[1:3],
                         ["    2 |   %each = udiv i64 %pot, %players ; ?[2J", "      |   ^"])

    def test_a_long_line_is_cut_around_the_caret(self):
        self.write("share.ll", " " * 5000 + "nonsense" + " " * 5000)
        _, line, caret = self.refused("share.ll:1:5001:", *SHARE).stderr.splitlines()
        self.assertEqual(line.index("nonsense"), caret.index("^"))
        self.assertLess(len(line), 200)

    def test_an_input_file_is_never_shown(self):
        for name in ("secret.json", "secret.c"):
            self.write(name, '[{"int": "31415926x"}]')
            for files in (("-i", "public.json", "-p", name), ("-i", name, "-p", "private.json")):
                done = self.refused(f"{name}:1:", "-b", "share.ll", *files)
                self.assertNotIn("31415926", done.stderr)

    def test_suggestions(self):
        for typed, meant in (("--chekc", "check"), ("--max-iteration=3", "max-iterations"),
                             ("--save_plan", "save-plan"), ("--prof", "profile")):
            self.refused(f"(did you mean --{meant}?)", *SHARE, typed)
        self.assertNotIn("did you", self.refused("unknown option", "--banana").stderr)
        self.refused("did you mean --entry share?", *SHARE, "--entry", "shrae")
        self.assertNotIn("did you", self.refused("no function", *SHARE, "--entry", "main").stderr)
        self.refused("did you mean `assigner check`?", "chek", "a", "b")

    def test_standard_input(self):
        self.assertEqual(self.assigner("-b", "-", *INPUTS, input=PROGRAM).stdout, RESULTS)
        self.assert_created("stdin.crct", "stdin.tbl")
        with (self.folder / "stdin.tbl").open("rb") as table:
            self.assigner("check", "stdin.crct", "-", stdin=table)
        self.refused("only one file", "-b", "share.ll", "-i", "-", "-p", "-", input="")

    def test_the_examples_in_the_help_run(self):
        self.write("inputs.jsonl", '{"public": [1200], "private": [7]}\n')
        self.write("input.json", '{"pot": 1200, "players": 7}')
        examples = self.assigner("--help").stdout.split("examples:\n")[1].splitlines()
        commands = [line.split()[1:] for line in examples if line.startswith("    assigner ")]
        self.assertTrue(commands)
        if not Path(executable()).with_name("libassigner_halo2.so").exists():
            commands = [command for command in commands if command[0] not in ("prove", "verify")]
        for command in commands:
            self.assigner(*(word.replace("total.c", "share.ll") for word in command))
