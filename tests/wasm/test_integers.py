"""The generator's big integers against GMP's."""
import os
import subprocess
import unittest


class IntegersTest(unittest.TestCase):
    def test_each_function_gives_what_gmp_does(self):
        ours, gmp = (subprocess.check_output(os.environ[name], text=True).splitlines()
                     for name in ("OUR_INTEGERS", "GMP_INTEGERS"))
        self.assertGreater(len(gmp), 100000)
        self.assertEqual(next(((a, b) for a, b in zip(ours, gmp, strict=True) if a != b), None),
                         None)
