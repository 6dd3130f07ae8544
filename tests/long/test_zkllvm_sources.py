"""zkLLVM's C++ at each level of optimisation, with its large circuits."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "source"))

import test_zkllvm  # noqa: E402
from zkllvm_program import CURVES, field, point  # noqa: E402


class Light(test_zkllvm.Unoptimised):
    level = "-O1"
    curves = CURVES * 3

    def test_multiples(self):
        for curve in CURVES:
            p = curve.multiply(curve.generator, 77)
            k = self.random.randrange(1, curve.scalar)
            self.assertEqual(
                self.results(curve.name + "_multiples", [point(p), field(k)], over=curve.field),
                [*curve.multiply(p, k), *curve.multiply(p, pow(k, -1, curve.scalar))], curve.name)

    def test_the_pairing_is_bilinear(self):
        for k in 2, 3:
            self.assertEqual(self.results("pairs", [field(9), field(k)], over="bls12381"), [k == 2])


class Medium(Light):
    level = "-O2"
    curves = CURVES
    sha256 = "wide_sha256", "bls12381"


class Heavy(Light):
    level = "-O3"
    curves = CURVES
