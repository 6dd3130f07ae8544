"""A few of the random programs; scripts/random-pools runs many."""
from compare import INPUTS, compare
from running import FolderTest, executable

SEEDS = range(9)


class RandomPrograms(FolderTest):
    def test_agree_with_native_code(self):
        fitted = 0
        for seed in SEEDS:
            with self.subTest(seed=seed):
                fitted += compare(executable(), seed, self.folder)
        self.assertGreater(fitted, len(SEEDS) * INPUTS // 2)
