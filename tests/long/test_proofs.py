"""Every example that tests/proof leaves out proves and verifies."""
from example_proofs import EXAMPLES, SMALL, ExampleTest


class LargeExamplesTest(ExampleTest):
    def test_each_proves_and_verifies(self):
        names = {source.parent.name for source in EXAMPLES.glob("*/circuit.c*")}
        for name in sorted(names - {*SMALL, "bls"}):
            with self.subTest(name):
                self.assert_proves(name)

    def test_the_example_over_another_field_is_sent_to_the_r1cs(self):
        done = self.assigner("prove", "-b", EXAMPLES / "bls/circuit.c", "-e", "bls12381", status=3)
        self.assertIn("--r1cs", done.stderr)
