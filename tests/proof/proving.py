"""What the tests of proofs share."""
import json

from command import INPUTS, CommandTest
from proof_file import Proof

PUBLIC = ("-i", "public.json")

# It never reads `note`, and reads no more of `words` than the first.
FIRST = """\
[[circuit]] int first(int offset, const char *label, [[private_input]] const int *words,
                      [[private_input]] const char *note) {
    return words[0] - offset + label[0];
}
"""
FIRST_RESULT = 46 - 500 + ord("d")


class ProofTest(CommandTest):
    def write_bytes(self, name, contents):
        (self.folder / name).write_bytes(contents)

    def proof(self, name):
        return Proof.parse(self.read(name))

    def write_first(self):
        self.write("first.c", FIRST)
        self.input_flags([500, "due"], [[46, 47, 48], "private note"])

    def statement(self, *arguments):
        return json.loads(self.assigner("verify", *arguments, "--json").stdout)

    def round_trip(self, *program, proof="out.proof"):
        """Returns what the verifier prints, which the prover must have printed too."""
        proved = self.assigner("prove", *program, *INPUTS, "-o", proof).stdout
        self.assertEqual(self.assigner("verify", *program, *PUBLIC, proof).stdout, proved)
        return proved

    def false(self, fragment, *arguments):
        done = self.refused(fragment, "verify", *arguments, status=1)
        self.assertIn("does not verify", done.stderr)
        return done
