// FLAGS: -DMODULUS=15
// RUN: private [2] => exit 3 at "assigner_mod_div" "constant prime"
// FLAGS: -DMODULUS=x
// RUN: private [2] => exit 3 at "assigner_mod_div" "constant prime"
// FLAGS: -DMODULUS=ASSIGNER_ED25519_BASE --modulus 257
// RUN: private [2] => exit 3 "too small for arithmetic modulo a number of 255 bits"
#include <assigner/modular.h>

[[circuit]] long run([[private_input]] unsigned char x) {
    return (unsigned char)assigner_mod_div((assigner_uint256)1, x, (assigner_uint256)MODULUS);
}
