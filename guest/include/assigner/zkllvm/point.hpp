// zkLLVM's curve types. The loader knows `point<...>` by its name, and reads it as a point.
#ifndef ASSIGNER_ZKLLVM_POINT_HPP
#define ASSIGNER_ZKLLVM_POINT_HPP

#include <assigner/bls12_381.h>
#include <assigner/curves.h>
#include <assigner/zkllvm/field.hpp>

namespace assigner::zkllvm {

// Affine, and on its curve. It starts as the identity, which is (0, 1).
template <typename Curve> struct point {
    using coordinate = field<typename Curve::base>;
    using scalar = field<typename Curve::scalar>;
    using plain = typename Curve::plain;

    coordinate X = 0U;
    coordinate Y = 1U;

    ASSIGNER_INLINE static constexpr point zero() {
        return {};
    }

    ASSIGNER_INLINE static constexpr point one() {
        return {literal{Curve::generator_x}, literal{Curve::generator_y}};
    }

    // Fails off the curve. On a Weierstrass curve, zkLLVM also spells the identity (0, 0).
    ASSIGNER_INLINE static point checked(const coordinate &x, const coordinate &y) {
        point result = {x, y};
        if constexpr (Curve::is_weierstrass) {
            result.Y += unsigned(x == 0U) & unsigned(y == 0U);
        }
        if (!Curve::contains(result.as_plain())) {
            __zkllvm_fail("the point is on its curve", "", 0, "");
        }
        return result;
    }

    ASSIGNER_INLINE plain *as_plain() {
        return reinterpret_cast<plain *>(this);
    }

    ASSIGNER_INLINE const plain *as_plain() const {
        return reinterpret_cast<const plain *>(this);
    }

    ASSIGNER_INLINE point &operator+=(const point &other) {
        Curve::add(as_plain(), as_plain(), other.as_plain());
        return *this;
    }

    ASSIGNER_INLINE point &operator-=(const point &other) {
        return *this += -other;
    }

    ASSIGNER_INLINE point &operator*=(const scalar &factor) {
        Curve::multiply(as_plain(), as_plain(), &factor.value);
        return *this;
    }

    ASSIGNER_INLINE point &operator/=(const scalar &divisor) {
        return *this *= 1U / divisor;
    }

    ASSIGNER_INLINE friend point operator-(point a) {
        Curve::negate(a.as_plain(), a.as_plain());
        return a;
    }

    ASSIGNER_INLINE friend point operator+(point a, const point &b) {
        return a += b;
    }

    ASSIGNER_INLINE friend point operator-(point a, const point &b) {
        return a -= b;
    }

    ASSIGNER_INLINE friend point operator*(point a, const scalar &factor) {
        return a *= factor;
    }

    ASSIGNER_INLINE friend point operator*(const scalar &factor, point a) {
        return a *= factor;
    }

    ASSIGNER_INLINE friend point operator/(point a, const scalar &divisor) {
        return a /= divisor;
    }

    ASSIGNER_INLINE friend constexpr bool operator==(const point &a, const point &b) {
        return bool(int(a.X == b.X) & int(a.Y == b.Y));
    }
};

} // namespace assigner::zkllvm

#define ASSIGNER_ZKLLVM_CURVE(name, library, point_type, weierstrass, x, y)                        \
    namespace assigner::zkllvm {                                                                   \
    struct name {                                                                                  \
        using base = name##_base;                                                                  \
        using scalar = name##_scalar;                                                              \
        using plain = point_type;                                                                  \
        static constexpr bool is_weierstrass = weierstrass;                                        \
        static constexpr assigner_uint384 generator_x = x, generator_y = y;                        \
        static constexpr auto add = assigner_##library##_add;                                      \
        static constexpr auto negate = assigner_##library##_negate;                                \
        static constexpr auto multiply = assigner_##library##_multiply;                            \
        static constexpr auto contains = assigner_##library##_contains;                            \
    };                                                                                             \
    }                                                                                              \
    using __zkllvm_curve_##name = assigner::zkllvm::point<assigner::zkllvm::name>

// The generators are those of the Pasta curves' definition, RFC 8032 and the BLS signature draft.
// clang-format off
ASSIGNER_ZKLLVM_CURVE(pallas, pallas, assigner_point, true, ASSIGNER_PALLAS_BASE - 1, 2);
ASSIGNER_ZKLLVM_CURVE(vesta, vesta, assigner_point, true, ASSIGNER_VESTA_BASE - 1, 2);
ASSIGNER_ZKLLVM_CURVE(curve25519, ed25519, assigner_point, false,
    ASSIGNER_WIDE(0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a),
    ASSIGNER_WIDE(0x6666666666666666666666666666666666666666666666666666666666666658));
ASSIGNER_ZKLLVM_CURVE(bls12381, bls12381, assigner_g1, true,
    ASSIGNER_WIDE(0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb),
    ASSIGNER_WIDE(0x08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1));
// clang-format on
#undef ASSIGNER_ZKLLVM_CURVE

#endif
