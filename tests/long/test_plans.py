"""A plan of each example writes the bytes of a direct run, on one thread and on several."""
import filecmp
import json
import os
import random
from pathlib import Path

from running import FolderTest

REPOSITORY = Path(__file__).resolve().parents[2]
EXAMPLES = ("bytecode", "crc", "ed25519", "ledger", "merkle", "new_array", "search_tree", "sort",
            "sudoku")
BACK_ENDS = (("-c", "-t"), ("--r1cs", "--wtns"))


class LongPlanTest(FolderTest):
    def assert_same(self, program, inputs):
        for circuit, output in BACK_ENDS:
            with self.subTest(program=program, output=output):
                results = self.assigner(*program, *inputs, "--check", circuit, os.devnull, output,
                                        "direct", "--save-plan", "saved").stdout
                for threads in "1", "3":
                    self.assertEqual(self.assigner("--plan", "saved", *inputs, output, "planned",
                                                   "-j", threads).stdout, results)
                    filecmp.clear_cache()
                    self.assertTrue(filecmp.cmp(self.folder / "direct", self.folder / "planned",
                                                shallow=False))

    def test_examples(self):
        for name in EXAMPLES:
            folder = REPOSITORY / "examples" / name
            inputs = [word for flag, file in (("-i", "inputs.json"), ("-p", "private.json"))
                      if (folder / file).exists() for word in (flag, folder / file)]
            self.assert_same(["-b", next(folder.glob("circuit.c*")), "-O2"], inputs)

    def test_files_that_take_several_threads(self):
        chooser = random.Random(1)
        words = [chooser.getrandbits(32) for _ in range(16 * 20)]
        (self.folder / "words.json").write_text(json.dumps([words]))
        self.assert_same(["-b", REPOSITORY / "bench/witness/sha256.c", "-DBLOCKS=20"],
                         ["-p", "words.json"])
