// The curve BLS12-381, with the other two groups of its pairing as vectors.
#ifndef ASSIGNER_ALGEBRA_CURVES_BLS12_HPP
#define ASSIGNER_ALGEBRA_CURVES_BLS12_HPP

#include <nil/crypto3/algebra/fields/bls12/base_field.hpp>
#include <nil/crypto3/algebra/fields/bls12/scalar_field.hpp>

namespace nil::crypto3::algebra::curves {

namespace detail {

// The lanes are x.c0, x.c1, y.c0 and y.c1.
struct bls12_g2 {
    using value_type = __zkllvm_g2;
    using lane = __zkllvm_field_bls12381_base;

    static constexpr value_type make_value(const lane &x0, const lane &x1, const lane &y0,
                                           const lane &y1) {
        return {x0, x1, y0, y1};
    }

    static constexpr value_type zero() {
        return {0U, 0U, 1U, 0U};
    }

    static value_type one() {
        return __builtin_bit_cast(value_type, assigner_bls12381_g2_generator);
    }
};

} // namespace detail

template <std::size_t Version>
struct bls12
    : assigner::zkllvm::curve_description<bls12<Version>, fields::bls12_base_field<Version>,
                                          fields::bls12_scalar_field<Version>,
                                          __zkllvm_curve_bls12381> {
    static_assert(Version == 381, "only BLS12-381 is available");

    template <typename Coordinates = void, typename Form = void> using g2_type = detail::bls12_g2;

    struct gt_type {
        using value_type = __zkllvm_gt;
    };
};

using bls12_381 = bls12<381>;

} // namespace nil::crypto3::algebra::curves

#endif
