"""False proofs. Each forgery has a right checksum and right hints, so that halo2 must refuse it."""
from command import INPUTS, PROGRAM, RESULTS, SHARE
from fields import MODULI
from proof_file import BYTES, ELEMENTS, STRING, checksum, column, sealed
from proving import PUBLIC, ProofTest

KEY = ("--key", "share.key", *PUBLIC)
FIRST = ("-b", "first.c", *PUBLIC)


class ShareTest(ProofTest):
    def setUp(self):
        super().setUp()
        self.assigner("prove", *SHARE)
        self.assigner("verify", "-b", "share.ll", "--save-key", "share.key")
        self.honest = self.proof("share.proof")

    def forged(self, **members):
        self.write_bytes("forged.proof", self.honest.changed(**members))
        return "forged.proof"

    def test_the_statement(self):
        self.assertEqual(self.honest.results, [171, 176])
        self.assertEqual(self.honest.inputs, checksum(column([1200])))
        self.assertEqual(self.assigner("verify", *KEY, self.forged()).stdout, RESULTS)
        self.assertEqual(self.statement(*KEY, "share.proof", "-f", "hex"),
                         {"public": {"pot": "0x4b0"}, "result": ["0xab", "0xb0"], "lengths": {}})

    def test_another_input(self):
        self.write_inputs("public.json", 1201)
        for source in KEY, ("-b", "share.ll", *PUBLIC):
            self.false("other public inputs", *source, "share.proof")
            self.false("", *source, self.forged(inputs=checksum(column([1201]))))

    def test_public_inputs_must_be_given(self):
        for source in ("--key", "share.key"), ("-b", "share.ll"):
            self.refused("needs a public input", "verify", *source, "share.proof")

    def test_another_result(self):
        for results in [172, 176], [171, 176 + 256], [171], [171, 176, 0], []:
            self.false("", *KEY, self.forged(results=results))
        self.refused("not below the modulus", "verify", *KEY,
                     self.forged(results=[171 + MODULI["pallas"], 176]))

    def test_another_program(self):
        self.write("other.ll", PROGRAM.replace("udiv", "urem"))
        self.assigner("prove", "-b", "other.ll", *INPUTS)
        self.false("another circuit", *KEY, "other.proof")
        self.write_bytes("forged.proof",
                         self.proof("other.proof").changed(circuit=self.honest.circuit))
        self.false("", *KEY, "forged.proof")

    def test_a_hint_names_another_release_and_cannot_drive_the_terminal(self):
        done = self.false("assigner 9.9?[2J made it", *KEY,
                          self.forged(release=b"9.9\033[2J", circuit=1))
        self.assertNotIn("\033", done.stderr)

    def test_a_transcript_that_is_longer_or_shorter(self):
        transcript = self.honest.transcript
        for changed in transcript + b"\0", transcript + bytes(32), transcript[:-1], b"":
            self.false("", *KEY, self.forged(transcript=changed))

    def test_files_that_are_damaged_or_of_another_kind(self):
        for name, other, command in (("share.proof", "share.key", (*KEY, "bad")),
                                     ("share.key", "share.proof",
                                      ("--key", "bad", *PUBLIC, "share.proof"))):
            good = self.read(name)
            for cause, status, contents in (
                    ("this is not a", 2, b""), ("this is not a", 2, self.read(other)),
                    ("cut short", 2, good[:20]), ("checksum", 2, good[:-1]),
                    ("checksum", 2, good + b"\n"), ("checksum", 2, good[:16] + b"\2" + good[17:]),
                    ("is damaged", 2, sealed(good[:40])),
                    ("format version 2", 3, sealed(good[:16] + b"\2" + good[17:]))):
                self.write_bytes("bad", contents)
                self.refused(cause, "verify", *command, status=status)
        self.refused("missing: error: ", "verify", *KEY, "missing")

    def test_a_key_never_replaces_a_proof(self):
        before = self.read("share.proof")
        (self.folder / "link").symlink_to("share.proof")
        for path in "share.proof", "link":
            self.refused("would replace this proof", "verify", "-b", "share.ll", "--save-key", path)
            self.assertEqual(self.read(path), before)
        self.assigner("verify", "-b", "share.ll", "--save-key", "share.key")

    def test_a_key_from_each_source(self):
        self.assigner("-b", "share.ll", "--generate-type", "circuit", "--save-plan", "share.plan",
                      "--fixed-table", "share.fixed")
        self.write("public.json", "[1200]")
        for source in ("--plan", "share.plan"), ("--fixed-table", "share.fixed"):
            source += ("-c", "share.crct")
            self.assigner("verify", *source, "--save-key", "other.key")
            for verifier in source, ("--key", "other.key"):
                self.assertEqual(self.assigner("verify", *verifier, *PUBLIC, "share.proof").stdout,
                                 RESULTS)
        self.refused("field elements, 1 in all", "verify", "--key", "other.key", "share.proof")


class LengthsTest(ProofTest):
    def setUp(self):
        super().setUp()
        self.write_first()
        self.assigner("prove", "-b", "first.c", *INPUTS)
        self.honest = self.proof("first.proof")

    def claim(self, *lengths, **members):
        self.write_bytes("forged.proof", self.honest.changed(lengths=list(lengths), **members))
        return "forged.proof"

    def test_another_length(self):
        for lengths in ([(2, ELEMENTS), (13, STRING)], [(3, ELEMENTS), (14, STRING)],
                        [(3, ELEMENTS), (13, BYTES)], [(3, BYTES), (13, STRING)],
                        [(3, ELEMENTS), (13, ELEMENTS)], [(3, ELEMENTS)],
                        [(3, ELEMENTS), (13, STRING), (1, BYTES)]):
            self.false("", *FIRST, self.claim(*lengths))

    def test_lengths_that_share_a_circuit_do_not_share_proofs(self):
        self.write("empty.c", "struct nothing {};\n[[circuit]] int f(int x, "
                   "[[private_input]] const struct nothing *items) { return x + 1; }\n")
        proofs = []
        for count in 2, 1:
            self.input_flags([5], [[[]] * count])
            self.round_trip("-b", "empty.c")
            proofs.append(self.proof("out.proof"))
        self.assertEqual(proofs[0].circuit, proofs[1].circuit)
        self.write_bytes("forged.proof", proofs[0].changed(lengths=proofs[1].lengths))
        self.false("", "-b", "empty.c", *PUBLIC, "forged.proof")

    def test_a_huge_length(self):
        for length in (2**24 + 1, BYTES), (2**64 - 1, STRING), (0, STRING), (5, 3):
            self.refused("no private input can have", "verify", *FIRST,
                         self.claim((3, ELEMENTS), length))
        done = self.refused("the proof says that a private input has length 100000", "verify",
                            *FIRST, self.claim((100000, ELEMENTS), (13, STRING)),
                            "--max-memory", "100000")
        self.assertIn("--max-memory", done.stderr)
        self.refused("a private input needs more than 5000 operations", "verify", *FIRST,
                     self.claim((2**24, ELEMENTS), (13, STRING)), "--max-operations", "5000")

    def test_lengths_are_not_blamed_for_an_unsupported_program(self):
        self.write("first.c", self.read("first.c").decode().replace("{", '{ __asm__("nop");'))
        done = self.refused("assembly", "verify", *FIRST, "first.proof", status=3)
        self.assertNotIn("has length", done.stderr)

    def test_a_circuit_that_always_fails(self):
        self.write("sum.c", "[[circuit]] int f(int n, [[private_input]] int *b) {\n"
                   "int sum = 0; for (int i = 0; i < n; i++) { sum += b[i]; } return sum; }\n")
        self.input_flags([2], [[1, 2, 3]])
        self.round_trip("-b", "sum.c")
        self.write("public.json", "[4]")
        failure = self.refused("sum.c:2", "-b", "sum.c", *INPUTS, "--check", status=1).stderr
        cause = next(line for line in failure.splitlines() if "error: " in line)
        self.false(cause, "-b", "sum.c", *PUBLIC, "out.proof")
        self.refused(cause, "verify", "-b", "sum.c", *INPUTS, "--save-key", "sum.key", status=1)
        self.assigner("-b", "sum.c", *INPUTS, "--generate-type", "circuit", "--save-plan", "plan")
        self.refused("fails on every input", "verify", "--plan", "plan", "-c", "sum.crct", *PUBLIC,
                     "out.proof", status=1)

    def test_a_verifier_may_insist_on_lengths(self):
        self.write("sample.json", '[[0, 0], "private note"]')
        self.refused("the right lengths", "verify", *FIRST, "--save-key", "first.key")
        self.assigner("verify", *FIRST, "-p", "sample.json", "--save-key", "first.key")
        for source in (*FIRST, "-p", "sample.json"), ("--key", "first.key", *PUBLIC):
            self.false("an array of length 3, and the circuit is for an array of length 2",
                       *source, "first.proof")
        self.write("public.json", '[500, "overdue"]')
        self.refused("'label' has length 8", "verify", "--key", "first.key", *PUBLIC, "first.proof")
        self.false("another circuit", *FIRST, "first.proof")

    def test_a_single_file_insists_on_the_lengths_that_it_has(self):
        verifier = "-b", "first.c", "--inputs", "all.json", "first.proof"
        for entries in "", ', "words": [0, 0, 0]', ', "note": "other secret"':
            self.write("all.json", '{"offset": 500, "label": "due"%s}' % entries)
            self.assertEqual(self.statement(*verifier)["lengths"], {"words": 3, "note": 13})
        for entries, cause in ('"words": [0]', "array of length 1"), ('"note": []', "length 0"):
            self.write("all.json", '{"offset": 500, "label": "due", %s}' % entries)
            self.false(cause, *verifier)

    def test_public_bytes_may_be_spelt_either_way(self):
        self.write("public.json", "[500, [100, 117, 101, 0]]")
        self.assigner("verify", *FIRST, "first.proof")
        self.assigner("prove", "-b", "first.c", *INPUTS, "-o", "array.proof")
        self.write("public.json", '[500, "due"]')
        self.assigner("verify", *FIRST, "array.proof")
        self.write("public.json", "[500, [100, 117, 101, 1]]")
        self.false("other public inputs", *FIRST, "first.proof")

    def test_no_file_holds_a_private_value(self):
        self.assigner("verify", *FIRST, "-p", "private.json", "--save-key", "one.key")
        self.write("private.json", '[[46, 1, 2], "other secret"]')
        self.assigner("verify", *FIRST, "-p", "private.json", "--save-key", "other.key")
        self.assertEqual(self.read("one.key"), self.read("other.key"))
        self.assigner("prove", "-b", "first.c", *INPUTS, "-o", "other.proof")
        other = self.proof("other.proof")
        self.assertEqual(other.changed(transcript=b""), self.honest.changed(transcript=b""))
        self.assertNotEqual(other.transcript, self.honest.transcript)
