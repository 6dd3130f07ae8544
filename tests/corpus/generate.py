#!/usr/bin/env python3
"""Writes cases: every integer instruction at many widths and fields, and branching programs."""
import argparse
import itertools
import random
from pathlib import Path

import branching
import mixed
import oracle
from fields import MODULI
from program import RUNS, Program, constant, interesting

# Around the sizes of a byte, a machine word, a limb and the default field.
WIDTHS = (1, 2, 3, 7, 8, 13, 16, 31, 32, 33, 63, 64, 65, 96, 126, 127, 128, 129, 192, 252, 253,
          254, 255, 256, 257, 384, 512, 1000, 4096)
PRIMES = (2**31 - 1, 2**61 - 1, 2**64 - 2**32 + 1, 2**89 - 1, 2**127 - 1, 2**130 - 5, 2**521 - 1)
EXHAUSTIVE_BITS = 3
RANDOM_PROGRAMS = 12
MIXED_PROGRAMS = 2


def operand_pairs(choice, bits):
    if bits <= EXHAUSTIVE_BITS:
        return list(itertools.product(range(2**bits), repeat=2))
    ones, least = 2**bits - 1, 2**(bits - 1)
    pairs = [(ones, ones), (least, bits - 1), (choice.getrandbits(bits), 2**(bits // 2) + 1),
             (choice.getrandbits(bits), choice.getrandbits(bits))]
    if bits <= 512:
        pairs += [(0, 0), (least, ones), (least - 1, 1), (ones, bits)]
        pairs += [(interesting(choice, bits), interesting(choice, bits)) for _ in range(4)]
    return pairs


def apply_everything(program, a, b):
    program.results += [program.safe_binary(name, a, b) for name in oracle.BINARY]
    program.results += [program.compare(predicate, a, b) for predicate in oracle.PREDICATES]
    for name in oracle.CHECKED:
        program.results += program.checked(name, a, b)


def apply_casts(program, a):
    for bits in sorted({1, max(a.bits // 2, 1), max(a.bits - 1, 1), a.bits + 1, 64, 300}):
        program.results += [program.resize(a, bits, extension)
                            for extension in ("zext", "sext")[:1 + (bits > a.bits)]]


def on_inputs(choice, bits):
    """Each operation on two inputs."""
    program, pairs = Program(), operand_pairs(choice, bits)
    for start in range(0, len(pairs), RUNS):
        left, right = zip(*pairs[start:start + RUNS])
        a = program.input("private" if start else "public", bits, left)
        apply_everything(program, a, program.input("private", bits, right))
        apply_casts(program, a)
    return program


def on_constants(choice, bits):
    """Each operation with a constant on either side or both, and with one operand twice."""
    program = Program()
    a = program.input("private", bits, (2**bits - 1, choice.getrandbits(bits)))
    numbers = [choice.randrange(bits), choice.getrandbits(bits)]
    numbers += [0, 1, -1, 2**(bits // 2), 2**(bits - 1)] if bits <= 512 else []
    for number in numbers:
        apply_everything(program, a, constant(bits, number))
        apply_everything(program, constant(bits, number), constant(bits, interesting(choice, bits)))
        apply_casts(program, constant(bits, number))
    apply_everything(program, constant(bits, numbers[1]), a)
    apply_everything(program, a, a)
    return program


def next_link(program, choice, a, b):
    kind = choice.randrange(8)
    if kind == 0:
        return program.select(program.compare(choice.choice(oracle.PREDICATES), a, b), b, a)
    if kind == 1:
        between = program.resize(a, choice.randrange(1, 2 * a.bits + 1), "sext")
        return program.resize(between, a.bits, choice.choice(("zext", "sext")))
    if kind == 2:
        result, flag = program.checked(choice.choice(oracle.CHECKED), a, b)
        return program.binary("add", result, program.resize(flag, a.bits))
    name = choice.choice(oracle.BINARY if kind < 6 else ("add", "sub", "mul"))
    if name in oracle.SHIFTS:
        b = choice.choice((program.binary("urem", b, constant(b.bits, b.bits)),
                           constant(b.bits, choice.randrange(b.bits))))
    return program.safe_binary(name, a, b)


def in_chains(choice, bits):
    """Operations on each other's results, which a circuit may hold unreduced or know bounds of."""
    program = Program()
    inputs = [program.input("private", bits, (interesting(choice, bits), choice.getrandbits(bits)))
              for _ in range(3)]
    for _ in range(12 if bits <= 512 else 2):
        values = list(inputs)
        for _ in range(6):
            other = choice.choice((*values, constant(bits, interesting(choice, bits))))
            values.append(next_link(program, choice, *choice.sample((values[-1], other), 2)))
        program.results.append(values[-1])
    return program


def as_assumptions(choice):
    """Conditions that all hold in the first run; in the second, at most one does not."""
    program, conditions = Program(), []
    values = [program.input("private", bits, (choice.getrandbits(bits), choice.getrandbits(bits)))
              for bits in (1, 1, 1, 4, 4, 4)]
    for _ in range(40):
        a = choice.choice(values)
        b = choice.choice([constant(a.bits, choice.randrange(3)),
                           *(value for value in values if value.bits == a.bits)])
        bit = choice.choice([value for value in values if value.bits == 1])
        values.append(choice.choice((
            lambda: program.select(bit, a, b), lambda: program.resize(bit, 4),
            lambda: program.compare(choice.choice(("eq", "ne", *oracle.PREDICATES)), a, b),
            lambda: program.binary(choice.choice(("and", "or", "xor", "add", "mul")), a, b)))())
        if (last := values[-1]).bits == 1:
            conditions.append(last if last.contents[0]
                              else program.binary("xor", last, constant(1, 1)))
    for condition in [c for c in conditions if not c.contents[1]][-1:] + [
            c for c in conditions if c.contents[1]]:
        program.assume(condition)
    program.results.append(values[-1])
    return program


def undefined_divisions(bits):
    ones, least = hex(2**bits - 1), hex(2**(bits - 1))
    operand, lines = f'i{bits} "private_input"', []
    for name in oracle.DIVISIONS:
        lines += [f"; FLAGS: --entry {name}",
                  f'; RUN: private [0, 0] => exit 1 at "= {name}" "by zero"']
        if name.startswith("s"):
            lines += [f'; RUN: private ["{least}", "{ones}"] => exit 1 at "= {name}" "overflow"']
        lines += [f'define i{bits} @{name}({operand} %a, {operand} %b) {{',
                  f"  %result = {name} i{bits} %a, %b", f"  ret i{bits} %result", "}"]
    return "\n".join(lines) + "\n"


def cases(seed):
    settings = [("pallas", "", WIDTHS, (on_inputs, on_constants, in_chains))]
    fields = [(name, f"-e {name}", modulus) for name, modulus in MODULI.items() if name != "pallas"]
    fields += [(f"p{prime.bit_length()}", f"--modulus {prime}", prime) for prime in PRIMES]
    for name, flags, modulus in fields:
        size = modulus.bit_length()
        settings += [(name, flags, (32, size), (on_inputs,)),
                     (name, flags, (64, size // 2, size - 1), (in_chains,))]
    for field, flags, widths, families in settings:
        for bits, family in itertools.product(widths, families):
            name = f"{field}_i{bits}_{family.__name__}"
            yield name, family(random.Random(f"{seed} {name}"), bits).text(flags)
    for bits in (1, 64, 129, 256, 1000):
        yield f"pallas_i{bits}_undefined_divisions", undefined_divisions(bits)
    for number in range(RANDOM_PROGRAMS):
        yield f"assumptions_{number}", as_assumptions(random.Random(f"{seed} {number}")).text("")
        directives, module = branching.in_memory(random.Random(f"{seed} {number}"))
        yield f"branching_{number}_in_memory", directives + module
        yield f"branching_{number}_in_registers", directives + branching.in_registers(module)
    for number in range(MIXED_PROGRAMS):
        yield f"mixed_{number}", mixed.case(seed * MIXED_PROGRAMS + number)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="another seed gives other operands")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, text in cases(arguments.seed):
        (arguments.folder / f"{name}.ll").write_text(text)


if __name__ == "__main__":
    main()
