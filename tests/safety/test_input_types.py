"""Inputs must be values of their source types, and bytes may be strings."""
import json

from fields import MODULI
from spellings import SpellingTest

EITHER = ('{"hex": "..."}', '{"string": "..."}')


class Ranges(SpellingTest):
    def test_signedness_at_any_depth(self):
        self.build("""
            struct Mixed { signed char s; unsigned short u[1]; int bits : 3; bool flag; };
            struct All { unsigned plain; long wide; struct Mixed mixed; unsigned char behind; };
            [[circuit]] struct All all(unsigned plain, [[private_input]] long wide,
                                       struct Mixed mixed, const unsigned char behind[1]) {
                return (struct All){plain, wide, mixed, *behind};
            }""")

        def inputs(plain=0, wide=0, s=0, u=0, bits=0, flag=False, behind=0):
            return {"plain": plain, "wide": str(wide), "behind": [behind],
                    "mixed": {"s": s, "u": [u], "bits": bits, "flag": flag}}

        ranges = {"plain": (0, 2**32 - 1), "wide": (-2**63, 2**63 - 1), "s": (-128, 127),
                  "u": (0, 65535), "bits": (-4, 3), "flag": (False, True), "behind": (0, 255)}
        for end in 0, 1:
            given = inputs(**{name: ends[end] for name, ends in ranges.items()})
            behind = given.pop("behind")
            self.assert_gives({**given, "behind": behind}, {**given, "behind": behind[0]})
        for name, (least, most) in ranges.items():
            for value in least - 1, most + 1:
                self.assert_refuses(inputs(**{name: value}), name,
                                    "is signed" if least else "is unsigned")

    def test_enumerators(self):
        self.build("""
            enum Level : signed char { LOW = -3, MIDDLE = 2, HIGH = 9 };
            [[circuit]] int sum([[private_input]] enum Level one, const enum Level more[2]) {
                return one + more[0] + more[1];
            }""")
        self.assert_gives({"one": -3, "more": [9, 2]}, 8)
        self.assert_gives({"one": 9, "more": "0xfd09"}, 15)
        for value in -4, 0, 3, 10:
            self.assert_refuses({"one": value, "more": [2, 2]}, "'one'", "which are 2, 9, -3")
        self.assert_refuses({"one": 2, "more": "0x0203"}, "at [1]: the value is not one of")
        self.assert_gives(json.loads(self.assigner("inputs", "-b", "O0.ll", "--all").stdout), 6)

    def test_declared_lengths_need_no_sample(self):
        self.build("[[circuit]] int corner([[private_input]] const int grid[2][3]) "
                   "{ return grid[1][2]; }")
        self.assert_gives({"grid": [[1, 2, 3], [4, 5, 6]]}, 6)
        for rows in 0, 1, 3:
            self.assert_refuses({"grid": [[1, 2, 3]] * rows},
                                f"has 2 elements, but the input has {rows}")
        self.assert_gives(json.loads(self.assigner("inputs", "-b", "O0.ll", "--all").stdout), 0)

    def test_a_negative_field_element(self):
        self.build("""
            #include <assigner/fields.h>
            [[circuit]] assigner_field_pallas_base same(assigner_field_pallas_base x) {
                return x;
            }""")
        for minus_one in -1, "-1":
            self.assert_gives({"x": minus_one}, str(MODULI["pallas"] - 1))
        self.assert_refuses({"x": -MODULI["pallas"]}, "does not fit")


class Bytes(SpellingTest):
    def test_hex_and_text_in_arrays(self):
        self.build("""
            #include <array>
            #include <cstdint>
            struct Row { std::array<uint8_t, 2> id; char name[5]; int8_t keys[2][1]; };
            [[circuit]] Row copy([[private_input]] Row row) { return row; }""", name="program.cpp")

        def row(**changes):
            return {"row": {"id": [202, 254], "name": "bo", "keys": [[-1], [7]], **changes}}

        for spelling in ({"id": "0xcaFE"}, {"id": {"hex": "cafe"}}, {"keys": ["0xff", "0X07"]},
                         {"keys": {"array<hex>": ["ff", "07"]}}, {"name": {"string": "bo"}},
                         {"name": {"hex": "0x626f000000"}}, {"name": [98, 111, 0, 0, 0]}):
            self.assert_gives(row(**spelling), row()["row"])
        for name in "", "alice", "Zoë", "0xz", 'a"\\\n':
            self.assert_gives(row(name=name), row(name=name)["row"])
        self.assert_gives(row(name={"string": "0x41"}, id={"string": "A"}),
                          row(name="0x41", id=[65, 0])["row"])
        for spelling, *fragments in (
                ({"name": "0x41"}, "at .name: ", "ambiguous", *EITHER),
                ({"id": "cafe"}, "at .id: ", "ambiguous", *EITHER),
                ({"id": "0xafe"}, "odd number", "leading 0", EITHER[1]),
                ({"id": "0xfe"}, "needs 2 bytes", "fewer"), ({"id": "0x00cafe"}, "more"),
                ({"id": "0xcafg"}, "only the digits"), ({"id": {"hex": 12}}, "a JSON string"),
                ({"name": "Zoëya"}, "longer than the 5 bytes"), ({"keys": "0xff07"}, "JSON array")):
            self.assert_refuses(row(**spelling), *fragments)

    def test_behind_pointers(self):
        self.build("""
            [[circuit]] int last(const unsigned char *data, const char *text, const char code[3]) {
                return data[2] * 1000000 + text[3] * 1000 + code[2];
            }""", {"data": "0x000000", "text": "0123", "code": ""})
        self.assert_gives({"data": "0x010203", "text": "0x41", "code": "EUR"}, 3049082)
        self.assert_gives({"data": "no", "text": "abcd", "code": "US"}, 100000)
        self.assert_refuses({"data": "ab", "text": "abcd", "code": ""}, "ambiguous", *EITHER)
        self.assert_refuses({"data": "no", "text": "abcd", "code": "EURO"}, "longer than the 3")

    def test_a_pointer_to_void_is_to_bytes(self):
        self.build("[[circuit]] int second(const void *data) "
                   "{ return ((const unsigned char *)data)[1]; }", {"data": [0, 0]})
        self.assert_gives({"data": "0xcafe"}, 0xfe)
        self.assert_refuses({"data": "cafe"}, "ambiguous", *EITHER)

    def test_a_plan_for_a_string_needs_its_closing_zero(self):
        self.build("[[circuit]] char first([[private_input]] const char *text) { return *text; }",
                   {"text": "a"})
        self.assert_gives({"text": [7, 0]}, 7)
        self.ways = [way for way in self.ways if "--plan" in way]
        for text in [7, 1], {"hex": "0701"}:
            for done in self.outcomes({"text": text}, status=2):
                self.assertIn("'text' is a string in the plan's circuit", done.stderr)

    def test_a_struct_of_one_string(self):
        self.build("struct Name { char text[4]; };"
                   "[[circuit]] char second(struct Name name) { return name.text[1]; }")
        for spelling in "ab", ["ab"], {"text": "ab"}, {"string": "ab"}, {"struct": ["ab"]}:
            self.assert_gives({"name": spelling}, ord("b"))

    def test_ir_without_types_reads_as_it_is_written(self):
        self.build("define i8 @f(i8 %x, ptr %p) {\n%y = load i8, ptr %p\n%z = add i8 %x, %y\n"
                   "ret i8 %z\n}", {"x": 0, "p": "four"}, name="program.ll")
        for x in -1, 255:
            self.assert_gives({"x": x, "p": "0x41"}, ord("0") - 1)


class Containers(SpellingTest):
    def test_each_is_told_what_to_use(self):
        cases = (("std::vector<int> x", "std::vector", "std::array<T, N>"),
                 ("const std::vector<bool> &x", "std::vector", "std::array<T, N>"),
                 ("const std::vector<int> *x", "std::vector", "std::array<T, N>"),
                 ("std::span<const int> x", "std::span", "std::array<T, N>"),
                 ("std::string x", "std::string", "char array"),
                 ("const std::string &x", "std::string", "char array"),
                 ("std::string_view x", "std::string_view", "char array"),
                 ("Holder x", "at .items: an input cannot be a std::vector", "std::array<T, N>"))
        self.write("program.cpp", """
            #include <span>
            #include <string>
            #include <vector>
            struct Holder { int count; std::vector<int> items; };
            """ + "".join(f"int f{index}({case[0]}) {{ return sizeof x; }}\n"
                          for index, case in enumerate(cases)))
        self.assigner("compile", "-b", "program.cpp")
        inputs = self.input_flags([[1, 2]])
        for index, (parameter, *fragments) in enumerate(cases):
            for command in inputs, (), ("inputs",):
                with self.subTest(parameter):
                    done = self.assigner(*command, "-b", "program.ll", "--entry", f"f{index}",
                                         status=3)
                    for fragment in "parameter 'x'", *fragments:
                        self.assertIn(fragment, done.stderr)
