// The functions that test_zkllvm.py runs. Each is an entry.
#include <nil/crypto3/algebra/algorithms/pair.hpp>
#include <nil/crypto3/algebra/curves/curve25519.hpp>
#include <nil/crypto3/algebra/curves/vesta.hpp>
#include <nil/crypto3/algebra/pairing/bls12.hpp>
#include <nil/crypto3/hash/algorithm/hash.hpp>
#include <nil/crypto3/hash/poseidon.hpp>
#include <nil/crypto3/hash/sha2.hpp>
#include <nil/crypto3/multiprecision/cpp_int_modular/literals.hpp>

using namespace nil::crypto3;
using namespace nil::crypto3::algebra::curves;

using F = pallas::base_field_type::value_type;
typedef __attribute__((ext_vector_type(2))) typename pallas::base_field_type::value_type Two;
typedef F Three __attribute__((ext_vector_type(3)));
using Four = F __attribute__((ext_vector_type(4)));

enum { SEVEN = 7 };

constexpr std::array<Three, 3> VECTORS = {{{5}, 6, {7_cppui8, F(8), 9}}};
static_assert(VECTORS[0] == Three{5, 0, 0} && VECTORS[1] == Three{6, 6, 6} && VECTORS[2][1] == 8);

template <typename T> constexpr T formula(T a, T b) {
    T x = 2 * a - b / a;
    x *= -b;
    x -= a++;
    x /= --b;
    return x += a * SEVEN + true;
}

template <typename T> std::array<T, 6> calculate(T a, T b, long n) {
    constexpr T folded = formula<T>(0b101_cppui255, 0x1'0000'0000'0000'000F_cppui_modular128);
    static const T above =
        115792089237316195423570985008687907853269984665640564039457584007913129639935_cppui256;
    int order = (a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b) + 32 * (a != b);
    return {formula(a, b), folded, above, n, T((signed char)n), order + 64 * !(a - b)};
}

#define FIELD_ENTRY(name, ...)                                                                     \
    auto name(__VA_ARGS__::value_type a, __VA_ARGS__::value_type b, long n) {                      \
        return calculate(a, b, n);                                                                 \
    }

FIELD_ENTRY(pallas_base, pallas::base_field_type)
FIELD_ENTRY(pallas_scalar, pallas::scalar_field_type)
FIELD_ENTRY(vesta_base, vesta::base_field_type)
FIELD_ENTRY(vesta_scalar, algebra::fields::vesta_fr)
FIELD_ENTRY(ed25519_base, ed25519::base_field_type)
FIELD_ENTRY(ed25519_scalar, curve25519::scalar_field_type)
FIELD_ENTRY(bls12381_base, algebra::fields::bls12_base_field<381>)
FIELD_ENTRY(bls12381_scalar, bls12_381::scalar_field_type)

#define CURVE_ENTRIES(name, group)                                                                 \
    auto name##_sums(group::value_type p, group::field_type::value_type x,                         \
                     group::field_type::value_type y) {                                            \
        group::value_type q = group::make_value(x, y), unset;                                      \
        return std::array{p + group::one(), p - q + unset, p == q ? group::zero() : -q};           \
    }                                                                                              \
    auto name##_multiples(group::value_type p,                                                     \
                          group::curve_type::scalar_field_type::value_type k) {                    \
        return std::array{p * k, p / k};                                                           \
    }

CURVE_ENTRIES(pallas, pallas::g1_type<coordinates::affine>)
CURVE_ENTRIES(vesta, vesta::g1_type<>)
CURVE_ENTRIES(ed25519, ed25519::g1_type<>)
CURVE_ENTRIES(bls12381, bls12<381>::g1_type<>)

Two sha256(hashes::sha2<256>::block_type a, Two b) {
    return hash<hashes::sha2<256>>(a, b);
}

auto wide_sha256(__zkllvm_vector<2, __zkllvm_field_bls12381_base> a, decltype(a) b) {
    return __builtin_assigner_sha2_256_bls12381_base(a, b);
}

Two poseidon(F a, F b) {
    return {hash<hashes::poseidon>(a, b), __builtin_assigner_poseidon_pallas_base({0, a, b})[2]};
}

Two bits(uint8_t n, F x) {
    std::array<F, 16> all;
    __builtin_assigner_bit_decomposition(all.data(), 8, n, true);
    __builtin_assigner_bit_decomposition_pallas(all.data() + 8, 8, x, false);
    return {__builtin_assigner_bit_composition(all.data(), 16, true),
            __builtin_assigner_bit_composition(all.data(), 16, false)};
}

struct Verified {
    F interpolated, swapped[2], cosets[2][3], gates;
    Three permutation;
};

Verified verifiers(std::array<F, 10> x, bool swaps) {
    static constexpr int sizes[] = {1, 2};
    Verified result;
    result.interpolated = __builtin_assigner_fri_lin_inter(x[0], x[1], x[2], x[3]);
    __builtin_assigner_fri_array_swap(result.swapped, 2, x.data(), swaps);
    __builtin_assigner_fri_cosets(result.cosets, 2, 5, 2 + swaps);
    result.gates = __builtin_assigner_gate_arg_verifier(&x[0], sizes, 2, &x[2], 3, x[5]);
    result.permutation = __builtin_assigner_permutation_arg_verifier(
        &x[0], &x[1], &x[2], 1, x[3], x[4], x[5], x[6], x[7], {x[8], x[9]});
    return result;
}

// Whether e(kP, Q) is e(P, Q)^2, for a point P that comes from hashing.
bool pairs(bls12_381::base_field_type::value_type u, bls12_381::scalar_field_type::value_type k) {
    auto p = __builtin_assigner_hash_to_curve(u);
    auto q = bls12_381::g2_type<>::one();
    __builtin_assigner_exit_check(__builtin_assigner_is_in_g1_check(p));
    __builtin_assigner_exit_check(__builtin_assigner_is_in_g2_check(q));
    auto once = algebra::pair<bls12_381>(p, q);
    return algebra::pair_reduced<bls12_381>(k * p, q) ==
           __builtin_assigner_gt_multiplication(once, once);
}

// Every kind of copy, and the tests that the optimiser likes to merge.
template <typename T> T shuffle(uint8_t i, bool c, std::array<T, 16> table) {
    T zero = 0;
    std::array<T, 16> blank{};
    struct {
        bool tag;
        T value;
    } records[2] = {{true, table[0]}, {false, table[1]}}, record = records[c];
    T x = table[i & 15];
    T y = c ? x : record.value;
    table[i >> 4] = y;
    blank[i & 15] = y;
    if (c) {
        std::swap(x, y);
        table[2] = zero;
    }
    bool is_small = (x == 0 && y == 0) || x == 1;
    return x * y + table[2] * table[3] + blank[4] * blank[1] + blank[4] + is_small;
}

F copies(uint8_t i, bool c, std::array<F, 16> table) {
    return shuffle(i, c, table);
}

auto wide_copies(uint8_t i, bool c, std::array<__zkllvm_field_bls12381_base, 16> table) {
    return shuffle(i, c, table);
}

Four point_copies(bool c, std::array<__zkllvm_curve_pallas, 2> points, Two a, Two b) {
    auto p = points[c];
    Two chosen = c ? a : b;
    return {p.X, p.Y, chosen[0], chosen[c]};
}
