"""Undefined behaviour fails or gives what x86-64 gives, and unset memory is zero.

What is defined is compared with a native build, so that no check can be too strict unnoticed.
"""
import json
import math
import subprocess

from running import LEVELS, printed_numbers
from safety import SafetyTest

SECRET = 987654321
HEADERS = {".c": "#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>\n",
           ".cpp": "#include <array>\n#include <cstdint>\n"}


def program(body, before="", parameter="long", suffix=".c"):
    return (f"{HEADERS[suffix]}{before}\n"
            f"[[circuit]] long f([[private_input]] {parameter} x) {{ {body} }}\n")


class UndefinedTest(SafetyTest):
    def stock(self, source, suffix, *flags):
        """Compiles with stock clang, which ignores the marks."""
        self.write(f"stock{suffix}", source)
        standard = "-std=gnu23" if suffix == ".c" else "-std=gnu++20"
        subprocess.run(["clang-22", "-w", "-fwrapv", standard, f"stock{suffix}", *flags],
                       cwd=self.folder, check=True)

    def native(self, source, values, suffix=".c", level="-O0"):
        calls = "".join(f'printf("%ld\\n", entry({value!r}));' for value in values)
        self.stock(f"{source}#include <stdio.h>\n"
                   f"int main() {{ __typeof__(&f) volatile entry = f; {calls} }}\n",
                   suffix, level, "-o", "native")
        return printed_numbers(subprocess.run(["./native"], cwd=self.folder, text=True,
                                              stdout=subprocess.PIPE, check=True))

    def plans(self, source, suffix, flags, stock_levels):
        """Yields the flags that run a plan, and the one that takes its input, for each build."""
        self.write(f"program{suffix}", source)
        builds = [(f"program{suffix}", level, "-p") for level in LEVELS]
        for level in [level for level in stock_levels if level in LEVELS]:
            self.stock(source, suffix, "--target=x86_64-pc-linux-gnu", level, "-g", "-S",
                       "-emit-llvm", "-o", f"stock{level}.ll")
            builds.append((f"stock{level}.ll", "--entry=f", "-i"))
        for name, flag, input_flag in builds:
            plan = f"{name}{flag}.plan"
            self.assigner("-b", name, flag, "--generate-type", "circuit", "--save-plan", plan,
                          *flags)
            yield "--plan", plan, "-t", "out.tbl", input_flag, "input.json"

    def compare(self, body, good, bad=(), cause="", *, flags=(), stock=("-O0",), **parts):
        """The good inputs give the native results, and the bad ones fail."""
        source, suffix = program(body, **parts), parts.get("suffix", ".c")
        expected = self.native(source, good, suffix)
        for run in self.plans(source, suffix, flags, stock):
            for value, result in zip(good, expected, strict=True):
                self.assertEqual(printed_numbers(self.run_on(run, value)), [result], (run, value))
            for value in bad:
                self.assertIn(cause, self.run_on(run, value, status=1).stderr)

    def run_on(self, run, value, status=0):
        is_float = isinstance(value, float)
        self.write("input.json", json.dumps([{"double": value.hex()} if is_float else str(value)]))
        return self.assigner(*run, status=status)


class IndexTest(UndefinedTest):
    RECORD = "struct Record { int before, items[3], after; };\n"
    MAKE = "struct Record r = {5, {6, 7, 8}, 9};"

    def test_an_index_stays_in_its_member(self):
        for access in ("return r.items[x];", "r.items[x] = 1; return r.after + r.items[2];",
                       "return *(r.items + x);", "return __atomic_fetch_add(&r.items[x], 1, 0);"):
            self.compare(self.MAKE + access, [0, 2], [3, -1], "out of bounds", before=self.RECORD)
        self.compare("return g.first[x];", [1], [2], "out of bounds",
                     before="struct { int first[2], next; } g = {{1, 2}, 3};")
        self.compare("struct { int one[1], next; } s = {{1}, 2}; return s.one[x];", [0], [1],
                     "out of bounds")

    def test_an_index_stays_in_its_row(self):
        self.compare("int m[2][3] = {{1, 2, 3}, {4, 5, 6}}; return m[0][x];", [2], [3],
                     "out of bounds")
        self.compare("struct { struct { int a, b; } rows[2], more; } "
                     "s = {{{1, 2}, {3, 4}}, {5, 6}};"
                     "s.more = s.rows[x]; return s.more.b;", [1], [2], "out of bounds")

    def test_a_reference_names_an_element(self):
        for access in "return s.items[x];", "int &r = s.plain[x]; return r;":
            self.compare("struct { std::array<int, 2> items; int plain[2], key; } "
                         "s{{1, 2}, {3, 4}, 5};"
                         + access, [1], [2], "out of bounds", suffix=".cpp")

    def test_a_table_is_not_folded_past_its_end(self):
        self.compare("static const int ok[4] = {1, 1, 1, 0}; return ok[(int)x] != 0;", [2, 3], [7],
                     "out of bounds")

    def test_a_pointer_is_not_taken_to_stay_in_its_object(self):
        before = """static const int ONE[] = {5}, FLAGS[] = {0, 0, 1, 1}, ZEROS[4] = {0};
            static const int *at(const int *p, long i) { return p + i; }
            static int third(const int *p) { return p[2]; }
            static int walk(const int *p, int n) {
                for (int i = 0; i < 8 && i < n; i++) p++;
                return *p;
            }"""
        body = """int one[1] = {6}, i = x % 10;
            switch (x / 10) {
            case 0: return *at(ONE, i);
            case 1: return *at(one, i);
            case 2: return *at(FLAGS, i) == 1;
            case 3: return walk(ZEROS, i);
            default: return i ? third(one) : third(FLAGS);
            }"""
        good, bad = [0, 10, 21, 23, 33, 40], [3, 13, 24, 34, 41]
        for flags in (), ("--budget", "9"):
            self.compare(body, good, bad, "out of bounds", before=before, flags=flags, stock=())

    def test_neither_an_end_nor_a_length_is_taken_to_be_inside(self):
        before = """static const int ONE[] = {5}, FLAGS[] = {0, 0, 1, 1};
            static const char TEXT[3] = "abc", ZEROS[3] = {0};
            static int get(const int *p) { return *p; }"""
        body = """int one[1] = {6}, i = x % 10;
            char copy[8] = {0};
            switch (x / 10) {
            case 0: return get(&FLAGS[i]) == 1;
            case 1: return get(&one[i]);
            case 2: return i ? get(&one[1]) : get(&one[0]);
            case 3: return i ? get(ONE + 1) : get(FLAGS + 3);
            case 4: return memchr(TEXT, 'z', i) != 0;
            case 5: return strnlen(TEXT, i);
            default: memcpy(copy, ZEROS, i); return copy[1];
            }"""
        good, bad = [3, 10, 20, 30, 43, 53, 63], [4, 11, 21, 31, 44, 54, 64]
        for flags in (), ("--budget", "9"):
            self.compare(body, good, bad, "out of bounds", before=before, flags=flags, stock=())

    def test_the_end_of_an_array_is_an_address(self):
        self.compare(self.MAKE + "memcpy(&r.items[x], &r.before, (x < 3) * 4); "
                     "return &r.items[x] - r.items;",
                     [0, 3], [4], "out of bounds", before=self.RECORD)

    def test_an_array_of_one_is_no_open_end_by_itself(self):
        self.compare("long one[1] = {4}; return one[x];", [0], [1], "out of bounds")
        self.compare("struct { std::array<int, 1> one; int key; } s{{1}, 5}; return s.one[x];",
                     [0], [1], "out of bounds", suffix=".cpp")

    def test_bytes_lead_from_a_member_to_its_struct(self):
        self.compare("struct Node n = {x, \"ab\"};"
                     "return ((struct Node *)"
                     "(n.name - __builtin_offsetof(struct Node, name)))->key;",
                     [7], before="struct Node { long key; char name[4]; };")

    def test_flexible_arrays_reach_to_the_end_of_their_allocation(self):
        for length in "", "0", "1":
            self.compare(f"struct {{ long count; char tail[{length}]; }} *p = calloc(1, 24);"
                         "p->tail[15] = 4; return p->tail[x];", [3, 15], [16], "out of bounds",
                         stock=())

    def test_old_code_may_overrun_within_an_object(self):
        self.compare(self.MAKE + "return r.items[x];", [3, -1], [2**62 + 1], "out of bounds",
                     before=self.RECORD, flags=["--allow-overruns"])

    def test_an_offset_does_not_wrap(self):
        self.compare("int *volatile p = table + 2; return p[x];", [-2, 1],
                     [2**62 + 1, -2**63, -2**62], "out of bounds",
                     before="int table[4] = {1, 2, 3, 4};",
                     stock=LEVELS)

    def test_a_lane_is_in_its_vector(self):
        self.compare("int v __attribute__((vector_size(16))) = {1, 2, 3, 4}; return v[x];", [3],
                     [4],
                     "out of bounds")


class OperationTest(UndefinedTest):
    def test_a_shift_is_shorter_than_its_operand(self):
        for shift, width in (("5u << x", 32), ("-77 >> x", 32), ("~0ul >> x", 64),
                             ("(unsigned __int128)3 << x >> 100", 128)):
            self.compare(f"return {shift};", [0, width - 1], [width, -1], "a shift by",
                         parameter="int")

    def test_a_rotation_by_zero_is_one(self):
        self.compare("unsigned v = 0x12345678; return v << x | v >> (32 - x);", [0, 5, 31], [32],
                     "a shift by",
                     parameter="int")

    def test_other_shifts_are_those_of_x86(self):
        self.compare("return 5u << x;", [33, 64], parameter="int", flags=["--allow-overruns"])
        source = program("return (5u << x) + (~0ul >> x);", parameter="int")
        self.assert_optimised_ir_is_native(source, [3, 32, 65])

    def assert_optimised_ir_is_native(self, source, values):
        self.stock(source, ".c", "--target=x86_64-pc-linux-gnu", "-O2", "-g", "-S", "-emit-llvm")
        for value, result in zip(values, self.native(source, values, level="-O2"), strict=True):
            done = self.run_on(("-b", "stock.ll", "--check", "-i", "input.json"), value)
            self.assertEqual(printed_numbers(done), [result], value)

    def test_a_float_fits_its_integer(self):
        for target, least, most in (("int8_t", -2**7, 2**7), ("int", -2**31, 2**31),
                                    ("unsigned", 0, 2**32),
                                    ("long", -2**63, 2**63), ("uint64_t", 0, 2**64)):
            below = min(float(least - 1), math.nextafter(least, -math.inf))
            self.compare(f"return ({target})x;",
                         [math.nextafter(below, 0), math.nextafter(most, 0)],
                         [below, float(most), math.inf, math.nan], "does not fit",
                         parameter="double")
        self.compare("return (int)(float)x;", [-2.0**31, 2.0**31 - 128], [-2.0**31 - 256, 2.0**31],
                     "does not fit", parameter="double")

    def test_other_conversions_are_those_of_x86(self):
        self.assert_optimised_ir_is_native(program("return (uint64_t)x;", parameter="double"),
                                           [1e19, 2e19, -5.0, -1e19, 1e300])

    def test_a_bool_is_0_or_1(self):
        self.compare("union { char byte; bool flag; } u = {x}; return u.flag;", [0, 1], [2, 255],
                     "a bool")
        self.compare("cell = x; void *volatile p = &cell; return *(bool *)p;", [1], [255], "a bool",
                     before="char cell;", stock=LEVELS)

    def test_zero_has_no_first_bit(self):
        self.compare("return __builtin_clzl(x);", [1, -1], [0], "zeros of 0")
        self.compare("return __builtin_ffsl(x) + __builtin_ctzg((uint64_t)x, 70);", [0, 8])

    def test_what_the_programmer_holds_impossible_fails(self):
        self.compare("if (x > 1) __builtin_unreachable(); return x;", [1], [2], "unreachable")
        self.compare("__builtin_assume(x < 2); return x < 2;", [1], [2], "assumption")
        self.compare("return x / x;", [4], [0], "division by zero")
        self.compare("int one = 1, *p = x ? &one : 0; return *p;", [4], [0], "null")
        self.compare("if (x) stop(); return 3;", [0], [1], "unreachable",
                     before="[[noreturn]] static void stop(void) {}")
        self.compare("if (x < 2) return x;", [1], [2], suffix=".cpp")

    def test_a_test_for_a_pointer_that_wraps_is_kept(self):
        source = program("char *p = text + 2; return p + (unsigned long)x < p;", "char text[4];")
        self.assert_gives([1], source, [], [-1])

    def test_signed_arithmetic_wraps(self):
        self.compare("int v = x; return (v + 1 > v) + (v << 4);", [2**31 - 1, -3])


class VariableTest(UndefinedTest):
    def test_a_variable_ends_with_its_block(self):
        self.compare("long kept = 1, *p = &kept; if (x) { long inner = x; p = &inner; } return *p;",
                     [0], [5], "after its block", stock=())
        self.compare("long kept = 1, *p = &kept; if (x) p = address(x); return *p;", [0], [5],
                     "after its",
                     before="static long *address(long v) { long *p = &v; return p; }")
        self.compare("long one = 1; const long &r = x ? same(x + 1) : same(one); return r;", [0],
                     [5],
                     "after its", before="static const long &same(const long &v) { return v; }",
                     suffix=".cpp", stock=())

    def test_a_variable_that_has_ended_fails_only_where_it_is_read(self):
        self.compare("long kept = 1, *p; { long inner = 3; p = &inner; kept += *p; }"
                     "long *q = x & 1 ? p : &kept; return (x & 2 ? *p : kept) + (x & 4 ? *q : 0);",
                     [0, 1, 4], [2, 5], "after its block", stock=())

    def test_a_variable_lives_on_the_path_that_leaves_a_loop(self):
        self.compare("for (int i = 0; i < 4; i++) { long v; set(&v, i + 10);"
                     "  if (i == x) { set(&v, v * 2); return v; } } return 0;", [0, 2, 9],
                     before="static void set(long *p, long v) { *p = v; }", stock=LEVELS)

    def assert_reads_zero(self, body, stock=(), **parts):
        for run in self.plans(program(body, **parts), parts.get("suffix", ".c"), (), stock):
            self.assertEqual(printed_numbers(self.run_on(run, SECRET)), [0])

    def test_a_variable_starts_as_zero_in_each_round(self):
        loop = "long seen = 0; for (int i = 0; i < 2; i++) {{ {} }} return seen;"
        self.assert_reads_zero(loop.format("long v; if (i) seen = v; else v = x;"), stock=["-O0"])
        for body in ("long v[40]; if (i) seen = v[x % 40]; else v[x % 40] = x;",
                     "if (x > 3) { long v; if (i) seen = v; else v = x; }",
                     "again:; long v; if (i) seen = v; else v = x; if (!x) { x = 1; i = 5; }",
                     "switch (i) { case 0:; long v = x; break; default: seen = v; }",
                     "long v[i + 1]; if (i) seen = v[0]; else v[0] = x;"):
            self.assert_reads_zero(loop.format(body))

    def test_what_is_unset_is_not_the_optimisers_to_choose(self):
        choose = "if (x < 10) *p = x; return *p;"
        for memory in ("long v, *p = &v;", "struct { int a; long b; } s; long *p = &s.b;",
                       "long *p = malloc(8);", "long *p = (long *)realloc(calloc(1, 8), 16) + 1;",
                       "long *p = aligned_alloc(8, 8);", "long *p = __builtin_alloca(8);"):
            self.assert_reads_zero(memory + choose)
        for memory in "long *p = new long;", "long *p = new long[2];":
            self.assert_reads_zero(memory + choose, suffix=".cpp")
        self.assert_reads_zero("return maybe(x);",
                               before="static long maybe(long v) { if (v < 10) return v; }")


class CostTest(UndefinedTest):
    def constraints(self, name, *flags):
        done = self.assigner("-b", name, "--generate-type", "circuit", "--r1cs", "out.r1cs",
                             "--stats", "stats.json", *flags)
        self.assertNotIn("pinned", done.stderr)
        return json.loads(self.read("stats.json"))["constraints"]

    def test_a_check_that_the_ranges_prove_is_free(self):
        self.write("program.c", program(
            "struct { uint32_t items[8], after; } s = {{x, 2, 3, 4, 5, 6, 7, 8}, 9};"
            "return s.items[x & 7] << (x >> 27);", parameter="uint32_t"))
        for level in LEVELS:
            self.assertLessEqual(self.constraints("program.c", level),
                                 self.constraints("program.c", level, "--allow-overruns"))

    def test_the_ends_of_blocks_cost_nothing(self):
        """Stock IR at -O0 does not mark them."""
        before = "struct Text { uint8_t at[12]; }; static void set(int *p, int v) { *p = v; }"
        for body in (
                "int i = 0, r = 0; while (i < 12) { int c = x.at[i]; "
                "if (!c) break; r += c; i++; } return r;",
                "int r = 0; for (int i = 0; i < 12; i++) { int c; set(&c, x.at[i]);"
                "  if (c == 1) continue; { int d = c * 2; if (d == 8) return i; } "
                "r += c; } return r;",
                "int i = 0; do { int c = x.at[i]; switch (c) { "
                "case 1: { int d; set(&d, i); return d; }"
                "  case 2: goto out; } } while (++i < 12); out: return i;"):
            source = program(body, before, "struct Text")
            self.write("program.c", source)
            self.stock(source, ".c", "--target=x86_64-pc-linux-gnu", "-g", "-S", "-emit-llvm")
            self.assertLessEqual(self.constraints("program.c"),
                                 self.constraints("stock.ll", "--entry", "f"), body)
