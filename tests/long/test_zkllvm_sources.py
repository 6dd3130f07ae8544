"""zkLLVM's C++ at each level of optimisation, with its large circuits."""
import test_zkllvm
from curves import DIALECT_CURVES as CURVES
from zkllvm_program import circuit_field, field, point


class Light(test_zkllvm.Unoptimised):
    level = "-O1"
    curves = CURVES * 3

    def test_multiples(self):
        for curve in CURVES:
            p = curve.multiply(curve.generator, 77)
            k = self.random.randrange(1, curve.order)
            self.assertEqual(
                self.results(curve.name + "_multiples", [point(p), field(k)],
                             over=circuit_field(curve)),
                [*curve.multiply(p, k), *curve.multiply(p, pow(k, -1, curve.order))], curve.name)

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
