"""A hinted value must reach an assertion if it reaches a result."""
from safety import SafetyTest

PRELUDE = """\
#include <assert.h>
#include <assigner/hint.h>
#include <assigner/modular.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
typedef struct { uint32_t first, second; } Pair;
typedef struct { bool is_odd; uint32_t half; } Padded;
typedef struct { unsigned low : 3, high : 5; } Packed;
static const uint8_t SQUARES[256] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81};
static void halve(const uint32_t *in, uint32_t *out) { *out = *in / 2; }
static void find_root(const uint32_t *in, uint32_t *out) { while (*out * *out < *in) ++*out; }
static void divide(const uint32_t *in, Pair *out) { *out = (Pair){*in / 5, *in % 5}; }
static void pad(const uint32_t *in, Padded *out) { *out = (Padded){*in % 2 == 1, *in / 2}; }
static void pack(const uint32_t *in, Packed *out) { *out = (Packed){*in % 8, *in / 8}; }
static void count(const uint32_t *in, uint32_t *out) { for (int i = 0; i < 8; i++) out[i] = i; }
static void pair_up(const uint32_t *in, Pair *out) {
    for (uint32_t i = 0; i < 4; i++) out[i] = (Pair){i, *in};
}
static void check_first(Pair pair, uint32_t x) { assert(x - pair.first * 5 < 5); }
typedef struct { int low : 4, middle : 9, high : 7; } Signed;
static void spread(const uint32_t *in, Signed *out) { *out = (Signed){-1, *in, 2}; }
static void is_big(const uint32_t *in, uint32_t *out) { *out = *in > 9; }
[[gnu::noinline]] static void give_up(void) { abort(); }
#define FLAG uint32_t h; ASSIGNER_HINT(is_big, &x, &h);
#define PACKED Packed p; ASSIGNER_HINT(pack, &x, &p);
#define SIGNED Signed s; ASSIGNER_HINT(spread, &x, &s);
#define HALF uint32_t h; ASSIGNER_HINT(halve, &x, &h);
#define ROOT uint32_t h = 0; ASSIGNER_HINT(find_root, &x, &h);
#define PAIR Pair p; ASSIGNER_HINT(divide, &x, &p);
#define COUNT uint32_t a[8]; ASSIGNER_HINT_ARRAY(count, &x, a, 8);
#define PAIRS Pair a[4]; ASSIGNER_HINT_ARRAY(pair_up, &x, a, 4);
"""
CXX_PRELUDE = """\
#include <array>
#include <assigner/hint.h>
#include <vector>
static void halve(const unsigned *in, unsigned *out) { *out = *in / 2; }
#define HALF unsigned h; ASSIGNER_HINT(halve, &x, &h);
"""
X = 36
REFUSAL = "reaches a result and no assertion"

# By name: the type of the result, the body, and what an honest prover returns.
UNCHECKED = {
    "directly": ("uint32_t", "HALF return h;", [18]),
    "beside_another_assertion": ("uint32_t", "HALF assert(x > 3); return h + x;", [54]),
    "through_the_heap": ("uint32_t", "HALF uint32_t *p = malloc(8); memcpy(p + 1, &h, 4); "
                         "return p[1];", [18]),
    "as_a_condition": ("uint32_t", "HALF if (h > 4) return x; return 3;", [36]),
    "as_a_count": ("uint32_t", "HALF uint32_t s = 0; for (uint32_t i = 0; i < h % 4; i++) s += x; "
                   "assert(x); return s;", [72]),
    "as_an_index": ("uint32_t", "ROOT uint32_t s = SQUARES[h]; assert(x); return s;", [36]),
    "as_the_place_of_a_store": ("uint32_t", "ROOT uint32_t a[8] = {}; a[h] = x; return a[6];",
                                [36]),
    "as_a_divisor": ("uint32_t", "HALF uint32_t q = x / h; assert(x); return q;", [2]),
    "as_a_shift": ("uint32_t", "ROOT uint32_t s = x << h; assert(x); return s;", [2304]),
    "as_a_size": ("uint32_t", "HALF char *p = malloc(h % 32); p[3] = 1; return h;", [18]),
    "in_a_branch": ("uint32_t", "uint32_t h = 0; if (x > 5) ASSIGNER_HINT(halve, &x, &h); "
                    "return h;", [18]),
    "other_member": ("uint32_t", "PAIR check_first(p, x); return p.second;", [1]),
    "both_members": ("Pair", "PAIR check_first(p, x); return p;", [7, 1]),
    "both_members_as_one_number": ("uint64_t", "PAIR assert(p.first == 7); uint64_t both; "
                                   "memcpy(&both, &p, 8); return both;", [7 + 2**32]),
    "both_members_from_a_branch": ("Pair", "Pair p = {}; if (x) ASSIGNER_HINT(divide, &x, &p); "
                                   "check_first(p, x); return p;", [7, 1]),
    "other_bit_field": ("Packed", "Packed p; ASSIGNER_HINT(pack, &x, &p); "
                        "assert(p.low == x % 8); return p;", [4, 4]),
    "bit_field_in_a_sum": ("uint32_t", "PACKED assert(p.low == x % 8); return p.low + p.high;",
                           [8]),
    "low_bit_field_in_a_sum": ("uint32_t", "PACKED assert(p.high == x / 8); "
                               "return 8 * p.high + p.low;", [36]),
    "signed_bit_field": ("int", "SIGNED assert(s.low == -1 && s.high == 2); "
                         "return s.low * s.middle + s.high;", [-34]),
    "bit_field_as_a_condition": ("uint32_t", "PACKED assert(p.low == x % 8); "
                                 "return p.high > 2 ? p.low : 9;", [4]),
    "on_the_way_to_an_assertion": (
        "uint32_t", "HALF if (h >= x) return 0; assert(x < 1000); return h;", [18]),
    "around_an_exit_check": (
        "uint32_t", "HALF if (h > 3) __builtin_assigner_exit_check(x > 7); return h;", [18]),
    "before_an_assertion_that_a_branch_implies": (
        "uint32_t", "HALF uint32_t s = 1; if (h > 3) s = x > 4 ? 100 / x : 7; assert(x > 0); "
        "return s;", [2]),
    "other_half": ("uint32_t", "HALF assert((h & 0xffff) == 18); return h >> 16;", [0]),
    "other_element": ("uint32_t", "COUNT assert(a[2] == 2); return a[3];", [3]),
    "any_element": ("uint32_t", "COUNT for (int i = 0; i < 7; i++) assert(a[i] == i); "
                    "return a[x % 8];", [4]),
    "other_element_after_a_private_store": (
        "uint32_t", "COUNT a[x % 8] = 1; assert(a[2] == 2); return a[3];", [3]),
    "other_member_at_a_private_index": (
        "uint32_t", "PAIRS assert(a[x % 4].first == 0); return a[x % 4].second;", [36]),
    "checked_by_a_further_hint": ("uint32_t", "HALF uint32_t g; ASSIGNER_HINT(halve, &h, &g); "
                                  "assert(g == 9); return h;", [18]),
    "from_a_checked_hint": ("uint32_t", "HALF assert(h == x / 2); uint32_t g; "
                            "ASSIGNER_HINT(halve, &h, &g); return g;", [9]),
    "second_call": ("uint32_t", "HALF assert(h == x / 2); ASSIGNER_HINT(halve, &x, &h); return h;",
                    [18]),
    "library_function": ("uint32_t", 'char t[2]; ASSIGNER_HINT_ARRAY(strcpy, t, t, 2); '
                         "return t[0];", [0]),
}
CHECKED = {
    "assert": ("uint32_t", "HALF assert(h * 2 == x); return h;", [18]),
    "abort": ("uint32_t", "HALF if (h != x / 2) abort(); return h;", [18]),
    "exit": ("uint32_t", "HALF if (h != x / 2) exit(1); return h;", [18]),
    "trap": ("uint32_t", "HALF if (h != x / 2) __builtin_trap(); return h;", [18]),
    "exit_check": ("uint32_t", "HALF __builtin_assigner_exit_check(h == x / 2); return h;", [18]),
    "as_a_division_requires_too": ("uint32_t", "HALF assert(h); return x / h;", [2]),
    "as_an_index": ("uint32_t", "ROOT assert(SQUARES[h] == x); return h;", [6]),
    "as_a_shift": ("uint32_t", "ROOT assert(1u << h == x + 28); return h;", [6]),
    "with_padding": ("Padded", "Padded p; ASSIGNER_HINT(pad, &x, &p); "
                     "assert(2ul * p.half + p.is_odd == x); return p;", [0, 18]),
    "member_that_is_used": ("uint32_t", "PAIR check_first(p, x); return p.first;", [7]),
    "member_at_a_private_index": (
        "uint32_t", "PAIRS for (int i = 0; i < 4; i++) assert(a[i].second == x); "
        "return a[x % 4].second;", [36]),
    "at_the_same_private_index": ("uint32_t", "COUNT assert(a[x % 8] == 4); return a[x % 8];", [4]),
    "overwritten": ("uint32_t", "COUNT a[x % 8] = 9; a[3] = x; assert(a[x % 4] < 99); "
                    "return a[3];", [36]),
    "input_of_a_checked_hint": ("uint32_t", "HALF uint32_t g; ASSIGNER_HINT(halve, &h, &g); "
                                "assert(g == x / 4); return g;", [9]),
    "bit_fields": ("uint32_t", "PACKED assert(8 * p.high + p.low == x); return p.low + p.high;",
                   [8]),
    "signed_bit_field": ("int", "SIGNED assert(s.middle == x); return s.middle;", [36]),
    "first_of_both": ("uint32_t", "HALF assert(h == x / 2 && x > 3); return h;", [18]),
    "second_of_both": ("uint32_t", "HALF assert(x > 3 && h == x / 2); return h;", [18]),
    "first_of_either": ("uint32_t", "HALF assert(h == x / 2 || 1000 / (x | 1) == 0); "
                        "return 1000 / (x | 1) ? h : 0;", [18]),
    "abort_on_both": ("uint32_t", "HALF if (h != x / 2 && x % 7 && x % 11) abort(); "
                      "return x % 7 && x % 11 ? h : 0;", [18]),
    "nested_condition": ("uint32_t", "HALF if ((h < x / 2 || h > x / 2) && x) abort(); "
                         "return x ? h : 0;", [18]),
    "abort_in_a_callee": ("uint32_t", "HALF if (h != x / 2) give_up(); return h;", [18]),
    "abort_after_a_return": ("uint32_t", "HALF if (h == x / 2) return h; abort();", [18]),
    "switch": ("uint32_t", "HALF switch (h - x / 2) { case 0: return h; case 1: exit(1); "
               "default: abort(); }", [18]),
    "choice_of_assertion": ("uint32_t", "FLAG if (h) assert(x > 9); else assert(x <= 9); "
                            "return h != 0;", [1]),
    "choice_within_an_assertion": ("uint32_t", "FLAG assert(h ? x > 9 : x <= 9); return h != 0;",
                                   [1]),
    "choice_in_two_statements": ("uint32_t", "FLAG if (h) assert(x > 9); if (!h) assert(x <= 9); "
                                 "return h != 0;", [1]),
    "choice_with_a_return": ("uint32_t", "FLAG if (h) { assert(x); assert(x > 9); return 1; } "
                             "assert(x); assert(x <= 9); return 0;", [1]),
    "choice_in_a_loop": ("uint32_t", "ROOT for (uint32_t i = 0; i < 8; i++) if (i == h) { "
                         "assert(i * i == x); return i; } abort();", [6]),
    "unused": ("uint32_t", "HALF return x;", [36]),
}


def program(result, body, prelude=PRELUDE):
    return f"{prelude}[[circuit]] {result} f([[private_input]] unsigned x) {{ {body} }}\n"


class HintTest(SafetyTest):
    def test_unchecked_values_are_refused(self):
        for name, (result, body, _) in UNCHECKED.items():
            with self.subTest(name):
                self.assert_ends(3, REFUSAL, program(result, body), (), [X])

    def test_a_branch_around_an_assertion_is_no_part_of_it(self):
        # The optimiser may make one condition of the two.
        for body in ("HALF if (h > 3) assert(x > 7); return h;",
                     "HALF for (uint32_t i = 0; i < h % 4; i++) assert(x != i); return h % 4;"):
            self.write("a.c", program("uint32_t", body))
            done = self.assigner("-b", "a.c", *self.input_flags((), [X]), status=3)
            self.assertIn(REFUSAL, done.stderr)

    def test_the_flag_admits_them(self):
        for name in "directly", "both_members", "any_element":
            result, body, honest = UNCHECKED[name]
            self.assert_gives(honest, program(result, body), (), [X], "--trust-hints")

    def test_checked_values_need_no_flag(self):
        for name, (result, body, honest) in CHECKED.items():
            with self.subTest(name):
                self.assert_gives(honest, program(result, body), (), [X])

    def test_the_message_names_the_hint_and_the_flag(self):
        source = program(*UNCHECKED["other_member"][:2])
        line = source.count("\n")
        for flags in (), ("--r1cs", "out.r1cs"), ("--save-plan", "out.plan"), ("--private-output",):
            for done in self.runs(source, (), [X], *flags, status=3):
                self.assertRegex(done.stderr, rf"program\.c:{line}:\d+: error: .*'divide', "
                                              "at byte 4, .*--trust-hints")
        self.assertEqual(list(self.folder.glob("out.*")), [])

    def test_a_throw_is_a_check_only_if_it_ends_uncaught(self):
        def source(handler):
            body = f"HALF try {{ if (h != x / 2) throw 1; }} catch {handler} return h;"
            return program("unsigned", body, CXX_PRELUDE)

        self.assert_ends(3, REFUSAL, source("(int) {}"), (), [X], name="program.cpp")
        for handler in "(long) {}", "(...) { throw; }":
            self.assert_gives([18], source(handler), (), [X], name="program.cpp")

    def test_a_throw_is_a_check_but_the_bounds_of_containers_are_not(self):
        def source(body):
            return program("unsigned", body, CXX_PRELUDE)

        self.assert_gives([18], source("HALF if (h != x / 2) throw 1; return h;"), (), [X],
                          name="program.cpp")
        for body in ("HALF std::array<unsigned, 20> a{x}; return a[h];",
                     "HALF std::vector<unsigned> v(20, x); return v[h];"):
            self.assert_ends(3, REFUSAL, source(body), (), [X], "-D_GLIBCXX_ASSERTIONS",
                             name="program.cpp")

    def test_a_hint_in_ir(self):
        self.write("hint.ll", """
            define { i8, i8 } @guess() { ret { i8, i8 } { i8 1, i8 2 } }
            declare void @llvm.assume(i1)
            define i8 @f() "circuit" {
              %outside = addrspacecast ptr @guess to ptr addrspace(259)
              %both = call addrspace(259) { i8, i8 } %outside()
              %first = extractvalue { i8, i8 } %both, 0
              %is_one = icmp eq i8 %first, 1
              call void @llvm.assume(i1 %is_one)
              %second = extractvalue { i8, i8 } %both, 1
              ret i8 %second
            }""")
        self.assertIn(REFUSAL, self.assigner("-b", "hint.ll", status=3).stderr)
        self.assertEqual(self.assigner("-b", "hint.ll", "--trust-hints").stdout, "2\n")

    def test_a_ratio_of_two_zeros_fails(self):
        for prime in "ASSIGNER_PALLAS_BASE", "ASSIGNER_ED25519_BASE":
            source = program("uint32_t", "assigner_uint256 a = x; "
                             f"return assigner_mod_ratio(3 * a, a, {prime});")
            self.assert_gives([3], source, (), [X])
            self.assert_ends(1, "division by zero", source, (), [0])
