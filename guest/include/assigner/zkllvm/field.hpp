// zkLLVM's field types. The loader knows `field<...>` by its name, and reads it as an element.
#ifndef ASSIGNER_ZKLLVM_FIELD_HPP
#define ASSIGNER_ZKLLVM_FIELD_HPP

#ifndef __ASSIGNER__
#error                                                                                             \
    "these headers are for circuits: define __ASSIGNER__, or build natively against crypto3 itself"
#endif

#if __cplusplus < 202002L
#error "zkLLVM's types need -std=c++20 or later"
#endif

#include <assigner/modular.h>

// Even at -O0 this costs no call, and a failure is reported at the caller's line.
#define ASSIGNER_INLINE [[gnu::always_inline, gnu::nodebug]] inline

[[noreturn, gnu::nothrow]] void __zkllvm_fail(const char *claim, const char *file, unsigned line,
                                              const char *function) __asm__("__assert_fail");

namespace assigner::zkllvm {

// What a literal such as 0x12_cppui_modular255 is until it meets its field.
struct literal {
    assigner_uint384 value;
};

template <typename Integer>
concept small_integer = __is_integral(Integer) && sizeof(Integer) <= 16;

// Hidden from the optimiser, which would join two tests for zero by a bitwise OR.
template <typename Field>
[[gnu::noinline, clang::optnone]] constexpr bool same(const Field &a, const Field &b) {
    return a.value == b.value;
}

template <typename Prime> struct field {
    using word = decltype(+Prime::modulus);

    word value; // below the modulus

    field() = default;

    ASSIGNER_INLINE constexpr field(literal number) : value(word(number.value % Prime::modulus)) {
    }

    // -1 is the modulus less one.
    template <small_integer Integer> ASSIGNER_INLINE constexpr field(Integer number) {
        constexpr int width = 8 * sizeof(Integer);
        if constexpr (Integer(-1) < Integer(0)) {
            using bits = unsigned _BitInt(width);
            constexpr word correction = Prime::modulus - (word(1) << width) % Prime::modulus;
            value = word(bits(number)) + word(bits(number) >> (width - 1)) * correction;
        } else {
            value = number;
        }
        // Goldilocks is smaller than the widest integers.
        if constexpr (Prime::modulus >> width == 0) {
            *this += zero();
        }
    }

    template <typename Enum>
        requires(__is_enum(Enum) && !__is_scoped_enum(Enum))
    ASSIGNER_INLINE constexpr field(Enum number) : field(+number) {
    }

    ASSIGNER_INLINE static constexpr field zero() {
        return 0U;
    }

    ASSIGNER_INLINE static constexpr field one() {
        return 1U;
    }

// The first branch serves constant expressions, and is not compiled into the circuit.
#define ASSIGNER_FIELD_OPERATOR(symbol, name, exact)                                               \
    ASSIGNER_INLINE friend constexpr field operator symbol(const field &a, const field &b) {       \
        field result;                                                                              \
        if (__builtin_is_constant_evaluated()) {                                                   \
            result.value = word((exact) % Prime::modulus);                                         \
        } else {                                                                                   \
            __assigner_mod_##name(&result, &a, &b, &Prime::modulus, sizeof(word));                 \
        }                                                                                          \
        return result;                                                                             \
    }                                                                                              \
    ASSIGNER_INLINE constexpr field &operator symbol## = (const field &other) {                    \
        return *this = *this symbol other;                                                         \
    }

    ASSIGNER_FIELD_OPERATOR(+, add, wide(a.value) + b.value)
    ASSIGNER_FIELD_OPERATOR(-, sub, wide(a.value) + Prime::modulus - b.value)
    ASSIGNER_FIELD_OPERATOR(*, mul, wide(a.value) * b.value)
    ASSIGNER_FIELD_OPERATOR(/, div, a.value *constant_inverse(b.value))
#undef ASSIGNER_FIELD_OPERATOR

    ASSIGNER_INLINE constexpr field operator-() const {
        return zero() - *this;
    }

    ASSIGNER_INLINE constexpr field operator+() const {
        return *this;
    }

    ASSIGNER_INLINE constexpr field &operator++() {
        return *this += one();
    }

    ASSIGNER_INLINE constexpr field &operator--() {
        return *this -= one();
    }

    ASSIGNER_INLINE constexpr field operator++(int) {
        return ++*this - one();
    }

    ASSIGNER_INLINE constexpr field operator--(int) {
        return --*this + one();
    }

    ASSIGNER_INLINE constexpr explicit operator bool() const {
        return *this != zero();
    }

#define ASSIGNER_FIELD_TEST(symbol, answer)                                                        \
    ASSIGNER_INLINE friend constexpr bool operator symbol(const field &a, const field &b) {        \
        return answer;                                                                             \
    }

    ASSIGNER_FIELD_TEST(==, same(a, b))
    ASSIGNER_FIELD_TEST(!=, !same(a, b))
    ASSIGNER_FIELD_TEST(<, a.value < b.value)
    ASSIGNER_FIELD_TEST(<=, a.value <= b.value)
    ASSIGNER_FIELD_TEST(>, a.value > b.value)
    ASSIGNER_FIELD_TEST(>=, a.value >= b.value)
#undef ASSIGNER_FIELD_TEST

  private:
    using wide = unsigned _BitInt(16 * sizeof(word));

    // By Fermat's little theorem. Zero divides by zero, and so is no constant expression.
    static constexpr wide constant_inverse(wide base) {
        wide power = base / base;
        for (word exponent = Prime::modulus - 2; exponent; exponent >>= 1) {
            power = exponent & 1 ? power * base % Prime::modulus : power;
            base = base * base % Prime::modulus;
        }
        return power;
    }
};

} // namespace assigner::zkllvm

#define ASSIGNER_ZKLLVM_FIELD(name, prime)                                                         \
    namespace assigner::zkllvm {                                                                   \
    struct name {                                                                                  \
        static constexpr auto modulus = prime;                                                     \
    };                                                                                             \
    }                                                                                              \
    using __zkllvm_field_##name = assigner::zkllvm::field<assigner::zkllvm::name>

ASSIGNER_ZKLLVM_FIELD(pallas_base, ASSIGNER_PALLAS_BASE);
ASSIGNER_ZKLLVM_FIELD(pallas_scalar, ASSIGNER_PALLAS_SCALAR);
ASSIGNER_ZKLLVM_FIELD(vesta_base, ASSIGNER_VESTA_BASE);
ASSIGNER_ZKLLVM_FIELD(vesta_scalar, ASSIGNER_VESTA_SCALAR);
ASSIGNER_ZKLLVM_FIELD(curve25519_base, ASSIGNER_ED25519_BASE);
ASSIGNER_ZKLLVM_FIELD(curve25519_scalar, ASSIGNER_ED25519_SCALAR);
ASSIGNER_ZKLLVM_FIELD(bls12381_base, ASSIGNER_BLS12381_BASE);
ASSIGNER_ZKLLVM_FIELD(bls12381_scalar, ASSIGNER_BLS12381_SCALAR);
ASSIGNER_ZKLLVM_FIELD(bn254_scalar, ASSIGNER_BN254_SCALAR);
ASSIGNER_ZKLLVM_FIELD(goldilocks64_base, ASSIGNER_GOLDILOCKS);
#undef ASSIGNER_ZKLLVM_FIELD

#endif
