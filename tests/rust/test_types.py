"""Rust's types at the circuit's edge, spelled as serde does."""
import json
import tempfile
from pathlib import Path

from fields import MODULI
from running import LEVELS, FolderTest, printed_numbers, run_in

KINDS = [(), ("--r1cs", "a.r1cs")][-len(LEVELS):]
ENUMS = {"shape": "Dot", "niches": ["Empty"] * 3, "level": None}
OPTIONS = {"letter": None, "count": None, "small": 1, "boxed": None, "borrowed": None}
SLICES = {"text": "h€", "bytes": "hi", "levels": ["Low", None, "High"], "name": "a\0é"}


class Types(FolderTest):
    @classmethod
    def setUpClass(cls):
        built = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.programs = [built / f"types{level}.ll" for level in LEVELS]
        for level, program in zip(LEVELS, cls.programs):
            done = run_in(built, "compile", Path(__file__).with_name("types.rs"), level,
                          "-o", program)
            assert done.returncode == 0, done.stderr

    def build(self, entry, sample):
        """Checks the sample against each level's constraints, and saves a plan of each."""
        self.write("sample.json", json.dumps(sample))
        for level, program, kind in zip(LEVELS, self.programs, KINDS):
            self.assigner("-b", program, "--entry", entry, "--inputs", "sample.json", "--check",
                          "--save-plan", level[1:], *kind)

    def outcomes(self, inputs, *flags, status=0):
        self.write("input.json", json.dumps(inputs))
        return [self.assigner("--plan", level[1:], "--inputs", "input.json", *flags, status=status)
                for level in LEVELS]

    def assert_gives(self, inputs, result):
        for done in self.outcomes(inputs, "--json"):
            # As text, since 1 == True and the order of fields counts.
            self.assertEqual(json.dumps(json.loads(done.stdout)), json.dumps(result), done.args)

    def assert_refuses(self, inputs, fragment):
        for done in self.outcomes(inputs, status=2):
            self.assertIn(fragment, done.stderr)
        return done.stderr

    def template(self, entry):
        return json.loads(self.assigner("inputs", "-b", self.programs[-1], "--entry", entry,
                                        "--all").stdout)

    def test_fields_are_in_the_order_of_the_source(self):
        mixed = {"small": 1, "wide": str(-2**127), "flag": True, "length": -2, "nothing": None,
                 "pairs": [[3, 4], [5, 2**32 - 1]], "one": [-6]}
        weights = list(map(str, [1, -2**127, 1, -2, 3, 4, 5, 2**32 - 1, -6, 7, 8, 9]))
        self.build("weigh_struct", self.template("weigh_struct"))
        self.assert_gives({"m": mixed, "aligned": 7, "packed": [8, 9]}, weights)
        self.assert_gives({"m": list(mixed.values()), "aligned": 7, "packed": [8, 9]}, weights)
        self.assert_refuses({"m": {**mixed, "small": 256}, "aligned": 7, "packed": [8, 9]},
                            "at .small: the value does not fit u8")
        self.assert_refuses({"m": {**mixed, "nothing": 0}, "aligned": 7, "packed": [8, 9]},
                            "Unit has no data")
        self.build("make_struct", {"n": 1})
        made = {**mixed, "wide": str(1 - 2**127), "length": -1, "one": [-5],
                "pairs": [[2, 3], [4, 2**32 - 1]]}
        self.assert_gives({"n": 1}, ["Way", made, -6, 0.5, "Less", -7])

    def test_enums_as_inputs(self):
        self.build("weigh_enums", self.template("weigh_enums"))
        for shape, weight in (("Dot", 1), ({"Dot": None}, 1), ({"Circle": 5}, 105),
                              ({"Rectangle": {"height": -1, "width": 2}}, 1999),
                              ({"Line": [3, "€"]}, 3 - ord("€"))):
            self.assert_gives({**ENUMS, "shape": shape}, [weight, 7, 7, 7, 0])
        niches = [{"Full": [2, True, 3]}, {"Part": 255}, {"Full": [4, False, 2]}]
        for level, weight in ("Low", -3), ("High", 9), (-3, -3):
            self.assert_gives({**ENUMS, "niches": niches, "level": level},
                              [1, 2103, -255, 4002, weight])
        for shape in "Gone", {"Gone": None}, "hunter2", {"hunter2": 1}, 0, {}, None:
            message = self.assert_refuses({**ENUMS, "shape": shape},
                                          "are 'Dot', 'Circle', 'Rectangle', 'Line'")
            self.assertNotIn("hunter2", message)
        for shape in "Circle", {"Dot": 1}:
            self.assert_refuses({**ENUMS, "shape": shape}, "a variant with data is written")
        self.assert_refuses({**ENUMS, "level": "Middle"}, "'level': unknown variant")
        self.assert_refuses({**ENUMS, "level": 0}, "not one of the enumerators")
        self.assert_refuses({**ENUMS, "niches": ["Empty", "Empty", {"Part": 256}]},
                            "at [2].Part: the value does not fit")
        private = self.assert_refuses({**ENUMS, "shape": {"Rectangle": {"width": 1}}}, "'shape'")
        self.assertNotRegex(private, "Rectangle|height")

    def test_enums_as_results(self):
        self.build("make_enums", {"n": 2})
        for n, result in enumerate((
                ["Dot", "Empty", {"Err": None}, "None"],
                [{"Circle": 1}, {"Part": 2}, {"Ok": "Low"}, {"Some": None}],
                [{"Line": [3, "🦀"]}, {"Full": [4, True, 5]}, {"Ok": "High"}, {"Some": True}],
                [{"Rectangle": {"width": 3, "height": -1}}, {"Full": [3, False, 0]},
                 {"Err": None}, {"Some": False}])):
            self.assert_gives({"n": n}, result)

    def test_explicit_discriminants(self):
        self.build("discriminants", self.template("discriminants"))
        self.assert_gives({"tagged": {"Far": 5}, "extreme": "Last"},
                          [{"Near": {"at": 5}}, "Least", "-1"])
        self.assert_gives({"tagged": {"Near": {"at": -1}}, "extreme": "Least"},
                          [{"Far": 255}, "Last", str(-2**63)])

    def test_options_with_niches(self):
        self.build("options", self.template("options"))
        self.assert_gives(OPTIONS, [None, None, 1, None, "1"])
        self.assert_gives({"letter": "\0", "count": 1, "small": -128, "boxed": -3,
                           "borrowed": {"Some": None}},
                          [0, None, -128, -6, "2"])
        self.assert_gives({**OPTIONS, "letter": "\U0010ffff", "count": 2**127, "borrowed":
                           {"Some": 2**100}}, [0x10ffff, str(2**127 - 1), 1, None, str(2**100)])
        self.assert_gives({**OPTIONS, "letter": {"int": "0x41"}}, [65, None, 1, None, "1"])
        for name, value, fragment in (("letter", "ab", "one code point"),
                                      ("letter", "", "one code point"),
                                      ("letter", 0xd800, "no surrogate"),
                                      ("letter", 0x110000, "at most 0x10ffff"),
                                      ("count", 0, "cannot be zero"), ("small", 0, "be zero")):
            self.assert_refuses({**OPTIONS, name: value}, fragment)

    def test_dead_bytes_are_not_published(self):
        self.build("overwritten", {"secret": 5, "keep": False})
        for keep, numbers in (False, [1, 0, 2, 3]), (True, [2**64 - 1, 1, 2, 3]):
            for done in self.outcomes({"secret": 2**64 - 1, "keep": keep}):
                self.assertEqual(printed_numbers(done), numbers)

    def test_slices_have_the_length_of_their_input(self):
        self.build("slices", SLICES)
        self.assert_gives(SLICES, [4, 0xac, 2, ord("i"), 9, 4])
        self.assert_gives({**SLICES, "text": {"hex": "f09fa680"}, "bytes": "0xcafe"},
                          [4, 0x80, 2, 0xfe, 9, 4])
        for text in "eda08041", "f4908080", "c0af4141", "414141c3":
            self.assert_refuses({**SLICES, "text": {"hex": text}}, "a str must be UTF-8")
        self.assert_refuses({**SLICES, "text": [65, 65, 65, 255]}, "a str must be UTF-8")
        self.assert_refuses({**SLICES, "text": "abc"}, "has length 3")
        empty = {"text": "", "bytes": [], "levels": [], "name": ""}
        self.build("slices", empty)
        self.assert_gives(empty, [0, -1, 0, -1, -1, 0])

    def test_vectors_can_grow_and_be_dropped(self):
        inputs = {"numbers": [5, 6], "text": "abc", "boxed": [None, 7], "empty": []}
        self.build("owned", inputs)
        self.assert_gives(inputs, ["3", 6, "5", 7, "0"])

    def test_field_elements_are_numbers(self):
        inputs = {"a": -2, "b": [0, -1], "c": str(2**320 + 5)}
        self.build("fields", inputs)
        self.assert_gives(inputs, [str(MODULI["pallas"] - 1), str(MODULI["bn254"] - 1),
                                   ["5", "0", "0", "0", "0", "1"]])
        self.assert_refuses({**inputs, "a": MODULI["pallas"]}, "does not fit")

    def test_no_data(self):
        self.build("nothing", self.template("nothing"))
        self.assert_gives([None, "Way"], None)

    def statement(self, values, status=0):
        self.write("values.json", json.dumps(list(map(str, values))))
        return self.assigner("statement", "--plan", LEVELS[-1][1:], "values.json", status=status)

    def test_a_statement_reads_back_as_its_inputs(self):
        self.build("slices", SLICES)
        result = [4, 0xac, 2, ord("i"), 9, 4]
        values = [*result, *b"hi", 253, 1, 9, 0, 9, 1, *"a\0é".encode()]
        public = {"bytes": list(b"hi"), "levels": SLICES["levels"], "name": SLICES["name"]}
        self.assertEqual(json.loads(self.statement(values).stdout),
                         {"public": public, "result": result, "lengths": {"text": 4}})
        self.assertIn("not UTF-8", self.statement([*values[:-1], 65], status=2).stderr)
