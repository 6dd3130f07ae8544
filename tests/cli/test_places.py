"""Messages about files whose names look like parts of a message."""
from command import INPUTS, PROGRAM, CommandTest, Terminal
from test_generate import COUNT

NAMES = ("a:1:2", "7", "a: error: b", "a: warning: b", "a: note: b", "two\nlines", "assigner")
EXCERPT = ["    2 |   %each = udiv i64 %pot, %players", "      |   ^"]


def shown(name):
    return name.replace("\n", "?")


class PlaceTest(CommandTest):
    def test_a_refusal_shows_its_line(self):
        for name in NAMES:
            self.write(f"{name}.ll", "\n  nonsense")
            done = self.refused(f"{shown(name)}.ll:2:3: error: ", "-b", f"{name}.ll")
            self.assertEqual(done.stderr.splitlines()[1:], ["    2 |   nonsense", "      |   ^"])

    def test_a_plans_failure_shows_its_line(self):
        self.write_inputs("private.json", 0)
        for name in NAMES[:3]:
            self.write(f"{name}.ll", PROGRAM)
            self.assigner("-b", f"{name}.ll", "--generate-type", "circuit", "--save-plan", "plan")
            done = self.refused(f"{name}.ll:2:3: error: ", "--plan", "plan", *INPUTS, status=1)
            self.assertEqual(done.stderr.splitlines()[1:], EXCERPT)

    def test_the_colour_falls_on_the_severity(self):
        terminal = Terminal(self, "-b", "a: note: b.ll")
        terminal.finish(status=2)
        self.assertIn("\x1b[1ma: note: b.ll:\x1b[31m error: \x1b[0m", terminal.screen)

    def test_a_name_does_not_make_a_note_a_warning(self):
        self.write("a: warning: b.ll", COUNT)
        self.write_inputs("public.json", 3)
        self.write("private.json", '[{"string": "a"}]')
        command = ("-b", "a: warning: b.ll", *INPUTS)
        self.assertIn("which is pinned", self.assigner(*command).stderr)
        self.assertEqual(self.assigner(*command, "-l", "warning").stderr, "")

    def test_a_name_does_not_call_for_advice(self):
        self.write("error: no function named.ll", PROGRAM)
        done = self.refused("needs a public input", "-b", "error: no function named.ll",
                            "--entry", "share")
        self.assertNotIn("did you mean", done.stderr)

    def test_inputs_are_never_shown(self):
        for name in NAMES:
            self.write(f"{name}.c", '[{"int": "31415926x"}]')
            done = self.refused(f"{shown(name)}.c:1:", "-b", "share.ll", "-i", "public.json",
                                "-p", f"{name}.c")
            self.assertNotIn("31415926", done.stderr)

    def test_a_batch_names_its_line(self):
        self.assigner("-b", "share.ll", "--generate-type", "circuit", "--save-plan", "plan")
        for name in NAMES:
            self.write(name, '\n\n{"pot": true, "players": 1}\n{"pot": 1, "players": 0}\n')
            lines = self.assigner("--plan", "plan", "--batch", name, "--out-dir", "out", "-j1",
                                  "-l", "error", status=2).stderr.splitlines()
            self.assertTrue(lines[0].startswith(f"{shown(name)}:3:9: error: "), lines)
            self.assertEqual(lines[1], f"{shown(name)}:4: error: this line has no witness")
            self.assertTrue(lines[2].startswith("share.ll:2:3: error: "), lines)
