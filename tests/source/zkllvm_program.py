"""Runs the entries of zkllvm.cpp, and gives the arithmetic to compare them with."""
import json
import os
import random
import subprocess
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

P = 0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001
Q = 0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001
ED = 2**255 - 19
BLS_SEED = -0xd201000000010000
BLS_ORDER = BLS_SEED**4 - BLS_SEED**2 + 1
BLS = (BLS_SEED - 1)**2 * BLS_ORDER // 3 + BLS_SEED
IDENTITY = (0, 1)


class Curve(namedtuple("Curve", "name base scalar generator field")):
    def add(self, a, b):
        (x1, y1), (x2, y2), p = a, b, self.base
        if self.name == "ed25519":
            t = -121665 * pow(121666, -1, p) * x1 * x2 * y1 * y2
            return ((x1 * y2 + x2 * y1) * pow(1 + t, -1, p) % p,
                    (y1 * y2 + x1 * x2) * pow(1 - t, -1, p) % p)
        if IDENTITY in (a, b):
            return a if b == IDENTITY else b
        if a == self.negate(b):
            return IDENTITY
        slope = 3 * x1**2 * pow(2 * y1, -1, p) if a == b else (y2 - y1) * pow(x2 - x1, -1, p)
        x = (slope**2 - x1 - x2) % p
        return x, (slope * (x1 - x) - y1) % p

    def negate(self, a):
        if self.name == "ed25519" or a == IDENTITY:
            return -a[0] % self.base, a[1]
        return a[0], -a[1] % self.base

    def multiply(self, a, k):
        half = self.multiply(self.add(a, a), k // 2) if k > 1 else IDENTITY
        return self.add(half, a) if k % 2 else half


CURVES = [
    Curve("pallas", P, Q, (P - 1, 2), "pallas"),
    Curve("vesta", Q, P, (Q - 1, 2), "vesta"),
    Curve("ed25519", ED, 2**252 + 27742317777372353535851937790883648493,
          (0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a,
           4 * pow(5, -1, ED) % ED), "pallas"),
    Curve("bls12381", BLS, BLS_ORDER,
          (int("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
               "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb", 16),
           int("08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
               "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1", 16)), "bls12381")]


def field(value):
    return {"field": str(value)}


def point(pair):
    return {"curve": [str(value) for value in pair]}


def fields(kind, values):
    return {kind: [field(value) for value in values]}


class Program(unittest.TestCase):
    """A subclass names the level of optimisation."""
    level = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        done = cls.assigner("compile", "-b", Path(__file__).resolve().with_name("zkllvm.cpp"),
                            cls.level)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr

    def setUp(self):
        self.random = random.Random(self.id())

    @classmethod
    def assigner(cls, *words):
        return subprocess.run([os.path.abspath(os.environ["ASSIGNER"]), *words], cwd=cls.folder,
                              capture_output=True, text=True, check=False)

    def attempt(self, entry, inputs, *flags, over="pallas"):
        (self.folder / "in.json").write_text(json.dumps(inputs))
        return self.assigner("-b", "zkllvm.ll", "--entry", entry, "-i", "in.json", "-e", over,
                             "--check", *flags)

    def results(self, entry, inputs, *flags, over="pallas"):
        done = self.attempt(entry, inputs, *flags, over=over)
        self.assertEqual((done.returncode, done.stderr), (0, ""), entry)
        return [int(line) for line in done.stdout.split()]
