"""The examples that assigner compiles itself, against Python's answers."""
import json
import math
import zlib

from command import REPOSITORY, CommandTest

EXAMPLES = REPOSITORY / "examples"


def given(example, name):
    """The value of the only parameter in an example's input file."""
    [entry] = json.loads((EXAMPLES / example / name).read_text())
    [value] = entry.values()
    return value


class SourceExamplesTest(CommandTest):
    def command(self, example, public=None, private=None):
        """With the example's own inputs, or with these values in their place."""
        [source] = (EXAMPLES / example).glob("circuit.c*")
        command = ["-b", source, "--check"]
        for flag, name, value in (("-i", "inputs.json", public), ("-p", "private.json", private)):
            if value is not None:
                key = {int: "int", str: "string", list: "array"}[type(value)]
                self.write(name, json.dumps([{key: value}]))
                command += [flag, name]
            elif (EXAMPLES / example / name).exists():
                command += [flag, EXAMPLES / example / name]
        return command

    def expect(self, results, example, *flags, **inputs):
        done = self.assigner(*self.command(example, **inputs), *flags)
        self.assertEqual((list(map(int, done.stdout.split())), done.stderr), (results, ""))
        return self.read("circuit.crct")

    def test_sudoku(self):
        self.expect([], "sudoku")
        self.expect([], "sudoku", "-O2")
        empty = [[0] * 9] * 9
        solution = given("sudoku", "private.json")
        relabelled = [[digit % 9 + 1 for digit in row] for row in solution]
        self.expect([], "sudoku", public=empty, private=relabelled)
        without_boxes = [[(row + column) % 9 + 1 for column in range(9)] for row in range(9)]
        for fragment, inputs in (("given == digit", {"private": relabelled}),
                                 ("0x1ff", {"public": empty, "private": without_boxes}),
                                 ("digit >= 1", {"public": empty, "private": empty})):
            self.refused(fragment, *self.command("sudoku", **inputs), status=1)

    def test_sort(self):
        falling = list(range(2**32 - 1, 2**32 - 32, -1))
        self.assertEqual(self.expect(sorted(given("sort", "private.json"))[7::8], "sort"),
                         self.expect(sorted(falling)[7::8], "sort", private=falling))

    def test_bytecode(self):
        factorial = math.factorial(given("bytecode", "inputs.json"))
        square_plus_9 = [0x01, 5, 2, 3, 0x91, 2] + [0] * 10
        self.assertEqual(self.expect([factorial], "bytecode"),
                         self.expect([12 * 12 + 9], "bytecode", public=12, private=square_plus_9))
        self.expect([factorial], "bytecode", "-O2")
        self.refused("aborts", *self.command("bytecode", public=100), status=1)
        self.refused("out of bounds", *self.command("bytecode", private=[0x11] * 16), status=1)

    def test_crc(self):
        message = given("crc", "private.json")
        shorter = "abc".ljust(len(message), "\0")
        self.assertEqual(self.expect([zlib.crc32(message.encode())], "crc"),
                         self.expect([zlib.crc32(b"abc")], "crc", private=shorter))
        self.expect([zlib.crc32(message.encode())], "crc", "-O2")

    def test_search_tree(self):
        wanted, keys = given("search_tree", "inputs.json"), given("search_tree", "private.json")
        least = min(key for key in keys if key >= wanted)
        self.assertEqual(self.expect([least], "search_tree"),
                         self.expect([-1], "search_tree", public=12, private=list(range(12))))
        self.expect([least], "search_tree", "-O2", private=sorted(keys, reverse=True))
