"""Both Poseidons, on published values and with dishonest provers."""
import json

import vectors
from fields import MODULI
from hashing import (BACK_ENDS, CONSTANTS, GENERATOR, REPOSITORY, HashTest, kimchi,
                     unconstrained_wires)
from outputs import R1csOutputs


class PoseidonTest(HashTest):
    def test_kimchi(self):
        for back_end, (state, first) in zip(2 * BACK_ENDS, vectors.KIMCHI.items()):
            self.assertEqual(self.results("kimchi", [state], [], back_end, COUNT=3)[0], first)
        self.assertEqual(self.results("kimchi_pair", [[1, 2]]),
                         [0x3072D0D6573602A92048024EB0A4186FFB7A4899E933B08E34F8AEBFCCF5DED7])

    def test_permutations_over_bn254(self):
        for back_end, (width, expected) in zip(BACK_ENDS, vectors.BN254_PERMUTATIONS.items()):
            self.assertEqual(self.results("circom_permute", [list(range(width))], [], back_end,
                                          "bn254", COUNT=width), expected)

    def test_constants_that_were_drawn_in_a_branch(self):
        self.assertEqual(self.results("circom_hash_if", [1, 0], field="bn254"),
                         [0, vectors.CIRCOMLIB[1]])

    def test_a_bad_count_fails(self):
        self.assert_fails("from_2_to_17", "circom_hash", [[1] * 17], COUNT=17)
        self.assert_fails("from_2_to_17", "circom_hash_of_private_count", [[1, 2], 2], COUNT=2)

    def test_a_second_spelling_of_an_input_fails(self):
        self.assert_fails("below_the_modulus", "kimchi_pair", [[1, 2 + MODULI["pallas"]]])
        self.assert_fails("below_the_modulus", "circom_hash", [[MODULI["bn254"], 2]], field="bn254",
                          COUNT=2)

    def test_no_wire_can_change(self):
        self.assertEqual(self.results("circom_hash", [[1, 2]], [], R1csOutputs, "bn254", COUNT=2),
                         [vectors.CIRCOMLIB[2]])
        self.assertEqual(unconstrained_wires(self.files()), set())

    def test_the_headers_of_constants_are_current(self):
        for name, text in GENERATOR["headers"]().items():
            self.assertEqual(CONSTANTS.with_name(name).read_text(), text)

    def test_merkle_example(self):
        example = REPOSITORY / "examples/merkle"
        public, private = (json.loads((example / name).read_text())
                           for name in ("inputs.json", "private.json"))
        secret, index, siblings = private
        node = kimchi([0, int(secret, 0), public[1]])[2]
        for level, text in enumerate(siblings):
            pair = [node, int(text, 0)]
            node = kimchi([0, *(reversed(pair) if index >> level & 1 else pair)])[2]
        self.assertEqual(node, int(public[0], 0))
        program = example / "circuit.c"
        self.assertEqual(self.results("is_member", private, public, program=program), [])
        self.assert_fails("node, root", "is_member", [secret, index ^ 1, siblings], public,
                          program=program)
