"""<math.h> in circuits has the bits of the same C on this machine, which MPFR has judged."""
import ctypes
import json
import math
import struct
from pathlib import Path
from random import Random

from running import LEVELS, FolderTest, executable, printed_numbers

UNARY = ("exp exp2 exp10 expm1 log log2 log10 log1p cbrt sin cos tan asin acos atan sinh cosh tanh "
         "asinh acosh atanh erf erfc tgamma lgamma logb").split()
BINARY = "pow hypot atan2 remainder nextafter".split()
R1CS = "--r1cs", "/dev/null", "--wtns", "/dev/null"
PLONKISH = "-c", "/dev/null", "-t", "/dev/null"
GUEST = ctypes.CDLL(Path(executable()).parent / "tests/guest_rig.so")
SYSTEM = ctypes.CDLL("libm.so.6")
HEADER = """\
#define _GNU_SOURCE 1
#include <math.h>
#define BITS(x) __builtin_bit_cast(unsigned long, (double)(x))
"""


def bits_of(value):
    return struct.unpack("Q", struct.pack("d", value))[0]


def call(library, name, *arguments):
    kind = ctypes.c_float if name.endswith("f") and name != "erf" else ctypes.c_double
    function = getattr(library, name)
    function.restype = kind
    return function(*(kind(each) if isinstance(each, float) else each for each in arguments))


def disputed(name, *before):
    """A last argument for which this machine's library, and so LLVM's folding, has other bits."""
    random = Random(name)
    while True:
        x = random.uniform(0, 8)
        if call(GUEST, name, *before, x) != call(SYSTEM, name, *before, x):
            return x


class MathTest(FolderTest):
    def build(self, expressions, *flags, header=HEADER, name="program.c"):
        """A circuit of two doubles, x and y, whose results are the expressions' bits."""
        self.write(name, f"""{header}
            typedef struct {{ unsigned long bits[{len(expressions)}]; }} Results;
            [[circuit]] Results f([[private_input]] unsigned long a,
                                  [[private_input]] unsigned long b) {{
                double x = __builtin_bit_cast(double, a), y = __builtin_bit_cast(double, b);
                Results results = {{{{{", ".join(f"BITS({each})" for each in expressions)}}}}};
                return results;
            }}""")
        return "-b", name, *flags

    def results(self, command, x, y):
        inputs = self.input_flags(private=[hex(bits_of(x)), hex(bits_of(y))])
        return printed_numbers(self.assigner(*command, *inputs, "--check"))

    def assert_gives(self, expected, x, y, *flags, **options):
        results = self.results(self.build(list(expected), *flags, **options), x, y)
        self.assertEqual(dict(zip(expected, results)),
                         {key: bits_of(value) for key, value in expected.items()}, flags)

    def test_every_function_on_private_arguments(self):
        for flags, x, y in ((R1CS, 0.7, -2.5), (R1CS, -3.25, 1e30), (PLONKISH, 1e22, 0.1)):
            self.assert_gives(
                {f"{name}{suffix}({'x, y' if name in BINARY else 'x'})":
                 call(GUEST, name + suffix, *(x, y)[:1 + (name in BINARY)])
                 for name in UNARY + BINARY for suffix in ("", "f")}, x, y, *flags)

    def test_a_small_field_and_a_budget(self):
        expected = {f"{name}(x)": call(GUEST, name, 1e-40) for name in ("expf", "logf", "sin")}
        self.assert_gives(expected, 1e-40, 0, *R1CS, "--modulus", str(2**64 - 2**32 + 1))
        header = HEADER + "double climb(double x) { while (x < 9) x = expf(x); return x; }\n"
        height = 0.25
        while height < 9:
            height = call(GUEST, "expf", height)
        self.assert_gives({"climb(x)": height}, 0.25, 0, *R1CS, "--budget", "fit", header=header)

    def test_constants_are_free_and_never_meet_this_machines_library(self):
        header = HEADER + ("[[gnu::always_inline]] static inline double inlined(double x) "
                           "{ return exp(x); }\n")
        expected = {f"{name}({(x := disputed(name)).hex()})": call(GUEST, name, x)
                    for name in ("exp", "log", "sin", "cosf", "tanh", "cbrt", "erf", "log1p")}
        x, y = disputed("exp"), disputed("pow", 3.0)
        expected |= {f"inlined({x.hex()})": call(GUEST, "exp", x),
                     f"pow(3, {y.hex()})": call(GUEST, "pow", 3.0, y)}
        for level in LEVELS:
            counts = []
            for results in expected, {str(i): i for i in range(len(expected))}:
                self.assert_gives(results, 0, 0, level, *R1CS, "--stats", "stats.json",
                                  header=header)
                counts.append(json.loads(self.read("stats.json"))["constraints"])
            self.assertEqual(*counts)

    def test_the_optimiser_does_not_rewrite_powers(self):
        random = Random(1)
        x = next(x for x in iter(random.random, None)
                 if call(GUEST, "pow", x, 0.5) != math.sqrt(x))
        y = next(y for y in iter(random.random, None)
                 if call(GUEST, "pow", y, -1.0) != 1 / y)
        expected = {"pow(x, 0.5)": call(GUEST, "pow", x, 0.5), "pow(x, 2)": x * x,
                    "pow(y, -1)": call(GUEST, "pow", y, -1.0),
                    "pow(2, x)": call(GUEST, "pow", 2.0, x)}
        for level in LEVELS:
            self.assert_gives(expected, x, y, level, *R1CS)

    def test_the_optimiser_does_not_fuse_a_product_and_a_sum(self):
        header = HEADER + "".join(
            f"{kind} double {name}(double a, double b) {{ return a * b - 1; }}\n"
            for kind, name in (("static", "plain"), ("[[gnu::always_inline]] static", "inlined")))
        expected = {f"{name}(0.1, 10)": 0.1 * 10 - 1 for name in ("plain", "inlined")}
        for level in LEVELS:
            self.assert_gives(expected, 0, 0, level, "-ffp-contract=on", *R1CS, header=header)

    def test_cmath(self):
        x, y = 0.3, 5.0
        expected = {"std::exp((float)x)": call(GUEST, "expf", x),
                    "std::pow(x, 3)": call(GUEST, "pow", x, 3.0),
                    "std::atan2((float)x, (float)y)": call(GUEST, "atan2f", x, y),
                    "std::log((int)y)": call(GUEST, "log", y),
                    "std::hypot((float)x, (float)y)": call(GUEST, "hypotf", x, y),
                    "std::scalbn((float)y, 2)": 20, "std::ilogb(x)": -2}
        self.assert_gives(expected, x, y, LEVELS[-1], *R1CS, name="program.cpp",
                          header=HEADER + "#include <cmath>\n")

    def test_exact_functions(self):
        for x, y in (-5.75, 3.0), (0.0, -0.0), (2.5, math.nan):
            expected = {f"{name}(x, y)": call(SYSTEM, name, x, y) for name in (
                "fdim", "fdimf", "fminimum", "fmaximumf", "fminimum_numf", "fmaximum_num")}
            fraction, exponent = math.frexp(x)
            expected |= {"frexp(x, &n)": fraction, "n": exponent, "(frexpf(x, &n), n)": exponent,
                         "scalbln(x, -1L << 40)": x * 0, "scalblnf(x, 3)": 8 * x,
                         'nan(x ? "0x15" : "21")': call(SYSTEM, "nan", b"21"),
                         'nanf(x ? "7z" : "")': math.nan}
            self.assert_gives(expected, x, y, *R1CS, header=HEADER + "static int n;\n")

    def test_intrinsics_on_vectors(self):
        x, y = 1.1, -6.5
        pair, ints = "<2 x double>", "<2 x i32>"
        square = x * x
        cases = [  # name, result, further operands, the member to read, its lanes
            *((name, pair, "", None, [call(GUEST, name, x), call(GUEST, name, y)])
              for name in ("exp", "exp10", "log2", "tan", "atan", "cosh")),
            ("pow", pair, f", {pair} %v", None, [call(GUEST, "pow", z, z) for z in (x, y)]),
            ("powi", pair, ", i32 %n", None, [1 / (x * (square * square)), 1 / y**5]),
            ("maximumnum", pair, f", {pair} zeroinitializer", None, [x, 0]),
            ("sincos", f"{{{pair}, {pair}}}", "", 1, [call(GUEST, "cos", z) for z in (x, y)]),
            ("modf", f"{{{pair}, {pair}}}", "", 0, [x - 1, -0.5]),
            ("modf", f"{{{pair}, {pair}}}", "", 1, [1, -6]),
            ("frexp", f"{{{pair}, {ints}}}", "", 0, [x / 2, y / 8])]
        body = ""
        for i, (name, result, operands, member, _) in enumerate(cases):
            body += f"%c{i} = call {result} @llvm.{name}({pair} %v{operands})\n"
            body += (f"%m{i} = freeze {pair} %c{i}\n" if member is None else
                     f"%m{i} = extractvalue {result} %c{i}, {member}\n")
            body += (f"%b{i} = bitcast {pair} %m{i} to <2 x i64>\n"
                     f"%r{i + 1} = insertvalue %Results %r{i}, <2 x i64> %b{i}, {i}\n")
        self.write("program.ll", f"""%Results = type [{len(cases)} x <2 x i64>]
            define %Results @f(<2 x i64> "private_input" %a, i32 "private_input" %n) "circuit" {{
              %v = bitcast <2 x i64> %a to {pair}
              %r0 = freeze %Results zeroinitializer
              {body}ret %Results %r{len(cases)}
            }}""")
        inputs = self.input_flags(private=[[hex(bits_of(x)), hex(bits_of(y))], -5])
        done = self.assigner("-b", "program.ll", *inputs, *R1CS, "--check")
        self.assertEqual(printed_numbers(done), [bits_of(z) for *_, lanes in cases for z in lanes])
