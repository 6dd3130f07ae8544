"""A proof of a circuit with pools, for a verifier who has only the budget."""
import json
import math

from proving import PUBLIC, ProofTest

GCD = """\
[[circuit]] unsigned gcd(unsigned char a, [[private_input]] unsigned char b) {
    unsigned x = a, y = b;
    while (y) {
        unsigned rest = x % y;
        x = y, y = rest;
    }
    return x;
}
"""
PROGRAM = ("-b", "gcd.c")


class BudgetTest(ProofTest):
    def test_a_fitted_proof_verifies_under_its_budget_alone(self):
        self.write("gcd.c", GCD)
        self.write("lines", json.dumps({"a": 210, "b": 126}))
        result = f"{math.gcd(210, 126)}\n"
        proved = self.assigner("prove", *PROGRAM, *self.input_flags([210], [126]),
                               "--budget", "fit", "--save-budget", "budget")
        self.assertEqual(proved.stdout, result)
        verified = self.assigner("verify", *PROGRAM, *PUBLIC, "--budget", "@budget", "gcd.proof")
        self.assertEqual(verified.stdout, result)
        self.false("circuit", *PROGRAM, *PUBLIC, "--budget", "2", "gcd.proof")
        self.assigner("verify", *PROGRAM, "--budget", "@budget", "--save-key", "key")
        self.assigner("prove", *PROGRAM, "--budget", "fit", "--batch", "lines", "--out-dir", "out",
                      "--save-budget", "out/budget")
        self.assertEqual(self.read("out/budget"), self.read("budget"))
        verified = self.assigner("verify", "--key", "key", *PUBLIC, "out/line-1.proof")
        self.assertEqual(verified.stdout, result)

    def test_the_proof_does_not_replace_its_budget(self):
        self.write("gcd.c", GCD)
        self.refused("need different files", "prove", *PROGRAM, *self.input_flags([210], [126]),
                     "--budget", "fit", "--save-budget", "./gcd.proof")
