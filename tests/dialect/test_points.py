"""Points and foreign fields: their operations, and how they enter and leave a circuit."""
from curves import BLS12381, DIALECT_CURVES, ED25519, IDENTITY, PALLAS
from fields import MODULI
from formulas import P
from outputs import PUBLIC, PlonkOutputs
from programs import Program, ProgramTest, name_in_ir, point_type


def field_type(curve, which):
    return f"__zkllvm_field_{name_in_ir(curve)}_{which}"


def group_law(curve):
    program = Program()
    a, b = curve.times(3), curve.times(2**70)
    for x, y in ((a, b), (a, a), (a, curve.negate(a)), (IDENTITY, b), (IDENTITY, IDENTITY)):
        left, right = (program.input(point_type(curve), point) for point in (x, y))
        program.expect(program.binary("add", left, right), curve.add(x, y))
        program.expect(program.binary("sub", left, right), curve.add(x, curve.negate(y)))
        program.expect(program.binary("icmp eq", left, right, "i1"), x == y)
        program.expect(program.binary("icmp ne", left, right, "i1"), x != y)
    return program


def scaled(curve, opcode, scalar):
    program, point = Program(), curve.times(7)
    operands = (program.input(point_type(curve), point),
                program.input(field_type(curve, "scalar"), scalar))
    factor = pow(scalar, -1, curve.order) if opcode == "cdiv" and scalar else scalar
    program.expect(program.compute(point_type(curve), f"{opcode} {', '.join(operands)}"),
                   curve.multiply(point, factor))
    return program


def initialised(program, curve, point, expected=None):
    coordinates = (program.input(field_type(curve, "base"), value) for value in point)
    program.expect(program.call(point_type(curve), f"curve.init.{name_in_ir(curve)}", *coordinates),
                   expected or point)
    return program


def limbs(value, bits, count):
    return [value >> bits * i & 2**bits - 1 for i in range(count)]


class Operations(ProgramTest):
    def test_group_law(self):
        for i, curve in enumerate(DIALECT_CURVES):
            self.check(group_law(curve), curve.name, [self.BACK_ENDS[i % 2]])
        self.check(group_law(ED25519), back_ends=self.BACK_ENDS[:1])

    def test_multiples(self):
        self.check(scaled(PALLAS, "cmul", PALLAS.order - 2), back_ends=self.BACK_ENDS[:1])
        self.check(scaled(PALLAS, "cdiv", 3**100), back_ends=self.BACK_ENDS[1:])
        self.refused(scaled(PALLAS, "cdiv", 0), "division by zero")

    def test_init_takes_points_of_the_curve_only(self):
        program = Program()
        for curve in DIALECT_CURVES:
            initialised(program, curve, curve.times(9))
            initialised(program, curve, IDENTITY if curve is ED25519 else (0, 0), IDENTITY)
            self.refused(initialised(Program(), curve, (0, 0) if curve is ED25519 else (1, 1)),
                         "not on the curve")
        self.check(program)

    def test_zeroed_memory_is_the_identity(self):
        for curve in (PALLAS, BLS12381):
            program, type_, point = Program(), point_type(curve), curve.times(4)
            given = program.input(type_, point)
            zero = program.compute(
                type_, f"select {program.input('i1', 0)}, {given}, {type_} zeroinitializer")
            scalar = f"{field_type(curve, 'scalar')} f0x3"
            program.expect(program.binary("add", zero, given), point)
            program.expect(program.binary("add", zero, zero), IDENTITY)
            program.expect(program.binary("sub", given, zero), point)
            program.expect(program.compute(type_, f"cmul {zero}, {scalar}"), IDENTITY)
            program.expect(program.binary("icmp eq", zero, program.input(type_, IDENTITY), "i1"), 1)
            self.check(program, curve.name, self.BACK_ENDS[:1])

    def test_other_instructions_are_refused(self):
        type_ = point_type(PALLAS)
        for instruction, fragment in (
                (f"icmp ult {type_} %v0, %v0", "icmp on __zkllvm_curve_pallas"),
                (f"trunc {type_} %v0 to i8", "trunc on __zkllvm_curve_pallas"),
                (f"cmul {type_} %v0, {field_type(PALLAS, 'base')} f0x1", "its curve's scalar"),
                (f"add {type_} %v0, 5", "a number as a point"),
                (f"insertelement <2 x {type_}> undef, {type_} %v0, i32 0", f"<2 x {type_}>")):
            program = Program()
            program.input(type_, IDENTITY)
            program.compute("", instruction)
            self.refused(program, fragment, status=3)


class PublicRows(ProgramTest):
    def assert_rows(self, field, cases):
        program = Program()
        for type_, value, _ in cases:
            program.expect(program.input(type_, value, private=False), value)
        self.check(program, field)
        outputs = PlonkOutputs(self.folder / "p.crct", self.folder / "p.tbl", MODULI[field])
        rows = [row for _, _, rows in cases for row in rows]
        self.assertEqual(outputs.public_lengths(), [len(rows)] * 2)
        for column in (0, 1):
            self.assertEqual([outputs.cell(PUBLIC, column, i) for i in range(len(rows))], rows)

    def test_as_in_zkllvm(self):
        x, y = ED25519.generator
        self.assert_rows("pallas", [
            (field_type(PALLAS, "base"), P - 1, [P - 1]),
            (field_type(PALLAS, "scalar"), PALLAS.order - 1, limbs(PALLAS.order - 1, 254, 2)),
            (field_type(ED25519, "base"), ED25519.p - 1, limbs(ED25519.p - 1, 66, 4)),
            (field_type(ED25519, "scalar"), ED25519.order - 1, [ED25519.order - 1]),
            (point_type(PALLAS), PALLAS.generator, PALLAS.generator),
            (point_type(ED25519), (x, y), limbs(x, 66, 4) + limbs(y, 66, 4))])
        self.assert_rows("bls12381", [
            (field_type(BLS12381, "scalar"), BLS12381.order - 1, [BLS12381.order - 1]),
            (point_type(BLS12381), BLS12381.generator, BLS12381.generator)])

    def test_pairs_that_zkllvm_refuses(self):
        self.assert_rows("vesta", [
            (field_type(PALLAS, "base"), P - 1, [P - 1]),
            (field_type(ED25519, "base"), ED25519.p - 1, limbs(ED25519.p - 1, 128, 2)),
            (field_type(BLS12381, "base"), BLS12381.p - 1, limbs(BLS12381.p - 1, 128, 3))])
