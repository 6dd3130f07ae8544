"""Several provers: their files, what they share, and tables that lie about it."""
import json
import shutil

from command import INPUTS, SHARE, CommandTest
from fields import MODULI
from outputs import PUBLIC, WITNESS, PlonkOutputs
from running import LEVELS

# Provers 0 and 1 each have a secret of their own, and pass one value on.
RELAY = """\
declare void @__assigner_prover(i32)
define i8 @relay(i32 %salt, i32 "private_input" %a, i32 "private_input" %b) {
  %first = mul i32 %a, %salt
  %high = lshr i32 %first, 8
  call void @__assigner_prover(i32 1)
  %mixed = xor i32 %high, %b
  %second = urem i32 %mixed, 1000
  call void @__assigner_prover(i32 2)
  %square = mul i32 %second, %second
  %result = trunc i32 %square to i8
  ret i8 %result
}
"""
# Only prover 1 reads the secret, whose checks take many constraints.
LATE = """\
declare void @__assigner_prover(i32)
define {0} @late({0} %known, {0} private_input %secret) {{
  %double = add {0} %known, %known
  call void @__assigner_prover(i32 1)
  %sum = add {0} %double, %secret
  ret {0} %sum
}}
"""
# Prover 0 also keeps a secret in memory, which must not count against what it passes on.
ROUTE = """\
#include <assert.h>
#include <assigner/layout.h>
static unsigned shuffle(unsigned x) {
    unsigned cells[256] = {0};
    for (unsigned i = 0; i < 128; i++) {
        cells[(x + 7 * i) %% 256] += i;
    }
    return cells[x * x %% 256];
}
[[circuit]] unsigned route(unsigned known, [[private_input]] unsigned secret) {
    assert(shuffle(secret) != 1000);
    volatile unsigned passed = %s;
    __assigner_prover(1);
    return passed * passed;
}
"""
TWO = """\
#include <assert.h>
#include <assigner/layout.h>
typedef struct { unsigned short low, high; signed char tiny; } Pair;
static void next(void) { __assigner_prover(1); }
[[circuit]] unsigned two([[private_input]] unsigned a, [[private_input]] unsigned b,
                         [[private_input]] Pair pair) {
    %s
}
"""
APART = """\
#include <assert.h>
#include <assigner/layout.h>
static const unsigned TABLE[256] = {1, 2, 3, 4, 5, 9, 100};
[[circuit]] unsigned apart(unsigned known, [[private_input]] unsigned a,
                           [[private_input]] unsigned b) {
    unsigned r = 0;
    %s;
    __assigner_prover(1);
    %s;
    return r;
}
"""
ROUTES = ("X * X", "X > 9 ? known * known : 5", "1000 / (X | 1)", '"a table of bytes"[X % 16]',
          "shuffle(X)", "(X ^ known * 3) & X >> 3")
SALT = 0x9e3779b9
DISCREET = ("-b", "relay.ll", *INPUTS, "--max-num-provers", "3")
RUN = ("--publish-shared", *DISCREET)
CHECK = ("check", "--provers", "3", "relay.crct", "relay.tbl")
SHARED = 1


def relay(a, b):
    high = a * SALT % 2**32 >> 8
    second = (high ^ b) % 1000
    return high, second, second * second % 256


class ProversTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("relay.ll", RELAY)
        self.write_inputs("public.json", SALT)
        self.write_inputs("private.json", 123456789, 987654321)
        self.given = self.listing()

    def part(self, prover):
        return PlonkOutputs(self.folder / f"relay.crct{prover}", self.folder / f"relay.tbl{prover}",
                            MODULI["pallas"])

    def columns(self, prover):
        part = self.part(prover)
        return [[part.cell(PUBLIC, column, row) for row in range(length)]
                for column, length in enumerate(part.public_lengths())]

    def witness(self, prover):
        part = self.part(prover)
        return {part.cell(WITNESS, column, row) for column in range(part.columns[WITNESS])
                for row in range(part.rows)}

    def test_each_prover_gets_a_pair_with_the_same_public_columns(self):
        done = self.assigner(*RUN, "--check", "--stats", "stats.json")
        high, second, result = relay(123456789, 987654321)
        self.assertEqual(done.stdout, f"{result}\n")
        self.assertEqual(done.stderr, "")
        self.assert_created("stats.json", *(f"relay.{kind}{prover}" for kind in ("crct", "tbl")
                                            for prover in range(3)))
        for prover in range(3):
            self.assertEqual(self.columns(prover), [[SALT], [high, second], [result]])
            self.assertEqual(self.witness(prover) & {123456789, 987654321},
                             [{123456789}, {987654321}, set()][prover])
        stats = json.loads(self.read("stats.json"))
        self.assertEqual([part["rows"] for part in stats["provers"]],
                         [self.part(prover).rows for prover in range(3)])
        self.assertEqual(self.assigner(*CHECK).stdout, "satisfied\n")
        self.assigner("check", "relay.crct2", "relay.tbl2", "relay.crct0", "relay.tbl0")

    def test_a_part_of_another_run_is_caught_by_the_shared_column_alone(self):
        honest = relay(123456789, 987654321)
        other = next(b for b in range(1000) if relay(5, b)[1:] == honest[1:])
        self.write_inputs("other.json", 5, other)
        self.assigner(*RUN)
        self.assigner("-b", "relay.ll", "-i", "public.json", "-p", "other.json", "--publish-shared",
                      "--max-num-provers", "3", "-c", "other.crct", "-t", "other.tbl")
        shutil.copy(self.folder / "other.tbl1", self.folder / "relay.tbl1")
        self.assertEqual(self.read("other.crct1"), self.read("relay.crct1"))
        self.assigner("check", "relay.crct1", "relay.tbl1")
        self.refused("relay.tbl1: error: row 0 of public column 1 differs", *CHECK, status=1)

    def test_a_shared_value_is_bound_by_its_maker_and_its_reader(self):
        self.assigner(*RUN)
        for row in range(2):
            for prover in range(3):
                with self.subTest(row=row, prover=prover), \
                        self.part(prover).changed(PUBLIC, SHARED, row):
                    self.assigner("check", f"relay.crct{prover}", f"relay.tbl{prover}",
                                  status=int(prover in (row, row + 1)))
                    self.refused("row", *CHECK, status=1)

    def test_provers_who_agree_on_a_lie_are_caught(self):
        self.assigner(*RUN)
        for column, row in ((0, 0), (SHARED, 0), (SHARED, 1), (2, 0)):
            with self.subTest(column=column, row=row), self.part(0).changed(PUBLIC, column, row), \
                    self.part(1).changed(PUBLIC, column, row), \
                    self.part(2).changed(PUBLIC, column, row):
                done = self.refused("row", *CHECK, status=1)
                self.assertNotIn("differs from that of", done.stderr)

    def test_a_target_gets_the_same_files_alone(self):
        self.assigner(*RUN, "--target-prover=1", "-c", "a", "-t", "b", "--fixed-table", "c")
        self.assert_created("a1", "b1", "c1")
        self.assigner(*RUN, "-c", "/dev/null")
        self.assertEqual(self.read("b1"), self.read("relay.tbl1"))
        self.assigner("-b", "relay.ll", "--max-num-provers", "9", "--generate-type", "circuit",
                      "--publish-shared")
        self.assertEqual(self.read("a1"), self.read("relay.crct1"))
        self.refused("below --max-num-provers", *RUN, "--target-prover", "3")
        self.refused("no prover 3: the program uses 3", *RUN[:-1], "4", "--target-prover", "3")

    def test_tags_that_cannot_be_followed_are_ignored_with_a_warning(self):
        done = self.assigner("-b", "relay.ll", *INPUTS, "--target-prover", "0")
        self.assertRegex(done.stderr, r"relay.ll:5:.*warning: .*prover 1 .*--max-num-provers")
        self.assert_created("relay.crct", "relay.tbl")
        self.write("relay.ll", RELAY.replace("(i32 1)", "(i32 0)"))
        self.assertIn("only prover 1 can follow prover 0", self.assigner(*RUN).stderr)
        self.assertEqual(self.assigner(*RUN, "-l", "error").stderr, "")

    def test_private_values_are_not_shared_unasked(self):
        for flags in (), ("--private-output",), ("--target-prover", "2"), ("--save-plan", "p"):
            done = self.refused("prover 1 reads it here", *DISCREET, *flags, status=3)
            self.assertRegex(done.stderr, r"(?s)^relay.ll:[34]:.*input 'a'.*--publish-shared")
        self.refused("--publish-shared", "-b", "relay.ll", "--max-num-provers", "2",
                     "--generate-type", "circuit", status=3)
        self.assert_created()

    def test_a_secret_is_followed_by_every_route(self):
        for route in ROUTES:
            for source, status in ("secret", 3), ("known", 0):
                self.write("route.c", ROUTE % route.replace("X", source))
                for level in LEVELS:
                    with self.subTest(route=route, source=source, level=level):
                        done = self.assigner("-b", "route.c", level, "--max-num-provers", "2",
                                             "--generate-type", "circuit", status=status)
                        self.assertEqual("input 'secret'" in done.stderr, status == 3)

    def verdicts(self, body, status):
        """Standard error at each level."""
        self.write("two.c", TWO % body)
        return [self.assigner("-b", "two.c", level, "--max-num-provers", "2", "--generate-type",
                              "circuit", status=status).stderr for level in LEVELS]

    def test_work_that_could_move_to_the_reader_is_refused_too(self):
        for body in ("unsigned v = a * b; next(); return v * a > 100;",
                     "unsigned v = a + b; __assigner_prover(1); return v * v;",
                     "unsigned v[2] = {a ^ b, 1}; next(); return v[0] + v[1];",
                     "assert(a * a != 4); next(); return a * b;",
                     "unsigned v = a & 1; next(); return v * b;",
                     "unsigned v = a >> 20 << 4; next(); return v * b;",
                     "volatile unsigned v = a & 255; next(); return (v & 1) * b;",
                     "volatile unsigned char v = pair.high; next(); return v * b;",
                     "assert(pair.low * pair.low != 4); next(); return pair.low * b;"):
            for errors in self.verdicts(body, 3):
                self.assertRegex(errors, r"^two.c:7:\d+: error: .*--publish-shared", body)

    def test_secrets_that_stay_with_one_prover_are_accepted(self):
        for body in ("assert(a * a != 4); next(); return b * b;",
                     "assert(pair.low * a != 4); next(); return pair.high * b + pair.tiny;",
                     "unsigned v = a * b; assert(v != 4); next(); assert(v != pair.low); return v;",
                     "next(); return a * b * pair.low;"):
            self.assertEqual(self.verdicts(body, 0), [""] * len(LEVELS), body)

    def test_public_values_are_shared_unasked(self):
        self.write("relay.ll", RELAY.replace('"private_input" ', ""))
        self.write_inputs("public.json", SALT, 3, 4)
        done = self.assigner("-b", "relay.ll", "-i", "public.json", "--max-num-provers", "3",
                             "--private-output", "--check")
        self.assertEqual(done.stderr, "")
        self.assertEqual(self.columns(2), [[SALT, 3, 4], list(relay(3, 4)[:2])])

    def test_the_checks_of_an_input_follow_it_to_its_reader(self):
        minus_one = MODULI["ed25519"] - 1
        for kind, known, secret in (("i300", 1, 2), ("__zkllvm_field_curve25519_base", 1, 2),
                                    ("__zkllvm_curve_pallas", [0, 1], [MODULI["pallas"] - 1, 2]),
                                    ("__zkllvm_curve_curve25519", [0, 1], [0, minus_one])):
            with self.subTest(kind):
                self.write("relay.ll", LATE.format(kind))
                self.write("public.json", json.dumps([known]))
                self.write("private.json", json.dumps([secret]))
                self.assertEqual(self.assigner(*DISCREET, "--check").stderr, "")

    def apart(self, first, second, level, a, b, status=0):
        self.write("relay.c", APART % (first, second))
        self.write_inputs("public.json", 3)
        self.write_inputs("private.json", a, b)
        return self.assigner("-b", "relay.c", level, *INPUTS, "--max-num-provers", "2", "--check",
                             "--save-plan", "plan", status=status)

    def test_a_table_does_not_change_with_the_other_provers_secret(self):
        """Each pair of secrets gives the same result."""
        a, b = 0x12345681, 0x76543291
        for first, second, result in (
                ("r = TABLE[a % 256]; assert(r != 9)", "assert(TABLE[b % 256] != 9)", 0),
                ("assert(TABLE[a % 256] != 9)", "assert(TABLE[b % 256] != 9); r = known", 3),
                ("r = a > 77", "assert(r + b != 77)", 1),
                ("r = a & 1", "assert(r * b != 77)", 1),
                ("assert(a * a != 77)", "r = b & 1", 1)):
            for level in LEVELS:
                with self.subTest(first=first, level=level):
                    tables = []
                    for secrets in (a, b), (a, b + 0x1010), (a + 0x1010, b):
                        done = self.apart(first, second, level, *secrets)
                        self.assertEqual(done.stdout, f"{result}\n")
                        tables.append([self.read(f"relay.tbl{prover}") for prover in range(2)])
                    self.assertTrue(tables[0][0] == tables[1][0] and tables[0][1] == tables[2][1])
                    self.assigner("--plan", "plan", *INPUTS, "-t", "again")
                    self.assertTrue([self.read("again0"), self.read("again1")] == tables[2])

    def test_each_provers_copy_of_a_constant_array_has_its_elements(self):
        for a, b, status in (6, 4, 0), (5, 4, 1), (6, 5, 1):
            done = self.apart("r = TABLE[a % 256]; assert(r != 9)", "assert(TABLE[b % 256] == 5)",
                              "-O0", a, b, status)
            self.assertEqual(done.stdout, "" if status else "100\n")

    def test_what_only_lowering_passes_on_is_refused(self):
        """Only a public result passes on, but one argument proves all accesses to the array."""
        first = """unsigned cells[4096] = {0};
                   for (unsigned i = 0; i < 4; i++) cells[known * (i + 1) % 4096] = i;
                   r = cells[a >> 20]"""
        for level in LEVELS:
            done = self.apart(first, "assert(cells[b >> 20] != 2)", level, 1, 2, status=3)
            self.assertIn("input 'a'", done.stderr)
            self.assertNotIn("reads it here", done.stderr)

    def test_mistakes(self):
        self.refused("do not go with an R1CS", *RUN, "--r1cs", "a")
        self.assigner(*RUN)
        self.write_inputs("private.json", 7)
        self.assigner(*SHARE)
        self.refused("not parts of one circuit", "check", "relay.crct0", "relay.tbl0", "share.crct",
                     "share.tbl")
        self.refused("relay.crct3: error: cannot read", *CHECK[:2], "4", *CHECK[3:])
