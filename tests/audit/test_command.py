"""`assigner audit` on programs with hints, through both back ends."""
import stat

from command import INPUTS, SHARE, CommandTest

BACK_ENDS = {(): ("crct", "tbl"), ("--r1cs",): ("r1cs", "wtns")}
SECRET = 1234567
HINTS = """\
#include <assert.h>
#include <assigner/hint.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct { uint32_t first, second; } Pair;

static void find_root(const int64_t *square, int32_t *root) {
    for (*root = 0; (int64_t)*root * *root < *square; *root += 1111) {}
}
static void find_parts(const Pair *in, Pair *out) {
    *out = (Pair){in->first / in->second, in->first % in->second};
}
static void give_up(const Pair *in, Pair *out) { abort(); }

static int32_t root_of(int64_t square, int checks) {
    int32_t root;
    ASSIGNER_HINT(find_root, &square, &root);
    assert(checks < 1 || (int64_t)root * root == square);
    assert(checks < 2 || root >= 0);
    return root;
}
static uint32_t quotient_of(uint32_t a, uint32_t b, bool checks_remainder) {
    Pair operands = {a, b}, parts;
    ASSIGNER_HINT(find_parts, &operands, &parts);
    assert((uint64_t)parts.first * b + parts.second == a);
    assert(!checks_remainder || parts.second < b);
    return parts.first;
}

#define ENTRY(name) long name(uint32_t a, [[private_input]] uint32_t b)
ENTRY(unchecked_root) { return root_of(b, 0); }
ENTRY(root_without_sign) { return root_of(b, 1); }
ENTRY(root) { return root_of(b, 2); }
ENTRY(loose_quotient) { return quotient_of(b, a, false); }
ENTRY(quotient) { return quotient_of(b, a, true); }
ENTRY(on_the_side_not_taken) { return b < a ? root_of(b, 0) : 5; }
ENTRY(loosely_guarded) { assert(root_of(b, 0) == 7); return 0; }
ENTRY(failing_hint) { Pair out; ASSIGNER_HINT(give_up, &out, &out); return out.first; }
"""


def line_of(text):
    return next(number for number, line in enumerate(HINTS.splitlines(), 1) if text in line)


class AuditTest(CommandTest):
    def compile_hints(self, private):
        self.write("hints.c", HINTS)
        self.assigner("compile", "-b", "hints.c", "-o", "hints.ll")
        self.write_inputs("private.json", private)
        self.given = self.listing()

    def audit(self, entry, back_end, verdict, *flags):
        status = {"proved": 0, "forged": 1, "undecided": 3}[verdict]
        done = self.assigner("audit", "-b", "hints.ll", "--entry", entry, *INPUTS, *back_end,
                             *flags, status=status)
        self.assertEqual(done.stdout, verdict + "\n")
        self.assertNotIn(str(SECRET), done.stderr)
        return done.stderr

    def assert_forged(self, entry, hint):
        for back_end, extensions in BACK_ENDS.items():
            message = self.audit(entry, back_end, "forged")
            self.assertRegex(message, rf"hints\.c:{line_of(f'HINT({hint}')}:\d+: error: forged")
            self.assertRegex(message, r"\nhints\.c:\d+:\d+: note: in '\w+', called from here\n")
            files = [f"hints.forged.{extension}" for extension in extensions]
            self.assigner("check", *files)
            self.assertEqual(stat.S_IMODE((self.folder / files[1]).stat().st_mode), 0o600)

    def assert_proved(self, entry, claim):
        for back_end in BACK_ENDS:
            self.assertRegex(self.audit(entry, back_end, "proved"),
                             f"for these inputs only: {claim}.* private inputs were held fixed")

    def test_a_root_needs_its_square_and_its_sign(self):
        self.compile_hints(3333 * 3333)
        self.assert_proved("root", "every assignment")
        self.assert_proved("on_the_side_not_taken", "every assignment")
        self.assert_created()
        self.assert_forged("unchecked_root", "find_root")
        self.assert_forged("root_without_sign", "find_root")
        inputs, results = self.public_values("hints.forged")
        self.assertEqual((inputs, results), ([1200], [2**64 - 3333]))

    def test_a_quotient_needs_a_small_remainder(self):
        self.compile_hints(SECRET)
        self.assert_proved("quotient", "every assignment")
        self.assert_forged("loose_quotient", "find_parts")
        inputs, results = self.public_values("hints.forged")
        self.assertEqual(inputs, [1200])
        self.assertLess(results[0], SECRET // 1200)

    def test_inputs_on_which_the_program_fails(self):
        self.compile_hints(SECRET)
        self.assert_proved("root", "the program fails, and no assignment")
        self.assert_forged("loosely_guarded", "find_root")
        self.refused("aborts", "audit", "-b", "hints.ll", "--entry", "failing_hint", *INPUTS,
                     status=1)

    def test_running_out_of_steps_is_no_proof(self):
        self.compile_hints(SECRET)
        for back_end in BACK_ENDS:
            self.assertIn("--max-steps", self.audit("quotient", back_end, "undecided",
                                                    "--max-steps", "10"))
        self.assert_created()

    def test_the_main_command_audits_before_writing(self):
        self.compile_hints(SECRET)
        self.refused("forged", "-b", "hints.ll", "--entry", "loose_quotient", *INPUTS,
                     "--audit", "1000000", status=1)
        self.assert_created()
        self.assertIn("note: proved", self.assigner(*SHARE, "--audit", "1000000").stderr)
        self.refused("public results", *SHARE, "--audit", "1", "--private-output")

    def test_the_main_command_writes_nothing_while_in_doubt(self):
        self.refused("undecided", *SHARE, "--audit=1", "--save-plan", "share.plan", status=3)
        self.assert_created()
        self.compile_hints(SECRET)
        failing = ("-b", "hints.ll", "--entry", "root", *INPUTS, "--audit")
        self.assertIn("assertion failed", self.refused("undecided", *failing, "1", status=3).stderr)
        self.refused("note: proved", *failing, "10000000", status=1)
        self.assert_created()

    def test_where_a_forgery_goes(self):
        self.compile_hints(SECRET)
        self.refused("missing", "audit", "-b", "hints.ll", "--entry", "loose_quotient", *INPUTS,
                     "--out-dir", "missing", status=2)
        (self.folder / "found").mkdir()
        self.audit("loose_quotient", (), "forged", "--out-dir", "found")
        self.assert_created("found", "found/hints.forged.crct", "found/hints.forged.tbl")
