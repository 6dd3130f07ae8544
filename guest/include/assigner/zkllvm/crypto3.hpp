// What the headers under nil/crypto3 share.
#ifndef ASSIGNER_ZKLLVM_CRYPTO3_HPP
#define ASSIGNER_ZKLLVM_CRYPTO3_HPP

// Sources count on crypto3 to bring these in.
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include <assigner/zkllvm/literals.hpp>
#include <assigner/zkllvm/prelude.h>

namespace assigner::zkllvm {

template <typename Value, size_t Bits> struct field_description {
    using value_type = Value;
    static constexpr size_t modulus_bits = Bits;
    static constexpr size_t number_bits = Bits;
    static constexpr size_t value_bits = Bits;
    static constexpr size_t arity = 1;
};

template <typename Curve, typename Field, typename Point> struct group_description {
    using curve_type = Curve;
    using field_type = Field;
    using value_type = Point;

    ASSIGNER_INLINE static Point make_value(const typename Field::value_type &x,
                                            const typename Field::value_type &y) {
        return Point::checked(x, y);
    }

    ASSIGNER_INLINE static constexpr Point zero() {
        return Point::zero();
    }

    ASSIGNER_INLINE static constexpr Point one() {
        return Point::one();
    }
};

// Points are affine whatever coordinates and form a source asks for.
template <typename Curve, typename Base, typename Scalar, typename Point> struct curve_description {
    using base_field_type = Base;
    using scalar_field_type = Scalar;
    template <typename Coordinates = void, typename Form = void>
    using g1_type = group_description<Curve, Base, Point>;
};

} // namespace assigner::zkllvm

namespace nil::crypto3::algebra::curves {

struct coordinates {
    struct affine;
    struct extended_with_a_minus_1;
    struct jacobian;
    struct jacobian_with_a4_0;
    struct projective;
};

struct forms {
    struct short_weierstrass;
    struct twisted_edwards;
};

} // namespace nil::crypto3::algebra::curves

#endif
