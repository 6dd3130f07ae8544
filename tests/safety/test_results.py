"""A result publishes its meaning, and no byte that is dead."""
import unittest

from edge import EdgeTest
from running import LEVELS

SECRET = 0x1234567890abcdef
HEADERS = """
#include <array>
#include <optional>
#include <tuple>
#include <variant>
using std::optional, std::variant;
using u64 = unsigned long;
"""


def program(result, body, declarations=""):
    return (f"{HEADERS}{declarations}\n"
            f"CIRCUIT {result} f(bool keep, PRIVATE u64 secret) {{ using R = {result}; {body} }}")


class Choices(EdgeTest):
    def check(self, source, kept, dropped, **options):
        for way in self.ways(source, "a.cpp", **options):
            self.assertEqual(self.results(way, [True], [SECRET]), kept, way)
            self.assertEqual(self.results(way, [False], [SECRET]), dropped, way)

    def test_an_empty_optional_is_zeros(self):
        self.check(program("optional<unsigned>", "if (keep) return secret; return std::nullopt;"),
                   [SECRET % 2**32, 1], [0, 0])

    def test_small_and_empty_values(self):
        self.check(program("std::pair<optional<bool>, optional<Empty>>", """
            R r{secret & 1, Empty{}};
            if (!keep) { r.first.reset(); r.second.reset(); }
            return r;""", "struct Empty {};"), [1, 1, 1], [0, 0, 0])

    def test_at_any_depth(self):
        source = program("Outer", """
            R r;
            r.base = secret;
            r.many.fill(secret);
            r.nested = optional<u64>(secret);
            r.both = {secret, 7};
            if (!keep) {
                r.base.reset(); r.many[1].reset(); r.nested->reset(); std::get<0>(r.both).reset();
            }
            return r;""", """
            struct Base { optional<u64> base; };
            struct Outer : Base {
                std::array<optional<u64>, 2> many;
                optional<optional<u64>> nested;
                std::tuple<optional<u64>, char> both;
            };""")
        self.check(source, [SECRET, 1, SECRET, 1, SECRET, 1, SECRET, 1, 1, SECRET, 1, 7],
                   [0, 0, SECRET, 1, 0, 0, 0, 0, 1, 0, 0, 7])

    def test_alternatives_share_the_numbers_of_the_largest(self):
        self.check(program("variant<signed char, std::array<long, 2>, std::monostate>", """
            R r = std::array<long, 2>{long(secret), long(secret)};
            if (!keep) r = (signed char)-3;
            return r;"""), [SECRET, SECRET, 1], [-3, 0, 0])

    def test_alternatives_that_do_not_fit_stand_apart(self):
        source = program("variant<Padded, u64>", """
            R r = secret;
            if (!keep) r.emplace<0>(1, 2);
            return r;""", "struct Padded { char a; int b; Padded(char a, int b): a(a), b(b) {} };")
        self.check(source, [0, 0, SECRET, 1], [1, 2, 0, 0])

    def test_a_class_with_a_destructor_in_the_older_layout(self):
        source = program("variant<std::monostate, Owner, optional<int>>", """
            R r = Owner{secret, -1};
            if (!keep) r = optional<int>();
            return r;""", "struct Owner { u64 a; int b; ~Owner() {} };")
        self.check(source, [SECRET, -1, 0, 0, 1], [0, 0, 0, 0, 2], standard="c++17")

    def test_expected(self):
        source = "#include <expected>\n" + program(
            "std::pair<std::expected<u64, char>, std::expected<void, u64>>", """
            R r{secret, std::unexpected(secret)};
            if (!keep) { r.first = std::unexpected('a'); r.second.emplace(); }
            return r;""")
        for level in LEVELS:
            way = self.clang(source, "a.cpp", level, "-g", "-fstandalone-debug", "-std=c++23")
            self.assertEqual(self.results(way, [True], [SECRET]), [SECRET, 0, 1, SECRET, 0])
            self.assertEqual(self.results(way, [False], [SECRET]), [0, 97, 0, 0, 1])

    def test_points_and_floats_on_both_back_ends_and_through_a_plan(self):
        self.write("a.cpp", self.marked("#include <assigner/points.h>\n" + program(
            "std::pair<optional<assigner_curve_pallas>, variant<double, long>>", """
            R r{assigner_curve_pallas{{secret, secret}}, 2.0};
            if (!keep) { r.first.reset(); r.second = -1L; }
            return r;""")))
        for back_end in (), ("--r1cs", "a.r1cs"):
            self.assigner("-b", "a.cpp", *back_end, *self.input_flags([True], [1]), "--check",
                          "--save-plan", "a.plan")
            for keep, printed in (True, "5 5 1 2 0 0"), (False, "0 0 0 0 -1 1"):
                done = self.assigner("--plan", "a.plan", *self.input_flags([keep], [5]))
                self.assertEqual(done.stdout.split(), printed.split())

    def test_padding_and_slack_stay_in(self):
        source = program("Loose", """
            R r;
            static_assert(sizeof r == sizeof secret);
            __builtin_memcpy(&r, &secret, sizeof r);
            r.a = 1; r.b = 2; r.c = keep;
            return r;""", "struct Loose { char a; unsigned b : 3, : 9, c : 1; short : 16; };")
        self.check(source, [1, 2, 1], [1, 2, 0])


class Unions(EdgeTest):
    SOURCE = """union U {{ {} }};
        struct S {{ union U u[1]; }};
        CIRCUIT struct S f(PRIVATE unsigned x) {{ struct S s = {{}}; s.u[0].a = x; return s; }}"""

    def test_one_with_dead_bytes_is_refused(self):
        for members in ("unsigned a; char b;", "_Bool b; unsigned char a;", "unsigned a; float b;",
                        "unsigned a; struct { char c; short d; } b;", "unsigned a; unsigned b : 3;",
                        "unsigned a; struct {} b;"):
            self.assert_ends(2, "the union 'U', and nothing says which member is live",
                             self.marked(self.SOURCE.format(members)), [], [5])

    def test_one_without_is_its_first_member(self):
        for members, results in (("unsigned a;", [258]),
                                 ("unsigned char b[4]; unsigned a;", [2, 1, 0, 0]),
                                 ("struct { unsigned l : 4, h : 28; } b; int a;", [2, 16])):
            self.assert_gives(results, self.marked(self.SOURCE.format(members)), [], [258])


class WithoutDebugInformation(EdgeTest):
    def test_a_class_that_may_have_dead_bytes_is_refused(self):
        for result in "optional<unsigned>", "optional<u64>", "optional<std::array<u64, 3>>":
            source = program(result, "R r = R::value_type{unsigned(secret)};"
                             "if (secret > 9) r.reset(); return r;")
            for level in LEVELS:
                way = self.clang(source.replace("PRIVATE", ""), "a.cpp", level)
                self.assertIn("compile with -g", self.refusal(way, [True, SECRET]))

    def test_a_packed_parameter_does_not_hide_it(self):
        source = HEADERS + "optional<int> f(optional<int> a) { if (a > 9) a.reset(); return a; }"
        self.assertIn("compile with -g", self.refusal(self.clang(source, "a.cpp", "-O2"), [5]))

    def test_c_shows_its_unions_and_padding(self):
        for kind, level in (("union { int a; char b; }", "-O0"),
                            ("struct { char a; int b; }", "-O0"),
                            ("struct { char a; int b, c; }", "-O0"),
                            ("union { int a; char b[40]; }", "-O2")):
            way = self.clang(f"typedef {kind} R; R f(int x) {{ R r; r.a = x; return r; }}", "a.c",
                             level)
            self.assertIn("compile with -g", self.refusal(way, [5]))

    def test_plain_results_run(self):
        for source, name, levels, results in (
                ("long f(int x) { return x + 1; }", "a.cpp", ("-O0", "-O2"), [6]),
                ("bool f(int x) { return x; }", "a.cpp", ("-O2",), [1]),
                ("__int128 f(int x) { return x; }", "a.cpp", ("-O2",), [5]),
                ("struct P { int a, b; }; P f(int x) { return {x, 0}; }", "a.cpp", ("-O0",), [5]),
                ("union U { int a; float b; }; int f(union U u) { return u.a; }", "a.c",
                 ("-O0", "-O2"), [5]),
                ("int f(int x) { union { int a; float b; } u = {x}; return u.a; }", "a.c",
                 ("-O0", "-O2"), [5])):
            for level in levels:
                self.assertEqual(self.results(self.clang(source, name, level), [5]), results)


if __name__ == "__main__":
    unittest.main()
