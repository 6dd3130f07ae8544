"""Input files past each limit, which take seconds and gigabytes to refuse."""
from programs import ProgramTest

VALUES = 2**24


class Limits(ProgramTest):
    def assert_refused(self, parameter, text, fragment, status=3):
        (self.folder / "p.ll").write_text(f"define void @f({parameter} %x) {{ ret void }}")
        (self.folder / "in.json").write_text(text)
        self.assertIn(fragment, self.assigner("-b", "p.ll", "-i", "in.json", status=status).stderr)

    def test_values(self):
        self.assert_refused("ptr", f"[[{'0,' * VALUES}0]]", f"file holds more than {VALUES} values")

    def test_bytes_of_a_string(self):
        self.assert_refused("ptr", f'["{"a" * VALUES}"]', f"inputs hold more than {VALUES} values")

    def test_wide_numbers(self):
        self.assert_refused("[9999 x i8388607]", f"[{[-1] * 9999}]", "inputs hold more than")

    def test_digits(self):
        self.assert_refused("i64", f"[{'7' * 200_000_000}]", "does not fit i64", status=2)

    def test_templates(self):
        for type_ in ("[1099511627776 x i8]", "[1099511627776 x {}]"):
            (self.folder / "p.ll").write_text(f"define void @f({type_}) {{ ret void }}")
            self.assertIn("limit", self.assigner("inputs", "-b", "p.ll", status=3).stderr)
