// Running the instructions that compute on integers. They are inlined into the main loop.
#ifndef ASSIGNER_PLAN_RUN_CODE_FORMS_H
#define ASSIGNER_PLAN_RUN_CODE_FORMS_H

#include "plan/format/code.h"
#include "trace/truth.h"

__extension__ typedef __int128 Column;
__extension__ typedef unsigned __int128 DoubleWord;

enum { MOST_FORM_WORDS = FIELD_MAX_LIMBS + 1 };

static inline uint64_t term_bits(const uint64_t *memory, FormTerm term) {
    return memory[term.word] << term.up >> term.down;
}

static inline const uint64_t *sum_narrow(const uint64_t *memory, const uint64_t *at, uint32_t count,
                                         uint64_t *result) {
    uint64_t sum = 0;
    for (; count; count--, at += WORDS_OF(FormTerm)) {
        FormTerm term = term_in(at);
        sum += term.coefficient * term_bits(memory, term);
    }
    *result = sum;
    return at;
}

static inline const uint64_t *run_narrow_form(const uint64_t *memory, Head head, const uint64_t *at,
                                              uint64_t *result) {
    uint64_t left = 0;
    uint64_t right = 0;
    uint64_t rest = 0;
    if (head.index) {
        at = sum_narrow(memory, at, form_counts(head).left, &left);
        at = sum_narrow(memory, at, form_counts(head).right, &right);
    }
    at = sum_narrow(memory, at, head.count, &rest);
    *result = left * right + rest;
    return at;
}

// Columns take what is added to them without carrying, and carry once at the end.
static inline const uint64_t *add_terms(const uint64_t *memory, const uint64_t *at, uint32_t count,
                                        Column *columns) {
    for (; count; count--, at += WORDS_OF(FormTerm)) {
        FormTerm term = term_in(at);
        DoubleWord product = (DoubleWord)term.coefficient * term_bits(memory, term);
        Column sign = -(Column)term.is_negative;
        columns[term.position] += ((Column)(uint64_t)product ^ sign) - sign;
        columns[term.position + 1] += ((Column)(product >> 64) ^ sign) - sign;
    }
    return at;
}

// Leaves the columns at zero.
static inline void carry_columns(Column *columns, uint32_t size, uint64_t *result) {
    Column carry = 0;
    for (uint32_t i = 0; i < size; i++) {
        carry += columns[i];
        columns[i] = 0;
        result[i] = (uint64_t)carry;
        carry >>= 64;
    }
    columns[size] = 0;
}

static inline void add_product(const uint64_t *left, const uint64_t *right, uint32_t size,
                               Column *columns) {
    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t k = 0; left[i] && i + k < size; k++) {
            DoubleWord product = (DoubleWord)left[i] * right[k];
            columns[i + k] += (uint64_t)product;
            columns[i + k + 1] += (uint64_t)(product >> 64);
        }
    }
}

// `columns` are MOST_FORM_WORDS + 1 zeros, before and after.
static inline const uint64_t *run_wide_form(const uint64_t *memory, Head head, const uint64_t *at,
                                            Column *columns, uint64_t *result) {
    if (head.index) {
        uint64_t right[MOST_FORM_WORDS];
        at = add_terms(memory, at, form_counts(head).left, columns);
        carry_columns(columns, head.size, result);
        at = add_terms(memory, at, form_counts(head).right, columns);
        carry_columns(columns, head.size, right);
        add_product(result, right, head.size, columns);
    }
    at = add_terms(memory, at, head.count, columns);
    carry_columns(columns, head.size, result);
    return at;
}

static inline uint64_t rotate_right(uint64_t word, uint32_t distance) {
    return word >> distance | word << (-distance & 63);
}

static inline uint64_t run_bitwise(const uint64_t *memory, Head head, Bitwise bitwise) {
    uint64_t b = rotate_right(memory[bitwise.words[0]], bitwise.rotations[0]);
    uint64_t c = rotate_right(memory[bitwise.words[1]], bitwise.rotations[1]);
    return truth_apply(head.count, memory[head.index], b, c) ^ bitwise.flips;
}

#endif
