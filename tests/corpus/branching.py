"""Random programs that branch on private values, each with a Python twin for its results.

Every variable lives in memory, as at -O0. A statement emits its IR and returns its twin: a function
that updates the variables and returns None, or the label that it jumps to.
"""
import json
import subprocess

import oracle

VARIABLES = 4
BITS = 16
RUNS = 3


class Branching:
    def __init__(self, choice):
        self.choice, self.slots, self.lines, self.names = choice, [], [], 0

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def emit(self, instruction):
        name = self.fresh("%v")
        self.lines.append(f"{name} = {instruction}")
        return name

    def enter(self, label, terminator=None):
        self.lines += [terminator or f"br label %{label}", f"{label}:"]

    def variable(self):
        index = self.choice.randrange(VARIABLES)
        return self.emit(f"load i{BITS}, ptr %x{index}"), lambda values: values[index]

    def operand(self):
        number = self.choice.choice((0, 1, 3, self.choice.getrandbits(BITS)))
        return self.variable() if self.choice.randrange(3) else (number, lambda _: number)

    def assign(self, name, twin):
        index = self.choice.randrange(VARIABLES)
        self.lines.append(f"store i{BITS} {name}, ptr %x{index}")
        return lambda values: values.__setitem__(index, twin(values))

    def arithmetic(self, *_):
        (a, left), (b, right) = self.variable(), self.operand()
        name = self.choice.choice(("add", "add", "sub", "mul", "xor", "or"))
        return self.assign(self.emit(f"{name} i{BITS} {a}, {b}"),
                           lambda values: oracle.binary(name, BITS, left(values), right(values)))

    def store_high_byte(self, *_):
        (a, source), index = self.variable(), self.choice.randrange(VARIABLES)
        byte = self.emit(f"trunc i{BITS} {a} to i8")
        address = self.emit(f"getelementptr i8, ptr %x{index}, i8 1")
        self.lines.append(f"store i8 {byte}, ptr {address}")
        return lambda values: values.__setitem__(
            index, values[index] % 256 + source(values) % 256 * 256)

    def branch(self, condition, holds, then, otherwise):
        labels = [self.fresh(name) for name in ("then", "else", "join")]
        self.enter(labels[0], f"br i1 {condition}, label %{labels[0]}, label %{labels[1]}")
        first = then()
        self.enter(labels[1], f"br label %{labels[2]}")
        second = otherwise()
        self.enter(labels[2])
        return lambda values: (first if holds(values) else second)(values)

    def condition(self):
        (a, left), (b, right) = self.variable(), self.operand()
        predicate = self.choice.choice(oracle.PREDICATES)
        return (self.emit(f"icmp {predicate} i{BITS} {a}, {b}"),
                lambda values: oracle.compare(predicate, BITS, left(values), right(values)))

    def if_else(self, depth, exits):
        return self.branch(*self.condition(), *[lambda: self.block(depth, exits)] * 2)

    def division(self, *_):
        (a, left), (b, right) = self.variable(), self.variable()
        name = self.choice.choice(("udiv", "urem"))
        return self.branch(
            self.emit(f"icmp ne i{BITS} {b}, 0"), right,
            lambda: self.assign(self.emit(f"{name} i{BITS} {a}, {b}"), lambda values: oracle.binary(
                name, BITS, left(values), right(values))), self.arithmetic)

    def leave(self, _, exits):
        """A return, break or continue, from any of the enclosing loops."""
        (condition, holds), target = self.condition(), self.choice.choice(exits)
        rest = self.fresh("rest")
        self.enter(rest, f"br i1 {condition}, label %{target}, label %{rest}")
        return lambda values: target if holds(values) else None

    def switch(self, depth, exits):
        """Each case falls through to the next."""
        (a, source), labels = self.variable(), [self.fresh("case") for _ in range(4)]
        cases = " ".join(f"i2 {i}, label %{label}" for i, label in enumerate(labels[:3]))
        low = self.emit(f"trunc i{BITS} {a} to i2")
        self.enter(labels[0], f"switch i2 {low}, label %{labels[3]} [{cases}]")
        twins = []
        for label in labels[1:]:
            twins.append(self.statement(depth, [*exits, labels[3]]))
            self.enter(label)

        def twin(values):
            target = _in_turn(twins[source(values) % 4:], values)
            return None if target == labels[3] else target
        return twin

    def loop(self, depth, exits):
        counter, rounds = self.fresh("%i"), self.choice.randrange(1, 4)
        test, body, step, end = (self.fresh(name) for name in ("test", "body", "step", "end"))
        self.slots.append(f"{counter} = alloca i32")
        self.lines.append(f"store i32 0, ptr {counter}")
        self.enter(test)
        more = self.emit(f"icmp slt i32 {self.emit(f'load i32, ptr {counter}')}, {rounds}")
        self.enter(body, f"br i1 {more}, label %{body}, label %{end}")
        one_round = self.block(depth, [*exits, step, end])
        self.enter(step)
        count = self.emit(f"add i32 {self.emit(f'load i32, ptr {counter}')}, 1")
        self.lines.append(f"store i32 {count}, ptr {counter}")
        self.enter(end, f"br label %{test}")

        def twin(values):
            for _ in range(rounds):
                if (target := one_round(values)) not in (None, step):
                    return None if target == end else target
            return None
        return twin

    def statement(self, depth, exits):
        kinds = [self.arithmetic] * 3 + [self.store_high_byte, self.division]
        kinds += [self.leave] * (len(exits) if depth < 3 else 0)
        kinds += [self.if_else, self.if_else, self.loop, self.loop, self.switch] * depth
        return self.choice.choice(kinds)(depth - 1, exits)

    def block(self, depth, exits):
        twins = [self.statement(depth, exits) for _ in range(self.choice.randrange(2, 4))]
        return lambda values: _in_turn(twins, values)


def _in_turn(twins, values):
    return next(filter(None, (twin(values) for twin in twins)), None)


def in_memory(choice):
    """The directives and the IR of one program."""
    program = Branching(choice)
    twin = program.block(3, ["done"])
    program.enter("done")
    array, directives = f"[{VARIABLES} x i{BITS}]", []
    for run in range(RUNS):
        values = [choice.getrandbits(BITS if run else 1) for _ in range(VARIABLES)]
        inputs = json.dumps(values)
        twin(values)
        directives.append(f"; RUN: private {inputs} => {' '.join(map(str, values))}\n")
    parameters = ", ".join(f'i{BITS} "private_input" %input{i}' for i in range(VARIABLES))
    start = [f"%all = alloca {array}", *program.slots]
    for i in range(VARIABLES):
        start += [f"%x{i} = getelementptr i{BITS}, ptr %all, i64 {i}",
                  f"store i{BITS} %input{i}, ptr %x{i}"]
    end = f"ret {array} {program.emit(f'load {array}, ptr %all')}"
    body = "".join(f"{line}\n" for line in (*start, *program.lines, end))
    return "".join(directives), f"define {array} @case({parameters}) {{\n{body}}}\n"


def in_registers(module):
    """The same program with phis, selects and rotated loops, as at -O2."""
    passes = "sroa,early-cse,simplifycfg,loop(loop-rotate),jump-threading"
    return subprocess.run(["opt-22", "-S", f"-passes={passes}"], input=module, text=True,
                          stdout=subprocess.PIPE, check=True).stdout
