"""Holds scanners, which are functions from a text to a uint64_t, to their native builds."""
import json
import subprocess

from running import FolderTest

MAIN = """\
#include <stdint.h>
#include <stdio.h>
#include <string.h>
uint64_t ENTRY(const char *text);
int main(int count, char **texts) {
    char text[N + 1] = {0};
    memcpy(text, texts[1], strlen(texts[1]));
    printf("%lu", ENTRY(text));
}
"""


def random_texts(choose, alphabet, length, count):
    """Half of them fill the array. Characters come in runs."""
    texts = ("".join(choose.choice(alphabet) * choose.choice((1, 1, 2, 4)) for _ in range(length))
             for _ in range(count))
    return [text[:length if i % 2 else choose.randrange(length)] for i, text in enumerate(texts)]


def as_input(text, length):
    return [list(text.encode().ljust(length + 1, b"\0"))]


class ScannerTest(FolderTest):
    def native_results(self, source, entry, length, texts):
        """None where the program fails."""
        self.write("main.c", MAIN)
        subprocess.run(["clang-22", "-w", "-std=c23", f"-DN={length}", f"-DENTRY={entry}", source,
                        "main.c", "-o", "native"], cwd=self.folder, check=True)
        runs = [subprocess.run([self.folder / "native", text], capture_output=True, timeout=60)
                for text in texts]
        return [None if run.returncode else int(run.stdout) for run in runs]

    def compare(self, source, entry, length, texts, *flags):
        """One circuit serves all the texts. The witness of the longest that succeeds is checked."""
        wanted = self.native_results(source, entry, length, texts)
        self.write("texts.jsonl", "".join(json.dumps({"private": as_input(text, length)}) + "\n"
                                          for text in texts))
        out = self.folder / f"out{len(list(self.folder.iterdir()))}"
        longest = max((text for text, result in zip(texts, wanted) if result is not None), key=len)
        self.assigner("-b", source, "--entry", entry, f"-DN={length}", "--save-plan", "out.plan",
                      "--check", *self.input_flags(private=as_input(longest, length)), *flags)
        self.assigner("--plan", "out.plan", "--batch", "texts.jsonl", "--out-dir", out,
                      status=int(None in wanted))
        receipts = [out / f"line-{line + 1}.json" for line in range(len(texts))]
        self.assertEqual([int(json.loads(receipt.read_text())["results"][0])
                          if receipt.exists() else None for receipt in receipts], wanted)

    def constraints(self, source, entry, length, *flags):
        self.write("private.json", json.dumps(as_input("", length)))
        self.assigner("-b", source, "--entry", entry, f"-DN={length}", "-p", "private.json",
                      "--r1cs", "/dev/null", "--stats", "stats.json", *flags)
        return json.loads(self.read("stats.json"))["constraints"]
