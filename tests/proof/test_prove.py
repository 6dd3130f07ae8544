"""`assigner prove` from each source, and the flags that shape its circuit."""
import json
import os
import struct
import subprocess

from command import INPUTS, RESULTS, SHARE, Terminal
from proof_file import ELEMENTS, STRING
from proving import FIRST_RESULT, PUBLIC, ProofTest
from running import executable

PROGRAM = ("-b", "share.ll")
COUNT = """\
[[circuit]] unsigned count(unsigned rounds, [[private_input]] unsigned step) {
    unsigned sum = 0;
    for (unsigned i = 0; i < rounds; i++) {
        sum += step + i;
    }
    return sum;
}
"""
STIRRED = """\
[[circuit]] unsigned stirred(unsigned x, [[private_input]] unsigned y) {
    for (int i = 0; i < 12; i++) {
        x = (x * x + y) ^ (x >> 3);
    }
    return x;
}
"""
TALLIED = """\
[[circuit]] unsigned chase(unsigned at, [[private_input]] unsigned step) {
    unsigned char next[256];
    for (int i = 0; i < 256; i++) {
        next[i] = 5 * i + 1;
    }
    for (int i = 0; i < 40; i++) {
        next[at % 256] += step;
        at = next[at % 256];
    }
    return at;
}
"""
TWO_PROVERS = """\
[[circuit]] unsigned twice(unsigned x, [[private_input]] unsigned y) {
    unsigned a, b;
#pragma zk_multi_prover 0
    { a = x * x; }
#pragma zk_multi_prover 1
    { b = a * y; }
    return b;
}
"""


class SourcesTest(ProofTest):
    def test_a_program_gives_a_proof_and_nothing_else(self):
        done = self.assigner("prove", *SHARE)
        self.assertEqual((done.stdout, done.stderr), (RESULTS, ""))
        self.assert_created("share.proof")
        os.remove(self.folder / "private.json")
        done = self.assigner("verify", *PROGRAM, *PUBLIC, "share.proof")
        self.assertEqual((done.stdout, done.stderr), (RESULTS, ""))

    def test_a_plan_or_a_table_gives_a_proof_that_the_program_verifies(self):
        self.assigner(*SHARE, "--save-plan", "saved.plan")
        for source, proof in ((("--plan", "saved.plan", "-c", "share.crct", *INPUTS), "saved"),
                              (("share.crct", "share.tbl"), "share"),
                              (("-t", "share.tbl", "-c", "share.crct", "-o", "x.proof"), "x")):
            self.assertEqual(self.assigner("prove", *source).stdout, RESULTS)
            self.assertEqual(self.assigner("verify", *PROGRAM, *PUBLIC, f"{proof}.proof").stdout,
                             RESULTS)

    def test_an_array_that_a_tally_checks_is_proved(self):
        self.write("chase.c", TALLIED)
        cells, at = [5 * i + 1 for i in range(256)], 1200 % 256
        for _ in range(40):
            cells[at] += 7
            at = cells[at] % 256
        self.assertEqual(self.round_trip("-b", "chase.c"), f"{at}\n")
        audit = self.assigner("audit", "-b", "chase.c", *INPUTS, "--max-steps", "1", status=3)
        self.assertIn("with a hash", audit.stderr)

    def test_a_proof_of_a_table_leaves_the_lengths_to_the_verifier(self):
        self.write_first()
        program = ("-b", "first.c")
        self.assigner(*program, *INPUTS)
        self.assertEqual(self.assigner("prove", "first.crct", "first.tbl", "--json").stdout,
                         f'["{FIRST_RESULT % 2**32}"]\n')
        self.refused("gives no lengths", "verify", *program, *PUBLIC, "first.proof")
        self.write("sample.json", json.dumps([[0, 0, 0], "x" * 12]))
        self.assertEqual(self.statement(*program, *PUBLIC, "-p", "sample.json", "first.proof"),
                         {"public": {"offset": 500, "label": "due"}, "result": FIRST_RESULT,
                          "lengths": {"words": 3, "note": 13}})

    def test_a_circuit_with_units(self):
        self.write("stirred.c", STIRRED)
        x, y = 1200, 77
        self.input_flags([x], [y])
        for _ in range(12):
            x = (x * x + y) % 2**32 ^ x >> 3
        program = ("-b", "stirred.c", "--units")
        self.assertEqual(self.round_trip(*program, "always"), f"{x}\n")
        self.false("another circuit", *program, "never", *PUBLIC, "out.proof")

    def test_one_file_of_inputs(self):
        self.write("all.json", '{"pot": 1200, "players": 7}')
        self.write("mine.json", '{"pot": 1200}')
        self.assigner("prove", *PROGRAM, "--inputs", "all.json")
        self.assigner("verify", *PROGRAM, "--save-key", "share.key")
        for source in PROGRAM, ("--key", "share.key"):
            for inputs in "all.json", "mine.json":
                done = self.assigner("verify", *source, "--inputs", inputs, "share.proof")
                self.assertEqual(done.stdout, RESULTS)
                self.assertIn("which a verifier sees: 'pot'", done.stderr)

    def test_pipes(self):
        piped = subprocess.run([executable(), "prove", *SHARE, "-o", "/dev/stdout"], check=True,
                               cwd=self.folder, stdout=subprocess.PIPE).stdout
        self.write_bytes("piped.proof", piped)
        self.assertEqual(self.assigner("verify", *PROGRAM, "-i", "-", "piped.proof",
                                       input="[1200]").stdout, RESULTS)
        done = subprocess.run([executable(), "verify", *PROGRAM, *PUBLIC, "-"], input=piped,
                              cwd=self.folder, stdout=subprocess.PIPE, check=True)
        self.assertEqual(done.stdout.decode(), RESULTS)

    def test_a_failing_program_or_a_wrong_table_leaves_the_old_proof(self):
        self.write("share.proof", "old")
        self.assigner(*SHARE)
        table = bytearray(self.read("share.tbl"))
        *_, padded_rows = struct.unpack_from(">6Q", table)
        table[56:56 + 32 * padded_rows] = (12345).to_bytes(32, "big") * padded_rows
        self.write_bytes("share.tbl", table)
        self.refused("share.tbl: error: ", "prove", "share.crct", "share.tbl", status=1)
        self.write_inputs("private.json", 0)
        self.refused("division by zero", "prove", *SHARE, status=1)
        self.assertEqual(self.read("share.proof"), b"old")

    def test_a_plan_with_another_circuit(self):
        self.assigner(*SHARE, "--save-plan", "share.plan")
        self.assigner(*SHARE, "--private-output", "-c", "other.crct")
        self.refused("written with this plan?", "prove", "--plan", "share.plan", "-c", "other.crct",
                     *INPUTS)

    def test_an_output_never_replaces_an_input(self):
        self.assigner(*SHARE, "--save-plan", "share.plan")
        plan = ("--plan", "share.plan", "-c", "share.crct")
        before = {name: self.read(name) for name in self.listing()}
        for command, inputs in (
                (("prove", *SHARE, "-o"), ("share.ll", "public.json", "./private.json")),
                (("prove", *plan, *INPUTS, "-o"), ("share.plan", "share.crct", "private.json")),
                (("prove", "share.crct", "share.tbl", "-o"), ("share.crct", "share.tbl")),
                (("verify", *SHARE, "--save-key"), ("share.ll", "public.json", "private.json")),
                (("verify", *plan, "--save-key"), ("share.plan", "share.crct"))):
            for name in inputs:
                self.refused("would replace an input", *command, name)
        self.assertEqual({name: self.read(name) for name in self.listing()}, before)

    def test_an_output_that_cannot_be_written_is_refused_before_proving(self):
        done = self.refused("cannot write", "prove", *SHARE, "-o", "missing/x", "-l", "debug")
        self.assertNotIn("proving", done.stderr)

    def test_progress(self):
        self.assertRegex(self.assigner("prove", *SHARE, "-j", "1", "-l", "debug").stderr,
                         r"(?s): checking\n.*: making the key\n.*: proving\n")
        terminal = Terminal(self, "verify", *PROGRAM, *PUBLIC, "share.proof")
        self.assertEqual(terminal.finish(), RESULTS)
        self.assertIn("verified share.proof in ", terminal.screen)


class CircuitsTest(ProofTest):
    def test_lengths_come_from_the_proof(self):
        self.write_first()
        self.assertEqual(self.round_trip("-b", "first.c"), f"{FIRST_RESULT}\n")
        self.assertEqual(self.proof("out.proof").lengths, [(3, ELEMENTS), (13, STRING)])
        self.input_flags([500, "due"], [[46], {"hex": ""}])
        self.round_trip("-b", "first.c")
        self.assertEqual(self.statement("-b", "first.c", *PUBLIC, "out.proof")["lengths"],
                         {"words": 1, "note": 0})

    def test_a_pointer_without_a_declared_type_takes_elements_or_bytes(self):
        self.write("load.ll", 'define i16 @f(ptr "private_input" %p) {\n'
                   "  %x = load i16, ptr %p\n  ret i16 %x\n}\n")
        for given in [0x4241, 9], {"hex": "4142"}, "AB":
            self.input_flags([], [given])
            self.assertEqual(self.round_trip("-b", "load.ll"), f"{0x4241}\n")

    def test_a_circuit_without_public_values(self):
        self.write("odd.c", "#include <assert.h>\n"
                   "[[circuit]] void odd([[private_input]] int x) { assert(x & 1); }\n")
        self.assigner("-b", "odd.c", "-p", "private.json", "--fixed-table", "odd.fixed")
        self.assertEqual(self.assigner("prove", "odd.crct", "odd.tbl").stdout, "")
        self.assertEqual(self.statement("-b", "odd.c", "odd.proof"),
                         {"public": {}, "result": None, "lengths": {}})
        self.assertEqual(self.statement("-c", "odd.crct", "--fixed-table", "odd.fixed",
                                        "odd.proof"), {"public": {}, "result": [], "lengths": {}})

    def test_values_wider_than_the_field(self):
        self.write("wide.ll", 'define i512 @f(i512 %a, i512 "private_input" %b) {\n'
                   "  %x = add i512 %a, %b\n  ret i512 %x\n}\n")
        self.input_flags([str(3**300)], [str(5**200)])
        self.assertEqual(self.round_trip("-b", "wide.ll"), f"{3**300 + 5**200}\n")
        self.input_flags([str(3**300 + 2**511)])
        self.false("other public inputs", "-b", "wide.ll", *PUBLIC, "out.proof")

    def test_private_output(self):
        self.assertEqual(self.assigner("prove", *SHARE, "--private-output").stdout, RESULTS)
        self.assertEqual(self.proof("share.proof").results, [])
        verifier = (*PROGRAM, *PUBLIC, "share.proof")
        self.assertEqual(self.assigner("verify", *verifier, "--private-output").stdout, "")
        self.assertEqual(self.statement(*verifier, "--private-output"),
                         {"public": {"pot": "1200"}, "lengths": {}})
        self.false("with --private-output", *verifier)

    def test_pinned_inputs(self):
        self.write("count.c", COUNT)
        program = ("-b", "count.c")
        self.write_inputs("public.json", 3)
        self.assertEqual(self.round_trip(*program), f"{7 + 8 + 9}\n")
        self.refused("give its value with -i", "verify", *program, "--save-key", "count.key")
        self.assigner("verify", *program, *PUBLIC, "--save-key", "count.key")
        self.assigner("verify", "--key", "count.key", *PUBLIC, "out.proof")
        self.write_inputs("public.json", 2)
        self.false("another circuit", *program, *PUBLIC, "out.proof")
        self.refused("pins", "verify", "--key", "count.key", *PUBLIC, "out.proof")
        self.assertEqual(self.round_trip(*program, "--max-iterations", "4"), f"{7 + 8}\n")

    def test_flags_must_be_the_verifiers_too(self):
        for flags, hint in ((("-e", "vesta"), "over 'vesta'"),
                            (("--max-lookup-rows", "4"), "another circuit")):
            self.assertEqual(self.round_trip(*PROGRAM, *flags), RESULTS)
            self.false(hint, *PROGRAM, *PUBLIC, "out.proof")

    def test_another_field_is_refused_before_the_program_is_read(self):
        for source in ("-b", "missing.c"), ("missing.crct", "missing.tbl"):
            done = self.refused("pallas and vesta", "prove", *source, "-e", "bn254", status=3)
            self.assertIn("--r1cs", done.stderr)
        self.assigner(*SHARE, "--r1cs", "share.r1cs", "--save-plan", "share.plan")
        self.refused("for an R1CS", "prove", "--plan", "share.plan", "-c", "share.r1cs", *INPUTS,
                     status=3)

    def test_several_provers_are_refused(self):
        self.write("twice.c", TWO_PROVERS)
        program = ("-b", "twice.c", *INPUTS, "--max-num-provers", "2")
        self.assigner(*program, "--save-plan", "twice.plan")
        for source in (program, ("twice.crct1", "twice.tbl1"),
                       ("--plan", "twice.plan", "-c", "twice.crct0", *INPUTS)):
            self.refused("without --max-num-provers", "prove", *source, status=3)

    def test_usage(self):
        for fragment, words in (
                ("no program", "prove"),
                ("unexpected argument 'share.ll'", "prove share.ll"),
                ("needs its circuit", "prove -t x"),
                ("give -c", "prove --plan x"),
                ("goes with --plan or with -t", "prove -b share.ll -c x"),
                ("assigned already", "prove x y -i public.json"),
                ("--private-output does not go", "prove x y --private-output"),
                ("-O does not go with --plan", "prove --plan x -c y -O2"),
                ("-o does not go with --batch", "prove -b x --batch y --out-dir z -o w"),
                ("one proof, not 0", "verify -b share.ll"),
                ("one proof, not 2", "verify -b share.ll x y"),
                ("verifies nothing", "verify -b share.ll --save-key x y"),
                ("-b does not go with --key", "verify -b share.ll --key x y"),
                ("-p does not go with --key", "verify -p private.json --key x y"),
                ("only one of", "verify --key x --plan y z"),
                ("each of those needs it", "verify --plan x y")):
            self.refused(fragment, *words.split())
        self.assert_created()
