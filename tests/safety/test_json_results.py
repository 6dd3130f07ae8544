"""--json."""
import json

from spellings import SpellingTest


class JsonResults(SpellingTest):
    def test_the_shape_is_the_sources(self):
        self.build("""
            #include <array>
            struct Digest { unsigned char bytes[2]; };
            struct Report {
                bool ok; short change; unsigned long total; double mean; float rates[3];
                std::array<std::array<int, 1>, 2> grid; Digest digest; char names[3][3];
            };
            [[circuit]] Report report(short x) {
                return {x < 0, x, ~0ul, 2, {0.5f, -__builtin_inff(), __builtin_nanf("")},
                        {{{x}, {7}}}, {{1, 255}}, {"a", "\\xff", {'a', 0, 'b'}}};
            }""", name="program.cpp")
        expected = {"ok": True, "change": -26, "total": str(2**64 - 1), "mean": 2.0,
                    "rates": [0.5, "-inf", "nan"], "grid": [[-26], [7]],
                    "digest": {"bytes": [1, 255]}, "names": ["a", [-1, 0, 0], [97, 0, 98]]}
        self.assert_gives({"x": -26}, expected)
        for done in self.outcomes({"x": -26}, "-fhex"):
            result = json.loads(done.stdout)
            self.assertEqual((result["change"], result["total"], result["mean"]),
                             ("-0x1a", "0x" + "f" * 16, 2.0))

    def test_a_number_is_bare_only_if_javascript_holds_its_whole_type(self):
        for bits, spell in (53, int), (54, str):
            self.build(f"define i{bits} @f(i{bits} %x) {{ ret i{bits} %x }}", name="program.ll")
            for value in 1, 2**bits - 1:
                self.assert_gives({"x": value}, spell(value))

    def test_without_names_or_a_result(self):
        self.build("define { i8, [1 x i1] } @f() { ret { i8, [1 x i1] } zeroinitializer }",
                   name="program.ll")
        self.assert_gives({}, [0, [False]])
        self.build("[[circuit]] void nothing(void) {}")
        self.assert_gives({}, None)

    def test_a_point(self):
        self.build("define __zkllvm_curve_pallas @f(__zkllvm_curve_pallas %p) "
                   "{ ret __zkllvm_curve_pallas %p }", name="program.ll")
        self.assert_gives({"p": [0, 1]}, {"x": "0", "y": "1"})

    def test_where_nothing_prints(self):
        for flags in ("--generate-type", "circuit"), ("--batch", "lines", "--out-dir", "out"):
            done = self.assigner("-b", "program.c", "--json", *flags, status=2)
            self.assertIn("--json", done.stderr)
