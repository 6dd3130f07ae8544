"""The audit proves SHA-256 within its default steps, packed sums and all."""
from random import Random

from command import REPOSITORY
from running import FolderTest


class AuditTest(FolderTest):
    def test_sha256_is_proved(self):
        random = Random(256)
        words = [[random.getrandbits(32) for _ in range(count)] for count in (8, 16)]
        for back_end in (), ("--r1cs",):
            done = self.assigner("audit", "-b", REPOSITORY / "bench/sizes/sha256.c",
                                 *self.input_flags(private=words), *back_end)
            self.assertEqual(done.stdout, "proved\n")
