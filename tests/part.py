"""Runs unittest modules: all their tests, every third, or the rest. It fails if that is none.

    part.py (all | third | rest) MODULE...
"""
import itertools
import os
import sys
import unittest


class PartLoader(unittest.TestLoader):
    def __init__(self, part):
        super().__init__()
        self.choices = itertools.cycle({"all": (True,), "third": (True, False, False),
                                        "rest": (False, True, True)}[part])

    def getTestCaseNames(self, case):
        return [name for name in super().getTestCaseNames(case) if next(self.choices)]


if __name__ == "__main__":
    sys.path[0] = os.getcwd()
    result = unittest.main(module=None, testLoader=PartLoader(sys.argv.pop(1)), exit=False).result
    sys.exit(not result.testsRun or not result.wasSuccessful())
