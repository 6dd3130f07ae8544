"""LLVM's integer instructions on Python integers. Operands and results are unsigned."""
import operator


def signed(value, bits):
    return value - (value >> (bits - 1) << bits)


def _truncated_quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


_UNSIGNED = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_,
             "or": operator.or_, "xor": operator.xor, "udiv": operator.floordiv,
             "urem": operator.mod, "shl": operator.lshift, "lshr": operator.rshift}
_SIGNED = {"sdiv": _truncated_quotient, "srem": lambda a, b: a - b * _truncated_quotient(a, b),
           "ashr": operator.rshift}

BINARY = (*_UNSIGNED, *_SIGNED)
SHIFTS = ("shl", "lshr", "ashr")
DIVISIONS = ("udiv", "urem", "sdiv", "srem")
PREDICATES = ("eq", "ne", *(sign + order for sign in "us" for order in ("gt", "ge", "lt", "le")))
CHECKED = tuple(sign + name for sign in "us" for name in ("add", "sub", "mul"))


def binary(name, bits, a, b):
    if name in SHIFTS and bits in (8, 16, 32, 64, 128):
        b %= max(bits, 32)  # as x86-64 reads the count
    if name in SHIFTS and b >= bits:
        return 0  # poison
    if name in _UNSIGNED:
        return _UNSIGNED[name](a, b) % 2**bits
    return _SIGNED[name](signed(a, bits), b if name in SHIFTS else signed(b, bits)) % 2**bits


def compare(predicate, bits, a, b):
    if predicate.startswith("s"):
        a, b = signed(a, bits), signed(b, bits)
    return int(getattr(operator, predicate[-2:])(a, b))


def overflows(name, bits, a, b):
    if name.startswith("u"):
        return int(not 0 <= _UNSIGNED[name[1:]](a, b) < 2**bits)
    exact = _UNSIGNED[name[1:]](signed(a, bits), signed(b, bits))
    return int(not -2**(bits - 1) <= exact < 2**(bits - 1))


def _clamp(bits, value):
    return max(-2**(bits - 1), min(value, 2**(bits - 1) - 1))


# Each takes the width first. The caller wraps the result.
INTRINSICS = {
    "umin": lambda n, a, b: min(a, b),
    "umax": lambda n, a, b: max(a, b),
    "smin": lambda n, a, b: min(signed(a, n), signed(b, n)),
    "smax": lambda n, a, b: max(signed(a, n), signed(b, n)),
    "abs": lambda n, a: abs(signed(a, n)),
    "ctpop": lambda n, a: a.bit_count(),
    "ctlz": lambda n, a: n - a.bit_length(),
    "cttz": lambda n, a: (a & -a).bit_length() - 1 if a else n,
    "bitreverse": lambda n, a: int(f"{a:0{n}b}"[::-1], 2),
    "fshl": lambda n, a, b, c: (a << n | b) << c % n >> n,
    "fshr": lambda n, a, b, c: (a << n | b) >> c % n,
    "uadd.sat": lambda n, a, b: min(a + b, 2**n - 1),
    "usub.sat": lambda n, a, b: max(a - b, 0),
    "sadd.sat": lambda n, a, b: _clamp(n, signed(a, n) + signed(b, n)),
    "ssub.sat": lambda n, a, b: _clamp(n, signed(a, n) - signed(b, n)),
}
WITH_POISON_FLAG = ("abs", "ctlz", "cttz")
