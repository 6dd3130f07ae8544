#include "kernels/emit/additive.h"

#include "kernels/emit/words.h"

void store_reduced(Emitter *e, Value result, const Value *words, Value top) {
    Value reduced[MAX_WORDS];
    Value borrow = NULL;
    for (unsigned i = 0; i < e->words; i++) {
        reduced[i] = sub_word(e, words[i], e->p[i], &borrow);
    }
    if (top) {
        sub_word(e, top, word_constant(e, 0), &borrow);
    }
    for (unsigned i = 0; i < e->words; i++) {
        reduced[i] = select_word(e, borrow, words[i], reduced[i]);
    }
    store_words(e, result, reduced);
}

void emit_add(Emitter *e, Value result, Value a, Value b) {
    Value sum[MAX_WORDS];
    Value carry = NULL;
    load_words(e, sum, a);
    for (unsigned i = 0; i < e->words; i++) {
        sum[i] = add_word(e, sum[i], load_word(e, b, i), &carry);
    }
    store_reduced(e, result, sum,
                  e->spare_bits ? NULL : LLVMBuildZExt(e->builder, carry, e->word, ""));
}

static void store_difference(Emitter *e, Value result, Value *words, Value b) {
    Value borrow = NULL;
    for (unsigned i = 0; i < e->words; i++) {
        words[i] = sub_word(e, words[i], load_word(e, b, i), &borrow);
    }
    Value mask = LLVMBuildSExt(e->builder, borrow, e->word, "");
    Value correction[MAX_WORDS];
    for (unsigned i = 0; i < e->words; i++) {
        correction[i] = LLVMBuildAnd(e->builder, mask, e->p[i], "");
    }
    Value carry = NULL;
    for (unsigned i = 0; i < e->words; i++) {
        words[i] = add_word(e, words[i], correction[i], &carry);
    }
    store_words(e, result, words);
}

void emit_sub(Emitter *e, Value result, Value a, Value b) {
    Value words[MAX_WORDS];
    load_words(e, words, a);
    store_difference(e, result, words, b);
}

void emit_neg(Emitter *e, Value result, Value a) {
    Value words[MAX_WORDS];
    for (unsigned i = 0; i < e->words; i++) {
        words[i] = word_constant(e, 0);
    }
    store_difference(e, result, words, a);
}
