"""The small examples; tests/long has the others."""
from example_proofs import SMALL, ExampleTest


class SmallExamplesTest(ExampleTest):
    def test_each_proves_and_verifies(self):
        for name in SMALL:
            with self.subTest(name):
                self.assert_proves(name)
