#!/usr/bin/env python3
"""Writes random cases that mix odd widths, intrinsics, moduli, private indices and branches."""
import argparse
import random
from pathlib import Path

import oracle
from fields import MODULI
from program import RUNS, Program, Value, constant, interesting

STEPS = 40
BUFFER_BYTES = 48
SCRATCH_BITS = 1024
# Each is compiled on every run, which takes longer than the rest of a case.
SMALL_FIELDS = (2**31 - 1, 2**64 - 2**32 + 1, 2**130 - 5)
PRIMES = (3, 257, 2**32 + 15, 2**61 - 1, 2**127 - 1, 2**130 - 5, 2**256 - 2**32 - 977,
          2**521 - 1, *MODULI.values())
MODULAR = {"add": lambda a, b, m: (a + b) % m, "sub": lambda a, b, m: (a - b) % m,
           "mul": lambda a, b, m: a * b % m, "div": lambda a, b, m: a * pow(b, -1, m) % m}


class Mixer(Program):
    """Where a branch is not taken, its values are zero and its operations may be undefined."""

    def __init__(self, choice):
        super().__init__()
        self.choice = choice
        self.widths = [self._width() for _ in range(3)]
        self.values = [
            self.input(choice.choice(("public", "private")), bits,
                       [interesting(choice, bits) for _ in range(RUNS)])
            for bits in self.widths * 2]
        self.moduli = [choice.choice(PRIMES), choice.choice(PRIMES)]
        self.is_taken, self.block = (True,) * RUNS, "start"
        self.buffers = [0] * RUNS
        self.lines += ["start:", f"%buffer = alloca [{BUFFER_BYTES} x i8]",
                       *(f"%{name} = alloca i{SCRATCH_BITS}" for name in "rabm")]

    def _width(self):
        return self.choice.choice((self.choice.randint(1, 9), self.choice.randint(10, 70),
                                   self.choice.randint(71, 300), self.choice.randint(245, 260)))

    def _emit(self, bits, instruction, function, *operands):
        taken = Value(1, "", self.is_taken)
        return super()._emit(bits, instruction, lambda t, *rest: function(*rest) if t else 0,
                             taken, *operands)

    def _holds(self, test, *operands):
        return all(test(*contents) for taken, *contents
                   in zip(self.is_taken, *(value.contents for value in operands)) if taken)

    def operand(self, bits=None):
        choice = self.choice
        value = choice.choice(self.values[-3:] if choice.randrange(2) else self.values)
        if bits and choice.randrange(5) == 0:
            return constant(bits, interesting(choice, bits))
        return self.resize(value, bits, choice.choice(("zext", "zext", "sext"))) if bits else value

    def condition(self):
        a = self.operand()
        return self.compare(self.choice.choice(oracle.PREDICATES), a, self.operand(a.bits))

    def instruction(self):
        name, a = self.choice.choice(oracle.BINARY + ("add", "sub", "mul")), self.operand()
        b = self.operand(a.bits)
        if name in oracle.SHIFTS:
            b = self.binary("urem", b, constant(b.bits, b.bits))
        is_defined = self._holds(lambda x, y: y and y != 2**a.bits - 1, a, b)
        return (self.binary if is_defined else self.safe_binary)(name, a, b)

    def conversion(self):
        return self.operand(self.choice.choice((*self.widths, self._width())))

    def selection(self):
        a = self.operand()
        return self.select(self.condition(), a, self.operand(a.bits))

    def overflow(self):
        a = self.operand()
        result, flag = self.checked(self.choice.choice(oracle.CHECKED), a, self.operand(a.bits))
        self.values.append(flag)
        return result

    def intrinsic(self):
        name, a = self.choice.choice(list(oracle.INTRINSICS)), self.operand()
        function = oracle.INTRINSICS[name]
        operands = [a, *(self.operand(a.bits) for _ in range(function.__code__.co_argcount - 2))]
        arguments = operands + [constant(1, 0)] * (name in oracle.WITH_POISON_FLAG)
        callee = f"i{a.bits} @llvm.{name}.i{a.bits}"
        self.declarations.add(f"declare {callee}({', '.join(f'i{v.bits}' for v in arguments)})")
        return self._emit(a.bits, f"call {callee}({', '.join(map(str, arguments))})",
                          lambda *contents: function(a.bits, *contents) % 2**a.bits, *operands)

    def _modular_operand(self):
        value = self.resize(self.operand(), SCRATCH_BITS)
        while self.choice.randrange(4) == 0:
            value = self.binary(self.choice.choice(("add", "mul", "mul")), value,
                                self.resize(self.operand(), SCRATCH_BITS))
        return value

    def modular(self):
        name, a, b = self.choice.choice(list(MODULAR)), *(self._modular_operand() for _ in "ab")
        modulus = constant(SCRATCH_BITS, self.choice.choice(self.moduli))
        unknown = self.resize(self.choice.choice(self.values[:2] + self.values[-1:]), SCRATCH_BITS)
        if name != "div" and self.choice.randrange(3) == 0 and self._holds(bool, unknown):
            modulus = unknown
        if name == "div" and not self._holds(lambda x, m: x % m, b, modulus):
            name = "mul"
        self.declarations.add(f"declare void @__assigner_mod_{name}(ptr, ptr, ptr, ptr, i64)")
        self.lines += [f"store {a}, ptr %a", f"store {b}, ptr %b", f"store {modulus}, ptr %m",
                       f"call void @__assigner_mod_{name}(ptr %r, ptr %a, ptr %b, ptr %m, "
                       f"i64 {SCRATCH_BITS // 8})"]
        result = self._emit(SCRATCH_BITS, f"load i{SCRATCH_BITS}, ptr %r", MODULAR[name],
                            a, b, modulus)
        is_constant = modulus is not unknown
        return self.resize(result, (modulus.contents[0].bit_length() if is_constant
                                    else max(1, *(m.bit_length() for m in modulus.contents))))

    def access(self):
        size, stride = self.choice.choice((1, 2, 3, 4, 8, 9, 32)), self.choice.choice((1, 3, 4, 8))
        index = self.binary("urem", self.operand(13),
                            constant(13, (BUFFER_BYTES - size) // stride + 1))
        offset = self.binary("mul", index, constant(13, stride))
        pointer, mask = f"%p{len(self.lines)}", 2**(8 * size) - 1
        self.lines.append(f"{pointer} = getelementptr i8, ptr %buffer, {offset}")
        if self.choice.randrange(2):
            return self._emit(8 * size, f"load i{8 * size}, ptr {pointer}, align 1",
                              lambda at, buffer: buffer >> 8 * at & mask,
                              offset, Value(0, "", tuple(self.buffers)))
        value = self.operand(8 * size)
        self.lines.append(f"store {value}, ptr {pointer}, align 1")
        for run, at in enumerate(offset.contents):
            if self.is_taken[run]:
                self.buffers[run] &= ~(mask << 8 * at)
                self.buffers[run] |= value.contents[run] << 8 * at
        return value

    def branch(self):
        condition, before, known = self.condition(), self.operand(), len(self.values)
        outer, origin, label = self.is_taken, self.block, f"b{len(self.lines)}"
        self.lines += [f"br {condition}, label %{label}, label %{label}.end", f"{label}:"]
        self.is_taken = tuple(t and c for t, c in zip(outer, condition.contents))
        self.block = label
        self.steps(self.choice.randint(1, 4))
        inside = self.resize(self.values[-1], before.bits)
        del self.values[known:]
        self.lines += [f"br label %{label}.end", f"{label}.end:"]
        last, self.block, self.is_taken = self.block, f"{label}.end", outer
        return self._emit(
            before.bits, f"phi i{before.bits} [{inside.name}, %{last}], [{before.name}, %{origin}]",
            lambda c, x, y: x if c else y, condition, inside, before)

    def assumption(self):
        """It holds in the first run, and nearly always in the second."""
        condition = self.condition()
        if self.is_taken[0] and not condition.contents[0]:
            condition = self.binary("xor", condition, constant(1, 1))
        if self._holds(bool, condition) or self.choice.randrange(4) == 0:
            held = tuple(c or not t for t, c in zip(self.is_taken, condition.contents))
            self.assume(Value(1, condition.name, held))
        return self.operand()

    def steps(self, count):
        kinds = {self.instruction: 8, self.conversion: 3, self.selection: 2, self.overflow: 1,
                 self.intrinsic: 3, self.modular: 5, self.access: 2, self.branch: 2,
                 self.assumption: 1}
        for _ in range(count):
            self.values.append(self.choice.choices(list(kinds), list(kinds.values()))[0]())


def case(seed):
    choice = random.Random(f"mixed {seed}")
    program = Mixer(choice)
    program.steps(STEPS)
    # A result is reduced and split, so most values should not be one.
    program.results = program.values[-2:] + choice.sample(program.values, STEPS // 5)
    flags = (f"--modulus {choice.choice(SMALL_FIELDS)}" if choice.randrange(8) == 0
             else f"-e {choice.choice(list(MODULI))}")
    return program.text(flags)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, help="how many seeds")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(arguments.first, arguments.first + arguments.count):
        (arguments.folder / f"mixed_{seed}.ll").write_text(case(seed))


if __name__ == "__main__":
    main()
