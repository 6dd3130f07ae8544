#include "kernels/emit/reduction.h"

#include <string.h>

#include "kernels/emit/rows.h"
#include "kernels/emit/words.h"

static unsigned multiplications(const Emitter *e, const Value *words) {
    unsigned count = 0;
    for (unsigned i = 0; i < e->words; i++) {
        count += needs_multiplier(words[i]);
    }
    return count;
}

static bool uses_complement(const Emitter *e) {
    // On wasm a multiplication costs no more than a step of the extra subtraction.
    return e->target->architecture != ARCH_WASM &&
           multiplications(e, e->complement) + 1 < multiplications(e, e->p);
}

// For p = 2^bits - c, adds quotient * 2^bits and subtracts quotient * c.
static void add_multiple_by_complement(Emitter *e, Value *sum, unsigned length, Value quotient) {
    unsigned bits = 64 * e->limbs - e->spare_bits;
    unsigned top = bits / e->word_bits;
    Value power[MAX_WORDS] = {0};
    power[top] = word_constant(e, UINT64_C(1) << bits % e->word_bits);
    add_row(e, sum, length, &(Row){.words = power, .first = top, .end = top + 1}, quotient);
    Row row = {.words = e->complement,
               .address = operand_table(e, "complement", e->complement),
               .end = e->words,
               .subtracts = true};
    add_row(e, sum, length, &row, quotient);
}

void reduce_word(Emitter *e, Value *sum, unsigned length) {
    Value quotient = LLVMBuildMul(e->builder, sum[0], word_constant(e, montgomery_factor(e)), "");
    if (uses_complement(e)) {
        add_multiple_by_complement(e, sum, length, quotient);
    } else {
        Row row = {.words = e->p,
                   .address = operand_table(e, "modulus", e->p),
                   .end = e->words,
                   .clears_low_word = true};
        add_row(e, sum, length, &row, quotient);
    }
    memmove((void *)sum, (void *)(sum + 1), (length - 1) * sizeof *sum);
    sum[length - 1] = NULL;
}

// With W = 2^word_bits and f = -1/p mod W, folds leave a product below
// p * (p / R + f / W + 1). One subtraction reduces that only if p / R + f / W <= 1.
bool folding_pays(const Emitter *e) {
    uint64_t largest = UINT64_MAX >> (64 - e->word_bits);
    uint64_t top = LLVMConstIntGetZExtValue(e->p[e->words - 1]);
    return top <= largest - (montgomery_factor(e) & largest) &&
           multiplications(e, e->word_inverse) <= multiplications(e, e->p) && !uses_complement(e);
}

void fold_word(Emitter *e, Value *sum) {
    Value low = sum[0];
    memmove((void *)sum, (void *)(sum + 1), e->words * sizeof *sum);
    sum[e->words] = NULL;
    Row row = {.words = e->word_inverse,
               .address = operand_table(e, "word_inverse", e->word_inverse),
               .end = e->words};
    add_row(e, sum, e->words + 1, &row, low);
}
