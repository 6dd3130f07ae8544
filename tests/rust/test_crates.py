"""The examples that take crates from the registry, unchanged."""
import hashlib
import json
import os
import shutil
from pathlib import Path

from running import FolderTest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
OUR_C = """#include <assigner/sha2.h>
typedef struct { uint8_t bytes[32]; } Digest;
[[circuit]] Digest digest([[private_input]] const uint8_t message[64]) {
    Digest digest;
    assigner_sha256(digest.bytes, message, 64);
    return digest;
}"""


class Crates(FolderTest):
    def build(self, example, *flags):
        shutil.copytree(EXAMPLES / example, self.folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("target"))
        done = self.assigner("-b", "Cargo.toml", "-p", "private.json", "--r1cs", "a.r1cs", "--json",
                             "--check", "--stats", "stats.json", *flags)
        return json.loads(done.stdout)

    def constraints(self):
        return json.loads(self.read("stats.json"))["constraints"]

    def test_sha2_is_as_small_as_our_c(self):
        digest = self.build("rust_sha2")
        message = json.loads(self.read("private.json"))[0]["string"]
        self.assertEqual(bytes(digest), hashlib.sha256(message.encode()).digest())
        theirs = self.constraints()
        self.write("ours.c", OUR_C)
        self.assigner("-b", "ours.c", "-p", "private.json", "--r1cs", os.devnull, "--stats",
                      "stats.json")
        self.assertLessEqual(theirs, 1.1 * self.constraints())

    def test_serde_reads_a_private_document(self):
        self.assertIs(self.build("rust_json", "-i", "inputs.json", "--budget", "fit", "--save-plan",
                                 "a.plan"), True)
        sample = json.loads(self.read("private.json"))[0]["string"]
        for document, verdict in (('{"name": "B", "age": 17, "member": true}', False),
                                  ('{"member":true,"age":18,"name":"Another Name"}', True),
                                  ('{"age": 200, "name": "", "member": true}', False),
                                  ('{"age": 40, "name": "C", "member": false}', False),
                                  ('{"name": "B", "age": 300, "member": true}', None),
                                  ('{"name": "B", "age": 36, "member": true', None)):
            self.write("other.json", json.dumps([{"string": document.ljust(len(sample))}]))
            done = self.assigner("--plan", "a.plan", "-i", "inputs.json", "-p", "other.json",
                                 "--json", status=int(verdict is None))
            if verdict is None:
                self.assertIn("the program panics: a person", done.stderr)
            else:
                self.assertIs(json.loads(done.stdout), verdict, document)
