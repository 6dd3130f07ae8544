// Arithmetic on machine words and their carries. A carry is an i1, or NULL where there is none.
#ifndef ASSIGNER_KERNELS_EMIT_WORDS_H
#define ASSIGNER_KERNELS_EMIT_WORDS_H

#include "kernels/emit/emitter.h"

typedef struct {
    Value low;
    Value high;
} Product;

Value load_word(Emitter *e, Value pointer, unsigned index);
void load_words(Emitter *e, Value *words, Value pointer);
void store_words(Emitter *e, Value pointer, const Value *words);

// Each takes the carry in from `*carry` and leaves the carry out there.
Value add_word(Emitter *e, Value a, Value b, Value *carry);
Value sub_word(Emitter *e, Value a, Value b, Value *borrow);

Product multiply_words(Emitter *e, Value a, Value b);

// Chooses without a branch.
Value select_word(Emitter *e, Value condition, Value if_true, Value if_false);

#endif
