"""The hash functions on more sizes, widths and fields, and with every kind of cell altered."""
import hashlib
import random
import struct

import vectors
from fields import MODULI
from hashing import BACK_ENDS, HashTest, halves, kimchi, padded, pattern, unconstrained_wires
from outputs import WITNESS, PlonkOutputs, R1csOutputs


class LongHashTest(HashTest):
    def test_constant_sizes(self):
        for name in ("sha256", "sha512", "sha3_256"):
            digests = (hashlib.new(name, pattern(size)).digest() for size in range(280))
            self.assertEqual(self.results("digests", HASH=f"assigner_{name}", COUNT=280),
                             [byte for digest in digests for byte in padded(digest)])

    def test_private_sizes_at_the_ends_of_blocks(self):
        chooser = random.Random(2)
        for name, sizes in (("sha256", (0, 1, 55, 56, 63, 64, 119, 120, 128)),
                            ("sha512", (0, 111, 112, 127, 128, 130)),
                            ("sha3_256", (0, 134, 135, 136, 137))):
            for back_end in BACK_ENDS:
                circuits = set()
                for size in sizes:
                    buffer = chooser.randbytes(max(sizes))
                    self.assertEqual(self.results("digest", [list(buffer), size], [], back_end,
                                                  HASH=f"assigner_{name}"),
                                     padded(hashlib.new(name, buffer[:size]).digest()))
                    circuits.add(self.files().fixed_digest())
                self.assertEqual(len(circuits), 1)
            self.assert_fails("size_is_within_buffer", "digest", [list(buffer), len(buffer) + 1],
                              HASH=f"assigner_{name}")

    def test_a_full_buffer_of_every_kind_of_capacity(self):
        for entry, name, capacities in (("prefix", "sha256", (0, 55, 56, 63, 64)),
                                        ("prefix_512", "sha512", (111, 112))):
            for size in capacities:
                self.assertEqual(self.results(entry, [list(pattern(120))], [size], COUNT=size),
                                 padded(hashlib.new(name, pattern(size)).digest()))

    def test_keccak(self):
        for message, digest in vectors.KECCAK256.items():
            self.assertEqual(self.results("digest", [list(message + b"?"), len(message)], [],
                                          R1csOutputs, HASH="assigner_keccak256"),
                             padded(bytes.fromhex(digest)))
            self.assertLess(self.stats()["constraints"], 93_760)
        block = struct.unpack("<25Q", (pattern(167) + b"\x9f").ljust(200, b"\0"))
        shown = struct.unpack("<21Q", hashlib.shake_128(pattern(167)).digest(168))
        for back_end in (PlonkOutputs, R1csOutputs):
            self.assertEqual(self.results("keccak_f", [block], [], back_end)[:21], list(shown))
        self.assertLessEqual(self.stats()["constraints"], 93_760)

    def test_every_width_of_circomlib(self):
        for count, expected in vectors.CIRCOMLIB.items():
            self.assertEqual(self.results("circom_hash", [list(range(1, count + 1))], [],
                                          BACK_ENDS[count % 2], "bn254", COUNT=count), [expected])

    def test_each_poseidon_in_the_field_of_the_other(self):
        state = [MODULI["pallas"] - 1, 2**256 - 1, MODULI["pallas"]]
        for field in ("pallas", "bn254"):
            self.assertEqual(self.results("kimchi", [state], field=field, COUNT=3), kimchi(state))
        self.assertEqual(self.results("circom_hash", [[1, 2]], COUNT=2), [vectors.CIRCOMLIB[2]])

    def test_no_wire_can_change(self):
        """But for the inverse that is guessed in the one test of the size that succeeds."""
        for entry, private, public, macros, free in (
                ("blocks", [], [halves(pattern(32))] * 2, {}, 0),
                ("prefix", [list(pattern(60))], [60], {"COUNT": 60}, 1),
                ("prefix_512", [list(pattern(9))], [9], {"COUNT": 9}, 1),
                ("keccak_f", [list(range(25))], [], {}, 0),
                ("kimchi", [[1, 2, 3]], [], {"COUNT": 3}, 0)):
            self.results(entry, private, public, R1csOutputs, **macros)
            self.assertLessEqual(len(unconstrained_wires(self.files())), free, entry)

    def test_no_cell_can_change(self):
        """A cell that is zero may be an unused one."""
        chooser = random.Random(3)
        for entry, private, macros in (("compress", [[1] * 8, [2] * 16], {}),
                                       ("keccak_f", [list(range(25))], {}),
                                       ("kimchi", [[1, 2, 3]], {"COUNT": 3})):
            self.results(entry, private, **macros)
            files, changes = self.files(), 0
            while changes < 40:
                cell = (WITNESS, chooser.randrange(files.columns[WITNESS]),
                        chooser.randrange(files.rows))
                if files.cell(*cell):
                    changes += 1
                    with files.changed(*cell):
                        self.assert_files_rejected()
