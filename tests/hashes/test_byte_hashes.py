"""SHA-2 and Keccak, on published values, against hashlib, and with dishonest provers."""
import hashlib
import random

import vectors
from hashing import BACK_ENDS, PROGRAMS, HashTest, halves, padded, pattern
from outputs import PUBLIC, R1csOutputs


class ByteHashTest(HashTest):
    def test_published_values(self):
        cases = [("sha256", *vectors.SHA256_TWO_BLOCKS), ("sha512", *vectors.SHA512_ABC),
                 ("keccak256", *max(vectors.KECCAK256.items()))]
        for name, message, digest in cases:
            self.assertEqual(self.results("digest", [list(message), len(message)],
                                          HASH=f"assigner_{name}"), padded(bytes.fromhex(digest)))

    def test_every_size_around_a_block(self):
        for name, count in (("sha256", 66), ("sha512", 130), ("sha3_256", 138)):
            digests = (hashlib.new(name, pattern(size)).digest() for size in range(count))
            self.assertEqual(self.results("digests", HASH=f"assigner_{name}", COUNT=count),
                             [byte for digest in digests for byte in padded(digest)])

    def test_one_circuit_hashes_every_prefix(self):
        chooser = random.Random(1)
        circuits = set()
        for size in (0, 55, 56, 70):
            buffer = chooser.randbytes(80)
            self.assertEqual(self.results("prefix", [list(buffer)], [size], COUNT=70),
                             padded(hashlib.sha256(buffer[:size]).digest()))
            circuits.add(self.files().fixed_digest())
        self.assertEqual(len(circuits), 1)

    def test_a_size_over_the_capacity_has_no_witness(self):
        """Adding 2^61 changes neither the padding's last words nor the digest."""
        buffer = list(b"more than ten bytes")
        self.assert_fails("size_is_within_buffer", "prefix", [buffer], [11], COUNT=10)
        self.assert_fails("size_is_within_buffer", "digest", [buffer, 2**61 + 3])
        self.assertEqual(self.results("prefix", [buffer], [10], R1csOutputs, COUNT=10),
                         padded(hashlib.sha256(bytes(buffer[:10])).digest()))
        size_wire = 1 + 64
        for excess in (1, 2**61):
            with self.files().changed(size_wire, lambda size: size + excess):
                self.assert_files_rejected()

    def test_nothing_fails_in_a_branch_not_taken(self):
        data = pattern(64)
        self.assertEqual(self.results("rehash_if", [list(data), 1000, 0]), list(data))
        self.assertEqual(self.results("rehash_if", [list(data), 32, 1]),
                         list(hashlib.sha256(data[:32]).digest() + data[32:]))

    def test_two_blocks(self):
        data = b"\xff" * 16 + pattern(48)
        for back_end in BACK_ENDS:
            self.assertEqual(self.results("blocks", [], [halves(data[:32]), halves(data[32:])],
                                          back_end), halves(hashlib.sha256(data).digest()))

    def test_a_wide_lane_fails(self):
        self.assert_fails("lane_fits_128_bits", "blocks", [], [[1, 1], [1, 2**255 + 1]])

    def test_only_the_true_words_of_a_lane_pass(self):
        liar = PROGRAMS.with_name("liar.c")
        digest = hashlib.sha256((7).to_bytes(16, "big").ljust(64, b"\0")).digest()
        self.assertEqual(self.results("first_half", [[0, 0, 0, 7]], [7], program=liar),
                         halves(digest)[:1])
        with self.files().changed(PUBLIC, 0, 0):
            self.assert_files_rejected()
        for lane, words in ((2**128 + 7, [0, 0, 0, 7]), (7, [1, 0, 0, 7])):
            self.assert_fails("lane_fits_128_bits", "first_half", [words], [lane], program=liar)

    def test_compression_is_as_small_as_the_textbook_program(self):
        self.results("compress", [[1] * 8, [2] * 16], back_end=R1csOutputs, field="bn254")
        self.assertLessEqual(self.stats()["constraints"], 15_919)
