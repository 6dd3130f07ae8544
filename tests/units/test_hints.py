"""A hint of the library's is recorded once, and serves all the calls of its unit."""
import json

from running import FolderTest, printed_numbers

DECODING = """\
#include <assigner/signatures.h>
typedef struct { uint8_t at[4][32]; } Codes;

[[circuit]] int count([[private_input]] Codes codes, [[private_input]] unsigned chosen) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        assigner_point point;
        if (chosen >> i & 1) count += assigner_ed25519_decode(&point, codes.at[i]);
    }
    return count;
}
"""
BASE_POINT = [0x58] + [0x66] * 31  # RFC 8032


class SharedHintTest(FolderTest):
    def test_a_hint_over_a_limit_is_not_blamed_on_the_inputs(self):
        """The limit suffices for the circuit, but not for finding a square root."""
        self.write("count.c", DECODING)
        self.assigner("-b", "count.c", "--units", "always", "--max-instructions", "4000",
                      "--generate-type", "circuit", "--save-plan", "count.plan",
                      "--stats", "stats.json")
        self.assertEqual(json.loads((self.folder / "stats.json").read_text())["instances"], 4)
        run = "--plan", "count.plan", "-p", "private.json", "-t", "out"
        self.write("private.json", json.dumps([[BASE_POINT] * 4, 0]))
        self.assertEqual(printed_numbers(self.assigner(*run)), [0])
        self.write("private.json", json.dumps([[BASE_POINT] * 4, 0b1000]))
        self.assertIn("raise that with --max-instructions", self.assigner(*run, status=3).stderr)
