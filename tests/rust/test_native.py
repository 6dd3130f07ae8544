"""Rust programs against their native builds."""
from differential import DifferentialTest


class Optimised(DifferentialTest):
    def test_arithmetic(self):
        self.compare("arithmetic.rs", "-O2")

    def test_language(self):
        self.compare("language.rs", "-O2")

    def test_collections(self):
        self.compare("collections.rs", "-O2")
