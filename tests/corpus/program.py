"""Builds a case: straight-line IR, together with each value's content in each of its runs."""
import json
from dataclasses import dataclass

import oracle

RUNS = 2


@dataclass(frozen=True)
class Value:
    bits: int
    name: str
    contents: tuple

    def __str__(self):
        return f"i{self.bits} {self.name}"


def constant(bits, number):
    return Value(bits, str(number % 2**bits), (number % 2**bits,) * RUNS)


def interesting(choice, bits):
    """Mostly a value at which a carry, a sign or a product's overflow changes."""
    power = 2**choice.choice((0, bits // 2, bits - 1, choice.randrange(bits)))
    return choice.choice((power, power - 1, power + 1, -power, choice.randrange(bits + 1),
                          choice.getrandbits(bits), choice.getrandbits(bits) // power)) % 2**bits


class Program:
    def __init__(self):
        self.inputs = {"public": [], "private": []}
        self.lines, self.declarations, self.results = [], set(), []
        self.assumptions = []

    def input(self, kind, bits, contents):
        value = Value(bits, f"%{kind}{len(self.inputs[kind])}", tuple(contents))
        self.inputs[kind].append(value)
        return value

    def _emit(self, bits, instruction, function, *operands):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {instruction}")
        return Value(bits, name, tuple(map(function, *(value.contents for value in operands))))

    def binary(self, name, a, b):
        return self._emit(a.bits, f"{name} {a}, {b.name}",
                          lambda x, y: oracle.binary(name, a.bits, x, y), a, b)

    def compare(self, predicate, a, b):
        return self._emit(1, f"icmp {predicate} {a}, {b.name}",
                          lambda x, y: oracle.compare(predicate, a.bits, x, y), a, b)

    def select(self, condition, a, b):
        return self._emit(a.bits, f"select {condition}, {a}, {b}",
                          lambda c, x, y: x if c else y, condition, a, b)

    def resize(self, a, bits, extension="zext"):
        name = "bitcast" if bits == a.bits else "trunc" if bits < a.bits else extension
        return self._emit(
            bits, f"{name} {a} to i{bits}",
            lambda x: (oracle.signed(x, a.bits) if name == "sext" else x) % 2**bits, a)

    def checked(self, name, a, b):
        """The result and the flag of an overflow intrinsic."""
        pair, callee = f"{{i{a.bits}, i1}}", f"@llvm.{name}.with.overflow.i{a.bits}"
        self.declarations.add(f"declare {pair} {callee}(i{a.bits}, i{a.bits})")
        both = f"%v{len(self.lines)}"
        self.lines.append(f"{both} = call {pair} {callee}({a}, {b})")
        return [self._emit(a.bits, f"extractvalue {pair} {both}, 0",
                           lambda x, y: oracle.binary(name[1:], a.bits, x, y), a, b),
                self._emit(1, f"extractvalue {pair} {both}, 1",
                           lambda x, y: oracle.overflows(name, a.bits, x, y), a, b)]

    def safe_binary(self, name, a, b):
        """Like binary, but steers the operands of a division away from undefined behaviour."""
        if name in oracle.DIVISIONS and 0 in b.contents:
            b = self.select(self.compare("eq", b, constant(b.bits, 0)), constant(b.bits, 1), b)
        least = constant(a.bits, 2**(a.bits - 1))
        if name in ("sdiv", "srem") and (least.contents[0], 2**a.bits - 1) in zip(a.contents,
                                                                                  b.contents):
            a = self.select(self.compare("eq", a, least), constant(a.bits, 0), a)
        return self.binary(name, a, b)

    def assume(self, condition):
        self.lines.append(f"call void @llvm.assume({condition})")
        self.assumptions.append(condition)

    def _run(self, run):
        inputs = [f"{kind} {json.dumps([hex(value.contents[run]) for value in values])}"
                  for kind, values in self.inputs.items() if values]
        outcome = [hex(value.contents[run]) for value in self.results]
        if not all(condition.contents[run] for condition in self.assumptions):
            outcome = ['exit 1 "assumption"']
        return " ".join(["; RUN:", *inputs, "=>", *outcome])

    def text(self, flags):
        parameters = [*map(str, self.inputs["public"]),
                      *(f'i{v.bits} "private_input" {v.name}' for v in self.inputs["private"])]
        body = [*self.lines, *(
            f"%result{i} = insertvalue %Results {f'%result{i - 1}' if i else 'poison'}, {v}, {i}"
            for i, v in enumerate(self.results)), f"ret %Results %result{len(self.results) - 1}"]
        return "\n".join([
            f"; FLAGS: {flags}", *map(self._run, range(RUNS)),
            f"%Results = type {{{', '.join(f'i{v.bits}' for v in self.results)}}}",
            f"define %Results @case({', '.join(parameters)}) {{", *(f"  {line}" for line in body),
            "}", *sorted(self.declarations), ""])
