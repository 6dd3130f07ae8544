// BLS signatures in G1, with keys in G2.
#include "miller.h"

// e(-signature, generator) e(hashed, key) = 1. Bytes that are no point load as the identity, so the
// arithmetic goes through and only the verdict changes.
bool assigner_bls12381_verify_hashed(const assigner_g1 *signature, const assigner_g2 *key,
                                     const assigner_g1 *hashed) {
    g1_point signed_point;
    g1_point hashed_point;
    g2_point key_point;
    bool are_points = both(both(load(&signed_point, signature), load(&hashed_point, hashed)),
                           load(&key_point, key));

    miller_pair pairs[2] = {
        start_pair(hashed_point, key_point),
        start_pair(negate(signed_point), require(&assigner_bls12381_g2_generator)),
    };
    bool matches = is_one(final_exponentiation(miller_loop(pairs, 2)));
    bool is_key = both(!key_point.is_identity, in_subgroup(key_point, pairs[0].multiple));
    return both(both(are_points, matches), both(is_key, in_subgroup(signed_point)));
}

bool assigner_bls12381_verify(const assigner_g1 *signature, const assigner_g2 *key,
                              const void *message, size_t size, const void *domain,
                              size_t domain_size) {
    assigner_g1 hashed;
    assigner_bls12381_hash_to_g1(&hashed, message, size, domain, domain_size);
    return assigner_bls12381_verify_hashed(signature, key, &hashed);
}
