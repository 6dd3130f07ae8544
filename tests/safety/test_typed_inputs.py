"""An input reaches the program as a valid value of its source type, with nothing lost."""
import re
import unittest

from edge import EdgeTest


class Layouts(EdgeTest):
    def test_bit_fields_and_bools_behind_pointers_and_references(self):
        source = """struct Flags { int low : 3; bool on : 1; unsigned high : 20; bool last; };
            CIRCUIT long f(const Flags *many, const Flags &one, PRIVATE const bool *bits) {
                long sum = one.low * 1000 + bits[1];
                for (int i = 0; i < 3; i++)
                    sum += many[i].low + many[i].on * many[i].high + many[i].last;
                return sum;
            }"""
        many = [[-4, True, 100, False], [3, False, 7, True], [0, True, 2**20 - 1, True]]
        for way in self.ways(source, "a.cpp"):
            self.assertEqual(self.results(way, [many, [-2, 0, 0, 0]], [[False, True]]),
                             [-2000 + 1 + 96 + 4 + 2**20])

    def test_a_converted_array_ends_where_the_input_does(self):
        source = self.marked("""struct P { unsigned a : 4, b : 4; };
            CIRCUIT int f(const struct P *p, PRIVATE unsigned i) { return p[i].b; }""")
        self.assert_gives([4], source, [[[1, 2], [3, 4]]], [1])
        self.assert_ends(1, "out of bounds", source, [[[1, 2], [3, 4]]], [2])

    def test_more_bit_fields_than_straight_code_could_convert(self):
        count = 40000
        source = self.marked(f"""struct P {{ unsigned char a : 1, b : 2; }};
            struct Many {{ struct P p[{count}]; }};
            CIRCUIT int f(struct Many many) {{ return many.p[{count - 1}].b; }}""")
        self.write("a.c", source)
        self.assertEqual(self.results(("-b", "a.c"), [[[1, 0]] * (count - 1) + [[0, 3]]]), [3])

    def test_choices(self):
        source = """#include <optional>
            #include <variant>
            CIRCUIT long f(std::optional<short> a,
                           PRIVATE std::variant<long, bool, std::monostate> b) {
                long raw;
                __builtin_memcpy(&raw, &b, sizeof raw);
                return a.value_or(100) + 1000 * b.index() + 10000 * raw;
            }"""
        for way in self.ways(source, "a.cpp"):
            self.assertEqual(self.results(way, [{"value": -5, "has_value": True}],
                                          [{"0": 77, "1": True, "index": 1}]), [10995])
            self.assertEqual(self.results(way, [[9, False]], [[77, True, 0]]), [770100])
        for public, private in ([9, 2], [0, 0, 0]), ([9, 1], [0, 2, 1]), ([9, 1], [0, 0, 3]):
            self.refusal(way, [public], [private])

    def test_the_template_of_a_choice_is_valid(self):
        self.write("a.cpp", self.marked("""#include <assigner/points.h>
            #include <optional>
            #include <variant>
            enum E { A = 3 };
            CIRCUIT int f(std::optional<E> a, std::variant<E, assigner_curve_pallas> b) {
                return a.has_value() + std::get<E>(b);
            }"""))
        self.write("in.json", self.assigner("inputs", "-b", "a.cpp", "--public").stdout)
        self.assertEqual(self.assigner("-b", "a.cpp", "-i", "in.json", "--check").stdout, "3\n")

    def test_a_union_loses_no_bytes(self):
        source = "union U {{ {} }}; CIRCUIT unsigned f(union U u) {{ return u.a; }}"
        for members, value, result in (
                ("_Bool b; unsigned char a;", {"a": 200}, 200),
                ("struct { char c; short d; } b; unsigned a;", {"a": 0xabcdef}, 0xabcdef),
                ("struct { char c; short d; } b; unsigned short a;", {"bytes": [1, 2, 3, 4]}, 513)):
            self.assert_gives([result], self.marked(source.format(members)), [value])

    def test_a_union_cannot_stand_in_for_a_check(self):
        for member in "enum { A, B } e", "assigner_curve_pallas e", "int *e":
            self.assert_ends(2, "could give 'e' a value outside its type", self.marked(
                f"""#include <assigner/points.h>
                union U {{ char raw[64]; {member}; }}; CIRCUIT void f(union U u) {{}}"""), [[0]])


class Widths(EdgeTest):
    def test_members_and_elements_have_their_own(self):
        source = """struct S { _BitInt(3) a; unsigned _BitInt(5) b[2]; _BitInt(70) c; };
            CIRCUIT struct S f(struct S s, const unsigned _BitInt(9) *p) {
                s.c -= p[1];
                return s;
            }"""
        for way in self.ways(source, "a.c"):
            self.assertEqual(self.results(way, [[-4, [31, 0], 1], [0, 511]]), [-4, 31, 0, -510])
            for inputs in ([[8, [0, 0], 0], [0, 0]], [[0, [0, 32], 0], [0, 0]],
                           [[0, [0, 0], 2**70], [0, 0]], [[0, [0, 0], 0], [0, 512]]):
                self.assertIn("does not fit", self.refusal(way, inputs))

    def test_in_the_standard_library(self):
        source = """#include <array>
            #include <optional>
            #include <tuple>
            using Small = unsigned _BitInt(3);
            CIRCUIT int f(std::array<Small, 1> a, std::optional<Small> b, std::tuple<Small> c) {
                return int(a[0]) + int(*b) + int(std::get<0>(c));
            }"""
        for way in self.ways(source, "a.cpp"):
            self.assertEqual(self.results(way, [[7], [7, True], [7]]), [21])
        for inputs in [[8], [7, 1], [7]], [[7], [8, 1], [7]], [[7], [7, 1], [8]]:
            self.assertIn("does not fit", self.refusal(way, inputs))

    def test_a_member_that_hides_another(self):
        source = """struct Low { unsigned _BitInt(3) x; };
            struct Other { unsigned _BitInt(4) x; };
            struct High : Low, Other { unsigned _BitInt(5) x; };
            CIRCUIT int f(High a) { return int(a.Low::x) + int(a.Other::x) + int(a.x); }"""
        for way in self.source_ways(source, "a.cpp"):
            self.assertEqual(self.results(way, [[[7], [15], 31]]), [53])
        for value in [[8], [0], 0], [[0], [16], 0], [[0], [0], 32]:
            self.assertIn("does not fit", self.refusal(way, [value]))

    def test_members_within_the_standard_classes(self):
        source = """#include <optional>
            #include <tuple>
            #include <variant>
            template <int N> struct S { unsigned _BitInt(N) x; };
            CIRCUIT int f(std::optional<S<3>> a, std::variant<S<4>, S<5>> b,
                          std::tuple<S<6>, int, S<2>> c) {
                return int(a->x) + int(get<1>(b).x) + int(get<0>(c).x) + int(get<2>(c).x);
            }"""

        def inputs(a, b, c, d, e):
            return [[[a], True], [[b], [c], 1], [[d], 0, [e]]]

        most = [7, 15, 31, 63, 3]
        for way in self.source_ways(source, "a.cpp"):
            self.assertEqual(self.results(way, inputs(*most)), [104])
        for i in range(len(most)):
            over = [value + (k == i) for k, value in enumerate(most)]
            self.assertIn("does not fit", self.refusal(way, inputs(*over)))

    def test_within_templates(self):
        hiding = """template <class T> struct A { T x; };
            template <class T> struct B : A<T> { unsigned _BitInt(3) x; };"""
        for source, most, over in (
                (hiding + "CIRCUIT int f(B<unsigned _BitInt(7)> a) { return a.A::x; }",
                 [[127], 7], [[128], 7]),
                ("""template <int N> CIRCUIT int f(const unsigned _BitInt(N + 4) *a) { return *a; }
                    template int f<3>(const unsigned _BitInt(7) *);""", [127], [128])):
            self.write("a.cpp", self.marked(source))
            self.assertEqual(self.results(("-b", "a.cpp"), [most]), [127])
            self.assertIn("does not fit", self.refusal(("-b", "a.cpp"), [over]))

    def older_clang(self, source, name, level, attributes=""):
        """Before version 22, the debug information of a _BitInt has no width."""
        way = self.clang(source, name, level, "-g")
        text, count = re.subn(r'_BitInt\(\d+\)(", size: \d+)(, dataSize: \d+)?', r"_BitInt\1",
                              self.read("stock.ll").decode())
        self.assertTrue(count)
        self.write("stock.ll", text.replace("attributes #0 = {", "attributes #0 = { " + attributes))
        return way

    def test_one_that_is_not_known_is_refused(self):
        for source, level in (("struct S { _BitInt(3) a; }; void f(struct S s) {}", "-O0"),
                              ("int f(_BitInt(37) a) { return a > 0; }", "-O2"),
                              ("_BitInt(37) f(int a) { return a; }", "-O2")):
            self.assertIn("_BitInt whose width",
                          self.refusal(self.older_clang(source, "a.c", level), [1]))
        own_pair = """template <class T> struct pair { T a; _BitInt(5) b; };
            int f(pair<_BitInt(3)> p) { return p.b; }"""
        self.assertIn("_BitInt whose width",
                      self.refusal(self.older_clang(own_pair, "a.cpp", "-O0"), [1]))

    def test_older_ir_that_shows_it_runs(self):
        for kind, level in (("_BitInt(37)", "-O0"), ("_BitInt(64)", "-O0"), ("_BitInt(256)", "-O0"),
                            ("_BitInt(7)", "-O2"), ("assigner_uint256", "-O2")):
            source = f"#include <assigner/modular.h>\n{kind} f({kind} a) {{ return a - 2; }}"
            self.assertEqual(self.results(self.older_clang(source, "a.c", level), [5]), [3])

    def test_older_ir_has_it_in_a_tag_or_in_a_standard_classs_name(self):
        for source, tag in (
                ("struct S { unsigned _BitInt(3) a; }; int f(S s) { return s.a; }",
                 '"assigner-widths"="0.a=3;"'),
                ("#include <array>\nint f(std::array<unsigned _BitInt(3), 1> s) { return s[0]; }",
                 "")):
            way = self.older_clang(source, "a.cpp", "-O2", tag)
            self.assertEqual(self.results(way, [[7]]), [7])
            self.assertIn("does not fit", self.refusal(way, [[8]]))


if __name__ == "__main__":
    unittest.main()
