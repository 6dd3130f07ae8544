"""Proves an example from its source, and verifies it without its private inputs."""
from pathlib import Path

from running import FolderTest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SMALL = ("crc", "ledger", "merkle", "new_array", "proof", "search_tree", "service", "sudoku")
BUDGETED = ("jwt",)


class ExampleTest(FolderTest):
    def inputs(self, name, flag, file):
        if name == "service":
            request = (EXAMPLES / name / "requests.txt").read_text().splitlines()[0].split("\t")
            self.write(file, request[flag == "-p"])
            return flag, file
        return (flag, EXAMPLES / name / file) if (EXAMPLES / name / file).exists() else ()

    def assert_proves(self, name):
        [source] = (EXAMPLES / name).glob("circuit.c*")
        public = ("-b", source, *self.inputs(name, "-i", "inputs.json"))
        private = self.inputs(name, "-p", "private.json")
        fit = ("--budget", "fit", "--save-budget", "budget") if name in BUDGETED else ()
        results = self.assigner(*public, *private, *fit, "-c", "/dev/null", "-t",
                                "/dev/null").stdout
        if fit:
            public += ("--budget", "@budget")
        self.assertEqual(self.assigner("prove", *public, *private).stdout, results)
        self.assertEqual(self.assigner("verify", *public, "circuit.proof").stdout, results)
