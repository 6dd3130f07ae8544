"""The programs in examples/, compiled with stock clang."""
import json
import subprocess

from command import REPOSITORY, CommandTest

EXAMPLES = REPOSITORY / "examples"
LEVELS = (("-O0", "-g"), ("-O0",), ("-O1",), ("-O2", "-g"))


class ExamplesTest(CommandTest):
    def compile(self, example, flags):
        subprocess.run(["clang++-22", "-S", "-emit-llvm", "-fwrapv", *flags,
                        EXAMPLES / example / "circuit.cpp", "-o", self.folder / "circuit.ll"],
                       check=True)

    def test_new_array(self):
        self.compile("new_array", ("-g",))
        command = ("-b", "circuit.ll", "-i", "public.json", "--check")
        for num in (0, 1, 5, 137, 30000):
            self.write_inputs("public.json", num)
            done = self.assigner(*command)
            self.assertEqual(int(done.stdout) % 2**32, num * (3 * num + 1))
            self.assertRegex(done.stderr, r"circuit\.cpp:\d+:\d+: note: .*pinn")
            self.assertIn("num", done.stderr)
        self.write_inputs("public.json", -1)
        self.refused("circuit.cpp:6:", *command, status=1)

    def test_ledger(self):
        ledger = EXAMPLES / "ledger"
        [rate] = json.loads((ledger / "inputs.json").read_text())
        [amounts] = json.loads((ledger / "private.json").read_text())
        self.write("large.json", json.dumps([{"array<int>": [2**60] * 8}]))
        command = ("-b", "circuit.ll", "-i", ledger / "inputs.json", "--check", "-p")
        for flags in LEVELS:
            with self.subTest(flags):
                self.compile("ledger", flags)
                done = self.assigner(*command, ledger / "private.json")
                self.assertEqual(int(done.stdout),
                                 sum(amounts["array<int>"]) * rate["int"] // 10000)
                self.assertEqual(done.stderr, "")
                self.assertEqual(self.public_values("circuit")[0], [rate["int"]])
                self.refused("trap", *command, ledger / "overflowing.json", status=1)
                self.refused("trap", *command, "large.json", status=1)
