#!/usr/bin/env python3
"""Writes tables.h and tables.c beside itself, or into the folder that it is given.

Every number comes from a series, in decimal arithmetic, and so is the same on every machine.
"""
import math
import sys
import textwrap
from collections.abc import Callable, Iterator
from decimal import Decimal, getcontext, localcontext
from fractions import Fraction
from functools import cache, reduce
from pathlib import Path

getcontext().prec = 60
ONE, TWO = Decimal(1), Decimal(2)
Function = Callable[[Decimal], Decimal]


def series(term: Decimal, ratio: Function) -> Decimal:
    """Each term is the last one times ratio(n), for n = 1, 2, ..."""
    total, n = term, ONE
    while True:
        term *= ratio(n)
        if total + term == total:
            return total
        total += term
        n += 1


def atan_slope(x: Decimal) -> Decimal:
    """atan(x) / x, by Euler's series."""
    y = x * x / (1 + x * x)
    return series(1 / (1 + x * x), lambda n: y * 2 * n / (2 * n + 1))


with localcontext(prec=400):  # enough for the largest double's angle
    PI = 4 * atan_slope(ONE)
LOG_2 = TWO.ln()


def cos(x: Decimal) -> Decimal:
    return series(ONE, lambda n: -x * x / (2 * n * (2 * n - 1)))


def sin(x: Decimal) -> Decimal:
    return series(x, lambda n: -x * x / (2 * n * (2 * n + 1)))


def erf(x: Decimal) -> Decimal:
    total = series(x, lambda n: 2 * x * x / (2 * n + 1))
    return 2 / PI.sqrt() * (-x * x).exp() * total


def scaled_erfc(x: Decimal) -> Decimal:
    """erfc(x) * e^(x^2). From 8 on, the asymptotic series is good to e^-64."""
    if x < 8:
        return (1 - erf(x)) * (x * x).exp()
    return series(ONE, lambda n: (1 - 2 * n) / (2 * x * x) * (n < 64)) / (x * PI.sqrt())


@cache
def bernoulli(n: int) -> Fraction:
    earlier = sum(math.comb(n + 1, k) * bernoulli(k) for k in range(n))
    return (Fraction(n == 0) - earlier) / (n + 1)


def stirling(z: Decimal) -> Decimal:
    """gamma(z) / (z^(z - 1/2) * e^-z), from the asymptotic series at z + 40."""
    far = z + 40
    tail = sum(bernoulli(n).numerator / (bernoulli(n).denominator * n * (n - 1) * far**(n - 1))
               for n in range(2, 40, 2))
    power = (far - ONE / 2) * far.ln() - (z - ONE / 2) * z.ln() - 40 + tail
    return (2 * PI).sqrt() * power.exp() / reduce(Decimal.__mul__, (z + k for k in range(40)))


def log_slope(x: Decimal) -> Decimal:
    u = x if 2 * x < 1 else (x - 1) / 2
    return (1 + u).ln() / u


def root(degree: int, doublings: int) -> Function:
    return lambda x: (((1 + x) * TWO**doublings).ln() / degree).exp()


# For each precision that the C asks for, the bits of the index into a table.
WORKING = {32: 4, 61: 6}
DOUBLED = WORKING | {118: 4}

# The pieces of each curve.
CURVES: dict[str, tuple[list[Function], dict[int, int]]] = {
    "exp2": ([lambda x: (x * LOG_2).exp()], WORKING),
    "growth": ([lambda x: ((x * LOG_2).exp() - 1) / (x * LOG_2), lambda x: (x * LOG_2).exp()],
               WORKING),
    "log_slope": ([log_slope], DOUBLED | {40: 4, 72: 6}),
    "square_root": ([root(2, 0), root(2, 1)], WORKING),
    "cube_root": ([root(3, 0), root(3, 1), root(3, 2)], WORKING),
    "sine": ([lambda x: sin(PI * x / 4) / (x / 2), lambda x: cos(PI * x / 4)], WORKING),
    "tangent": ([lambda x: sin(PI * x / 4) / cos(PI * x / 4) / (x / 2)], WORKING),
    "arctangent": ([atan_slope], WORKING),
    "erf_slope": ([lambda x: erf(8 * x) / (8 * x)], WORKING),
    "erfc_tail": ([lambda x: scaled_erfc(1 / x - 1) / x], WORKING),
    "stirling": ([lambda x: stirling(1 / x)], DOUBLED),
    "arch": ([lambda x: sin(PI * x) / (PI * x * (1 - x))], DOUBLED),
}
CONSTANTS = {"PI": PI, "LOG_2": LOG_2, "LOG2_E": 1 / LOG_2, "LOG2_10": Decimal(10).ln() / LOG_2,
             "LOG10_E": 1 / Decimal(10).ln()}
CONSTANT_BITS = 132
REDUCTION_STEP = 8


@cache
def chebyshev(degree: int) -> list[int]:
    """The coefficients of T(2t - 1), from the constant one upwards."""
    if degree < 2:
        return [[1], [-1, 2]][degree]
    last, before = chebyshev(degree - 1), chebyshev(degree - 2)
    return [4 * raised - 2 * same - older
            for raised, same, older in zip([0, *last], [*last, 0], [*before, 0, 0])]


@cache
def cosines(count: int) -> list[Decimal]:
    return [cos(PI * k / (2 * count)) for k in range(4 * count)]


def expand(function: Function, segment: int, segments: int, count: int) -> list[Decimal]:
    """The first terms of the function's Chebyshev series on a segment."""
    table = cosines(count)
    values = [function((segment + (1 + table[2 * k + 1]) / 2) / segments) for k in range(count)]
    return [sum((value * table[n * (2 * k + 1) % len(table)] for k, value in enumerate(values)),
                Decimal()) * (2 if n else 1) / count for n in range(count)]


def fit(pieces: list[Function], segments: int, point: int) -> list[list[int]]:
    """Each segment's polynomial times 2^point, of the least degree that errs by less than 1."""
    count = point // 4 + 4
    rows = [[term * 2**point for term in expand(piece, segment, segments, count)]
            for piece in pieces for segment in range(segments)]
    kept = next(kept for kept in range(count - 1)
                if all(sum(map(abs, row[kept:])) < 1 for row in rows))
    return [[round(sum(row[n] * chebyshev(n)[power] for n in range(power, kept)))
             for power in range(kept)] for row in rows]


def literal(number: int) -> str:
    return f"{number:#x}" + ("wb" if number < 0 or number >> 64 else "")


def listed(numbers: list[int]) -> str:
    return textwrap.fill(", ".join(map(literal, numbers)), 96, initial_indent=" " * 8,
                         subsequent_indent=" " * 8, break_on_hyphens=False)


def curve(pieces: list[Function], precision: int, index_bits: int) -> Iterator[str]:
    point = precision + 2
    segment_bits = index_bits - (len(pieces) - 1).bit_length()
    rows = fit(pieces, 2**segment_bits, point)
    # The margin is for errors, and for what lies between the segments' ends.
    ends = [end for row in rows for end in (row[0], sum(row))]
    top, bottom = (max(ends) * 65 // 64).bit_length(), (min(ends) * 63 // 64).bit_length()
    yield (f"    {{.precision = {precision}, .point = {point}, .segment_bits = {segment_bits}, "
           f".whole = {top - point}, .zeros = {top - bottom},")
    yield f"     .degree = {len(rows[0]) - 1}, .columns = (const Column[]){{"
    for power, column in enumerate(zip(*rows)):
        least = min(column)
        length = max(sum(abs(term) for term in row[power:]) for row in rows).bit_length()
        yield f"      {{.least = {literal(least)}, .length = {length}, .low = (const uint64_t[]){{"
        yield listed([(entry - least) % 2**64 for entry in column])
        if (max(column) - least) >> 64:
            yield "      }, .high = (const uint64_t[]){"
            yield listed([(entry - least) >> 64 for entry in column])
        yield "      }},"
    yield "    }},"


def nearest_approach(bits: int, bias: int) -> int:
    """No float from 1 up is nearer than 2^-this right angles to a multiple of a right angle.

    Of all multipliers below a limit, a continued fraction's denominator comes nearest.
    """
    nearest = ONE
    with localcontext(prec=400):
        for exponent in range(bias + 1):
            before, distance = ONE, 2 / PI * TWO**(exponent - bits) % 1
            earlier, multiplier = 0, 1
            while multiplier < 2 << bits:
                nearest = min(nearest, distance)
                earlier, multiplier = multiplier, earlier + int(before / distance) * multiplier
                before, distance = distance, before % distance
    return int(1 / nearest).bit_length()


def reduction(bits: int, bias: int) -> Iterator[str]:
    zeros, least = nearest_approach(bits, bias), -(bits // 2 + 4)
    # What a window lacks is multiplied by a shifted significand, and the product must fit a field.
    point = zeros + (bits + 9) + (bits + REDUCTION_STEP)
    with localcontext(prec=400):
        windows = [int(2 / PI * TWO**(exponent - bits + point)) % (4 << point)
                   for exponent in range(least, bias + 2, REDUCTION_STEP)]
    yield (f"    {{.least_exponent = {least}, .zeros = {zeros}, .point = {point}, "
           ".windows = (const Natural[]){")
    yield listed(windows) + "}},"


def header() -> Iterator[str]:
    yield f"""\
#ifndef ASSIGNER_GUEST_MATH_TABLES_H
#define ASSIGNER_GUEST_MATH_TABLES_H

#include "curve.h"

enum {{ REDUCTION_STEP = {REDUCTION_STEP} }};

typedef struct {{
    int least_exponent;
    int zeros; // the most that a reduced angle starts with
    int point;
    const Natural *windows; // 2 / pi times a last place, modulo 4, for a step of exponents each
}} Reduction;

extern const Reduction MATH(reductions)[]; // float, then double"""
    yield from (f"extern const Curve MATH({name})[];" for name in CURVES)
    yield ""
    for name, value in CONSTANTS.items():
        exponent = int(value * 2**8).bit_length() - 9
        fraction = int(value * 2**(CONSTANT_BITS - exponent)) - 2**CONSTANT_BITS
        yield (f"static const Real {name} = "
               f"{{{literal(fraction)}, {CONSTANT_BITS}, {exponent}, false}};")
    yield "\n#endif"


def source() -> Iterator[str]:
    yield '#include "tables.h"\n\nconst Reduction MATH(reductions)[] = {'
    yield from reduction(23, 127)
    yield from reduction(52, 1023)
    yield "};"
    for name, (pieces, precisions) in CURVES.items():
        yield f"\nconst Curve MATH({name})[] = {{"
        for precision, index_bits in sorted(precisions.items()):
            yield from curve(pieces, precision, index_bits)
        yield "};"


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
    for file, lines in ("tables.h", header()), ("tables.c", source()):
        text = "\n".join(["// Written by tables.py.", "// clang-format off", *lines, ""])
        (folder / file).write_text(text)
