// The pairing, which only BLS12-381 has.
#ifndef ASSIGNER_ALGEBRA_ALGORITHMS_PAIR_HPP
#define ASSIGNER_ALGEBRA_ALGORITHMS_PAIR_HPP

#include <nil/crypto3/algebra/curves/bls12.hpp>

namespace nil::crypto3::algebra {

template <typename Curve>
ASSIGNER_INLINE typename Curve::gt_type::value_type pair(const __zkllvm_curve_bls12381 &p,
                                                         const __zkllvm_g2 &q) {
    return __builtin_assigner_bls12_optimal_ate_pairing(p, q);
}

// The same, even with ASSIGNER_UNREDUCED_PAIR.
template <typename Curve>
ASSIGNER_INLINE typename Curve::gt_type::value_type pair_reduced(const __zkllvm_curve_bls12381 &p,
                                                                 const __zkllvm_g2 &q) {
    __zkllvm_gt result;
    assigner_bls12381_pair(reinterpret_cast<assigner_gt *>(&result), p.as_plain(),
                           reinterpret_cast<const assigner_g2 *>(&q));
    return result;
}

} // namespace nil::crypto3::algebra

#endif
