"""--profile, --sym and `assigner compile`, on a program whose costs are known."""
import json

from command import CommandTest
from fields import MODULI
from outputs import R1csOutputs

# In an R1CS, a byte costs 8 constraints, and its square 16 and the product.
PROGRAM = """\
static unsigned square(unsigned char x) {
    return (unsigned char)(x * x);
}

[[circuit]] unsigned char mix([[private_input]] const unsigned char *keys, unsigned char salt) {
    return square(keys[0]) ^ keys[1] ^ salt;
}
"""
FILES = ("-i", "public.json", "-p", "private.json", "--check")
MIX = ("-b", "mix.c", *FILES)
RESULT = 200 * 200 % 256 ^ 3 ^ 9


class ReportsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("mix.c", PROGRAM)
        self.write_inputs("public.json", 9)
        self.write("private.json", json.dumps([{"array<int>": [200, 3]}]))

    def profile(self, *flags):
        done = self.assigner(*MIX, *flags, "--profile", "folded.txt", "--stats", "stats.json")
        self.assertEqual(done.stdout, f"{RESULT}\n")
        lines = (line.rsplit(" ", 1) for line in self.read("folded.txt").decode().splitlines())
        return done.stderr, {stack: int(cost) for stack, cost in lines}, json.loads(
            self.read("stats.json"))

    def test_profile_accounts_for_every_constraint(self):
        summary, stacks, stats = self.profile("--r1cs", "mix.r1cs")
        self.assertEqual(stacks["mix (mix.c:6);square (mix.c:2)"], 17)
        self.assertEqual(sum(stacks.values()), stats["constraints"])
        self.assertRegex(summary, r"constraints +function\n(.*\n)* +17 +square\n")
        self.assertRegex(summary, r" 17 +square \(mix.c:2\)")

    def test_profile_shares_out_the_rows(self):
        summary, stacks, stats = self.profile()
        self.assertIn("mix (mix.c:6);square (mix.c:2)", stacks)
        self.assertAlmostEqual(sum(stacks.values()), stats["rows"], delta=len(stacks) / 2)
        self.assertRegex(summary, r"rows +function")

    def test_profile_leaves_the_circuit_alone(self):
        self.assigner(*MIX, "--r1cs", "plain.r1cs")
        self.profile("--r1cs", "profiled.r1cs")
        self.assertEqual(self.read("plain.r1cs"), self.read("profiled.r1cs"))

    def test_symbols_name_the_wires_in_circoms_order(self):
        self.assigner(*MIX, "--sym", "mix.sym")
        wires = R1csOutputs(self.folder / "mix.r1cs", self.folder / "mix.wtns",
                            MODULI["bn254"]).wires()
        named = {}
        for line in self.read("mix.sym").decode().splitlines():
            _, wire, _, name = line.split(",")
            named[name] = int(wire), wires[int(wire)]
        self.assertEqual(named, {"main.return[0]": (1, RESULT), "main.salt": (2, 9),
                                 "main.keys[0]": (3, 200), "main.keys[1]": (4, 3)})
        self.assertEqual((self.folder / "mix.wtns").stat().st_mode & 0o077, 0)

    def test_the_two_kinds_of_output_do_not_mix(self):
        self.refused("--r1cs", *MIX, "--r1cs", "a", "-t", "b")

    def test_compiled_ir_gives_the_same_circuit(self):
        self.assigner("compile", "-b", "mix.c")
        self.assertIn(b'target triple = "assigner"', self.read("mix.ll"))
        self.assigner(*MIX)
        done = self.assigner("-b", "mix.ll", *FILES, "-c", "a", "-t", "b")
        self.assertEqual(done.stdout, f"{RESULT}\n")
        self.assertEqual(self.read("a"), self.read("mix.crct"))
