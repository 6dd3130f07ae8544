"""`assigner inputs`, and inputs keyed by the names that a C source gives."""
import json

from programs import ProgramTest

SOURCE = """
struct Line { short price; bool taxed; };
struct Order { int array; struct Line lines[2]; };
[[circuit]] long total(struct Order order, const char *note, [[private_input]] const long *cuts) {
    return order.array * 1000 + order.lines[1].price + note[0] - cuts[0];
}
"""
LINE = {"price": {"int": 0}, "taxed": {"int": False}}
PUBLIC = {"order": {"array": {"int": 0}, "lines": [LINE, LINE]}, "note": {"string": ""}}
PRIVATE = {"cuts": {"array<int>": [0]}}


class Templates(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "order.c").write_text(SOURCE)
        self.assigner("compile", "-b", "order.c")

    def total(self, order, status=0):
        (self.folder / "public.json").write_text(json.dumps({"note": "", "order": order}))
        (self.folder / "private.json").write_text(json.dumps({"cuts": [5]}))
        return self.assigner("-b", "order.ll", "-i", "public.json", "-p", "private.json",
                             "-f", "dec", status=status)

    def test_each_file_has_a_template(self):
        public, private = (self.assigner("inputs", "-b", "order.ll", flag).stdout
                           for flag in ("--public", "--private"))
        self.assertEqual([json.loads(public), json.loads(private)], [PUBLIC, PRIVATE])
        both = self.assigner("inputs", "-b", "order.ll")
        self.assertEqual(both.stdout, public + private)
        self.assertRegex(both.stderr, "(?s)for -i.*for -p")
        self.assertEqual(self.total(PUBLIC["order"]).stdout, "-5\n")

    def test_members_by_name(self):
        order = {"lines": [[1, True], {"taxed": 0, "price": 30}], "array": 2}
        for spelling in (order, {"struct": order}, {"struct<int, array<struct>>": order}):
            self.assertEqual(self.total(spelling).stdout, "2025\n")
        for spelling, fragment in (
                ({"array": 2}, "parameter 'order', at .lines: this member is missing"),
                ({**order, "size": 1}, "the members of Order are 'array', 'lines'"),
                ({**order, "lines": [[1, 0], {"price": 0.5, "taxed": 0}]},
                 "at .lines[1].price: i16 needs a whole number")):
            self.assertIn(fragment, self.total(spelling, status=2).stderr)

    def test_an_input_that_cannot_be_written_is_refused(self):
        (self.folder / "bad.ll").write_text("define void @f({ i8, ptr } %x) { ret void }")
        done = self.assigner("inputs", "-b", "bad.ll", status=3)
        self.assertIn("parameter 'x', at .1: an input cannot hold a pointer", done.stderr)
        self.assertEqual(done.stdout, "")
