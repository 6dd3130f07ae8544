"""Writes programs that call a few small functions many times, on memory that often overlaps."""
import random

ARRAYS = ("in.w", "local", "shared")
VALUES = ("p[0]", "p[1]", "q[0]", "q[1]", "x", "x", "k", "shared[2]", "(Word)((uint8_t *)q)[1]")


def expression(choose, depth=2):
    if depth == 0 or choose.random() < 0.2:
        return choose.choice(VALUES)
    a, b = expression(choose, depth - 1), expression(choose, depth - 1)
    return choose.choice((f"({a} + {b})", f"({a} - {b})", f"({a} ^ {b})", f"({a} & {b})",
                          f"((Word){a} * {b})", f"({a} >> {choose.randrange(1, 9)})",
                          f"({a} < {b} ? x : {b})"))


def statement(choose, callees, depth=2):
    kind = choose.randrange(12 if depth else 5)
    if kind < 5:
        target = choose.choice(("p[0]", "p[1]", "q[1]", "x", "shared[2]", "((uint8_t *)p)[2]"))
        return f"{target} {choose.choice(('=', '+=', '^='))} {expression(choose)};"
    if kind < 7:
        condition = choose.choice(("x & 1", "p[0] & 4", "k == 1", "p == q", "q != shared + 2"))
        return f"if ({condition}) {{ {statement(choose, callees, depth - 1)} }}"
    if kind == 7:
        return (f"for (Word i{depth} = 0; i{depth} < {choose.choice(('k', '7', '3 + k'))}; "
                f"i{depth}++) {{ {statement(choose, callees, depth - 1)} }}")
    if kind == 8:
        return choose.choice(("memmove(p, q, 8);", "assert(x % 256 != 7);",
                              "{ Word *t = p; p = q; q = t; }" if depth == 2 else "x++;"))
    if not callees:
        return statement(choose, callees, 0)
    pointers = ", ".join(choose.choice(("p", "q", "shared + 1")) for _ in range(2))
    return f"x += {choose.choice(callees)}({pointers}, {choose.choice(VALUES)}, k);"


def call(choose, names, offset):
    pointers = ", ".join(f"{choose.choice(ARRAYS)} + {choose.choice((offset, *'0123'))}"
                         for _ in range(2))
    value = choose.choice(("in.w[6]", "in.w[7]", "in.w[7] % 16", "9"))
    text = f"in.w[7] += {choose.choice(names)}({pointers}, {value}, {choose.choice('112')});"
    return f"if (in.w[6] & {1 << choose.randrange(4)}) {text}" if choose.random() < 0.25 else text


def program(seed):
    choose, names = random.Random(seed), []
    lines = ['#include "frame.h"', "static Word shared[8];"]
    for number in range(3):
        lines += [f"OPAQUE Word f{number}(Word *p, Word *q, Word x, Word k) {{",
                  *(statement(choose, names) for _ in range(3)), "return x;", "}"]
        names.append(f"f{number}")
    lines += ["static Words compute(Words in) {", "Word local[8];",
              "for (int i = 0; i < 8; i++) local[i] = shared[7 - i] = in.w[i] * 3;"]
    for _ in range(10):
        lines.append(call(choose, names, "4") if choose.random() < 0.8
                     else f"for (int i = 0; i < 7; i++) {call(choose, names, 'i')}")
    return "\n".join([*lines, "for (int i = 0; i < 8; i++) in.w[i] += local[i] ^ shared[i] >> 1;",
                      "return in;", "}", ""])
