"""A few circuits on each back end. tests/long has the rest."""
import json

import oracle
from circuits import EXAMPLE, GUARDED, NATIVE, PLONK, PROGRAMS, R1CS, CircuitTest
from oracle import G1, G2, VECTORS


class SmallCircuitsTest(CircuitTest):
    def test_pairing(self):
        case = VECTORS["blst_pairings"][1]
        for back_end in PLONK, R1CS:
            self.expect("pair", NATIVE + back_end, (case["p"], case["q"], case["value"]))

    def test_subgroup(self):
        self.expect("in_g1", NATIVE + R1CS, (G1, (1,)), (oracle.add(G1, (0, 2)), (0,)))

    def test_a_point_off_the_curve_fails_only_on_the_path_taken(self):
        flags = NATIVE + PLONK + GUARDED
        self.assertIn("not on BLS12-381", self.call("g2_add", [G2, (0,) * 4], *flags))
        self.assertEqual(self.call("g2_add", [G2, (0,) * 4], *flags, enabled=False), (0,) * 4)

    def test_the_hint_cannot_lie(self):
        case = VECTORS["rfc_maps"][0]
        (y, which), _ = oracle.swu_answers(case["u"])
        liar = PROGRAMS / "liar.c"
        self.assertEqual(self.assign(liar, [case["u"], y, which], *NATIVE), case["point"])
        self.assertIn("is_odd", self.assign(liar, [case["u"], oracle.P - y, which], *NATIVE))

    def test_example(self):
        private = json.loads((EXAMPLE / "private.json").read_text())
        self.assertEqual(self.assign(EXAMPLE / "circuit.c", private, "-i", EXAMPLE / "inputs.json",
                                     *NATIVE), ())
