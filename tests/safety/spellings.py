"""Gives one program many inputs, directly and through a plan, which must treat them alike."""
import json

from running import FolderTest


class SpellingTest(FolderTest):
    def build(self, source, sample=None, name="program.c"):
        """Compiles at each level, and saves a plan for a table and one for an R1CS."""
        self.write(name, source)
        self.write("sample.json", json.dumps(sample))
        self.ways = []
        for level, kind in zip(("-O0", "-O2"), ((), ("--r1cs", "program.r1cs"))):
            self.assigner("compile", "-b", name, level, "-o", f"{level[1:]}.ll")
            program = ("-b", f"{level[1:]}.ll", *kind)
            self.assigner(*program, "--generate-type", "circuit", "--save-plan", level[1:],
                          *(("--inputs", "sample.json") if sample else ()))
            self.ways += [(*program, "--check"), ("--plan", level[1:])]

    def outcomes(self, inputs, *flags, status=0):
        self.write("input.json", json.dumps(inputs))
        return [self.assigner(*way, "--inputs", "input.json", "--json", *flags, status=status)
                for way in self.ways]

    def assert_gives(self, inputs, result, *flags):
        for done in self.outcomes(inputs, *flags):
            # As text, since 1 == 1.0 == True.
            self.assertEqual(json.dumps(json.loads(done.stdout)), json.dumps(result), done.args)

    def assert_refuses(self, inputs, *fragments):
        for done in self.outcomes(inputs, status=2):
            self.assertFalse(done.stdout)
            for fragment in ("input.json:1:", *fragments):
                self.assertIn(fragment, done.stderr, done.args)
