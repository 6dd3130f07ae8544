"""The same programs by the other roads."""
from differential import DifferentialTest


class Unoptimised(DifferentialTest):
    def test_arithmetic(self):
        self.compare("arithmetic.rs", "-O0")

    def test_language(self):
        self.compare("language.rs", "-O0")


class Budget(DifferentialTest):
    def test_collections(self):
        self.compare("collections.rs", "-O2", "--budget", "fit")
