// Loading, storing, multiplying and choosing machine words. NULL stands for a zero word.
#ifndef ASSIGNER_KERNELS_EMIT_WORDS_H
#define ASSIGNER_KERNELS_EMIT_WORDS_H

#include "kernels/emit/emitter.h"

typedef struct {
    Value low;
    Value high;
} Product;

Value or_zero(const Emitter *e, Value word);

Value word_address(Emitter *e, Value pointer, unsigned index);
Value load_word(Emitter *e, Value pointer, unsigned index);
void load_words(Emitter *e, Value *words, Value pointer);
void store_word(Emitter *e, Value pointer, unsigned index, Value word);
void store_words(Emitter *e, Value pointer, const Value *words);

// A load that LLVM neither shares with others nor moves, and so folds into the instruction that
// uses it. That keeps x86-64's few registers for the running sum.
Value load_word_in_place(Emitter *e, Value pointer, unsigned index);

// The address of a constant element.
Value constant_words(Emitter *e, const char *name, Value *words);

// The same, or NULL on targets where an immediate operand is cheaper than a load.
Value operand_table(Emitter *e, const char *name, Value *words);

// A word of the modulus, in the form that is cheapest as an operand.
Value modulus_word(Emitter *e, unsigned index);

// A wide value has two words.
Value multiply_wide(Emitter *e, Value a, Value b);
Product split_wide(Emitter *e, Value wide);

// Chooses without a branch.
Value select_word(Emitter *e, Value condition, Value if_true, Value if_false);

#endif
