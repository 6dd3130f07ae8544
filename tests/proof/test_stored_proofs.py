"""The files in version1/ must work in every later release: never make them again."""
from pathlib import Path

from command import INPUTS, REPOSITORY
from proving import PUBLIC, ProofTest

TALLY = Path(__file__).resolve().parent / "version1/tally"
PLANS = REPOSITORY / "tests/plan/version1"
KEY = ("--key", f"{TALLY}.key")
PLAN = ("--plan", f"{TALLY}.plan", "-c", f"{TALLY}.circuit")


def tally(start, word):
    return start - ((ord(word[0]) * 0x100000001b3 + ord(word[1])) >> 36)


class StoredTest(ProofTest):
    def result(self, *arguments):
        return int(self.assigner(*arguments).stdout)

    def test_the_proof_verifies_under_the_key_and_under_its_circuit(self):
        self.input_flags([5])
        for source in KEY, PLAN:
            self.assertEqual(self.statement(*source, *PUBLIC, f"{TALLY}.proof"),
                             {"public": {"start": 5}, "result": tally(5, "ok"),
                              "lengths": {"word": 3}})
        self.input_flags([6])
        self.false("other public inputs", *KEY, *PUBLIC, f"{TALLY}.proof")

    def test_an_old_table_proves(self):
        self.input_flags([5])
        files = (f"{TALLY}.circuit", f"{TALLY}.table")
        self.assertEqual(self.result("prove", *files), tally(5, "ok") % 2**32)
        self.assertEqual(self.result("verify", *KEY, *PUBLIC, "tally.proof"), tally(5, "ok"))
        self.assertEqual(self.result("verify", "-c", files[0], "--fixed-table", files[1], *PUBLIC,
                                     "tally.proof"), tally(5, "ok") % 2**32)

    def test_an_old_plan_proves(self):
        self.input_flags([-9], ["hi"])
        self.assertEqual(self.result("prove", *PLAN, *INPUTS), tally(-9, "hi"))
        self.assertEqual(self.result("verify", *KEY, *PUBLIC, "tally.proof"), tally(-9, "hi"))

    def test_an_old_plan_with_hints_and_random_padding_proves(self):
        self.input_flags([2], [77**2])
        source = ("--plan", PLANS / "blind.plan", "-c", PLANS / "blind.circuit")
        assigned = self.assigner(*source[:2], *INPUTS).stdout
        self.assertEqual(self.assigner("prove", *source, *INPUTS).stdout, assigned)
        self.assertEqual(self.assigner("verify", *source, *PUBLIC, "blind.proof").stdout, assigned)
        self.assertEqual(assigned.split()[0], "77")
