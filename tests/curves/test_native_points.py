"""The group operations, run natively in every setting, against Python's integers."""
import itertools
import random
import unittest

from host import AMBIGUOUS, FAILED, HOST, SETTINGS, pack
from curves import CURVES, ED25519, IDENTITY, P256, PALLAS, SECP256K1, VESTA


def special_points(curve):
    point = curve.times(0xabcdef)
    points = [IDENTITY, curve.generator, point, curve.negate(point)]
    if curve is ED25519:
        return points + curve.torsion[1:] + [curve.add(point, curve.torsion[1])]
    if curve is P256:
        return points + [curve.lift(0)]
    roots = (pow(base, curve.p // 3, curve.p) for base in range(2, 9))
    beta = next(root for root in roots if root != 1)
    return points + [(point[0] * beta % curve.p, y) for y in (point[1], curve.p - point[1])]


def odd_pairs(curve):
    """Pairs that zero a numerator or a denominator, and pairs that are not reduced."""
    p = curve.p
    values = [0, 1, p - 1, p, p + 1, 2**256 - 1] + ([curve.i] if curve is ED25519 else [])
    return list(itertools.product(values, repeat=2))


class PointsTest(unittest.TestCase):
    def test_generators(self):
        for curve in CURVES:
            self.assertEqual(HOST.constant(f"{curve.name}_generator"), curve.generator)

    def test_addition_and_negation(self):
        for curve in CURVES:
            points = special_points(curve)
            for a, b in itertools.product(points, repeat=2):
                self.assertEqual(HOST.point(f"{curve.name}_add", a, b), curve.add(a, b))
            for a in points:
                negative = HOST.point(f"{curve.name}_negate", a)
                self.assertTrue(curve.contains(negative))
                self.assertEqual(curve.add(a, negative), IDENTITY)

    def test_the_identity_as_zeroed_memory(self):
        for curve in PALLAS, VESTA, SECP256K1:
            self.assertEqual(HOST.point(f"{curve.name}_negate", (0, 0)), IDENTITY)
            for point in curve.generator, IDENTITY, (0, 0):
                for operands in (point, (0, 0)), ((0, 0), point):
                    self.assertEqual(HOST.point(f"{curve.name}_add", *operands),
                                     point if point[0] else IDENTITY)

    def test_membership(self):
        for curve in CURVES:
            for point in special_points(curve) + odd_pairs(curve) + [(curve.p - 1, curve.p + 2)]:
                if max(point) < 2**256:
                    self.assertIs(HOST.verdict(f"{curve.name}_contains", pack(point)),
                                  curve.contains(point), (curve.name, point))

    def test_multiplication(self):
        chance = random.Random(1)
        for curve in CURVES:
            n = curve.order
            point = special_points(curve)[-1]
            edges = [0, 1, 2, 30, n - 1, n, 2**256 - 1]
            for scalar in edges + [chance.getrandbits(bits) for bits in (64, 256)]:
                expected = curve.multiply(point, scalar)
                for setting in SETTINGS:
                    HOST.set(setting)
                    self.assertEqual(HOST.point(f"{curve.name}_multiply", point, scalar), expected,
                                     (curve.name, scalar, setting))

    def test_multiples_of_small_order(self):
        for setting, scalar in itertools.product(SETTINGS, (0, 3, 2**256 - 2)):
            HOST.set(setting)
            for curve in CURVES:
                self.assertEqual(HOST.point(f"{curve.name}_multiply", IDENTITY, scalar), IDENTITY)
            for k in 1, 2, 4:
                self.assertEqual(HOST.point("ed25519_multiply", ED25519.torsion[k], scalar),
                                 ED25519.torsion[k * scalar % 8])

    def test_no_bytes_leave_the_prover_a_choice(self):
        HOST.set(SETTINGS[0])
        for curve in CURVES:
            pairs = odd_pairs(curve)
            for a, b in itertools.product(pairs, repeat=2):
                self.assertNotEqual(HOST.point(f"{curve.name}_add", a, b), AMBIGUOUS)
            for x, y in pairs:
                reduced = x % curve.p, y % curve.p
                expected = curve.multiply(reduced, 5) if curve.contains(reduced) else FAILED
                if reduced[0] == 0 and curve in (PALLAS, VESTA, SECP256K1):
                    expected = IDENTITY
                self.assertEqual(HOST.point(f"{curve.name}_multiply", (x, y), 5), expected)

    def test_wrong_halves_fail(self):
        HOST.set(SETTINGS[0])
        for curve in PALLAS, VESTA, SECP256K1:
            arguments = f"{curve.name}_multiply", curve.generator, 3**150
            HOST.point(*arguments)
            self.assertGreaterEqual(len(HOST.hints), 32)
            for place, honest in enumerate(HOST.hints):
                self.assertEqual(HOST.point(*arguments, lies={place: honest ^ 1}), FAILED)
