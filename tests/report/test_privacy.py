"""What a report must not hold: private values, other files, and anything that is not text."""
import json
import os
import random
import re
import tempfile
from pathlib import Path

from command import INPUTS, SHARE
from reports import ReportTest

SECRET = "918273645"


def values(data):
    return {value["name"]: value["leaves"] or value["remark"]
            for value in [*data["parameters"], data["results"]]}


class ValuesTest(ReportTest):
    def page_for(self, players, *flags):
        self.write_inputs(f"{players}.json", players)
        self.report("-b", "share.ll", "-i", "public.json", "-p", f"{players}.json", *flags)
        return self.page

    def test_equal_results_give_equal_bytes(self):
        for flags in [(), ("--r1cs", "out.r1cs")]:
            self.assertEqual(self.page_for(601, *flags), self.page_for(1199, *flags))
        self.assertNotEqual(self.page_for(601), self.page_for(7))

    def test_private_results_are_left_out(self):
        self.assertEqual(self.page_for(601, "--private-output"),
                         self.page_for(7, "--private-output"))
        self.assertEqual(values(self.report(*SHARE, "--private-output"))["return"], "private")

    def test_public_values(self):
        self.assertEqual(values(self.report(*SHARE)),
                         {"pot": ["1200"], "players": "private", "return": ["171", "176"]})

    def test_a_circuit_alone_shows_no_made_up_values(self):
        assigned = self.report(*SHARE)
        data = self.report("-b", "share.ll", "--generate-type", "circuit")
        self.assertEqual(values(data), {"pot": "public, and not given", "players": "private",
                                        "return": "public, and not computed"})
        for part in ("frames", "files", "tables"):
            self.assertEqual(data[part], assigned[part])

    def test_long_values_are_cut(self):
        self.write("first.ll", "define i8 @first(ptr %text) {\n  %r = load i8, ptr %text\n"
                               "  ret i8 %r\n}\n")
        self.write("text.json", json.dumps([{"string": "x" * 3000}]))
        text = self.report("-b", "first.ll", "-i", "text.json")["parameters"][0]
        self.assertEqual((text["string"], text["leaves"], text["leftOut"]),
                         ("x" * 256 + "\u2026", ["120"] * 1024, 3001 - 1024))


class QuotingTest(ReportTest):
    def test_only_sources_are_quoted(self):
        outside = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (outside / "far.c").write_text(SECRET)
        self.write_inputs("inputs.c", int(SECRET))
        os.link(self.folder / "inputs.c", self.folder / "hard.c")
        os.mkfifo(self.folder / "pipe.c")
        (self.folder / "folder.c").mkdir()
        for name, text in {"notes.txt": SECRET, "binary.c": SECRET + "\0", "short.c": "",
                           "huge.c": SECRET + "\n" * (4 << 20), "fine.h": "quoted"}.items():
            self.write(name, text)
        for name, target in {"soft.c": "inputs.c", "notes.c": "notes.txt", "loop.c": "loop.c",
                             "near.c": outside / "far.c", "null.c": os.devnull}.items():
            (self.folder / name).symlink_to(target)
        reasons = {
            "holds inputs": ["inputs.c", "hard.c", "soft.c", "public.json"],
            "not a regular file": ["pipe.c", "folder.c", "null.c", os.devnull],
            "not named like": ["notes.txt", "notes.c"],
            "outside": [str(outside / "far.c"), f"../{outside.name}/far.c", "near.c"],
            "not found": ["missing.c", "loop.c"],
            "not text": ["binary.c"], "larger": ["huge.c"], "changed": ["short.c"]}
        paths = [path.encode() for group in reasons.values() for path in group]
        data = self.placed_report([b"fine.h", *paths], "-i", "public.json", "-p", "inputs.c")
        files = {file["path"]: file for file in data["files"]}
        for reason, group in reasons.items():
            for path in group:
                self.assertIn(reason, files[path]["absence"], path)
                self.assertEqual([len(line) for line in files[path]["lines"]], [3])
        self.assertEqual(files["fine.h"]["lines"][0][3], "quoted")
        self.assertNotIn(SECRET.encode(), self.page)

    def test_inputs_from_standard_input_are_not_quoted(self):
        self.write_inputs("inputs.c", int(SECRET))
        self.placed_report([b"inputs.c"])
        self.assertIn(SECRET.encode(), self.page)
        with (self.folder / "inputs.c").open() as stream:
            self.report("-b", "placed.ll", "--entry", "main", *INPUTS[:3], "-", stdin=stream)
        self.assertNotIn(SECRET.encode(), self.page)

    def test_any_bytes_come_out_as_visible_text(self):
        choice = random.Random(1)
        pieces = [bytes([byte]) for byte in range(1, 256) if byte not in b"\n\r"] + [
            b"</script>", b"<!--", b"\xed\xa0\x80", b"\xc0\xbc", b"\xf4\x90\x80\x80", b"\xe2\x80",
            *(letter.encode() for letter in "\xe9\u4e2d\U0001f600\x85\u202e\u2066\u2028")] * 20
        lines = [b"".join(choice.choices(pieces, k=choice.randrange(20))) for _ in range(500)]
        (self.folder / "noise.c").write_bytes(b"\n".join(lines) + b"\n")
        files = {file["path"]: file for file in self.placed_report([b"noise.c"])["files"]}
        self.assertEqual([line[3] for line in files["noise.c"]["lines"]], list(map(spelt, lines)))
        self.assertEqual(self.page.count(b"</script"), 2)


def spelt(line):
    text = line.decode(errors="backslashreplace")
    text = re.sub("[\x00-\x08\x0a-\x1f\x7f]", lambda found: f"\\x{ord(found[0]):02x}", text)
    return re.sub("[\x80-\x9f\xad\u061c\u200b-\u200f\u2028-\u202e\u2060-\u206f]",
                  lambda found: f"\\u{{{ord(found[0]):04x}}}", text)
