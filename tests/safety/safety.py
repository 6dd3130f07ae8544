"""Runs a small source file at -O0 and -O2, which must end alike."""
from running import LEVELS, FolderTest, printed_numbers


class SafetyTest(FolderTest):
    def runs(self, source, public=(), private=(), *flags, name="program.c", status=0):
        """The runs at each level, each with its constraints checked."""
        self.write(name, source)
        inputs = self.input_flags(public, private)
        return [self.assigner("-b", name, level, *inputs, "--check", *flags, status=status)
                for level in LEVELS]

    def assert_gives(self, results, *arguments, **options):
        for done in self.runs(*arguments, **options):
            self.assertEqual(printed_numbers(done), results, done.args)

    def assert_ends(self, status, fragment, *arguments, **options):
        for done in self.runs(*arguments, status=status, **options):
            self.assertIn(fragment, done.stderr, done.args)
            self.assertFalse(done.stdout)
