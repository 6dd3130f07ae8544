// Proves that one of three keys has signed a message, without revealing which, or the signature.
// Run it with -e bls12381.
#include <assert.h>
#include <assigner/bls12_381.h>

enum { KEYS = 3, MESSAGE_SIZE = 20 };

typedef struct {
    assigner_g2 keys[KEYS];
} committee;

[[circuit]] void signed_by_a_member(committee members, const char *message,
                                    [[private_input]] unsigned signer,
                                    [[private_input]] assigner_g1 signature) {
    static const char DOMAIN[] = ASSIGNER_BLS12381_BASIC_DOMAIN;
    assert(signer < KEYS);
    assigner_g2 key = members.keys[signer];
    assert(assigner_bls12381_verify(&signature, &key, message, MESSAGE_SIZE, DOMAIN,
                                    sizeof DOMAIN - 1));
}
