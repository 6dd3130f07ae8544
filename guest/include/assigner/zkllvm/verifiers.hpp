// zkLLVM's builtins for verifying Placeholder proofs. assigner/builtins.h gives their formulas.
#ifndef ASSIGNER_ZKLLVM_VERIFIERS_HPP
#define ASSIGNER_ZKLLVM_VERIFIERS_HPP

#include <assigner/zkllvm/builtins.hpp>

#define ASSIGNER_ELEMENTS(pointer) static_cast<const assigner_element *>(pointer)

ASSIGNER_INLINE __zkllvm_pallas __builtin_assigner_fri_lin_inter(const __zkllvm_pallas &s,
                                                                 const __zkllvm_pallas &y0,
                                                                 const __zkllvm_pallas &y1,
                                                                 const __zkllvm_pallas &alpha) {
    __zkllvm_pallas result;
    assigner_fri_lin_inter(&result.value, &s.value, &y0.value, &y1.value, &alpha.value);
    return result;
}

ASSIGNER_INLINE void __builtin_assigner_fri_cosets(void *triples, unsigned count,
                                                   const __zkllvm_pallas &omega,
                                                   const __zkllvm_pallas &x) {
    assigner_fri_cosets(static_cast<assigner_element *>(triples), count, &omega.value, &x.value);
}

ASSIGNER_INLINE void __builtin_assigner_fri_array_swap(void *result, unsigned count,
                                                       const void *pairs, bool swaps) {
    assigner_fri_array_swap(static_cast<assigner_element *>(result), count,
                            ASSIGNER_ELEMENTS(pairs), swaps);
}

ASSIGNER_INLINE __zkllvm_pallas __builtin_assigner_gate_arg_verifier(
    const void *selectors, const int *sizes, unsigned gate_count, const void *constraints,
    unsigned constraint_count, const __zkllvm_pallas &theta) {
    __zkllvm_pallas result;
    assigner_gate_arg_verifier(&result.value, ASSIGNER_ELEMENTS(selectors), sizes, gate_count,
                               ASSIGNER_ELEMENTS(constraints), constraint_count, &theta.value);
    return result;
}

ASSIGNER_INLINE __zkllvm_pallas3 __builtin_assigner_permutation_arg_verifier(
    const void *f, const void *identity, const void *sigma, unsigned count,
    const __zkllvm_pallas &l0, const __zkllvm_pallas &v, const __zkllvm_pallas &v_zeta,
    const __zkllvm_pallas &q_last, const __zkllvm_pallas &q_pad, const __zkllvm_pallas2 &theta) {
    __zkllvm_pallas3 result;
    assigner_permutation_arg_verifier(&result.lanes->value, ASSIGNER_ELEMENTS(f),
                                      ASSIGNER_ELEMENTS(identity), ASSIGNER_ELEMENTS(sigma), count,
                                      &l0.value, &v.value, &v_zeta.value, &q_last.value,
                                      &q_pad.value, &theta.lanes->value);
    return result;
}

#define ASSIGNER_TAKES(type, name) const type *name, unsigned name##_count
#define ASSIGNER_GIVES(type, name) .name = {static_cast<const type *>(name), name##_count}

ASSIGNER_INLINE __zkllvm_pallas4 __builtin_assigner_lookup_arg_verifier(
    ASSIGNER_TAKES(int, options_per_table), ASSIGNER_TAKES(int, columns_per_table),
    ASSIGNER_TAKES(int, constraints_per_gate), ASSIGNER_TAKES(int, inputs_per_constraint),
    ASSIGNER_TAKES(void, alphas), ASSIGNER_TAKES(void, gate_selectors),
    ASSIGNER_TAKES(void, table_ids), ASSIGNER_TAKES(void, inputs),
    ASSIGNER_TAKES(void, table_selectors), ASSIGNER_TAKES(void, options),
    ASSIGNER_TAKES(void, shifted_table_selectors), ASSIGNER_TAKES(void, shifted_options),
    ASSIGNER_TAKES(void, sorted), const __zkllvm_pallas &theta, const __zkllvm_pallas &beta,
    const __zkllvm_pallas &gamma, const __zkllvm_pallas &l0, const __zkllvm_pallas2 &v,
    const __zkllvm_pallas2 &q_last, const __zkllvm_pallas2 &q_blind) {
    const assigner_lookup_argument argument = {
        ASSIGNER_GIVES(int, options_per_table),
        ASSIGNER_GIVES(int, columns_per_table),
        ASSIGNER_GIVES(int, constraints_per_gate),
        ASSIGNER_GIVES(int, inputs_per_constraint),
        ASSIGNER_GIVES(assigner_element, alphas),
        ASSIGNER_GIVES(assigner_element, gate_selectors),
        ASSIGNER_GIVES(assigner_element, table_ids),
        ASSIGNER_GIVES(assigner_element, inputs),
        ASSIGNER_GIVES(assigner_element, table_selectors),
        ASSIGNER_GIVES(assigner_element, options),
        ASSIGNER_GIVES(assigner_element, shifted_table_selectors),
        ASSIGNER_GIVES(assigner_element, shifted_options),
        ASSIGNER_GIVES(assigner_element, sorted),
        .theta = &theta.value,
        .beta = &beta.value,
        .gamma = &gamma.value,
        .l0 = &l0.value,
        .v = &v.lanes->value,
        .q_last = &q_last.lanes->value,
        .q_blind = &q_blind.lanes->value};
    __zkllvm_pallas4 result;
    assigner_lookup_arg_verifier(&result.lanes->value, &argument);
    return result;
}

#undef ASSIGNER_TAKES
#undef ASSIGNER_GIVES
#undef ASSIGNER_ELEMENTS

#endif
