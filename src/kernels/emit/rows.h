// The step that all multiplication is made of: adding a row of words, times one word, to a sum.
#ifndef ASSIGNER_KERNELS_EMIT_ROWS_H
#define ASSIGNER_KERNELS_EMIT_ROWS_H

#include "kernels/emit/emitter.h"

// Words [first, end) of a number; the others count as zero.
typedef struct {
    const Value *words; // NULL to read them from `address` each time
    Value address;
    unsigned first;
    unsigned end;
    bool subtracts;
    bool clears_low_word; // of the sum, which is then not computed
} Row;

// sum += row * factor, modulo 2^(word_bits * length). NULL stands for a zero word.
void add_row(Emitter *e, Value *sum, unsigned length, const Row *row, Value factor);

// Whether multiplying by this word of a row takes a multiplication, and not a shift or nothing.
bool needs_multiplier(Value word);

#endif
