"""No signature sheds its checks: its source types apply, or it is plain, or it is refused."""
import unittest

from edge import EdgeTest
from running import LEVELS

POINTS = "#include <assigner/points.h>\n"
TARGETS = "aarch64-linux-gnu", "riscv64-linux-gnu", "x86_64-windows-msvc"


class Signatures(EdgeTest):
    def test_unusual_ones_keep_a_points_check(self):
        for declaration, more in (("int f(assigner_curve_pallas p, ...)", []),
                                  ("int f(assigner_curve_pallas p, const long double *x)", [[]]),
                                  ("int f(assigner_curve_pallas p, const _Float16 *x)", [[]])):
            for way in self.ways(f"{POINTS}CIRCUIT {declaration} {{ return p.point.y; }}", "a.c"):
                self.assertEqual(self.results(way, [[0, 1], *more]), [1])
                self.assertIn("not on the curve", self.refusal(way, [[5, 5], *more]))

    def test_a_long_double_result_keeps_the_source_types(self):
        self.assert_ends(2, "not on the curve", self.marked(
            POINTS + "CIRCUIT long double f(assigner_curve_pallas p) { return 1; }"), [[5, 5]])

    def test_other_targets_keep_the_types_of_values_in_one_piece(self):
        source = """enum Vote { NO, YES };
            struct Small { signed char a; int b; };
            struct Large { enum Vote votes[9]; };
            struct Small f(enum Vote v, struct Small s, struct Large l) {
                s.a -= v + l.votes[8];
                return s;
            }"""
        for target in TARGETS:
            for level in LEVELS:
                way = self.clang(source, "a.c", level, "-g", "--target=" + target)
                self.assertEqual(self.results(way, [1, [1, 7], [1] * 9]), [-1, 7])
                self.refusal(way, [2, [1, 7], [1] * 9])
                self.refusal(way, [1, [1, 7], [2] * 9])

    def test_a_value_in_pieces_is_plain_or_refused(self):
        source = "struct S {{ float a; {} b; }}; int f(struct S s) {{ return s.b; }}"
        flags = "a.c", "-O2", "-g", "--target=riscv64-linux-gnu"
        self.assertEqual(self.results(self.clang(source.format("int"), *flags), [0.5, 7]), [7])
        self.assertIn("--target=x86_64-linux-gnu",
                      self.refusal(self.clang(source.format("enum { A }"), *flags), [0.5, 7]))

    def test_unreadable_types_are_refused_beside_a_check(self):
        for parameter in "int Base::*m", "const Derived &d", "int (*rows)[e], Derived *d":
            source = f"""enum E {{ A, B }};
                struct Base {{ E e; }};
                struct Derived : virtual Base {{}};
                CIRCUIT int f(E e, {parameter}) {{ return e; }}"""
            self.assert_ends(2, "cannot be the circuit", self.marked(source), [1, 0], name="a.cpp")

    def test_a_class_that_is_only_declared(self):
        source = """enum E { A, B };
            struct Vote { Vote(); E e; };
            int f(const Vote &vote) { return vote.e; }"""
        self.assertIn("-fstandalone-debug", self.refusal(self.clang(source, "a.cpp", "-g"), [[7]]))
        way = self.clang(source, "a.cpp", "-g", "-fstandalone-debug")
        self.assertEqual(self.results(way, [[1]]), [1])

    def test_an_inline_function_without_the_mark(self):
        source = """enum E { A, B };
            struct Vote { E e; };
            inline int boxed(Vote vote) { return vote.e; }
            inline int bare(E e) { return e; }
            int f() { return boxed({A}) + bare(A); }"""
        way = self.clang(source, "a.cpp", "-g")
        self.assertIn("mark it", self.refusal((*way, "--entry", "boxed"), [7]))
        self.assertEqual(self.results((*way, "--entry", "bare"), [1]), [1])
        self.refusal((*way, "--entry", "bare"), [7])

    def test_without_debug_information_names_give_a_check_away(self):
        for source, name, value in (
                (POINTS + "CIRCUIT int f(assigner_curve_pallas p) { return 1; }", "a.c", [[5, 5]]),
                (POINTS + "CIRCUIT int f(assigner_curve_pallas *p) { return p[0].point.y; }", "a.c",
                 [[[5, 5]]]),
                ("union U { struct { char a; long b, c; } s; char t[24]; };"
                 "int f(union U u) { return u.t[1]; }", "a.c", [[1, 2, 3]])):
            self.assertIn("compile with -g", self.refusal(self.clang(source, name), [value]))


if __name__ == "__main__":
    unittest.main()
