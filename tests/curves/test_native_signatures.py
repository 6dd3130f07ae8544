"""Verification, run natively, with honest and dishonest hints."""
import ctypes
import random
import unittest

from host import FAILED, HOST, SETTINGS, pack, unpack
from curves import ED25519, IDENTITY, P256, SECP256K1, big, little
from signature_vectors import ecdsa_cases, ed25519_cases, rsa_cases

ED25519_CASES = list(ed25519_cases())
SIGN = 1 << 255  # of the fraction that stands for the challenge


def verify_ed25519(key, message, signature, lies=None):
    return HOST.verdict("ed25519_verify", key, message, len(message), signature,
                        lies=lies)


def verify_ecdsa(curve, key, digest, r, s):
    return HOST.verdict(f"{curve.name}_verify", pack(key), big(digest), big(r) + big(s))


def verify_rsa(modulus, digest, signature):
    return HOST.verdict("rsa2048_verify", big(modulus, 256), big(digest), big(signature, 256))


def decode(encoding, lies=None):
    point = ctypes.create_string_buffer(64)
    verdict = HOST.verdict("ed25519_decode", point, encoding, lies=lies)
    return verdict if verdict == FAILED else (verdict, unpack(point.raw))


class SignaturesTest(unittest.TestCase):
    def test_ed25519(self):
        for name, verdict, *arguments in ED25519_CASES:
            for setting in SETTINGS[::2]:
                HOST.set(setting)
                self.assertIs(verify_ed25519(*arguments), verdict, (name, setting))

    def test_ecdsa(self):
        for curve in P256, SECP256K1:
            for name, verdict, *arguments in ecdsa_cases(curve):
                for setting in SETTINGS[2:4]:
                    HOST.set(setting)
                    self.assertIs(verify_ecdsa(curve, *arguments), verdict, (curve.name, name))

    def test_rsa(self):
        for name, verdict, *arguments in rsa_cases():
            self.assertIs(verify_rsa(*arguments), verdict, name)

    def test_decoding_has_one_answer(self):
        chance, p, i = random.Random(2), ED25519.p, ED25519.i
        ys = [*range(5), *range(p - 2, p + 5), 2**255 - 1, *(chance.randrange(p) for _ in range(9))]
        for encoding in (little(y | sign << 255) for y in ys for sign in (0, 1)):
            point = ED25519.decode(encoding)
            expected = (True, point) if point else (False, IDENTITY)
            self.assertEqual(decode(encoding), expected)
            [root] = HOST.hints
            for lie in 0, 1, p, -root % p, root + p, root * i % p, root + 1, 2 * root % p:
                self.assertEqual(decode(encoding, {0: lie}),
                                 expected if lie in (root, -root % p) else FAILED)

    def test_no_fraction_changes_a_verdict(self):
        HOST.set(SETTINGS[2])
        outcomes = set()
        for name, verdict, *arguments in ED25519_CASES[::2]:
            verify_ed25519(*arguments)
            honest = HOST.hints[2]
            for lie in 0, SIGN, 1 << 128, honest ^ SIGN, honest ^ 1, honest ^ 1 << 128, -1:
                self.assertEqual(verify_ed25519(*arguments, {2: lie}), FAILED, name)
            # A multiple of both terms is the same fraction, if it fits.
            for factor in 2, 3:
                lie = honest % SIGN * factor | honest & SIGN
                outcomes.add(outcome := verify_ed25519(*arguments, {2: lie}))
                self.assertIn(outcome, (verdict, FAILED), name)
        self.assertEqual(outcomes, {True, False, FAILED})
