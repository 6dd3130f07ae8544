"""The library on this machine, against Python's integers and the vectors."""
import itertools
import math
import unittest
from random import Random

import oracle
from native import Failure, Library, from_memory, to_memory
from oracle import BASIC_DOMAIN, G1, G1_IDENTITY, G2, G2_IDENTITY, GT_ONE, P, R, VECTORS

LIBRARY = Library()
RANDOM = Random(12381)
WILD_G1, WILD_G2 = oracle.random_curve_point(RANDOM), oracle.random_twist_point(RANDOM)
SMALL_G1 = [(0, 2), oracle.point_of_order(11, WILD_G1), oracle.point_of_order(10177, WILD_G1)]
# A Miller loop's sixth multiple is 13 times its point.
SMALL_G2 = [oracle.point_of_order(13, WILD_G2), oracle.point_of_order(23, WILD_G2)]
OUTSIDE_G1 = [WILD_G1, *SMALL_G1, *(oracle.add(G1, small) for small in SMALL_G1)]
OUTSIDE_G2 = [WILD_G2, *SMALL_G2, *(oracle.add(G2, small) for small in SMALL_G2)]
GENERATORS_PAIRED = VECTORS["blst_pairings"][0]["value"]


def non_points(generator):
    lanes = len(generator)
    changed = [point[:i] + (point[i] + step,) + point[i + 1:]
               for point in (generator, oracle.identity_like(generator))
               for i in range(lanes) for step in (5, P)]
    return changed + [(lane,) * lanes for lane in (0, 1, P, 2**384 - 1)]


GROUPS = (("", "in_g1", G1, OUTSIDE_G1), ("g2_", "in_g2", G2, OUTSIDE_G2))


def pair(p, q, name="pair"):
    return LIBRARY.result(12, name, p, q)


class GroupTest(unittest.TestCase):
    def test_the_facts_behind_soundness(self):
        for point, cofactor in (WILD_G1, oracle.G1_COFACTOR), (WILD_G2, oracle.G2_COFACTOR):
            self.assertEqual(oracle.multiply(point, cofactor * R), oracle.identity_like(point))
            self.assertEqual(math.gcd(cofactor, 2 * R), 1)
        self.assertEqual(math.gcd(P - oracle.Z, oracle.G2_COFACTOR * R), R)
        self.assertIsNone(oracle.root(-1))
        self.assertIsNone(oracle.root(11))

    def test_addition_is_complete(self):
        for prefix, _, generator, outside in GROUPS:
            points = [oracle.identity_like(generator), generator, *outside]
            # The same y under another x.
            cube_root = pow(2, (P - 1) // 3, P)
            half = len(generator) // 2
            points.append(tuple(x * cube_root % P for x in generator[:half]) + generator[half:])
            for a, b in itertools.product(points + list(map(oracle.negate, points)), points):
                self.assertEqual(LIBRARY.result(len(a), prefix + "add", a, b), oracle.add(a, b))
            for a in points:
                self.assertEqual(LIBRARY.result(len(a), prefix + "negate", a), oracle.negate(a))

    def test_multiplication(self):
        for prefix, _, generator, outside in GROUPS:
            for point in oracle.identity_like(generator), generator, *outside[:2]:
                for scalar in 0, 1, 13, R + 2, 2**256 - 1, RANDOM.getrandbits(256):
                    self.assertEqual(
                        LIBRARY.result(len(point), prefix + "multiply", point, (scalar,)),
                        oracle.multiply(point, scalar))

    def test_verdicts(self):
        for prefix, in_group, generator, outside in GROUPS:
            inside = [oracle.multiply(generator, k) for k in (0, 1, R - 1, RANDOM.randrange(R))]
            for point in inside + outside + non_points(generator):
                self.assertEqual(LIBRARY.verdict(prefix + "contains", point),
                                 point in inside + outside)
                self.assertEqual(LIBRARY.verdict(in_group, point), point in inside)

    def test_arithmetic_fails_off_the_curve(self):
        for prefix, _, generator, _ in GROUPS:
            for bad in non_points(generator):
                for name, *arguments in (("add", bad, generator), ("add", generator, bad),
                                         ("negate", bad), ("multiply", bad, (0,))):
                    self.assertRaises(Failure, LIBRARY.result, len(bad), prefix + name, *arguments)

    def test_results_may_alias(self):
        for name, value, expected in (("add", G1, oracle.add(G1, G1)),
                                      ("g2_add", G2, oracle.add(G2, G2)),
                                      ("gt_multiply", GENERATORS_PAIRED,
                                       oracle.gt_power(GENERATORS_PAIRED, 2))):
            memory = to_memory(value)
            LIBRARY.verdict(name, memory, memory, memory)
            self.assertEqual(from_memory(memory, len(value)), expected)


class PairingTest(unittest.TestCase):
    def test_blst(self):
        for case in VECTORS["blst_pairings"]:
            self.assertEqual(pair(case["p"], case["q"]), case["value"])

    def test_crypto3(self):
        for case in VECTORS["crypto3_unreduced_pairings"]:
            self.assertEqual(pair(case["p"], case["q"], "pair_unreduced"), case["value"])
            self.assertEqual(LIBRARY.result(12, "final_exponentiation", case["value"]),
                             pair(case["p"], case["q"]))

    def test_the_formulas_for_plonkish_tables(self):
        LIBRARY.use_lookups(True)
        self.addCleanup(LIBRARY.use_lookups, False)
        self.test_blst()
        self.test_crypto3()
        self.test_the_identity_pairs_to_one()
        self.test_gt_multiplication()

    def test_final_exponentiation(self):
        element = tuple(RANDOM.randrange(P) for _ in range(12))
        power = LIBRARY.result(12, "final_exponentiation", element)
        self.assertNotEqual(power, GT_ONE)
        self.assertEqual(oracle.gt_power(power, R), GT_ONE)
        for zero in (0,) * 12, (P,) * 12:
            self.assertRaises(Failure, LIBRARY.result, 12, "final_exponentiation", zero)

    def test_bilinearity(self):
        a, b = RANDOM.randrange(R), RANDOM.randrange(R)
        self.assertEqual(pair(oracle.multiply(G1, a), oracle.multiply(G2, b)),
                         oracle.gt_power(GENERATORS_PAIRED, a * b % R))

    def test_products(self):
        factors = ((2, 3), (0, 9), (5, 7), (9, 0), (R - 41, 1))
        for count in range(len(factors) + 1):
            p = sum((oracle.multiply(G1, a) for a, _ in factors[:count]), ())
            q = sum((oracle.multiply(G2, b) for _, b in factors[:count]), ())
            exponent = sum(a * b for a, b in factors[:count]) % R
            self.assertEqual(LIBRARY.result(12, "pair_product", p, q, count),
                             oracle.gt_power(GENERATORS_PAIRED, exponent))

    def test_the_identity_pairs_to_one(self):
        for name in "pair", "pair_unreduced":
            for p, q in (G1_IDENTITY, G2), (G1, G2_IDENTITY), (G1_IDENTITY, G2_IDENTITY):
                self.assertEqual(pair(p, q, name), GT_ONE)

    def test_only_the_part_in_g1_counts(self):
        for small in SMALL_G1:
            self.assertEqual(pair(small, G2), GT_ONE)
            self.assertEqual(pair(oracle.add(G1, small), G2), GENERATORS_PAIRED)

    def test_failures(self):
        for name in "pair", "pair_unreduced":
            for q in OUTSIDE_G2 + non_points(G2):
                self.assertRaises(Failure, pair, G1, q, name)
            for p in non_points(G1):
                self.assertRaises(Failure, pair, p, G2, name)
            self.assertRaises(Failure, pair, G1_IDENTITY, WILD_G2, name)

    def test_gt_multiplication(self):
        for _ in range(20):
            a, b = (tuple(RANDOM.choice((0, P - 1, RANDOM.getrandbits(384))) for _ in range(12))
                    for _ in range(2))
            self.assertEqual(LIBRARY.result(12, "gt_multiply", a, b), oracle.gt_multiply(a, b))


class HashTest(unittest.TestCase):
    def test_maps(self):
        for case in VECTORS["rfc_maps"] + VECTORS["blst_maps"]:
            for u in case["u"], case["u"] + P:
                self.assertEqual(LIBRARY.result(2, "map_to_g1", (u,)), case["point"])

    def test_hashes(self):
        for case in VECTORS["rfc_hashes"] + VECTORS["blst_hashes"]:
            message, domain = case["message"], case["domain"]
            self.assertEqual(
                LIBRARY.result(2, "hash_to_g1", message, len(message), domain, len(domain)),
                case["point"])

    def test_only_the_honest_hint_passes(self):
        self.addCleanup(LIBRARY.answer_hints, None)
        for case in VECTORS["rfc_maps"] + VECTORS["blst_maps"]:
            honest, lies = oracle.swu_answers(case["u"])
            LIBRARY.answer_hints(honest)
            self.assertEqual(LIBRARY.result(2, "map_to_g1", (case["u"],)), case["point"])
            for lie in lies:
                LIBRARY.answer_hints(lie)
                self.assertRaises(Failure, LIBRARY.result, 2, "map_to_g1", (case["u"],))


class SignatureTest(unittest.TestCase):
    def verify(self, signature, key, message, domain=BASIC_DOMAIN):
        return LIBRARY.verdict("verify", signature, key, message, len(message), domain, len(domain))

    def test_blst(self):
        for case in VECTORS["blst_signatures"]:
            signature, key, message = case["signature"], case["key"], case["message"]
            self.assertTrue(self.verify(signature, key, message))
            self.assertFalse(self.verify(signature, key, message + b"!"))
            self.assertFalse(self.verify(signature, key, message, b"another domain"))
            self.assertFalse(self.verify(oracle.negate(signature), key, message))
            self.assertFalse(self.verify(signature, oracle.add(key, G2), message))

    def test_bad_points_are_rejected_without_failing(self):
        """With the secret key 1 and the generator as hash, several would satisfy the equation."""
        self.assertTrue(LIBRARY.verdict("verify_hashed", G1, G2, G1))
        for bad in G1_IDENTITY, *OUTSIDE_G1, *non_points(G1)[::2]:
            self.assertFalse(LIBRARY.verdict("verify_hashed", bad, G2, G1))
        for bad in G2_IDENTITY, *OUTSIDE_G2, *non_points(G2)[::5]:
            for signature, hashed in (G1, G1), (G1_IDENTITY, G1_IDENTITY):
                self.assertFalse(LIBRARY.verdict("verify_hashed", signature, bad, hashed))
        self.assertFalse(LIBRARY.verdict("verify_hashed", G1_IDENTITY, G2_IDENTITY, G1))
        self.assertFalse(LIBRARY.verdict("verify_hashed", G1_IDENTITY, G2, (1, 1)))
        self.assertFalse(LIBRARY.verdict("verify_hashed", (1, 1), G2, G1_IDENTITY))
