"""BLS12-381 by the textbook, in Python's integers. A point is a tuple of its lanes."""
import json
from pathlib import Path

Z = -0xd201000000010000
R = Z**4 - Z**2 + 1
P = (Z - 1)**2 * R // 3 + Z
G1_COFACTOR = (Z - 1)**2 // 3
G2_COFACTOR = (Z**8 - 4 * Z**7 + 5 * Z**6 - 4 * Z**4 + 6 * Z**3 - 4 * Z**2 - 4 * Z + 13) // 9
G1_IDENTITY = (0, 1)
G2_IDENTITY = (0, 0, 1, 0)
GT_ONE = (1,) + (0,) * 11
BASIC_DOMAIN = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
SWU_A = int("144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8"
            "e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d", 16)
SWU_B = int("12e2908d11688030018b12e8753eee3b2016c1f0f24f4070"
            "a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0", 16)


def _decode(value):
    if isinstance(value, dict):
        return {key: _decode(item) for key, item in value.items()}
    if isinstance(value, list):
        return tuple(map(_decode, value))
    return int(value, 16) if value.startswith("0x") else value.encode()


VECTORS = _decode(json.loads(Path(__file__).with_name("vectors.json").read_text()))
G1, G2 = VECTORS["blst_pairings"][0]["p"], VECTORS["blst_pairings"][0]["q"]


class Fp2:
    def __init__(self, real, imaginary=0):
        self.lanes = (real % P, imaginary % P)

    def __eq__(self, other):
        return self.lanes == other.lanes

    def __add__(self, other):
        return Fp2(*(a + b for a, b in zip(self.lanes, other.lanes)))

    def __sub__(self, other):
        return Fp2(*(a - b for a, b in zip(self.lanes, other.lanes)))

    def __mul__(self, other):
        (a, b), (c, d) = self.lanes, other.lanes
        return Fp2(a * c - b * d, a * d + b * c)

    def __truediv__(self, other):
        c, d = other.lanes
        return self * Fp2(c, -d) * Fp2(pow(c * c + d * d, -1, P))


def root(square):
    """A square root modulo P, or None."""
    candidate = pow(square, (P + 1) // 4, P)
    return candidate if (candidate**2 - square) % P == 0 else None


def identity_like(point):
    return G1_IDENTITY if len(point) == 2 else G2_IDENTITY


def negate(point):
    half = len(point) // 2
    return point if point == identity_like(point) else (
        point[:half] + tuple(-lane % P for lane in point[half:]))


def add(a, b):
    identity, half = identity_like(a), len(a) // 2
    if identity in (a, b):
        return b if a == identity else a
    if a == negate(b):
        return identity
    x1, y1, x2, y2 = (Fp2(*lanes) for lanes in (a[:half], a[half:], b[:half], b[half:]))
    slope = Fp2(3) * x1 * x1 / (y1 + y1) if a == b else (y2 - y1) / (x2 - x1)
    x = slope * slope - x1 - x2
    return x.lanes[:half] + (slope * (x1 - x) - y1).lanes[:half]


def multiply(point, scalar):
    product = identity_like(point)
    for bit in f"{scalar:b}":
        product = add(product, product)
        if bit == "1":
            product = add(product, point)
    return product


def random_curve_point(random):
    while (y := root((x := random.randrange(P))**3 + 4)) is None:
        pass
    return x, y


def random_twist_point(random):
    while True:
        x = Fp2(random.randrange(P), random.randrange(P))
        real, imaginary = (x * x * x + Fp2(4, 4)).lanes
        length = root(real**2 + imaginary**2)
        if length and (y := root((real + length) * (P + 1) // 2)):
            return *x.lanes, y, imaginary * pow(2 * y, -1, P) % P


def point_of_order(prime, point):
    """A multiple of a random point that has this order."""
    order = R * (G1_COFACTOR if len(point) == 2 else G2_COFACTOR)
    while order % prime == 0:
        order //= prime
    small = multiply(point, order)
    assert small != identity_like(point) == multiply(small, prime)
    return small


def gt_multiply(a, b):
    """As polynomials in w modulo w^6 - (1 + u)."""
    powers = (0, 2, 4, 1, 3, 5)
    sums = [Fp2(0)] * 12
    for i, left in enumerate(powers):
        for j, right in enumerate(powers):
            sums[left + right] += Fp2(*a[2 * i:2 * i + 2]) * Fp2(*b[2 * j:2 * j + 2])
    return sum(((sums[power] + sums[power + 6] * Fp2(1, 1)).lanes for power in powers), ())


def gt_power(base, exponent):
    power = GT_ONE
    for bit in f"{exponent:b}":
        power = gt_multiply(power, power)
        if bit == "1":
            power = gt_multiply(power, base)
    return power


def swu_answers(u):
    """The honest answer (y, which candidate) to the map's hint, and the plausible lies."""
    t = 11 * u * u
    d = (t * t + t) % P
    first = SWU_B * (d + 1) * pow(SWU_A * (-d if d else 11), -1, P)
    sides = [x**3 + SWU_A * x + SWU_B for x in (first, t * first)]
    which = int(root(sides[0]) is None)
    y = root(sides[which])
    honest = (y if y % 2 == u % 2 else P - y, which)
    roots = {root(sign * side) or 0 for side in sides for sign in (1, -1)} | {0, 1}
    guesses = {guess for y in roots for guess in (y, P - y, P + y, 2 * P - y, 2 * P + y)}
    return honest, sorted({(y, flag) for y in guesses for flag in (0, 1, 2, 3, 128)} - {honest})
