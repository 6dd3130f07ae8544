"""--inputs, and batch lines that have names."""
import json

from spellings import SpellingTest

SOURCE = """
[[circuit]] int price(int rate, [[private_input]] const short cells[2][2], bool doubles) {
    return rate * cells[1][0] * (1 + doubles);
}"""
SECRET = 31415
CELLS = [["1", "2"], [str(SECRET), "0x04"]]
INPUTS = {"cells": CELLS, "doubles": True, "rate": "-3"}
PRICE = -6 * SECRET
NOTE = "note: the public parameters of 'price', which a verifier sees: 'rate', 'doubles';"


class SingleFile(SpellingTest):
    def setUp(self):
        super().setUp()
        self.build(SOURCE)

    def test_it_says_what_is_public(self):
        self.assert_gives(INPUTS, PRICE)
        for done in self.outcomes(INPUTS):
            self.assertEqual(done.stderr.count(NOTE), 1)
            self.assertNotIn("cells", done.stderr)
        for done in self.outcomes(INPUTS, "-l", "error"):
            self.assertEqual(done.stderr, "")
        done = self.assigner("audit", "-b", "O0.ll", "--inputs", "-", input=json.dumps(INPUTS))
        self.assertEqual(done.stdout, "proved\n")
        self.assertIn(NOTE, done.stderr)

    def test_the_files_are_those_of_two_inputs(self):
        self.write("input.json", json.dumps(INPUTS))
        two = self.input_flags([-3, True], [CELLS])
        outputs = {"-c": "circuit", "-t": "table", "--save-plan": "plan"}
        for prefix, inputs in ("one", ("--inputs", "input.json")), ("two", two):
            paths = (word for flag, name in outputs.items() for word in (flag, prefix + name))
            self.assigner("-b", "O0.ll", *inputs, *paths)
            self.assigner("-b", "O0.ll", *inputs, "--generate-type", "public-input-column",
                          "--input-column", prefix + "column")
        for name in *outputs.values(), "column":
            self.assertEqual(self.read("one" + name), self.read("two" + name), name)
        self.assertEqual(self.read("oneplan"), self.read("O0"))

    def test_a_verifier_may_leave_out_private_values(self):
        self.write("input.json", '{"rate": 1, "doubles": 0}')
        self.assigner("-b", "O0.ll", "--inputs", "input.json", "--generate-type", "circuit",
                      "--save-plan", "plan")
        self.assertEqual(self.read("plan"), self.read("O0"))

    def test_mistakes(self):
        for inputs, fragment in (
                ({"rate": 1, "doubles": 0}, "no entry for parameter 'cells'"),
                ({**INPUTS, str(SECRET): 1}, "which are 'rate', 'cells', 'doubles'"),
                ({**INPUTS, "return": 1}, 'remove the key "return"'),
                ({**INPUTS, "cells": [[1, 2], [SECRET * 10, 4]]}, "at [1][0]"),
                ({"public": INPUTS}, 'is private, so its value belongs under "private"'),
                ({"public": [1, 0], 'a\\"': 1}, ':20: error: expected the key "public"'),
                (SECRET, "must be a JSON object")):
            self.assert_refuses(inputs, fragment)
            self.assertNotIn(str(SECRET), self.outcomes(inputs, status=2)[0].stderr)
        for done in self.outcomes(INPUTS, "-p", "input.json", status=2):
            self.assertIn("does not go with -i or -p", done.stderr)
        self.assertIn("with --inputs",
                      self.assigner("--plan", "O0", "-i", "input.json", status=2).stderr)

    def test_toml_is_told_to_become_json(self):
        for name, text in ("Prover.toml", '# noir\nrate = "1"\n'), ("prover", 'my_rate = "1"\n'):
            self.write(name, text)
            self.assertRegex(self.assigner("--plan", "O0", "--inputs", name, status=2).stderr,
                             "TOML.*to JSON")

    def test_no_output_replaces_it(self):
        self.write("input.json", json.dumps(INPUTS))
        for way in ("-b", "O0.ll", "-t"), ("-b", "O0.ll", "--stats"), ("--plan", "O0", "-t"):
            done = self.assigner(*way, "./input.json", "--inputs", "input.json", status=2)
            self.assertIn("replace an input", done.stderr)
        self.assertEqual(json.loads(self.read("input.json")), INPUTS)

    def test_batch_lines(self):
        lines = [INPUTS, {"private": {"cells": CELLS}, "public": {"doubles": 1, "rate": -3}},
                 {"public": [-3, 1], "private": {"cells": CELLS}},
                 {**INPUTS, "doubles": -1}, INPUTS]
        self.write("lines", "".join(json.dumps(line) + "\n" for line in lines))
        for folder, way in ("built", ("-b", "O0.ll")), ("planned", ("--plan", "O2")):
            done = self.assigner(*way, "--batch", "lines", "--out-dir", folder, status=2)
            self.assertEqual(done.stderr.count(NOTE), 1)
            self.assertRegex(done.stderr, r"(?s)lines:4:\d+: error: parameter 'doubles'.*1 of 5")
            for number in 1, 2, 3, 5:
                receipt = json.loads(self.read(f"{folder}/line-{number}.json"))
                self.assertEqual(receipt["results"], [str(PRICE)])


class Names(SpellingTest):
    def test_parameters_called_public_and_private(self):
        self.build("[[circuit]] int f([[private_input]] int public, const int private[1]) "
                   "{ return 10 * public + *private; }")
        for inputs in ({"public": 1, "private": [2]}, {"public": [[2]], "private": [1]},
                       {"public": {"private": [2]}, "private": {"public": 1}}):
            self.assert_gives(inputs, 12)
        self.assert_refuses({"public": 0.5, "private": [2]}, "not a fraction", "note: if the keys")
        self.build("[[circuit]] int f(int public, int other) { return 10 * public + other; }")
        for inputs in {"public": 1, "other": 2}, {"public": [1, 2]}, [1, 2]:
            self.assert_gives(inputs, 12)

    def test_a_template_for_parameters_without_names(self):
        self.build('define i8 @f(i8 %0, i8 "private_input" %1) { ret i8 %1 }', name="program.ll")
        template = json.loads(self.assigner("inputs", "-b", "O0.ll", "--all").stdout)
        self.assertEqual(template, {"public": [{"int": 0}], "private": [{"int": 0}]})
        self.assert_gives(template, 0)

    def test_a_batch_takes_its_lengths_from_a_whole_line(self):
        self.write("program.c", "[[circuit]] char f(int at, [[private_input]] const char *text) "
                                "{ return text[at]; }")
        self.write("lines", '{"at": 0}\n{"at": 1, "text": "ab"}\n')
        done = self.assigner("-b", "program.c", "--batch", "lines", "--out-dir", "out", status=2)
        self.assertIn("1 of 2 lines failed", done.stderr)
        self.assertEqual(json.loads(self.read("out/line-2.json"))["results"], ["98"])
