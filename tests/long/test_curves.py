"""The curves, the signatures and their examples in circuits, on both back ends."""
import itertools

from curve_circuits import (BACK_ENDS, NULLIFIERS, PLONKISH, R1CS, WALLET, CircuitTest,
                            ecdsa_inputs, ed25519_inputs, entry, example, example_inputs, liar,
                            rsa_inputs)
from curves import CURVES, ED25519, IDENTITY, P256, SECP256K1, big, little
from signature_vectors import (RFC_8032, RSA_MODULUS, RSA_SIGNATURE, ecdsa_cases, ed25519_cases,
                               rsa_cases, sha256)


def settings():
    """Each curve over its own field and over the default one, on each back end."""
    for curve, back_end in itertools.product(CURVES, BACK_ENDS):
        yield curve, ("--modulus", str(curve.p), *back_end)
        yield curve, ("-e", "vesta", *back_end) if curve.name == "pallas" else back_end


def awkward_point(curve):
    if curve is ED25519:
        return curve.add(curve.generator, curve.torsion[1])
    return curve.lift(0) if curve is P256 else curve.times(3)


class PointsTest(CircuitTest):
    def test_addition(self):
        for curve, flags in settings():
            point = awkward_point(curve)
            negative = curve.negate(point)
            for a, b in ((point, curve.generator), (point, point), (point, negative),
                         (point, IDENTITY), (IDENTITY, point), (IDENTITY, IDENTITY)):
                self.expect(curve.add(a, b), entry("sum", curve, *flags), [a, b])
            for a, b in (point, negative), (IDENTITY, IDENTITY):
                self.expect(b, entry("negative", curve, *flags), [a])
            for a in point, IDENTITY, (0, 0), (curve.p, 1):
                self.expect([curve.contains(a)], entry("contains", curve, *flags), [a])

    def test_multiplication(self):
        for curve, flags in settings():
            point = awkward_point(curve)
            command = entry("guarded", curve, *flags)
            for a, scalar in (point, 0), (point, curve.order - 1), (IDENTITY, 2**256 - 1):
                self.expect(curve.multiply(a, scalar), command, [1, a, IDENTITY, scalar])
            self.expect((1, 0), command, [0, (1, 0), (1, 0), 1])
            self.expect("is_on_curve", command, [1, (1, 1), IDENTITY, 1])
            for scalar in 0, 1, 3**161:
                self.expect(curve.times(scalar), entry("multiple_of_generator", curve, *flags),
                            [scalar])


class SignaturesTest(CircuitTest):
    def check(self, name, cases, inputs):
        """An R1CS takes much longer, so it gets a part of the cases."""
        for place, (_, verdict, *arguments) in enumerate(cases):
            for back_end in BACK_ENDS if place % 4 == 0 else [PLONKISH]:
                self.expect([verdict], entry(name, P256, *back_end), inputs(*arguments))

    def test_ed25519(self):
        self.check("ed25519", ed25519_cases(), ed25519_inputs)

    def test_ecdsa(self):
        for curve in P256, SECP256K1:
            self.check(curve.name, ecdsa_cases(curve), ecdsa_inputs)

    def test_rsa(self):
        self.check("rsa2048", rsa_cases(), rsa_inputs)

    def test_under_a_guard(self):
        """Also at -O2, and with a key that is a constant."""
        key, message, signature = RFC_8032[2]
        digest = sha256(b"sample")
        r, s = SECP256K1.sign(1, digest, 77)
        good = [key, message, signature, big(r) + big(s), *rsa_inputs(RSA_MODULUS, digest,
                                                                      RSA_SIGNATURE)]
        zeros = [bytes(len(value)) for value in good]
        for back_end in BACK_ENDS:
            command = entry("guarded_verdicts", P256, "-O2", *back_end)
            self.expect([3], command, [1, *good])
            self.expect([0], command, [0, *zeros])

    def test_dishonest_hints(self):
        curve = ED25519
        x, y = curve.generator
        points = [curve.times(5), curve.times(11)]
        for back_end in BACK_ENDS:
            for root in 0, x * curve.i % curve.p, x + curve.p:
                self.expect("shows_one_case", liar("decoded", *back_end), [little(y), root])
            # 26 = 11 + 3 * 5, and the fraction for 3 may be 6 / 2 but not 0 / 0 or 4 / 1.
            command = liar("holds", *back_end)
            self.expect([1], command, [*points, 26, 3, 6 | 2 << 128])
            self.expect([0], command, [*points, 31, 3, 6 | 2 << 128])
            for fraction in 0, 4 | 1 << 128:
                self.expect("fraction_is_k", command, [*points, 31, 3, fraction])


class ExamplesTest(CircuitTest):
    def test_ed25519(self):
        public, private = example_inputs("ed25519")
        self.expect([], example("ed25519", *R1CS), private, public)
        public[1]["string"] = public[1]["string"].upper()
        self.expect("assigner_ed25519_verify", example("ed25519", *PLONKISH), private, public)

    def test_age_on_the_day(self):
        public, private = example_inputs("age")
        self.expect([WALLET, NULLIFIERS[0]], example("age", *R1CS), private, public)
        public[0][1:3] = 20220301, 8
        self.expect([WALLET, NULLIFIERS[1]], example("age", *PLONKISH), private, public)
        public[0][1] = 20220228
        self.expect("today", example("age", *PLONKISH), private, public)

    def test_age_with_one_bit_changed(self):
        date, text_size, wallet_key, device_signature = (0, 1, 6), (1,), (2, 0), (4, 0)
        for path, cause in ((date, "rsa2048"), (text_size, "rsa2048"),
                            (wallet_key, "wallet_signed"), (device_signature, "device_signed")):
            public, private = example_inputs("age")
            holder = private[0]
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] ^= 2
            self.expect(cause, example("age", *PLONKISH), private, public)
