// An entry for each function. With -DGUARDED, the call is made only if `enabled`.
#include <assigner/bls12_381.h>

#ifndef GUARDED
#define GUARDED 0
#endif

#define PRIVATE __attribute__((annotate("private_input")))

#define FUNCTION(type, name, arguments, ...)                                                       \
    type name(PRIVATE bool enabled, __VA_ARGS__) {                                                 \
        type result = {0};                                                                         \
        if (!GUARDED || enabled) {                                                                 \
            assigner_bls12381_##name(&result, UNWRAP arguments);                                   \
        }                                                                                          \
        return result;                                                                             \
    }

#define VERDICT(name, arguments, ...)                                                              \
    bool name(PRIVATE bool enabled, __VA_ARGS__) {                                                 \
        return (!GUARDED || enabled) && assigner_bls12381_##name arguments;                        \
    }

#define UNWRAP(...) __VA_ARGS__
#define G1 PRIVATE assigner_g1
#define G2 PRIVATE assigner_g2
#define GT PRIVATE assigner_gt
#define TEXT PRIVATE const char *

FUNCTION(assigner_g1, add, (&a, &b), G1 a, G1 b)
FUNCTION(assigner_g1, negate, (&a), G1 a)
FUNCTION(assigner_g1, multiply, (&a, &k), G1 a, PRIVATE assigner_uint256 k)
FUNCTION(assigner_g2, g2_add, (&a, &b), G2 a, G2 b)
FUNCTION(assigner_g2, g2_multiply, (&a, &k), G2 a, PRIVATE assigner_uint256 k)
FUNCTION(assigner_gt, gt_multiply, (&a, &b), GT a, GT b)
FUNCTION(assigner_gt, pair, (&p, &q), G1 p, G2 q)
FUNCTION(assigner_gt, pair_unreduced, (&p, &q), G1 p, G2 q)
FUNCTION(assigner_gt, pair_product, ((assigner_g1[]){p, r}, (assigner_g2[]){q, s}, 2), G1 p, G2 q,
         G1 r, G2 s)
FUNCTION(assigner_gt, final_exponentiation, (&a), GT a)
FUNCTION(assigner_g1, map_to_g1, (&u), PRIVATE assigner_uint384 u)
VERDICT(contains, (&a), G1 a)
VERDICT(in_g1, (&a), G1 a)
VERDICT(in_g2, (&a), G2 a)
VERDICT(verify_hashed, (&signature, &key, &hashed), G1 signature, G2 key, G1 hashed)

#ifdef DOMAIN
FUNCTION(assigner_g1, hash_to_g1, (message, SIZE, DOMAIN, sizeof DOMAIN - 1), TEXT message)

assigner_g1 hash_prefix(PRIVATE bool enabled, TEXT message, PRIVATE size_t size) {
    (void)enabled;
    assigner_g1 result;
    assigner_bls12381_hash_to_g1(&result, message, size % SIZE, DOMAIN, sizeof DOMAIN - 1);
    return result;
}
#endif

assigner_gt pair_with_generator(PRIVATE bool enabled, G1 p) {
    return pair(enabled, p, assigner_bls12381_g2_generator);
}
