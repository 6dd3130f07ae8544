"""Every run of the incomplete formulas, natively, on the curve of tests/curves/toy.c."""
import itertools
import unittest

from host import HOST, SETTINGS
from curves import IDENTITY, Weierstrass

TOY = Weierstrass("toy", 3001, 0, 3079, (3, 1325))


class ToyTest(unittest.TestCase):
    multiples = list(itertools.accumulate([TOY.generator] * 3078, TOY.add, initial=IDENTITY))

    def test_every_scalar(self):
        for setting in SETTINGS:
            HOST.set(setting)
            products = [HOST.point("toy_multiply", TOY.generator, k) for k in range(TOY.order)]
            self.assertTrue(products == self.multiples, setting)

    def test_every_hint(self):
        for setting in SETTINGS[0], SETTINGS[2]:
            HOST.set(setting)
            for u, v in itertools.product(range(128), repeat=2):
                scalar = (2 * u - 127 + 546 * (2 * v - 127)) % TOY.order
                self.assertEqual(
                    HOST.point("toy_halves_multiply", TOY.generator, scalar, lies={0: u, 1: v}),
                    self.multiples[scalar])
