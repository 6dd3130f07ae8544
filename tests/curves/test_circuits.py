"""A sample of the curves and signatures in circuits. tests/long/test_curves.py has the rest."""
from curve_circuits import (BACK_ENDS, NULLIFIERS, PLONKISH, R1CS, WALLET, CircuitTest, entry,
                            example, example_inputs, liar)
from curves import ED25519, IDENTITY, P256, PALLAS, little

LAMBDA = 0x06819a58283e528e511db4d81cf70f5a0fed467d47c033af2aa9d2e050aa0e4f  # of Pallas


class CircuitsTest(CircuitTest):
    def test_foreign_addition(self):
        for curve, back_end in (P256, R1CS), (ED25519, PLONKISH):
            point = curve.times(3)
            for other in point, curve.times(-3 % curve.order):
                self.expect(curve.add(point, other), entry("sum", curve, *back_end), [point, other])

    def test_native_multiplication_under_a_guard(self):
        point, off_curve, scalar = PALLAS.times(3), (1, 1), 3**161
        for back_end in BACK_ENDS:
            command = entry("guarded", PALLAS, "-e", "pallas", *back_end)
            self.expect(PALLAS.times(6 * scalar), command, [1, point, point, scalar])
            self.expect(off_curve, command, [0, off_curve, IDENTITY, scalar])
        self.expect("is_on_curve", command, [1, off_curve, IDENTITY, scalar])

    def test_dishonest_hints(self):
        # Codes of all ones stand for 2^128 - 1 each.
        scalar = (2**128 - 1) * (1 + LAMBDA) % PALLAS.order
        command = liar("multiple", *PLONKISH)
        self.expect(PALLAS.times(scalar), command, [PALLAS.generator, scalar, 2**256 - 1])
        self.expect("halves_make_scalar", command, [PALLAS.generator, scalar, 2**256 - 2])
        x, y = ED25519.generator
        self.expect((x, y), liar("decoded", *R1CS), [little(y), ED25519.p - x])
        self.expect("shows_one_case", liar("decoded", *R1CS), [little(y), x + 1])

    def test_examples(self):
        public, private = example_inputs("ed25519")
        self.expect([], example("ed25519", *PLONKISH), private, public)
        public, private = example_inputs("age")
        self.expect([WALLET, NULLIFIERS[0]], example("age", *PLONKISH), private, public)
