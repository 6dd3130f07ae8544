"""`assigner prove --batch`."""
import json

from proving import ProofTest

BATCH = ("--batch", "lines.jsonl", "--out-dir", "out")
PROVE = ("prove", "-b", "share.ll", *BATCH)


class BatchTest(ProofTest):
    def write_lines(self, *pairs):
        self.write("lines.jsonl", "".join(
            (json.dumps({"public": [pair[0]], "private": [pair[1]]}) if pair else "") + "\n"
            for pair in pairs))

    def files(self):
        return {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}

    def assert_proves(self, line, pot, players):
        done = self.assigner("verify", "-b", "share.ll", "-i", "-", f"out/line-{line}.proof",
                             input=f"[{pot}]")
        self.assertEqual(done.stdout, f"{pot // players}\n{pot % 256}\n")

    def test_each_line_is_proved_with_one_key(self):
        self.write_lines((1200, 7), None, (90, 4))
        done = self.assigner(*PROVE, "-l", "debug")
        self.assertEqual(list(map(json.loads, done.stdout.splitlines())),
                         [{"line": 1, "result": ["171", 176]}, {"line": 3, "result": ["22", 90]}])
        self.assertEqual(done.stderr.count("making the key"), 1)
        self.assertEqual(self.listing() - self.given,
                         {"lines.jsonl", "out", "out/line-1.proof", "out/line-3.proof"})
        self.assert_proves(1, 1200, 7)
        self.assert_proves(3, 90, 4)

    def test_shards_of_a_plan(self):
        self.assigner("-b", "share.ll", "--generate-type", "circuit", "--save-plan", "share.plan")
        self.write_lines((10, 1), (20, 2), (30, 4))
        command = ("prove", "--plan", "share.plan", "-c", "share.crct", *BATCH, "--shard")
        self.assigner(*command, "1/2")
        self.assertEqual(set(self.files()), {"line-2.proof"})
        self.assigner(*command, "0/2")
        self.assertEqual(len(self.files()), 3)
        self.assert_proves(3, 30, 4)

    def test_a_rerun_redoes_what_is_no_longer_proved(self):
        self.write_lines(*[(100, 5)] * 6)
        self.assigner(*PROVE)
        before = self.files()
        self.write_bytes("out/line-4.proof", before["line-4.proof"][:-7])
        self.write_bytes("out/line-5.proof", b"")
        self.write_lines((100, 5), (101, 5), (100, 10), (100, 5), (100, 5), (100, 0))
        done = self.assigner(*PROVE, status=1)
        self.assertIn("lines.jsonl:6: error: this line has no proof", done.stderr)
        self.assertIn("1 of 6 lines failed", done.stderr)
        self.assertEqual(len(done.stdout.splitlines()), 5)
        after = self.files()
        self.assertEqual({name for name in before if before[name] == after.get(name)},
                         {"line-1.proof"})
        self.assertNotIn("line-6.proof", after)
        for line, pot, players in (2, 101, 5), (3, 100, 10), (4, 100, 5), (5, 100, 5):
            self.assert_proves(line, pot, players)

    def test_other_files_are_neither_replaced_nor_removed(self):
        out = self.folder / "out"
        out.mkdir()
        self.write("out/line-1.proof", "my proof of the lemma")
        self.write("out/line-2.proof", "and of the theorem")
        (out / "line-3.proof").symlink_to("../share.ll")
        before = self.files()
        self.write_lines((100, 5), (100, 0), (100, 5), (100, 5))
        done = self.assigner(*PROVE, status=2)
        self.assertEqual(done.stderr.count("this is not a proof, so it is not replaced"), 2)
        self.assertEqual({name: self.files()[name] for name in before}, before)
        self.assert_proves(4, 100, 5)

    def test_proofs_of_lines_that_are_gone_are_reported_and_kept(self):
        self.write_lines((100, 5), (100, 5), (100, 5))
        self.assigner(*PROVE)
        before = self.files()
        self.write_lines((100, 5), None)
        self.assertIn("(2 of them, from line-2.proof on)", self.assigner(*PROVE).stderr)
        self.assertEqual(self.files(), before)

    def test_the_first_line_gives_the_lengths(self):
        self.write_first()
        line = {"offset": 1, "label": "a", "words": [2], "note": "n"}
        self.write("lines.jsonl", f"{json.dumps(line)}\n{json.dumps({**line, 'note': 'long'})}\n")
        done = self.assigner("prove", "-b", "first.c", *BATCH, status=2)
        self.assertIn("'note' has length 5", done.stderr)
        self.write("line.json", json.dumps(line))
        self.assertEqual(self.statement("-b", "first.c", "--inputs", "line.json",
                                        "out/line-1.proof")["result"], 2 - 1 + ord("a"))
