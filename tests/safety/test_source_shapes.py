"""Inputs and results have the shape that the source gives them, not that of their memory."""
import json
import unittest

from edge import EdgeTest


class ShapeTest(EdgeTest):
    def printed(self, way, public=()):
        """The result as JSON, which a saved plan must print alike."""
        flags = (*self.input_flags(public, ()), "--json")
        direct = self.assigner(*way, *flags, "--check", "--save-plan", "a.plan").stdout
        self.assertEqual(self.assigner("--plan", "a.plan", *flags).stdout, direct)
        return json.loads(direct)


class Variants(ShapeTest):
    def test_each_alternative_prints_the_value_that_it_holds(self):
        source = """#include <array>
            #include <variant>
            struct Ok { unsigned long balance; };
            struct Error { int code; };
            struct All {
                std::variant<Ok, Error> a;
                std::variant<int, unsigned> b;
                std::variant<std::array<char, 4>, bool> c;
                std::variant<long, unsigned, Error> d;
                std::variant<std::monostate, int> e;
            };
            CIRCUIT All f(int one) {
                return {Error{-one}, 4000000000u * one, one > 0, Error{-one}, {}};
            }"""
        for way in self.ways(source, "a.cpp"):
            self.assertEqual(self.results(way, [1]),
                             [0, -1, 1, 0, 4000000000, 1, 1, 0, 0, 0, 1, -1, 2, 0, 0])
            self.assertEqual(self.printed(way, [1]), {
                "a": {"1": {"code": -1}, "index": 1}, "b": {"1": 4000000000, "index": 1},
                "c": {"1": True, "index": 1}, "d": {"2": {"code": -1}, "index": 2},
                "e": {"index": 0}})

    def test_a_printed_result_is_an_input(self):
        self.write("a.cpp", self.marked("""#include <optional>
            #include <variant>
            enum E { A = 3 };
            using V = std::variant<E, std::optional<short>>;
            CIRCUIT V f(V v) { return v; }"""))
        way = "-b", "a.cpp"
        for value in ({"0": 3, "index": 0}, {"1": {"has_value": False}, "index": 1},
                      {"1": {"value": -2, "has_value": True}, "index": 1}):
            self.assertEqual(self.printed(way, [value]), value)
        self.assertIn("that 'index' selects is missing", self.refusal(way, [{"0": 3, "index": 1}]))
        self.assertIn("missing", self.refusal(way, [{"0": 3}]))

    def test_an_input_without_debug_information_is_refused(self):
        headers = "#include <bitset>\n#include <optional>\n#include <variant>\n"
        for kind in "std::variant<int, char>", "std::optional<long>", "std::bitset<3>":
            for level, parameter in ("-O2", "T a"), ("-O0", "S a"), ("-O0", "Odd a"):
                source = f"""{headers} using T = {kind};
                    struct S {{ T t; }};
                    struct Odd {{ std::optional<char> a; char b; }};
                    CIRCUIT int f({parameter}) {{ return *(char *)&a; }}"""
                inputs = [0, 0] if "long" in kind and parameter == "S a" else [0]
                self.assertIn("compile with -g",
                              self.refusal(self.clang(source, "a.cpp", level), inputs))


class StandardClasses(ShapeTest):
    def test_a_bitset_is_an_integer_of_its_bits(self):
        source = """#include <bitset>
            struct Sets { std::bitset<3> small; std::bitset<64> word; std::bitset<130> large; };
            CIRCUIT Sets f(std::bitset<3> a, std::bitset<64> b, const std::bitset<130> &c) {
                return {a.count(), ~b, ~c};
            }"""
        for way in self.ways(source, "a.cpp"):
            self.assertEqual(self.results(way, [7, 1, 2]), [3, 2**64 - 2, 2**130 - 3])
        for inputs in [8, 0, 0], [0, 0, str(2**130)]:
            self.assertIn("does not fit", self.refusal(way, inputs))

    def test_an_ordering_has_only_its_values(self):
        source = """#include <compare>
            CIRCUIT int f(std::strong_ordering a, std::partial_ordering b) {
                return 2 * (a < 0) + (b == std::partial_ordering::unordered);
            }"""
        for way in self.ways(source, "a.cpp"):
            self.assertEqual(self.results(way, [-1, 2]), [3])
        for inputs in [2, 0], [0, 3]:
            self.assertIn("not one of the enumerators", self.refusal(way, inputs))

    def test_a_tuple_is_an_array_in_the_order_of_the_source(self):
        source = """#include <array>
            #include <optional>
            #include <tuple>
            struct Empty {};
            using std::get, std::tuple;
            CIRCUIT tuple<char, Empty, tuple<std::array<int, 2>>, std::optional<int>, bool>
            f(tuple<int, short, int> a, tuple<std::array<int, 2>> b) {
                return {char(get<0>(a)), {}, b, get<1>(a), get<2>(a) == 3};
            }"""
        inputs = [[1, 2, 3], [[4, 5]]]
        for way in self.ways(source, "a.cpp"):
            self.assertEqual(self.results(way, inputs), [1, 4, 5, 2, 1, 1])
            self.assertEqual(self.printed(way, inputs),
                             [1, [], [[4, 5]], {"value": 2, "has_value": True}, True])
        template = json.loads(self.assigner("inputs", *way, "--public").stdout)
        self.assertEqual(template, {"a": [{"int": 0}] * 3, "b": [{"array<int>": [0, 0]}]})


class Members(ShapeTest):
    def test_anonymous_ones_are_flattened(self):
        source = """struct S {
                char first;
                struct { int x; struct { unsigned y : 3; }; };
                union { int i; unsigned u; };
                struct { int z; } named;
            };
            CIRCUIT struct S f(struct S s) { s.y++; s.u++; return s; }"""
        value = {"first": 1, "x": 2, "y": 3, "i": 4, "named": {"z": 5}}
        for name in "a.c", "a.cpp":
            for way in self.ways(source, name):
                self.assertEqual(self.printed(way, [value]), {**value, "y": 4, "i": 5})

    def test_an_anonymous_union_is_still_judged(self):
        self.write("a.c", self.marked("""struct S { union { char a; long b; }; };
            CIRCUIT struct S f(void) { return (struct S){}; }"""))
        self.assertIn("which member is live", self.refusal(("-b", "a.c")))


class DeclaredEnums(ShapeTest):
    SOURCE = """enum class Id : unsigned;
        enum class Delta : short;
        enum class Flag : bool;
        template <class T> struct Tagged { enum class Kind { A, B } kind; T value; };
        struct Record { Id id; Delta delta; Flag flag; Tagged<long> tagged; };
        CIRCUIT Record f(Id id, Delta delta, Flag flag, Tagged<long> tagged) {
            return {id, delta, flag, tagged};
        }"""

    def test_they_have_their_base_type(self):
        for way in self.source_ways(self.SOURCE, "a.cpp"):
            self.assertEqual(self.results(way, [2**32 - 1, -2, True, [1, 5]]),
                             [2**32 - 1, -2, 1, 1, 5])
        for inputs in [-1, 0, 0, [0, 0]], [0, 2**15, 0, [0, 0]], [0, 0, 2, [0, 0]]:
            self.assertIn("does not fit", self.refusal(way, inputs))

    def test_stock_ir_gives_only_their_size(self):
        way = self.clang(self.SOURCE, "a.cpp", "-g")
        self.assertEqual(self.results(way, [7, -2, 1, [1, 5]]), [7, 2**16 - 2, 1, 1, 5])


if __name__ == "__main__":
    unittest.main()
