"""What --wasm writes, against direct runs. The corpus compares many more programs."""
import itertools
import json
import os
import struct

from fields import MODULI
from generators import generate, wires_of
from running import FolderTest, executable

SOURCE = r"""
#include <assert.h>
#include <assigner/fields.h>
#include <assigner/hint.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { SMALL = 1, LARGE = 5 } Size;
typedef struct { int16_t x; uint8_t tags[2]; } Item;

int typed(int8_t größe, [[private_input]] Item items[2], [[private_input]] Size size,
          [[private_input]] bool flag, [[private_input]] const char *text) {
    assert(items[0].x < 30000);
    return größe * items[0].x + items[1].tags[1] + (int)size + flag + text[0];
}

unsigned _BitInt(256) wide([[private_input]] unsigned _BitInt(256) x) { return x / 1000003; }

bool elements(assigner_field_bn254_scalar own, assigner_field_goldilocks64_base small,
              assigner_field_pallas_base other) {
    return own.value + small.value < other.value;
}

double real([[private_input]] float x, [[private_input]] double y) { return sqrt(x * x + y); }

static void find_root(const uint64_t *square, uint64_t *root) {
    for (*root = 0; *root * *root < *square;) ++*root;
    assert(*root < 100);
}

uint64_t hinted([[private_input]] uint64_t square) {
    uint64_t root;
    ASSIGNER_HINT(find_root, &square, &root);
    printf("é %lu %.2f\nend", root << 40, (double)root / 4);
    assert(root < 1000 && root * root == square);
    return root;
}

int steered([[private_input]] uint16_t n) {
    int steps = 0;
    for (; n != 1; steps++) n = n % 2 ? 3 * n + 1 : n / 2;
    return steps;
}

int pinned(int count, [[private_input]] int x) {
    for (int i = 0; i < count; i++) x = 3 * x + 1;
    return x;
}

uint8_t indexed([[private_input]] uint8_t cells[300], [[private_input]] uint8_t at) {
    for (int i = 0; i < 100; i++) at = cells[at]++;
    return at;
}
"""
TYPED = {"größe": -3, "items": [[-300, [1, 2]], [4, [5, 255]]], "size": 5, "flag": True,
         "text": "é"}
SIGNALS = TYPED | {"text": [0xc3, 0xa9, 0]}


def bits_of(code, number):
    return str(int.from_bytes(struct.pack(code, number), "little"))


class GeneratorTest(FolderTest):
    def build(self, entry, inputs, *flags):
        """Returns the wires of a direct run."""
        self.write("all.c", SOURCE)
        self.write("in.json", json.dumps(inputs))
        self.assigner("-b", "all.c", "--entry", entry, "--inputs", "in.json", "--wasm", "out.wasm",
                      "--save-plan", "out.plan", *flags)
        return wires_of(self.read("all.wtns"))

    def generate(self, *runs):
        return generate(self.folder / "out.wasm", *runs)

    def assert_gives(self, wires, *runs):
        for signals, outcome in zip(runs, self.generate(*runs)):
            self.assertTrue(outcome.get("wires") == wires, (signals, outcome.get("error"),
                                                            outcome["message"]))

    def assert_refuses(self, signals, fragment):
        outcome, = self.generate(signals)
        self.assertNotIn("wires", outcome)
        self.assertIn(fragment, outcome["message"] + outcome["error"])
        self.assertNotIn("31337", outcome["message"])

    def test_inputs_go_by_name_and_must_suit_their_types(self):
        wires = self.build("typed", TYPED)
        by_member = {name: value for name, value in SIGNALS.items() if name != "items"} | {
            "items[0].x": -300, "items[0].tags": [1, 2], "items[1].x:bits": 4,
            "items[1].tags": [5, 255]}
        self.assert_gives(wires, SIGNALS, by_member, SIGNALS | {"text": [-61, -87, 0]})
        for change, fragment in (
                ({"größe": 128}, "parameter 'größe': the value does not fit"),
                ({"größe": -129}, "must be from -2^7 to 2^7 - 1"),
                ({"items": [1, 2, 3, 4, 5, 31337]}, "'items', at [1].tags[1]: the value does not"),
                ({"items": [1, 2, -1, 4, 5, 6]}, "which is unsigned"),
                ({"items": [str(MODULI["bn254"] // 2), 2, 3, 4, 5, 6]}, "does not fit"),
                ({"size": 31337}, "not one of the enumerators"),
                ({"flag": 2}, "'flag'"),
                ({"text": [1, 2, 3]}, "its last byte must be zero"),
                ({"text": [1, 0]}, "text has size 3"),
                ({"other": 1}, "other has size -1"),
                ({"items[0].x": 1}, "under two names"),
                ({"items": [31337, 2, 3, 4, 5, 6]}, "all.c:15")):
            with self.subTest(change):
                self.assert_refuses(SIGNALS | change, fragment)
        self.assert_refuses({"größe": 1}, "'items', at [0].x: no value is given")

    def test_an_instance_outlives_failures_and_forgets_each_run(self):
        wires = self.build("typed", TYPED)
        _, *failures, last = self.generate(SIGNALS, *[SIGNALS | {"größe": 500}, {}] * 1500, SIGNALS)
        self.assertEqual({outcome.get("error") for outcome in failures}, {"exception 4"})
        self.assertEqual(last["wires"], wires)

    def test_the_file_holds_no_private_value(self):
        self.build("typed", TYPED)
        first = self.read("out.wasm")
        self.build("typed", TYPED | {"größe": 9, "size": 1, "text": "ab"})
        self.assertTrue(self.read("out.wasm") == first)

    def test_a_number_that_the_field_cannot_hold_comes_in_limbs(self):
        x = 2**256 - 12345
        for flags, bits in (((), 128), (("-e", "bls12381"), 256),
                            (("--modulus", str(2**127 - 1)), 64)):
            with self.subTest(flags):
                wires = self.build("wide", {"x": str(x)}, *flags)
                limbs = [str((x >> offset) % 2**bits) for offset in range(0, 256, bits)]
                self.assert_gives(wires, {"x": limbs})
                self.assert_refuses({"x": [str(2**bits), *limbs[1:]]}, f"2^{bits} - 1")

    def test_field_elements(self):
        inputs = {"own": "-5", "small": "-6", "other": "7"}
        signals = inputs | {"other": [7, 0]}
        self.assert_gives(self.build("elements", inputs), signals)
        self.assert_refuses(signals | {"small": str(2**64)}, "'small'")
        self.assert_refuses(signals | {"other": [0, str(2**127)]}, "'other'")

    def test_each_built_in_field_has_a_runner(self):
        self.write("same.ll", "define i1 @same(i64 %a, i64 %b) {\n  %c = mul i64 %a, %a\n"
                              "  %d = icmp eq i64 %c, %b\n  ret i1 %d\n}\n")
        inputs = {"a": "-123456789012345", "b": "5"}
        self.write("in.json", json.dumps(inputs))
        for field in MODULI:
            with self.subTest(field):
                self.assigner("-b", "same.ll", "--entry", "same", "-e", field,
                              "--inputs", "in.json", "--wasm", "out.wasm")
                self.assert_gives(wires_of(self.read("same.wtns")), inputs)

    def test_floats_are_whole_numbers_or_bits(self):
        wires = self.build("real", {"x": -3, "y": 0.1})
        self.assert_gives(wires, {"x": -3, "y:bits": bits_of("<d", 0.1)},
                          {"x:bits": bits_of("<f", -3), "y:bits": bits_of("<d", 0.1)})
        self.assert_refuses({"x:bits": 2**32, "y": 1}, "the bits of float")
        self.assert_refuses({"x": str(2**64), "y": 1}, "NAME:bits")

    def test_hints_run_print_and_fail(self):
        wires = self.build("hinted", {"square": 49})
        outcome, = self.generate({"square": 49})
        self.assertEqual(outcome["wires"], wires)
        self.assertEqual(outcome["printed"], f"é {7 << 40} 1.75\nend\n")
        for square in 50, 31337:
            self.write("in.json", json.dumps({"square": square}))
            said = self.assigner("--plan", "out.plan", "--inputs", "in.json", status=1).stderr
            outcome, = self.generate({"square": square})
            self.assertEqual(outcome["error"], "exception 4")
            self.assertIn(": error: ", outcome["message"])
            self.assertIn(outcome["message"].splitlines()[0], said)

    def test_rust_types(self):
        self.write("all.rs", "#[circuit] pub fn f(#[private_input] s: &str, o: Option<u8>) -> u8 {"
                             " s.as_bytes()[0] ^ o.unwrap_or(7) }")
        self.write("in.json", json.dumps({"s": "é", "o": 3}))
        self.assigner("-b", "all.rs", "--inputs", "in.json", "--wasm", "out.wasm")
        self.assert_gives(wires_of(self.read("all.wtns")), {"s": [0xc3, 0xa9], "o": [3, 1]})
        self.write("in.json", json.dumps({"s": "four", "o": 3}))
        self.assigner("-b", "all.rs", "--inputs", "in.json", "--wasm", "out.wasm")
        texts = list(map(bytes, itertools.product(
            (0x41, 0x80, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5, 0xf8),
            (0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf), (0x41, 0xbf, 0xc2), (0x41, 0x80, 0xc2))))
        for text, outcome in zip(texts, self.generate(*({"s": list(text), "o": [3, 1]}
                                                        for text in texts))):
            is_valid = text.decode(errors="ignore").encode() == text
            self.assertEqual(("wires" in outcome, "a str must be UTF-8" in outcome["message"]),
                             (is_valid, not is_valid), text)

    def test_a_budget_holds(self):
        self.assert_gives(self.build("steered", {"n": 7}, "--budget", "fit"), {"n": 7})
        self.assert_refuses({"n": 27}, "budget")

    def test_a_pinned_input_keeps_its_value(self):
        self.assert_gives(self.build("pinned", {"count": 3, "x": 1}), {"count": 3, "x": 1})
        self.assert_refuses({"count": 4, "x": 1}, "is pinned")

    def test_a_tally(self):
        inputs = {"cells": [i * 7 % 256 for i in range(300)], "at": 3}
        self.assert_gives(self.build("indexed", inputs), inputs)

    def test_it_goes_with_an_r1cs_alone(self):
        self.write("all.c", SOURCE)
        done = self.assigner("-b", "all.c", "--wasm", "out.wasm", "-t", "out.tbl", status=2)
        self.assertIn("--wasm", done.stderr)

    def test_a_missing_or_damaged_runner_leaves_no_file(self):
        home, built = self.folder / "home", os.path.dirname(executable())
        (home / "wasm").mkdir(parents=True)
        for name in set(os.listdir(built)) - {"wasm"}:
            (home / name).symlink_to(f"{built}/{name}")
        self.write("one.ll", "define i8 @one() {\n  ret i8 1\n}\n")
        with open(f"{built}/wasm/bn254.wasm", "rb") as file:
            runner = file.read()
        for contents in None, b"", runner[:7], runner[:len(runner) // 2]:
            if contents is not None:
                (home / "wasm/bn254.wasm").write_bytes(contents)
            done = self.assigner("-b", "one.ll", "--entry", "one", "--wasm", "out.wasm", status=3,
                                 env=os.environ | {"ASSIGNER_HOME": str(home)})
            self.assertIn("ASSIGNER_WASM" if contents is None else "damaged", done.stderr)
            self.assertEqual(sorted(os.listdir(self.folder)), ["home", "one.ll"])
