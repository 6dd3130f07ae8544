"""Arrays that a tally checks, from C to the files, the plan, the profile and the audit."""
import json
import random

from command import CommandTest
from fields import MODULI

STEPS = 80
SHUFFLE = """\
#include <assert.h>
#include <assigner/hint.h>
#include <stdio.h>

typedef unsigned _BitInt(BITS) Word;
typedef struct { unsigned char from[STEPS], to[STEPS]; } Moves;

static void halve(const unsigned *whole, unsigned *half) { *half = *whole / 2; }

[[circuit]] unsigned shuffle([[private_input]] Moves moves, [[private_input]] unsigned seed) {
    Word cells[256];
    for (int i = 0; i < 256; i++) cells[i] = ((Word)1 << (BITS - 1)) + i * i;
#ifdef LOOSE
    unsigned half;
    ASSIGNER_HINT(halve, &seed, &half);
    assert(half <= seed);
    seed = half;
#endif
    cells[0] = seed;
    unsigned sum = 0;
    for (int i = 0; i < STEPS; i++) {
        Word moved = cells[moves.from[i]];
        cells[moves.to[i]] = moved;
        sum = 3 * sum + (unsigned)moved;
    }
    printf("last %u\\n", (unsigned)cells[moves.to[0]]);
    return sum;
}
"""
ELEMENTS = """\
#include <assigner/fields.h>

typedef assigner_field_bn254_scalar Element;
typedef struct { unsigned char from[STEPS], to[STEPS]; } Moves;

[[circuit]] Element square([[private_input]] Moves moves, [[private_input]] unsigned seed) {
    Element cells[256];
    for (int i = 0; i < 256; i++) cells[i] = assigner_field_bn254_scalar_of(i + 2);
    cells[0] = assigner_field_bn254_scalar_of(seed);
    for (int i = 0; i < STEPS; i++) {
        Element moved = cells[moves.from[i]];
        cells[moves.to[i]] = assigner_field_mul(moved, moved);
    }
    return cells[moves.to[STEPS - 1]];
}
"""
SEED = 123456789
R1CS = ("--r1cs", "out.r1cs", "--wtns", "out.wtns")
TABLE = ("-c", "out.crct", "-t", "out.tbl")
STARK_PRIME = 2**251 + 17 * 2**192 + 1  # cubes permute it, so the hash takes those


class TallyTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("shuffle.c", SHUFFLE)
        self.choose_moves(1)

    def choose_moves(self, seed):
        """Few places, so that the moves meet."""
        generator = random.Random(seed)
        places = [0, 255, *generator.sample(range(256), 6)]
        self.sources = [0, *generator.choices(places, k=STEPS - 1)]
        self.targets = generator.choices(places, k=STEPS)
        self.write("moves.json", json.dumps([{"from": self.sources, "to": self.targets}, SEED]))

    def expected(self, bits):
        cells = [SEED, *(2**(bits - 1) + i * i for i in range(1, 256))]
        total = 0
        for source, target in zip(self.sources, self.targets):
            cells[target] = cells[source]
            total = (3 * total + cells[target]) % 2**32
        return f"{total}\n", f"last {cells[self.targets[0]] % 2**32}"

    def program(self, bits=32):
        return "-b", "shuffle.c", f"-DBITS={bits}", f"-DSTEPS={STEPS}", "-p", "moves.json"

    def constraints(self, *flags, bits=32):
        done = self.assigner(*self.program(bits), *R1CS, "--check", "--stats", "stats.json", *flags)
        result, printed = self.expected(bits)
        self.assertEqual(done.stdout.splitlines()[-1] + "\n", result)
        self.assertIn(printed, done.stdout + done.stderr)
        return json.loads(self.read("stats.json"))["constraints"]

    def test_every_large_field_has_a_tally_and_a_small_one_the_network(self):
        network = self.constraints("--modulus", str(2**127 - 1))
        for field in (("-e", "bn254"), ("-e", "bls12381"), ("--modulus", str(STARK_PRIME))):
            self.assertLess(self.constraints(*field), network / 2)

    def test_values_may_be_wider_than_the_field(self):
        self.constraints(bits=256)

    def test_the_choice_of_units_does_not_matter(self):
        self.assertEqual(self.constraints("--units", "never"), self.constraints())

    def test_several_provers_keep_the_network(self):
        sizes = []
        for flags in ((), ("--max-num-provers", "2", "--publish-shared")):
            done = self.assigner(*self.program(), *TABLE, *flags, "--check",
                                 "--stats", "stats.json")
            self.assertTrue(done.stdout.endswith(self.expected(32)[0]))
            stats = json.loads(self.read("stats.json"))
            sizes.append(stats["rows"] * stats["witness_columns"])
        self.assertLess(sizes[0], sizes[1])

    def test_field_elements_need_no_range_check(self):
        self.write("square.c", ELEMENTS)
        done = self.assigner("-b", "square.c", f"-DSTEPS={STEPS}", "-p", "moves.json", *R1CS,
                             "--check", "--stats", "stats.json")
        cells = [SEED, *range(3, 258)]
        for source, target in zip(self.sources, self.targets):
            cells[target] = cells[source]**2 % MODULI["bn254"]
        self.assertEqual(done.stdout, f"{cells[self.targets[-1]]}\n")
        self.assertLess(json.loads(self.read("stats.json"))["constraints"], 254 * STEPS)

    def test_a_saved_plan_assigns_other_inputs(self):
        for circuit, values in ((R1CS[:2], R1CS[2:]), (TABLE[:2], TABLE[2:])):
            self.assigner(*self.program(), *circuit, *values, "--save-plan", "saved.plan")
            self.choose_moves(circuit[0])
            done = self.assigner("--plan", "saved.plan", "-p", "moves.json", *values)
            self.assertTrue(done.stdout.endswith(self.expected(32)[0]))
            self.assigner("check", circuit[1], values[1])

    def test_a_profile_accounts_for_the_hash(self):
        constraints = self.constraints("--profile", "costs.txt", "--report", "report.html")
        lines = (self.folder / "costs.txt").read_text().splitlines()
        self.assertEqual(sum(int(line.split()[-1]) for line in lines), constraints)

    def test_the_audit_is_undecided_but_still_finds_a_loose_hint(self):
        for back_end in ((), ("--r1cs",)):
            done = self.assigner("audit", *self.program(), *back_end, status=3)
            self.assertEqual(done.stdout, "undecided\n")
            self.assertIn("checks its guesses with a hash", done.stderr)
            done = self.assigner("audit", *self.program(), "-DLOOSE", *back_end, status=1)
            self.assertEqual(done.stdout, "forged\n")
