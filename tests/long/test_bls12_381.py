"""Every BLS12-381 function in circuits: both back ends, bad points, guards and lying hints."""
import json
import os
from random import Random

import circuits
import oracle
import sizes

G1, G2, P, R, VECTORS = oracle.G1, oracle.G2, oracle.P, oracle.R, oracle.VECTORS
ZERO_G1, ZERO_G2, GT_ONE = oracle.G1_IDENTITY, oracle.G2_IDENTITY, oracle.GT_ONE
BACK_ENDS = (circuits.NATIVE + circuits.PLONK, circuits.NATIVE + circuits.R1CS)
RANDOM = Random(12381)
WILD_G1, WILD_G2 = oracle.random_curve_point(RANDOM), oracle.random_twist_point(RANDOM)
ORDER_3, ORDER_13 = (0, 2), oracle.point_of_order(13, WILD_G2)
PAIRED = VECTORS["blst_pairings"][0]["value"]
OFF_THE_CURVE, OUTSIDE_G2 = "not on BLS12-381", "not in G2"
YES, NO = (1,), (0,)


class Bls12381Test(circuits.CircuitTest):
    def on_both(self, entry, *cases, flags=()):
        for back_end in BACK_ENDS:
            self.expect(entry, back_end + flags, *cases)

    def test_addition(self):
        for entry, a, b in ("add", G1, ORDER_3), ("g2_add", G2, WILD_G2):
            zero = oracle.identity_like(a)
            pairs = (a, b), (b, b), (a, oracle.negate(a)), (zero, a), (a, zero), (zero, zero)
            self.on_both(entry, *((x, y, oracle.add(x, y)) for x, y in pairs),
                         (a, (0,) * len(a), OFF_THE_CURVE))
        self.on_both("negate", (G1, oracle.negate(G1)), (ZERO_G1, ZERO_G1))

    def test_multiplication(self):
        for entry, a, small in ("multiply", G1, ORDER_3), ("g2_multiply", G2, ORDER_13):
            pairs = (a, RANDOM.getrandbits(256)), (a, 0), (a, R), (small, 2**256 - 2)
            self.on_both(entry, *((x, k, oracle.multiply(x, k)) for x, k in pairs))

    def test_verdicts(self):
        self.on_both("contains", (WILD_G1, YES), (ZERO_G1, YES), ((0, 0), NO), ((P, 2), NO))
        for entry, a, *outside in ("in_g1", G1, WILD_G1, ORDER_3), ("in_g2", G2, WILD_G2, ORDER_13):
            bad = (*outside, (0,) * len(a), (a[0] + P, *a[1:]))
            self.on_both(entry, (a, YES), (oracle.identity_like(a), YES), *((b, NO) for b in bad))

    def test_pairing(self):
        p, q = oracle.multiply(G1, 5), oracle.multiply(G2, 7)
        self.on_both("pair", (p, q, oracle.gt_power(PAIRED, 35)),
                     (ZERO_G1, G2, GT_ONE), (G1, ZERO_G2, GT_ONE), (ORDER_3, G2, GT_ONE),
                     (G1, ORDER_13, OUTSIDE_G2), ((1, 1), G2, OFF_THE_CURVE))
        self.on_both("pair_with_generator", (G1, PAIRED))
        self.on_both("pair_product", (G1, oracle.multiply(G2, 3), oracle.negate(G1), G2,
                                      oracle.gt_power(PAIRED, 2)))

    def test_the_two_halves_of_the_pairing(self):
        case = VECTORS["crypto3_unreduced_pairings"][1]
        self.on_both("pair_unreduced", (case["p"], case["q"], case["value"]), (G1, ZERO_G2, GT_ONE))
        element = tuple(RANDOM.getrandbits(384) for _ in range(12))
        power = oracle.gt_power(element, 3 * (P**12 - 1) // R)
        self.on_both("final_exponentiation", (element, power), ((0,) * 12, "0 has no"))
        self.on_both("gt_multiply", (element, PAIRED, oracle.gt_multiply(element, PAIRED)))

    def test_hashing(self):
        maps = VECTORS["rfc_maps"] + VECTORS["blst_maps"]
        self.on_both("map_to_g1", *((case["u"], case["point"]) for case in maps))
        for case in VECTORS["rfc_hashes"][:3] + VECTORS["blst_hashes"][2:]:
            self.on_both("hash_to_g1", ({"string": case["message"].decode()}, case["point"]),
                         flags=("-D", f"SIZE={len(case['message'])}",
                                "-D", f"DOMAIN=\"{case['domain'].decode()}\""))

    def test_a_message_of_private_size(self):
        empty, abc = VECTORS["rfc_hashes"][:2]
        text = {"string": "abcdefgh"}
        self.on_both("hash_prefix", (text, 0, empty["point"]), (text, 3, abc["point"]),
                     flags=("-D", "SIZE=8", "-D", f"DOMAIN=\"{abc['domain'].decode()}\""))

    def test_lying_hints(self):
        """The second case is exceptional. Each lie is the other flag, or a root of something."""
        liar = circuits.PROGRAMS / "liar.c"
        for flags, case in zip(BACK_ENDS * 2, VECTORS["blst_maps"][:2] + VECTORS["rfc_maps"][:2]):
            honest, lies = oracle.swu_answers(case["u"])
            self.assertEqual(self.assign(liar, [case["u"], *honest], *flags), case["point"])
            for y, which in lies:
                is_same_root = y % P in (honest[0], P - honest[0]) and which == honest[1]
                if is_same_root or 1 < y < P and which < 2:
                    outcome = self.assign(liar, [case["u"], y, which], *flags)
                    self.assertIn("assertion failed", outcome)

    def test_signatures(self):
        self.on_both("verify_hashed", (oracle.multiply(G1, 9), oracle.multiply(G2, 9), G1, YES),
                     (G1, oracle.multiply(G2, 9), G1, NO), (oracle.add(G1, ORDER_3), G2, G1, NO),
                     (ZERO_G1, ZERO_G2, G1, NO), (ZERO_G1, ORDER_13, ZERO_G1, NO),
                     ((0, 0), (0,) * 4, (0, 0), NO))

    def test_example(self):
        example = circuits.EXAMPLE
        signer, signature = json.loads((example / "private.json").read_text())
        flags = ("-i", example / "inputs.json", *BACK_ENDS[1])
        self.assertEqual(self.assign(example / "circuit.c", [signer, signature], *flags), ())
        self.assertIn("verify", self.assign(example / "circuit.c", [0, signature], *flags))

    def test_guards(self):
        """With the guard false, bytes that would fail. With it true, the usual result."""
        case = VECTORS["rfc_maps"][0]
        for entry, bad, good, result in (
                ("multiply", [(0, 0), 3], [G1, 3], oracle.multiply(G1, 3)),
                ("pair", [(0, 0), ORDER_13], [G1, G2], PAIRED),
                ("final_exponentiation", [(0,) * 12], [GT_ONE], GT_ONE),
                ("map_to_g1", [0], [case["u"]], case["point"]),
                ("verify_hashed", [(0, 0), (0,) * 4, (0, 0)], [G1, G2, G1], YES)):
            for flags in BACK_ENDS:
                self.assertEqual(self.call(entry, bad, *flags, *circuits.GUARDED, enabled=False),
                                 (0,) * len(result))
                self.assertEqual(self.call(entry, good, *flags, *circuits.GUARDED), result)

    def test_foreign_fields(self):
        case = VECTORS["rfc_maps"][0]
        for flags in ("-e", "pallas", *circuits.PLONK), ("-e", "bn254", *circuits.R1CS):
            self.expect("g2_add", flags, (G2, G2, oracle.add(G2, G2)),
                        (G2, oracle.negate(G2), ZERO_G2))
            self.expect("gt_multiply", flags, (PAIRED, PAIRED, oracle.gt_power(PAIRED, 2)))
            self.expect("map_to_g1", flags, (case["u"], case["point"]))
        self.expect("pair", ("-e", "pallas", *circuits.PLONK), (G1, G2, PAIRED))

    def test_sizes(self):
        for name, constraints, rows in ("pair", 12500, 2048), ("verify_hashed", 15500, 2048):
            r1cs, plonk = (sizes.measure(os.environ["ASSIGNER"], name, "bls12381", back_end)
                           for back_end in (sizes.R1CS, sizes.PLONK))
            self.assertLessEqual(r1cs["constraints"], constraints)
            self.assertLessEqual(plonk["rows"], rows)
