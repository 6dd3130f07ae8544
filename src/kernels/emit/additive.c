#include "kernels/emit/chain.h"
#include "kernels/emit/scalar.h"
#include "kernels/emit/words.h"

void store_reduced(Emitter *e, Value result, const Value *words, Value top) {
    Value reduced[MAX_WORDS] = {0};
    Chain chain = {.subtracts = true};
    for (unsigned i = 0; i < e->words; i++) {
        chain_step(e, &chain, &reduced[i], words[i], modulus_word(e, i));
    }
    if (top) {
        chain_step(e, &chain, &top, top, NULL);
    }
    Value borrow = chain_end_with_carry(e, &chain);
    for (unsigned i = 0; i < e->words; i++) {
        reduced[i] = select_word(e, borrow, words[i], reduced[i]);
    }
    store_words(e, result, reduced);
}

void emit_add(Emitter *e, Value result, Value a, Value b) {
    Value sum[MAX_WORDS] = {0};
    Chain chain = {0};
    load_words(e, sum, a);
    for (unsigned i = 0; i < e->words; i++) {
        chain_step(e, &chain, &sum[i], sum[i], load_word(e, b, i));
    }
    if (!e->spare_bits) {
        chain_step(e, &chain, &sum[e->words], NULL, NULL);
    }
    chain_end(e, &chain);
    store_reduced(e, result, sum, sum[e->words]);
}

static void store_difference(Emitter *e, Value result, Value *words, Value b) {
    Chain difference = {.subtracts = true};
    for (unsigned i = 0; i < e->words; i++) {
        chain_step(e, &difference, &words[i], words[i], load_word(e, b, i));
    }
    Value mask = LLVMBuildSExt(e->builder, chain_end_with_carry(e, &difference), e->word, "");
    Value correction[MAX_WORDS] = {0};
    for (unsigned i = 0; i < e->words; i++) {
        // On x86-64 the masked word needs a register of its own, which an immediate can fill.
        bool is_immediate = e->target->architecture == ARCH_X86 && !is_constant(e->p[i], 0);
        Value word = is_immediate ? e->p[i] : modulus_word(e, i);
        correction[i] = word ? LLVMBuildAnd(e->builder, mask, word, "") : NULL;
    }
    Chain sum = {0};
    for (unsigned i = 0; i < e->words; i++) {
        chain_step(e, &sum, &words[i], words[i], correction[i]);
    }
    chain_end(e, &sum);
    store_words(e, result, words);
}

void emit_sub(Emitter *e, Value result, Value a, Value b) {
    Value words[MAX_WORDS];
    load_words(e, words, a);
    store_difference(e, result, words, b);
}

void emit_neg(Emitter *e, Value result, Value a) {
    Value zero[MAX_WORDS] = {0};
    store_difference(e, result, zero, a);
}
