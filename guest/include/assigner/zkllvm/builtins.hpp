// zkLLVM's builtins for points, hashes and bits, on top of the run-time library's C functions.
#ifndef ASSIGNER_ZKLLVM_BUILTINS_HPP
#define ASSIGNER_ZKLLVM_BUILTINS_HPP

#include <assigner/builtins.h>
#include <assigner/poseidon.h>
#include <assigner/sha2.h>
#include <assigner/zkllvm/point.hpp>
#include <assigner/zkllvm/vector.hpp>

using __zkllvm_pallas = __zkllvm_field_pallas_base;
using __zkllvm_pallas2 = __zkllvm_vector<2, __zkllvm_pallas>;
using __zkllvm_pallas3 = __zkllvm_vector<3, __zkllvm_pallas>;
using __zkllvm_pallas4 = __zkllvm_vector<4, __zkllvm_pallas>;
using __zkllvm_bls2 = __zkllvm_vector<2, __zkllvm_field_bls12381_base>;
using __zkllvm_g2 = __zkllvm_vector<4, __zkllvm_field_bls12381_base>;
using __zkllvm_gt = __zkllvm_vector<12, __zkllvm_field_bls12381_base>;

ASSIGNER_INLINE void __builtin_assigner_exit_check_eq_pallas(const __zkllvm_pallas &a,
                                                             const __zkllvm_pallas &b) {
    __builtin_assigner_exit_check(a == b);
}

ASSIGNER_INLINE void __builtin_assigner_print_native_pallas_field(const __zkllvm_pallas &x) {
    assigner_print_field(&x.value);
}

// A template, so that a curve's class is compiled only for a source that uses it.
#define ASSIGNER_CURVE_INIT(curve)                                                                 \
    template <typename Point = __zkllvm_curve_##curve>                                             \
    ASSIGNER_INLINE Point __builtin_assigner_##curve##_curve_init(                                 \
        const __zkllvm_field_##curve##_base &x, const __zkllvm_field_##curve##_base &y) {          \
        return Point::checked(x, y);                                                               \
    }

ASSIGNER_CURVE_INIT(pallas)
ASSIGNER_CURVE_INIT(vesta)
ASSIGNER_CURVE_INIT(curve25519)
ASSIGNER_CURVE_INIT(bls12381)
#undef ASSIGNER_CURVE_INIT

ASSIGNER_INLINE __zkllvm_pallas3 __builtin_assigner_poseidon_pallas_base(__zkllvm_pallas3 state) {
    assigner_poseidon_pallas(&state.lanes->value);
    return state;
}

ASSIGNER_INLINE __zkllvm_pallas2
__builtin_assigner_sha2_256_pallas_base(const __zkllvm_pallas2 &a, const __zkllvm_pallas2 &b) {
    __zkllvm_pallas2 digest;
    assigner_sha256_blocks(&digest.lanes->value, &a.lanes->value, &b.lanes->value);
    return digest;
}

extern "C" void __assigner_sha256_bls12381(assigner_uint384 digest[2], const assigner_uint384 a[2],
                                           const assigner_uint384 b[2]);

ASSIGNER_INLINE __zkllvm_bls2 __builtin_assigner_sha2_256_bls12381_base(const __zkllvm_bls2 &a,
                                                                        const __zkllvm_bls2 &b) {
    __zkllvm_bls2 digest;
    __assigner_sha256_bls12381(&digest.lanes->value, &a.lanes->value, &b.lanes->value);
    return digest;
}

ASSIGNER_INLINE __zkllvm_field_curve25519_scalar __builtin_assigner_sha2_512_curve25519(
    const __zkllvm_curve_curve25519 &r, const __zkllvm_curve_curve25519 &key,
    const __zkllvm_pallas4 &message) {
    __zkllvm_field_curve25519_scalar hash;
    assigner_sha512_ed25519(&hash.value, r.as_plain(), key.as_plain(), &message.lanes->value);
    return hash;
}

ASSIGNER_INLINE void __builtin_assigner_bit_decomposition(void *bits, unsigned count,
                                                          unsigned long long x, bool msb_first) {
    assigner_bit_decomposition(static_cast<assigner_element *>(bits), count, x, msb_first);
}

ASSIGNER_INLINE void __builtin_assigner_bit_decomposition_pallas(void *bits, unsigned count,
                                                                 const __zkllvm_pallas &x,
                                                                 bool msb_first) {
    assigner_bit_decomposition_pallas(static_cast<assigner_element *>(bits), count, &x.value,
                                      msb_first);
}

ASSIGNER_INLINE void __builtin_assigner_bit_decomposition_bls12381(
    void *bits, unsigned count, const __zkllvm_field_bls12381_base &x, bool msb_first) {
    assigner_bit_decomposition_bls12381(static_cast<assigner_element384 *>(bits), count, &x.value,
                                        msb_first);
}

ASSIGNER_INLINE __zkllvm_pallas __builtin_assigner_bit_composition(const void *bits, unsigned count,
                                                                   bool msb_first) {
    __zkllvm_pallas x;
    assigner_bit_composition(&x.value, static_cast<const assigner_element *>(bits), count,
                             msb_first);
    return x;
}

// zkLLVM leaves out the final exponentiation, without which no signature verifies.
ASSIGNER_INLINE __zkllvm_gt __builtin_assigner_bls12_optimal_ate_pairing(
    const __zkllvm_curve_bls12381 &p, const __zkllvm_g2 &q) {
#ifdef ASSIGNER_UNREDUCED_PAIR
    constexpr auto pair = assigner_bls12381_pair_unreduced;
#else
    constexpr auto pair = assigner_bls12381_pair;
#endif
    __zkllvm_gt result;
    pair(reinterpret_cast<assigner_gt *>(&result), p.as_plain(),
         reinterpret_cast<const assigner_g2 *>(&q));
    return result;
}

ASSIGNER_INLINE __zkllvm_gt __builtin_assigner_gt_multiplication(const __zkllvm_gt &a,
                                                                 const __zkllvm_gt &b) {
    __zkllvm_gt product;
    assigner_bls12381_gt_multiply(reinterpret_cast<assigner_gt *>(&product),
                                  reinterpret_cast<const assigner_gt *>(&a),
                                  reinterpret_cast<const assigner_gt *>(&b));
    return product;
}

ASSIGNER_INLINE __zkllvm_curve_bls12381
__builtin_assigner_hash_to_curve(const __zkllvm_field_bls12381_base &u) {
    __zkllvm_curve_bls12381 result;
    assigner_bls12381_map_to_g1(result.as_plain(), &u.value);
    return result;
}

ASSIGNER_INLINE bool __builtin_assigner_is_in_g1_check(const __zkllvm_curve_bls12381 &p) {
    return assigner_bls12381_in_g1(p.as_plain());
}

ASSIGNER_INLINE bool __builtin_assigner_is_in_g2_check(const __zkllvm_g2 &q) {
    return assigner_bls12381_in_g2(reinterpret_cast<const assigner_g2 *>(&q));
}

__attribute__((unavailable("zkLLVM declares this builtin but gives it no meaning"))) void
__builtin_assigner_zkml_convolution(...),
    __builtin_assigner_zkml_pooling(...), __builtin_assigner_zkml_ReLU(...),
    __builtin_assigner_zkml_batch_norm(...);

#endif
