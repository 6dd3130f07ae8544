"""Signatures with their verdicts: published ones, OpenSSL's, and ones made to sit on an edge."""
import hashlib

from curves import ED25519, IDENTITY, P256, SECP256K1, big, little


def sha256(message):
    return int.from_bytes(hashlib.sha256(message).digest(), "big")


# RFC 8032, 7.1, tests 1 to 3: key, message, signature.
RFC_8032 = [tuple(map(bytes.fromhex, vector)) for vector in (
    ("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a", "",
     "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
     "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"),
    ("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c", "72",
     "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
     "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"),
    ("fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025", "af82",
     "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
     "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a"))]

# Key, digest, r and s. The first is from RFC 6979, A.2.5; OpenSSL made the second.
ECDSA = {
    P256: ((0x60fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6,
            0x7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299),
           sha256(b"sample"),
           0xefd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716,
           0xf7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8),
    SECP256K1: ((0xfe8d078952dab5e9e06adb6360cf5a6906dd30f57a33556eadb7c5ce8360762e,
                 0x5ef4c4ecc12bf9782d71ca79c179c4564e8f3aa83d72ef98aaf319362a624a4d),
                sha256(b"sample"),
                0x27b7a70e3cd929f6b124eb8035cc40af4b9e449695326e3103ba998c17073825,
                0x3a3afa805f7bc45b92d7c03616ade36d536dfe9b6483fd6f86e1dca8d9b7da27),
}

# OpenSSL made these, for the message "sample".
RSA_MODULUS = int(
    "bd976a9dc92155489cb4320b4afeb783cb18a35f7c9e60fe2f74f46a6734df86"
    "07ef9ad781fc5982f7838ed253df5c5ef0cd2190fe30ab5d8684cbbe722bd227"
    "cdffa32009bf072694ac62c637f6ff144166ff4c9812d8f3adc24fd20539975d"
    "dcfc6cbab5ac4ec3b5e08182ef9e22ec616b40bb57379f9b2f1793bf5614d780"
    "c0287e781290ee49a0625e96c8410c96d48c7b304fa6f1681867b187d72b8926"
    "d434c8362e00ead00980810db3f3c7f85f2ff57432086da99a98e82d8d0b3adb"
    "a35ef15b33cb354ba4007dd9610c663663af71a41615d9665daa808f254d4d6d"
    "15c27ed96c5cd96f6363e1e3ebfa5f79592a655dd02a4611f3a8ad6f37bf2483", 16)
RSA_SIGNATURE = int(
    "5564deb6bf29ba3dd7d3e3ba768a85c81d799a7f76cd59000ca85f20108b9057"
    "b63cab59275b3a96a44ff8ce681a740360eefa42926a04e2968adde71cab8c4f"
    "7c26b29dd8b9530d21adf0899a50a69be2ae4738c1d0b1ddf5c53f2162cf2eec"
    "0aab3513ee38b93d4e5bbb48f9cf445be39fefa32c20346d9d3e76255316e4e5"
    "76c874cd51208e7db20d5cfb0af5800da2ad9651844dd825c749e470d8e17879"
    "87ae872c8db0a4e0472ca78e768964af8a2c040c512a79b963eec8d523cb606d"
    "09ca02bb69233643a8270fa8bd778ca313daadef26b45ebd747658cc79ff3b99"
    "666024bac74ad9835324f9924220f497be6349e9b1847bd4924b8316855daf9c", 16)


def ed25519_cases():
    """Yields a name, a verdict, and the key, message and signature."""
    curve, secret, nonce, message = ED25519, 0x1234567 << 200, 0x7654321 << 190, b"ok"
    for vector in RFC_8032:
        yield "RFC 8032", True, *vector
    point = curve.times(secret)
    key = curve.encode(point)
    good = curve.sign(secret, key, message, nonce)
    s = int.from_bytes(good[32:], "little")
    yield "plain", True, key, message, good
    yield "another message", False, key, b"no", good
    yield "the opposite key", False, curve.encode(curve.negate(point)), message, good
    for name, other in (("S + 1", s + 1), ("S + L", s + curve.order), ("-S", curve.order - s),
                        ("S + 2^255", s + 2**255), ("S = 0", 0)):
        yield name, False, key, message, good[:32] + little(other)
    for small in curve.torsion[1], curve.torsion[4]:
        mixed = curve.encode(curve.add(point, small))
        yield "key of mixed order", True, mixed, message, curve.sign(secret, mixed, message, nonce)
        mixed = curve.encode(curve.add(curve.times(nonce), small))
        yield "R of mixed order", True, key, message, curve.sign(secret, key, message, nonce, mixed)
    for small in map(curve.encode, curve.torsion):
        yield "key of small order", False, small, message, curve.sign(0, small, message, nonce)
    # All of these would pass the equation as the identity, or as the point of small order that they
    # resemble.
    for name, verdict, number in (("the identity", True, 1), ("of order 4", True, 0),
                                  ("y = p + 1", False, curve.p + 1), ("y = p", False, curve.p),
                                  ("x = -0", False, 2**255 + 1), ("off the curve", False, 2)):
        odd = little(number)
        yield f"key: {name}", False, odd, message, curve.sign(0, odd, message, nonce)
        yield f"R: {name}", verdict, key, message, curve.sign(secret, key, message, 0, odd)


def ecdsa_cases(curve):
    """Yields a name, a verdict, and the key, digest, r and s."""
    n, p = curve.order, curve.p
    key, digest, r, s = ECDSA[curve]
    yield "plain", True, key, digest, r, s
    yield "-s", True, key, digest, r, n - s
    yield "another digest", False, key, digest ^ 1, r, s
    yield "the opposite key", False, (key[0], p - key[1]), digest, r, s
    for pair in (0, 0), (0, s), (r, 0), (n, s), (r, n), (n - r, s), (2**256 - 1, 2**256 - 1):
        yield "r or s out of place", False, key, digest, *pair
    for other in 0, n, 2**256 - 1:
        yield "an extreme digest", True, curve.times(5), other, *curve.sign(5, other, 77)
    for bad in (0, 0), (key[0], key[1] ^ 1), (p, 1), IDENTITY:
        for secret in 0, 1:
            yield "not a key", False, bad, digest, *curve.sign(secret, digest, 77)

    r = curve.times(77)[0]
    yield "the last addition doubles", True, curve.generator, r, *curve.sign(1, r, 77)
    yield "the sum is the identity", False, curve.generator, n - r, r, s

    low = next(filter(None, map(curve.lift, range(1, 99))))
    key = curve.recover(low, digest, low[0], 1)
    yield "small r and s", True, key, digest, low[0], 1
    yield "r + n", False, key, digest, low[0] + n, 1
    yield "s + n", False, key, digest, low[0], 1 + n
    high = next(filter(None, map(curve.lift, range(n + 1, n + 99))))
    yield "x above n", True, curve.recover(high, digest, high[0] - n, s), digest, high[0] - n, s

    r = curve.add(curve.times(9), curve.multiply(low, 7))[0] % n
    s = r * pow(7, -1, n) % n
    yield "a key with a small x", True, low, 9 * s % n, r, s
    yield "that x + p", False, (low[0] + p, low[1]), 9 * s % n, r, s


def rsa_cases():
    """Yields a name, a verdict, and the modulus, digest and signature."""
    digest = sha256(b"sample")
    yield "plain", True, RSA_MODULUS, digest, RSA_SIGNATURE
    yield "another digest", False, RSA_MODULUS, digest ^ 1, RSA_SIGNATURE
    yield "without its top bit", False, RSA_MODULUS - 2**2047, digest, RSA_SIGNATURE
    for signature in 0, 1, RSA_MODULUS, RSA_MODULUS - RSA_SIGNATURE, 2**2048 - 1:
        yield "another signature", False, RSA_MODULUS, digest, signature
    yield "no modulus", False, 0, digest, 0

    # Anyone can sign for a prime.
    def root(number, prime):
        return pow(number, pow(65537, -1, prime - 1), prime)

    info = bytes.fromhex("3031300d060960864801650304020105000420") + big(digest)
    encoded = int.from_bytes(b"\0\1" + b"\xff" * 202 + b"\0" + info, "big")
    least, largest, short = 2**2047 + 1919, 2**2048 - 1557, 2**2047 - 85
    signature = root(encoded, least)
    yield "the least modulus", True, least, digest, signature
    yield "plus the modulus", False, least, digest, signature + least
    yield "the largest modulus", True, largest, digest, root(encoded, largest)
    signature = root(encoded, short)
    yield "2047 bits", False, short, digest, signature
    yield "even", False, 2 * short, digest, signature + short * ((signature ^ encoded) & 1)
    for place in 0, 1, 100, 204, 219:
        changed = encoded ^ 1 << 8 * (255 - place)
        yield f"byte {place} of the padding", False, least, digest, root(changed, least)
