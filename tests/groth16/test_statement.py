"""`assigner statement`, on the public wires of real witnesses."""
import json
import struct

from fields import MODULI
from outputs import R1csOutputs
from running import FolderTest

ORDER = MODULI["bn254"]
CHANGE = """[[circuit]] int change(short price, [[private_input]] int paid, unsigned char count) {
    return paid - price * count;
}"""
EVERYTHING = """#include <assigner/points.h>
enum Side { SELL = -1, BUY = 4 };
struct Order { enum Side side; bool urgent; int lots : 5; char tag[4]; };
struct Echo { _BitInt(300) wide; assigner_field_bls12381_base foreign; double rate; long sum;
              assigner_curve_pallas point; };
[[circuit]] struct Echo echo(struct Order order, [[private_input]] const char *secret,
                             _BitInt(300) wide, assigner_field_bls12381_base foreign,
                             assigner_curve_pallas point, float rate, const char *note,
                             const short *steps, const int pair[2]) {
    return (struct Echo){wide, foreign, rate, (long)steps[2] + pair[1] + secret[0], point};
}"""
POINT = {"x": str(MODULI["pallas"] - 1), "y": "2"}
INPUTS = {"order": {"side": -1, "urgent": True, "lots": -16, "tag": "ab"},
          "wide": str(-2**299 + 5), "foreign": str(MODULI["bls12381"] - 1), "point": POINT,
          "rate": -0.375, "note": 'é"', "steps": [1, -2, -300], "pair": [7, -9]}
ECHO = {"wide": INPUTS["wide"], "foreign": INPUTS["foreign"], "rate": -0.375,
        "sum": str(-309 + ord("s")), "point": POINT}
PLAN, PROGRAM = ("--plan", "c.plan"), ("-b", "c.c")


class StatementTest(FolderTest):
    def wires(self, source, public, private, *flags, field="bn254", name="c.c"):
        """What snarkjs would put in public.json."""
        self.write(name, source)
        self.assigner("-b", name, *self.input_flags(public, private), "--r1cs", "c.r1cs", "--wtns",
                      "c.wtns", "--save-plan", "c.plan", "-e", field, *flags)
        outputs = R1csOutputs(self.folder / "c.r1cs", self.folder / "c.wtns", MODULI[field])
        counts = struct.unpack_from("<2I", self.read("c.r1cs"), 32 + outputs.element_size)
        return outputs.wires()[1:1 + sum(counts)]

    def run_on(self, values, *flags, status=0):
        self.write("values.json", values if isinstance(values, str)
                   else json.dumps(list(map(str, values))))
        return self.assigner("statement", *flags, "values.json", status=status)

    def statement(self, values, *flags):
        return json.loads(self.run_on(values, *flags).stdout)

    def refused(self, fragment, values, *flags):
        done = self.run_on(values, *flags, status=2)
        self.assertIn(fragment, done.stderr)
        self.assertFalse(done.stdout)

    def test_a_negative_result_gets_its_sign_and_its_place(self):
        wires = self.wires(CHANGE, [-2, 3], [-360])
        self.assertEqual(wires, [4294966942, 65534, 3])
        expected = {"public": {"price": -2, "count": 3}, "result": -354, "lengths": {}}
        for source in PLAN, PROGRAM:
            self.assertEqual(self.statement(wires, *source), expected)
        self.assertEqual(self.statement([hex(wire) for wire in wires], *PLAN), expected)
        self.assertEqual(self.statement(json.dumps(wires), *PLAN), expected)
        self.assertEqual(self.statement(wires, *PLAN, "-f", "hex")["result"], "-0x162")

    def test_every_kind_of_value_comes_back_as_it_was_given(self):
        for field in "bn254", "pallas":
            wires = self.wires(EVERYTHING, INPUTS, ["sesame"], field=field)
            expected = {"public": INPUTS, "result": ECHO, "lengths": {"secret": 7}}
            self.assertEqual(self.statement(wires, *PLAN), expected)
            self.assertEqual(self.statement(wires, *PROGRAM, "-e", field, "-i", "public.json"),
                             {**expected, "lengths": {"secret": None}})
        self.refused("the length of 'note'; give -i", wires, *PROGRAM)

    def test_a_value_that_the_circuit_cannot_have_is_refused(self):
        wires = self.wires(EVERYTHING, INPUTS, ["sesame"])
        for position, value, cause in (
                (1, 2**128, "the result, is out of range"),
                (3, 2**44, "the result, is out of range"),
                (6, wires[5] + 1, "the result, is out of range"),
                (8, ORDER, "the result, is outside the circuit's field"),
                (13, 0, "parameter 'order', is none of its enum's"),
                (14, 2, "parameter 'order', is out of range"),
                (15, 32, "parameter 'order', is out of range"),
                (26, 5, "parameter 'point', starts a point that is not on its curve"),
                (30, 2**32, "parameter 'rate', is out of range"),
                (34, 1, "parameter 'note', ends a string")):
            with self.subTest(position):
                self.refused(f"values.json: error: public value {position}, which belongs to "
                             + cause, [*wires[:position - 1], value, *wires[position:]], *PLAN)
        self.refused("not on its curve", [*wires[:25], 0, 0, 0, 0, *wires[29:]], *PLAN)

    def test_bytes_behind_a_pointer_keep_their_length(self):
        source = "[[circuit]] void f(const char *text, const int *none) {}"
        for given, printed in ("a\0b", [97, 0, 98, 0]), ([97, 0], [97, 0]), ("", ""):
            wires = self.wires(source, [given, []], [])
            for flags in PLAN, (*PROGRAM, "-i", "public.json"):
                self.assertEqual(self.statement(wires, *flags), {
                    "public": {"text": printed, "none": []}, "result": None, "lengths": {}})

    def test_a_private_result_and_a_wrong_count(self):
        wires = self.wires(CHANGE, [-2, 3], [-360], "--private-output")
        for source in PLAN, PROGRAM:
            self.assertEqual(self.statement(wires, *source, "--private-output"),
                             {"public": {"price": -2, "count": 3}, "lengths": {}})
            self.refused("made with --private-output", wires, *source)
        self.refused("made without --private-output", [1, *wires], *PLAN, "--private-output")
        for values in [], [1] * 4:
            self.refused(f"values is {len(values)}, but 'change' has 1 for its result and then 2",
                         values, *PLAN)

    def test_a_plan_knows_its_pinned_inputs(self):
        wires = self.wires("""[[circuit]] int f([[private_input]] int x, int rounds) {
                                  while (rounds--) x *= 3;
                                  return x; }""", [2], [5])
        self.assertEqual(self.statement(wires, *PLAN)["public"], {"rounds": 2})
        self.refused("is not the value that the circuit pins", [45, 3], *PLAN)

    def test_ir_without_signs_gives_unsigned_values(self):
        wires = self.wires("define i8 @f(i8 %a, i8 signext %b) { ret i8 %a }", [-1, -1], [],
                           name="c.ll")
        for source in PLAN, ("-b", "c.ll"):
            self.assertEqual(self.statement(wires, *source),
                             {"public": {"a": 255, "b": -1}, "result": 255, "lengths": {}})

    def test_malformed_files_and_flags(self):
        wires = self.wires(CHANGE, [-2, 3], [-360])
        for entry in '"-354"', '"1.5"', '""', '"0x"', '" 1"', "null", "[1]", '"1\\u00002"':
            self.refused("values.json:1:7: error: public value 2 is not", f'["1", {entry}, "3"]',
                         *PLAN)
        self.refused("expected an array", '{"pi_a": []}', *PLAN)
        self.refused("values.json:1:", '["1", ', *PLAN)
        self.refused("-b does not go with --plan", wires, *PLAN, *PROGRAM)
        self.refused("give one file", wires, *PLAN, "other.json")
        self.assigner(*PROGRAM, "--generate-type", "circuit", "--save-plan", "table.plan")
        self.refused("the plan is for a table", wires, "--plan", "table.plan")
