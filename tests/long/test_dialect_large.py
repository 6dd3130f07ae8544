"""The dialect's large operations, and its builtins over fields that are not their own."""
import json
from pathlib import Path

import test_builtins as builtins
import test_points as points
from curves import BLS12381, DIALECT_CURVES, ED25519
from formulas import P
from programs import B, Program, ProgramTest, point_type

VECTORS = json.loads((Path(__file__).resolve().parents[1] / "bls12_381/vectors.json").read_text())
G1 = point_type(BLS12381)


def numbers(texts):
    return [int(text, 0) for text in texts]


class Dialect(ProgramTest):
    def test_every_curve_over_pallas(self):
        for curve in DIALECT_CURVES:
            self.check(points.group_law(curve))
            for opcode in ("cmul", "cdiv"):
                self.check(points.scaled(curve, opcode, curve.order - 3**100),
                           back_ends=self.BACK_ENDS[:1])

    def test_builtins_over_bn254(self):
        program = builtins.lin_inter(Program(), builtins.elements(4))
        builtins.decompose(program, builtins.F, 2**100 + 6, 101, True)
        builtins.compose(program, builtins.formulas.bits_of(P - 1, 255, False), False)
        builtins.cosets(program, 5, P - 2)
        builtins.permutation_argument(program, 3)
        builtins.lookup_argument(program, builtins.LOOKUP_SIZES)
        builtins.sha512(program, ED25519.times(2), ED25519.times(3), [1, 2, 3, 4])
        self.check(program, "bn254")

    def test_bls12381(self):
        program = builtins.sha256(Program(), B, "sha2.256.bls12381.v2field")
        pairing, mapping = VECTORS["blst_pairings"][0], VECTORS["rfc_maps"][0]
        p, q = program.input(G1, numbers(pairing["p"])), program.vector(numbers(pairing["q"]), B)
        value = program.call(f"<12 x {B}>", "optimal.ate.pairing", p, q)
        program.expect(value, numbers(pairing["value"]))
        program.expect(program.call(f"<12 x {B}>", "gt.multiplication", value,
                                    program.vector([3] + [0] * 11, B)),
                       [3 * lane % BLS12381.p for lane in numbers(pairing["value"])])
        program.expect(program.call(G1, "hash.to.curve", program.input(B, int(mapping["u"], 0))),
                       numbers(mapping["point"]))
        for point, is_inside in ((p, 1), (program.input(G1, [0, 2]), 0)):
            program.expect(program.call("i1", "is.in.g1.check", point), is_inside)
        for point, is_inside in ((q, 1), (program.vector([1, 1, 1, 1], B), 0)):
            program.expect(program.call("i1", "is.in.g2.check", point), is_inside)
        self.check(program, "bls12381")
