"""Dishonest witnesses for an R1CS whose calls are instances of a unit."""
import struct

from command import CommandTest
from fields import MODULI
from outputs import R1csOutputs
from running import printed_numbers

BN254 = MODULI["bn254"]
CHAIN = """\
define i8 @step(i8 %x, i8 %y, i8 %z) noinline {
  %mixed = xor i8 %x, %y
  %both = and i8 %mixed, %z
  %other = xor i8 %y, %z
  %sum = add i8 %both, %other
  %result = mul i8 %sum, %x
  ret i8 %result
}

define i8 @chain(i8 %key, i8 "private_input" %a, i8 "private_input" %b) {
  %first = call i8 @step(i8 %a, i8 %b, i8 %key)
  %second = call i8 @step(i8 %first, i8 %a, i8 %b)
  %third = call i8 @step(i8 %second, i8 %second, i8 %a)
  %fourth = call i8 @step(i8 %third, i8 %b, i8 %first)
  %fifth = call i8 @step(i8 %fourth, i8 %a, i8 %a)
  ret i8 %fifth
}
"""
# Only the unit reads the public input, and it reads the whole of it.
SQUARES = """\
#include <assigner/fields.h>
typedef assigner_field_bn254_scalar Element;

__attribute__((noinline)) static Element step(Element x, Element key) {
    Element square = assigner_field_mul(x, x);
    return assigner_field_mul(square, assigner_field_add(square, key));
}

[[circuit]] Element squares(Element key, Element idle, [[private_input]] Element x) {
    return step(step(step(step(x, key), key), key), key);
}
"""


def chain(key, a, b):
    def step(x, y, z):
        return (((x ^ y) & z) + (y ^ z)) * x % 256

    first = step(a, b, key)
    second = step(first, a, b)
    return step(step(step(second, second, a), b, first), a, a)


def first_violation(constraints, wires):
    for number, sides in enumerate(constraints):
        a, b, c = (sum(wires[wire] * factor for wire, factor in side.items()) for side in sides)
        if (a * b - c) % BN254:
            return number
    return None


class R1csUnitsTest(CommandTest):
    def build(self, name, text, public, private, units="always"):
        """The results, the constraints and the wires."""
        self.write(name, text)
        done = self.assigner("-b", name, *self.input_flags(public, private), "--units", units,
                             "--r1cs", "out.r1cs", "--wtns", "out.wtns", "--check",
                             "--entry", name.split(".")[0])
        files = R1csOutputs(self.folder / "out.r1cs", self.folder / "out.wtns", BN254)
        return printed_numbers(done), list(files.constraints()), files.wires()

    def build_chain(self, key, a, b):
        results, constraints, wires = self.build("chain.ll", CHAIN, [key], [a, b])
        self.assertEqual(results, [chain(key, a, b)])
        self.assertEqual(wires[:5], [1, *results, key, a, b])
        self.assertIsNone(first_violation(constraints, wires))
        return constraints, wires

    def assert_rejected(self, constraints, wires):
        body = b"".join(value.to_bytes(32, "little") for value in wires)
        (self.folder / "forged.wtns").write_bytes(self.read("out.wtns")[:-len(body)] + body)
        self.refused(f"constraint {first_violation(constraints, wires)} is violated",
                     "check", "out.r1cs", "forged.wtns", status=1)

    def test_no_single_wire_can_change(self):
        constraints, wires = self.build_chain(0x5b, 0x97, 0x3c)
        for wire in range(1, len(wires)):
            readers = [sides for sides in constraints if any(wire in side for side in sides)]
            for value in wires[wire] ^ 1, (wires[wire] - 1) % BN254:
                forged = [*wires[:wire], value, *wires[wire + 1:]]
                self.assertIsNotNone(first_violation(readers, forged), wire)
            if wire % 32 == 0:
                self.assert_rejected(constraints, forged)

    def test_terms_are_distinct_and_in_order_where_ports_repeat(self):
        _, flat, _ = self.build("chain.ll", CHAIN, [1], [2, 3], units="never")
        constraints, _ = self.build_chain(1, 2, 3)
        self.assertNotEqual(constraints, flat)
        sides = [list(side) for constraint in constraints for side in constraint]
        self.assertEqual(sides, [sorted(side) for side in sides])
        body_size, = struct.unpack_from("<Q", self.read("out.r1cs"), 92)
        self.assertEqual(body_size, sum(4 + 36 * len(side) for side in sides))

    def test_no_instance_can_work_on_other_ports(self):
        """The last wires, which are instances', come from an honest run on other inputs."""
        _, other = self.build_chain(0x21, 0x4d, 0xe2)
        constraints, wires = self.build_chain(0x5b, 0x97, 0x3c)
        for cut in range(5, len(wires)):
            forged = wires[:cut] + other[cut:]
            if forged != wires:
                self.assertIsNotNone(first_violation(constraints, forged), cut)
                if cut % 32 == 0:
                    self.assert_rejected(constraints, forged)

    def test_an_instance_is_on_the_callers_own_wires(self):
        key, x = 5, 7
        results, constraints, wires = self.build("squares.c", SQUARES, [key, 9], [x])
        values, squares = [x], []
        for _ in range(4):
            squares.append(values[-1] ** 2 % BN254)
            values.append(squares[-1] * (squares[-1] + key) % BN254)
        self.assertEqual(results, values[-1:])
        # The top's wires come first, and then those of each instance.
        self.assertEqual(wires[:5], [1, values[-1], key, 9, x])
        self.assertCountEqual(wires[5:], values[1:-1] + squares)
        self.assertEqual(wires[-2:], squares[-2:])
        # Two for each call, and one that mentions the idle input.
        self.assertEqual(len(constraints), 9)
        self.assertIn([{3: 1}, {0: 1}, {3: 1}], constraints)
        # The last call is honest about another x, and the result follows it.
        self.assert_rejected(constraints, [1, 4 * (4 + key), *wires[2:-1], 4])
