"""The audit finds the other spellings of a hinted residue."""
from fields import MODULI
from running import FolderTest

ED25519 = 2**255 - 19
ROOT = 0x123456789abcdef0fedcba9876543210aaaabbbbccccddddeeeeffff1234567
BACK_ENDS = {(): ("crct", "tbl"), ("--r1cs", "-e", "pallas"): ("r1cs", "wtns")}
SOURCE = """\
#include <assert.h>
#include <assigner/fields.h>
#include <assigner/hint.h>
typedef {number} Number;
typedef struct {{ char before[{before}]; Number root; }} Answer;
static const Number modulus = {modulus}uwb;
static void find_root(const Number *square, Answer *answer) {{ answer->root = {root}uwb; }}
[[circuit]] Number f([[private_input]] Number square) {{
    Answer answer;
    ASSIGNER_HINT(find_root, &square, &answer);
    Number r = answer.root;
    assert({product} == square);
    assert({further});
    return r;
}}
"""
WIDE = {"number": "assigner_uint256", "product": "assigner_mod_mul(r, r, modulus)"}
DIALECT = """\
define __zkllvm_field_pallas_base @find_root() {{ ret __zkllvm_field_pallas_base f{root:#x} }}
declare void @llvm.assume(i1)
define __zkllvm_field_pallas_base @f(__zkllvm_field_pallas_base "private_input" %x) "circuit" {{
  %outside = addrspacecast ptr @find_root to ptr addrspace(259)
  %root = call addrspace(259) __zkllvm_field_pallas_base %outside()
  %square = mul __zkllvm_field_pallas_base %root, %root
  %is_root = icmp eq __zkllvm_field_pallas_base %square, %x
  call void @llvm.assume(i1 %is_root)
  ret __zkllvm_field_pallas_base %root
}}
"""


class ResidueTest(FolderTest):
    def assert_forged(self, name, square):
        for flags, extensions in BACK_ENDS.items():
            done = self.assigner("audit", "-b", name, *self.input_flags((), [str(square)]), *flags,
                                 status=1)
            self.assertEqual(done.stdout, "forged\n")
            self.assigner("check", *(f"root.forged.{extension}" for extension in extensions))

    def assert_source_forged(self, modulus, root, further="r < modulus", before=0, **arithmetic):
        self.write("root.c", SOURCE.format(modulus=modulus, root=root, further=further,
                                           before=before, **(arithmetic or WIDE)))
        self.assert_forged("root.c", root * root % modulus)

    def test_the_other_root_in_the_circuits_field(self):
        self.assert_source_forged(MODULI["pallas"], ROOT)
        self.assert_source_forged(MODULI["pallas"], 3, before=8)

    def test_the_other_root_in_a_foreign_field(self):
        self.assert_source_forged(ED25519, ROOT)

    def test_the_other_root_modulo_a_small_prime(self):
        self.assert_source_forged(2**31 - 1, 123456789, before=4, number="unsigned",
                                  product="(unsigned long)r * r % modulus")
        self.assert_source_forged(2**61 - 1, ROOT % 2**60, number="unsigned long",
                                  product="(unsigned __int128)r * r % modulus")

    def test_a_root_that_is_not_reduced(self):
        self.assert_source_forged(ED25519, ROOT, "r % modulus < modulus / 2")

    def test_a_field_element_in_ir(self):
        for root in ROOT, 3:
            self.write("root.ll", DIALECT.format(root=root))
            self.assert_forged("root.ll", root * root % MODULI["pallas"])
