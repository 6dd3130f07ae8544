// zkLLVM's builtins for bits and for verifying Placeholder proofs, as C functions.
//
// Elements are of Pallas's base field, and below its modulus. A result may be an operand too.
// Counts and sizes steer loops, so they should be constants. Counts that contradict each other
// fail an assertion. An array of sizes may also be a whole variable of size_t, cast to `int *`.
//
// In zkLLVM's IR, llvm.assigner.fri.cosets is assigner_fri_cosets, and so on. These are elsewhere:
//
//     sha2.256                        assigner_sha256_blocks in sha2.h
//     poseidon                        assigner_poseidon_pallas in poseidon.h
//     optimal.ate.pairing             assigner_bls12381_pair in bls12_381.h
//     gt.multiplication               assigner_bls12381_gt_multiply
//     hash.to.curve                   assigner_bls12381_map_to_g1
//     is.in.g1.check, is.in.g2.check  assigner_bls12381_in_g1, assigner_bls12381_in_g2
#ifndef ASSIGNER_BUILTINS_H
#define ASSIGNER_BUILTINS_H

#include <assigner/curves.h>
#include <assigner/modular.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Pointers to these also take the aligned types. In zkLLVM's IR an element is at any address.
typedef assigner_uint256 assigner_element __attribute__((aligned(1)));
typedef assigner_uint384 assigner_element384 __attribute__((aligned(1)));

// Stores the `count` bits of x, an element each. Fails if x has more.
void assigner_bit_decomposition(assigner_element *bits, size_t count, uint64_t x, bool msb_first);
void assigner_bit_decomposition_pallas(assigner_element *bits, size_t count,
                                       const assigner_element *x, bool msb_first);
void assigner_bit_decomposition_bls12381(assigner_element384 *bits, size_t count,
                                         const assigner_element384 *x, bool msb_first);

// The inverse. Fails unless each element is 0 or 1 and their number is below the modulus.
void assigner_bit_composition(assigner_element *x, const assigner_element *bits, size_t count,
                              bool msb_first);

// y0 + (y1 - y0) (s - alpha) / 2s. Fails if s is 0.
void assigner_fri_lin_inter(assigner_element *result, const assigner_element *s,
                            const assigner_element *y0, const assigner_element *y1,
                            const assigner_element *alpha);

// Copies an even number of elements, exchanging those of each pair if `swaps`.
void assigner_fri_array_swap(assigner_element *result, size_t count, const assigner_element *pairs,
                             bool swaps);

// Stores `count` triples (s[i], -s[i], bit count - 1 - i of x), where s[0] is omega to the power
// of x's low `count` bits, and s[i + 1] is the square of s[i].
void assigner_fri_cosets(assigner_element *triples, size_t count, const assigner_element *omega,
                         const assigner_element *x);

// The sum of theta^k * constraints[k] * selectors[the gate of k]. Gate i has sizes[i] constraints.
void assigner_gate_arg_verifier(assigner_element *result, const assigner_element *selectors,
                                const int *sizes, size_t gate_count,
                                const assigner_element *constraints, size_t constraint_count,
                                const assigner_element *theta);

// With g(s) the product of f[i] + theta[0] * s[i] + theta[1], the results are l0 (1 - v),
// (1 - q_last - q_pad) (v_zeta g(sigma) - v g(identity)) and q_last (v^2 - v).
void assigner_permutation_arg_verifier(
    assigner_element result[3], const assigner_element *f, const assigner_element *identity,
    const assigner_element *sigma, size_t count, const assigner_element *l0,
    const assigner_element *v, const assigner_element *v_zeta, const assigner_element *q_last,
    const assigner_element *q_pad, const assigner_element theta[2]);

typedef struct {
    const int *items;
    size_t count;
} assigner_sizes;

typedef struct {
    const assigner_element *items;
    size_t count;
} assigner_elements;

// The 33 operands of zkLLVM's builtin, in its order.
typedef struct {
    assigner_sizes options_per_table, columns_per_table;
    assigner_sizes constraints_per_gate, inputs_per_constraint;
    assigner_elements alphas, gate_selectors, table_ids, inputs;
    assigner_elements table_selectors, options, shifted_table_selectors, shifted_options, sorted;
    const assigner_element *theta, *beta, *gamma, *l0;
    const assigner_element *v, *q_last, *q_blind; // two each: at the point, and shifted
} assigner_lookup_argument;

// The four polynomials of Placeholder's lookup argument, at one point.
void assigner_lookup_arg_verifier(assigner_element result[4],
                                  const assigner_lookup_argument *lookup);

// sha2.512: zkLLVM's own packing of two Ed25519 points and a message, hashed by SHA-512 and reduced
// by the group's order. It is NOT the hash of RFC 8032. The message is in lanes of 66, 66, 66 and
// 58 bits, lowest first; a lane that does not fit fails.
//
// The two blocks are r.x + r.y 2^255 + a.x 2^510 + a.y 2^765 + message 2^1020 + 2^1276 in 31 words,
// lowest first, and then the word 1276. The state's eight words, lowest first, are what is reduced.
void assigner_sha512_ed25519(assigner_element *scalar, const assigner_point *r,
                             const assigner_point *a, const assigner_element lanes[4]);

// Prints the element in decimal, on a line of its own, as printf would.
void assigner_print_field(const assigner_element *x);

#ifdef __cplusplus
}
#endif

#endif
