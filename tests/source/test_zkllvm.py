"""zkLLVM's C++ types and builtins, against Python's integers and hashlib."""
import hashlib
import json

import zkllvm_program
from curves import DIALECT_CURVES as CURVES, IDENTITY, PASTA_P as P
from zkllvm_program import circuit_field, field, fields, point


def formula(a, b, p):
    x = ((2 * a - b * pow(a, -1, p)) * -b - a) * pow(b - 1, -1, p)
    return (x + (a + 1) * 7 + 1) % p


def shuffle(i, c, table, p):
    x = table[i % 16]
    y = x if c else table[0]
    table = list(table)
    table[i // 16] = y
    table[2] *= not c
    return (x * y + table[2] * table[3] + y * (i % 16 == 4) + (x == y == 0 or x == 1)) % p


class Elements:
    """What the optimiser could spoil."""

    def check_field(self, name, p, over):
        a = self.random.randrange(2, p)
        b = self.random.choice([a, self.random.randrange(2, p), p - 1, 0])
        n = self.random.choice([-2**63, -1, 2**63 - 129, self.random.randrange(-2**63, 2**63)])
        order = 2 + 8 + 16 + 64 if a == b else 32 + (1 + 2 if a < b else 4 + 8)
        self.assertEqual(self.results(name, [field(a), field(b), {"int": str(n)}], over=over),
                         [formula(a, b, p), formula(5, 2**64 + 15, p), (2**256 - 1) % p, n % p,
                          ((n + 128) % 256 - 128) % p, order], name)

    def test_fields(self):
        for curve in self.curves:
            self.check_field(curve.name + "_base", curve.p, circuit_field(curve))
            self.check_field(curve.name + "_scalar", curve.order, circuit_field(curve))

    def expect_whole(self, entry, inputs, expected, over="pallas"):
        """Cutting a single element would take a constraint for each of its bits."""
        flags = "--r1cs", "out.r1cs", "--wtns", "out.wtns", "--stats", "stats.json"
        self.assertEqual(self.results(entry, inputs, *flags, over=over), expected)
        self.assertLess(json.loads((self.folder / "stats.json").read_text())["constraints"], 200)

    def test_copies_keep_elements_whole(self):
        for entry, curve in ("copies", CURVES[0]), ("wide_copies", CURVES[3]):
            i, c = self.random.choice([0x34, 0x21]), self.random.randrange(2)
            table = [self.random.randrange(curve.p) for _ in range(16)]
            self.expect_whole(entry, [{"int": i}, {"int": c}, fields("array", table)],
                              [shuffle(i, c, table, curve.p)], circuit_field(curve))
        points = {"array": [point(IDENTITY), point(CURVES[0].generator)]}
        self.expect_whole("point_copies", [{"int": 1}, points, fields("vector", [3, 4]),
                                           fields("vector", [5, 6])], [P - 1, 2, 3, 4])


class Builtins:
    sha256 = "sha256", "pallas"

    def test_a_division_by_zero_names_the_users_line(self):
        done = self.attempt("pallas_base", [field(0), field(2), {"int": 0}])
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"zkllvm.cpp:\d+:\d+: error: .*zero")

    def test_points(self):
        for curve in self.curves:
            p, other = (curve.multiply(curve.generator, self.random.getrandbits(20)) for _ in "pq")
            q = self.random.choice([p, other])
            minus_q = curve.negate(q)
            self.assertEqual(
                self.results(curve.name + "_sums", [point(p), *map(field, q)],
                             over=circuit_field(curve)),
                [*curve.add(p, curve.generator), *curve.add(p, minus_q),
                 *(IDENTITY if p == q else minus_q)], curve.name)

    def test_a_point_is_made_on_its_curve_only(self):
        generator = CURVES[0].generator
        self.assertEqual(self.results("pallas_sums", [point(generator), field(0), field(0)])[2:],
                         [*generator, *IDENTITY])
        done = self.attempt("pallas_sums", [point(generator), field(0), field(2)])
        self.assertEqual(done.returncode, 1)
        self.assertIn("on its curve", done.stderr)

    def test_sha256(self):
        entry, over = self.sha256
        message = self.random.randbytes(64)
        lanes = [int.from_bytes(message[i:i + 16], "big") for i in range(0, 64, 16)]
        digest = int(hashlib.sha256(message).hexdigest(), 16)
        self.assertEqual(
            self.results(entry, [fields("vector", lanes[:2]), fields("vector", lanes[2:])],
                         over=over),
            list(divmod(digest, 2**128)))

    def test_poseidon(self):
        # From Kimchi's published recipe for its constants.
        digest = 0x3072d0d6573602a92048024eb0a4186ffb7a4899e933b08e34f8aebfccf5ded7
        self.assertEqual(self.results("poseidon", [field(1), field(2)]), [digest, digest])

    def test_bits(self):
        bits = f"{0xd2:08b}" + f"{0x35:08b}"[::-1]
        self.assertEqual(self.results("bits", [{"int": 0xd2}, field(0x35)]),
                         [int(bits, 2), int(bits[::-1], 2)])

    def test_verifiers(self):
        x = [self.random.randrange(P) for _ in range(10)]
        f, identity, sigma, l0, v, v_zeta, q_last, q_pad, beta, gamma = x
        expected = [x[1] + (x[2] - x[1]) * (x[0] - x[3]) * pow(2 * x[0], -1, P), x[1], x[0],
                    5**3, -5**3, 1, 5**6, -5**6, 1,
                    x[0] * x[2] + x[1] * (x[5] * x[3] + x[5]**2 * x[4]), l0 * (1 - v),
                    (1 - q_last - q_pad) * (v_zeta * (f + beta * sigma + gamma) -
                                            v * (f + beta * identity + gamma)),
                    q_last * (v * v - v)]
        self.assertEqual(self.results("verifiers", [fields("array", x), {"int": 1}]),
                         [value % P for value in expected])


class Unoptimised(Elements, Builtins, zkllvm_program.Program):
    level = "-O0"
    curves = CURVES[::2]


class Optimised(Elements, zkllvm_program.Program):
    level = "-O2"
    curves = CURVES[3:]
