// Arithmetic modulo the circuit's prime, a foreign prime and an input; under a guard too.
// RUN: private [7, 3, 1000] => 1 1 1 3398216907 7 2684169146
// RUN: private [3, 7, 1] => 1 1 1 3398216903 3 0
// RUN: private [5, 0, 0] => 0 0 0 0 0 0
// RUN: private [6, 0, 5] => exit 1 at "assigner_mod_div" "division by zero"
// RUN: private [6, 1, 0] => exit 1 at "assigner_mod_mul(a, b, m)" "the modulus is zero"
#include <assigner/modular.h>

typedef assigner_uint256 Wide;

typedef struct {
    long values[6];
} Results;

static Wide mix(Wide a, Wide b, Wide m) {
    Wide product = assigner_mod_mul(a, b, m);
    return assigner_mod_sub(assigner_mod_add(product, a, m), b << 9, m);
}

static bool divides(Wide a, Wide b, Wide prime) {
    Wide quotient = assigner_mod_div(a, b, prime);
    return assigner_mod_ratio(a, b, prime) == quotient &&
           assigner_mod_mul(quotient, b, prime) == a % prime;
}

[[circuit]] Results run([[private_input]] unsigned x, [[private_input]] unsigned y,
                        [[private_input]] unsigned modulus) {
    Wide a = (Wide)x << 220 | x;
    Wide b = (Wide)y << 200;
    if (x == 5) {
        return (Results){};
    }
    return (Results){
        {divides(a, b, ASSIGNER_PALLAS_BASE), divides(a, b, ASSIGNER_ED25519_SCALAR),
         divides(x, y, 65537), (unsigned)mix(a, b, ASSIGNER_PALLAS_BASE),
         (unsigned)mix(a, b, ASSIGNER_ED25519_BASE),
         (unsigned)(mix(a, b, (Wide)modulus * modulus * modulus << 150 | modulus) >> 8)}};
}
