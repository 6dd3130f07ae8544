"""The curves and signatures in Python's integers, as their standards state them."""
import hashlib

from fields import MODULI

IDENTITY = (0, 1)


class Curve:
    def multiply(self, point, scalar):
        result = IDENTITY
        for bit in bin(scalar)[2:]:
            result = self.add(result, result)
            if bit == "1":
                result = self.add(result, point)
        return result

    def times(self, scalar):
        return self.multiply(self.generator, scalar)


class Weierstrass(Curve):
    cofactor = 1

    def __init__(self, name, p, a, order, generator):
        self.name, self.p, self.a, self.order, self.generator = name, p, a, order, generator
        x, y = generator
        self.b = (y * y - x**3 - a * x) % p

    def cubic(self, x):
        return (x**3 + self.a * x + self.b) % self.p

    def contains(self, point):
        x, y = point
        return point == IDENTITY or (max(point) < self.p and y * y % self.p == self.cubic(x))

    def negate(self, point):
        return point if point == IDENTITY else (point[0], -point[1] % self.p)

    def add(self, first, second):
        if IDENTITY in (first, second):
            return first if second == IDENTITY else second
        (x1, y1), (x2, y2), p = first, second, self.p
        if x1 == x2 and y1 != y2:
            return IDENTITY
        rise, run = (3 * x1 * x1 + self.a, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, p) % p
        x = (slope * slope - x1 - x2) % p
        return x, (slope * (x1 - x) - y1) % p

    def lift(self, x):
        """A point with this x, or None. For p = 3 modulo 4."""
        point = x, pow(self.cubic(x), (self.p + 1) // 4, self.p)
        return point if self.contains(point) else None

    def sign(self, secret, digest, nonce):
        r = self.times(nonce)[0] % self.order
        return r, (digest + r * secret) * pow(nonce, -1, self.order) % self.order

    def recover(self, commitment, digest, r, s):
        """The key with which verification arrives at this commitment."""
        point = self.add(self.multiply(commitment, s), self.times(-digest % self.order))
        return self.multiply(point, pow(r, -1, self.order))


class Edwards(Curve):
    name = "ed25519"
    cofactor = 8
    p = 2**255 - 19
    order = 2**252 + 27742317777372353535851937790883648493
    d = -121665 * pow(121666, -1, p) % p
    i = pow(2, (p - 1) // 4, p)

    def __init__(self):
        self.generator = self.decode(little(4 * pow(5, -1, self.p) % self.p))
        eighth = self.multiply(self.decode(little(3)), self.order)
        self.torsion = [self.multiply(eighth, k) for k in range(8)]
        assert len(set(self.torsion)) == 8

    def contains(self, point):
        x, y = point
        return max(point) < self.p and (y * y - x * x - 1 - self.d * (x * y)**2) % self.p == 0

    def negate(self, point):
        return -point[0] % self.p, point[1]

    def add(self, first, second):
        (x1, y1), (x2, y2), p = first, second, self.p
        t = self.d * x1 * x2 * y1 * y2 % p
        inverse = pow(1 - t * t, -1, p)
        return ((x1 * y2 + x2 * y1) * (1 - t) * inverse % p,
                (y1 * y2 + x1 * x2) * (1 + t) * inverse % p)

    def encode(self, point):
        return little(point[1] | point[0] % 2 << 255)

    def decode(self, encoding):
        sign, y = divmod(int.from_bytes(encoding, "little"), 2**255)
        p = self.p
        square = (y * y - 1) * pow(self.d * y * y + 1, -1, p) % p
        root = pow(square, (p + 3) // 8, p)
        for x in (root, -root % p, root * self.i % p, -root * self.i % p):
            if y < p and x * x % p == square and x % 2 == sign:
                return x, y
        return None

    def sign(self, secret, key, message, nonce, commitment=None):
        """The encodings are the caller's, so that they can be irregular."""
        commitment = commitment or self.encode(self.times(nonce))
        k = int.from_bytes(hashlib.sha512(commitment + key + message).digest(), "little")
        return commitment + little((nonce + k * secret) % self.order)


def little(number, size=32):
    return number.to_bytes(size, "little")


def big(number, size=32):
    return number.to_bytes(size, "big")


PASTA_P, PASTA_Q = MODULI["pallas"], MODULI["vesta"]
PALLAS = Weierstrass("pallas", PASTA_P, 0, PASTA_Q, (PASTA_P - 1, 2))
VESTA = Weierstrass("vesta", PASTA_Q, 0, PASTA_P, (PASTA_Q - 1, 2))
SECP256K1 = Weierstrass(
    "secp256k1", 2**256 - 2**32 - 977, 0, 2**256 - 0x14551231950b75fc4402da1732fc9bebf,
    (0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798,
     0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8))
P256 = Weierstrass(
    "p256", 2**256 - 2**224 + 2**192 + 2**96 - 1, -3,
    0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551,
    (0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296,
     0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5))
BLS12381 = Weierstrass(
    "bls12381", MODULI["bls12381"], 0, MODULI["bls12381-scalar"],
    (int("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
         "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb", 16),
     int("08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
         "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1", 16)))
ED25519 = Edwards()
CURVES = [PALLAS, VESTA, SECP256K1, P256, ED25519]  # those of assigner/curves.h
DIALECT_CURVES = [PALLAS, VESTA, ED25519, BLS12381]
