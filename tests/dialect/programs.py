"""Writes small programs in zkLLVM's dialect, and runs them with the executable in $ASSIGNER."""
from running import FolderTest, printed_numbers

F = "__zkllvm_field_pallas_base"
B = "__zkllvm_field_bls12381_base"
LAYOUT = 'target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"\n'


def name_in_ir(curve):
    return "curve25519" if curve.name == "ed25519" else curve.name


def point_type(curve):
    return f"__zkllvm_curve_{name_in_ir(curve)}"


def flatten(value):
    if isinstance(value, (list, tuple)):
        return [leaf for part in value for leaf in flatten(part)]
    return [int(value)]


class Program:
    """One function. Each method returns a typed operand, such as "i32 %v3"."""

    def __init__(self):
        self.parameters, self.lines, self.globals, self.results = [], [], [], []
        self.declared = set()
        self.public, self.private = [], []

    def _name(self):
        return f"%v{len(self.parameters) + len(self.lines)}"

    def input(self, type_, value, private=True):
        name = self._name()
        self.parameters.append(f"{type_} {'private_input ' if private else ''}{name}")
        (self.private if private else self.public).append(value)
        return f"{type_} {name}"

    def vector(self, values, lane=F):
        return self.input(f"<{len(values)} x {lane}>", values)

    def array(self, values):
        """A pointer and a count."""
        pointer = self.input(f"ptr byval([{len(values)} x {F}])", values)
        return f"ptr {pointer.split()[-1]}", f"i32 {len(values)}"

    def sizes(self, values, type_="i32"):
        name = f"@sizes{len(self.globals)}"
        items = ", ".join(f"{type_} {value}" for value in values)
        self.globals.append(f"{name} = constant [{len(values)} x {type_}] [{items}]")
        return f"ptr {name}", f"i32 {len(values)}"

    def compute(self, type_, instruction):
        name = self._name()
        self.lines.append(f"{name} = {instruction}")
        return f"{type_} {name}"

    def binary(self, opcode, a, b, result=None):
        return self.compute(result or a.rsplit(" ", 1)[0], f"{opcode} {a}, {b.split()[-1]}")

    def call(self, result, intrinsic, *operands):
        name = f"@llvm.assigner.{intrinsic}"
        if name not in self.declared:
            self.declared.add(name)
            types = ", ".join(operand.rsplit(" ", 1)[0] for operand in operands)
            self.globals.append(f"declare {result} {name}({types})")
        instruction = f"call {result} {name}({', '.join(operands)})"
        if result == "void":
            return self.lines.append(instruction)
        return self.compute(result, instruction)

    def fill(self, count, intrinsic, *operands, element=F):
        """Calls an intrinsic that stores `count` elements, at an odd address."""
        memory = self.compute("ptr", f"alloca {{ i8, [{count} x {element}] }}, align 8")
        pointer = self.compute("ptr", f"getelementptr i8, {memory}, i64 1")
        self.call("void", intrinsic, pointer, *operands)
        return self.compute(f"[{count} x {element}]", f"load [{count} x {element}], {pointer}")

    def expect(self, operand, value):
        self.results.append((operand, flatten(value)))

    def text(self):
        record = f"{{ {', '.join(operand.rsplit(' ', 1)[0] for operand, _ in self.results)} }}"
        lines, whole = list(self.lines), "undef"
        for i, (operand, _) in enumerate(self.results):
            lines.append(f"%r{i} = insertvalue {record} {whole}, {operand}, {i}")
            whole = f"%r{i}"
        head = f"define {record} @f({', '.join(self.parameters)}) circuit {{"
        return LAYOUT + "\n".join([head, *lines, f"ret {record} {whole}", "}", *self.globals, ""])


class ProgramTest(FolderTest):
    BACK_ENDS = ((), ("--r1cs", "p.r1cs", "--wtns", "p.wtns"))

    def run_program(self, program, *flags, field="pallas", status=0):
        self.write("p.ll", program.text())
        return self.assigner("-b", "p.ll", *self.input_flags(program.public, program.private),
                             "-e", field, "-f", "dec", *flags, status=status)

    def check(self, program, field="pallas", back_ends=BACK_ENDS):
        for flags in back_ends:
            done = self.run_program(program, "--check", *flags, field=field)
            self.assertEqual(printed_numbers(done),
                             flatten([value for _, value in program.results]))

    def refused(self, program, fragment, status=1, field="pallas"):
        message = self.run_program(program, field=field, status=status).stderr
        self.assertIn(fragment, message)
        return message
