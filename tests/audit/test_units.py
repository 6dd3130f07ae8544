"""`assigner audit` on programs whose calls and loops become units, through both back ends."""
import json

from command import INPUTS, CommandTest

BACK_ENDS = {(): ("crct", "tbl"), ("--r1cs",): ("r1cs", "wtns")}
ALWAYS = ("--units", "always")
PROGRAM = """\
#include <assert.h>
#include <assigner/hint.h>
#include <stdint.h>

static void find_half(const uint32_t *whole, uint32_t *half) { *half = *whole / 2; }

static uint32_t mix(uint32_t x, uint32_t y) { return (x * y >> 3 ^ x) + y; }
static uint32_t share(uint32_t x, uint32_t y) { return x / (y | 1) + x; }
static uint32_t bounded(uint32_t x) { assert(x < 5000); return x * 2; }

#define ENTRY(name) uint32_t name(uint32_t a, [[private_input]] uint32_t b)
ENTRY(mixes) { for (int i = 0; i < 8; i++) a = mix(a, b); return a; }
ENTRY(shares) { for (int i = 0; i < 4; i++) b = share(b, a); return b; }
ENTRY(fails_late) { for (int i = 0; i < 5; i++) a = bounded(a); return a; }
ENTRY(passes_a_hint_on) {
    uint32_t half;
    ASSIGNER_HINT(find_half, &b, &half);
    for (int i = 0; i < 4; i++) a = mix(a, i == 3 ? half : b);
    return a;
}
"""


def line_of(text):
    return next(number for number, line in enumerate(PROGRAM.splitlines(), 1) if text in line)


class UnitsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("units.c", PROGRAM)
        self.assigner("compile", "-b", "units.c", "-o", "units.ll")
        self.write_inputs("private.json", 1234567)

    def audit(self, entry, back_end, verdict, *flags):
        program = ("-b", "units.ll", "--entry", entry, *ALWAYS)
        self.assigner(*program, "--trust-hints", "--generate-type", "circuit", "--stats", "s.json",
                      *(("--r1cs", "out.r1cs") if back_end else ()))
        self.assertGreater(json.loads(self.read("s.json"))["instances"], 1)
        done = self.assigner("audit", *program, *INPUTS, *back_end, *flags,
                             status={"proved": 0, "forged": 1, "undecided": 3}[verdict])
        self.assertEqual(done.stdout, verdict + "\n")
        return done.stderr

    def test_sound_units_are_proved(self):
        for back_end in BACK_ENDS:
            self.assertIn("every assignment", self.audit("mixes", back_end, "proved"))
            self.assertIn("every assignment", self.audit("shares", back_end, "proved"))
            self.assertIn("the program fails", self.audit("fails_late", back_end, "proved"))

    def test_an_unchecked_hint_is_forged_through_a_unit(self):
        for back_end, extensions in BACK_ENDS.items():
            message = self.audit("passes_a_hint_on", back_end, "forged")
            self.assertRegex(message, rf"units\.c:{line_of('&half)')}:\d+: error: forged")
            self.assigner("check", *(f"units.forged.{extension}" for extension in extensions))
