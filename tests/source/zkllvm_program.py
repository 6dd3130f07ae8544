"""Runs the entries of zkllvm.cpp."""
import json
import random
import tempfile
import unittest
from pathlib import Path

from running import printed_numbers, run_in


def circuit_field(curve):
    """The -e that zkLLVM needs for this curve."""
    return "pallas" if curve.name == "ed25519" else curve.name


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
        return run_in(cls.folder, *words)

    def attempt(self, entry, inputs, *flags, over="pallas"):
        (self.folder / "in.json").write_text(json.dumps(inputs))
        return self.assigner("-b", "zkllvm.ll", "--entry", entry, "-i", "in.json", "-e", over,
                             "--check", *flags)

    def results(self, entry, inputs, *flags, over="pallas"):
        done = self.attempt(entry, inputs, *flags, over=over)
        self.assertEqual((done.returncode, done.stderr), (0, ""), entry)
        return printed_numbers(done)
