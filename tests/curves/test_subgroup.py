"""Ed25519's subgroup test, against multiplication by the order in Python's integers."""
import unittest

from curve_circuits import BACK_ENDS, PLONKISH, CircuitTest, entry
from curves import ED25519, IDENTITY
from host import FAILED, HOST, SETTINGS, pack, unpack

P = ED25519.p
MIXED = [ED25519.add(ED25519.times(k), small) for k in (1, 3**150) for small in ED25519.torsion]
POINTS = ED25519.torsion + MIXED
NO_POINTS = [(0, 0), (1, 1), (P, 1), (0, P + 1), (2**256 - 1, 2**256 - 1)]
TYPED = """\
#include <assigner/points.h>
[[circuit]] bool f(bool asks, [[private_input]] assigner_curve_curve25519 a) {
    return asks && assigner_curve_in_subgroup(a);
}
"""


def is_in_subgroup(point):
    return ED25519.contains(point) and ED25519.multiply(point, ED25519.order) == IDENTITY


def verdict(point, lie=None):
    lies = lie and {0: lie[0] | lie[1] << 256}
    return HOST.verdict("ed25519_in_subgroup", pack(point), lies=lies)


class NativeTest(unittest.TestCase):
    def test_verdicts(self):
        HOST.set(SETTINGS[2])
        verdicts = [verdict(point) for point in POINTS + NO_POINTS]
        self.assertEqual(verdicts, list(map(is_in_subgroup, POINTS + NO_POINTS)))
        self.assertEqual(verdicts.count(True), 3)

    def test_no_hint_changes_a_verdict(self):
        HOST.set(SETTINGS[2])
        for point in POINTS:
            expected = verdict(point)
            honest = x, y = unpack(HOST.hints[0].to_bytes(64, "little"))
            for lie in [(x + P, y)] + [ED25519.add(honest, small) for small in ED25519.torsion]:
                self.assertIs(verdict(point, lie), expected)
            for lie in ED25519.add(honest, ED25519.generator), (x + 1, y), (x, y + 1), (2, 0):
                self.assertEqual(verdict(point, lie), FAILED, (point, lie))
            self.assertEqual(verdict(point, (0, 0)), FAILED)


class SubgroupCircuitTest(CircuitTest):
    def test_verdicts(self):
        self.assigner("compile", *entry("in_subgroup", ED25519), "-o", "circuit.ll")
        for back_end in BACK_ENDS:
            for point in POINTS[:16] + NO_POINTS[:3]:
                self.expect([is_in_subgroup(point)],
                            ("-b", "circuit.ll", "--entry", "in_subgroup", *back_end), [point])

    def test_a_typed_point_under_a_guard_and_from_a_plan(self):
        self.write("typed.c", TYPED)
        for asks, point in (1, MIXED[0]), (1, MIXED[4]), (0, MIXED[0]):
            expected = asks and is_in_subgroup(point)
            private = [{"curve": point}]
            self.expect([expected], ("-b", "typed.c", "--save-plan", "plan", *PLONKISH), private,
                        [asks])
            done = self.assigner("--plan", "plan", *self.input_flags([asks], private), "-t", "t")
            self.assertEqual(int(done.stdout), expected)
