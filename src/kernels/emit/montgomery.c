#include "kernels/emit/chain.h"
#include "kernels/emit/reduction.h"
#include "kernels/emit/rows.h"
#include "kernels/emit/scalar.h"
#include "kernels/emit/words.h"

enum { MAX_UNROLLED_WORDS = 12 };

static bool is_unrolled(const Emitter *e) {
    return e->words <= MAX_UNROLLED_WORDS;
}

// Of a value below 2p.
static unsigned sum_length(const Emitter *e) {
    return e->words + (e->spare_bits ? 0 : 1);
}

static unsigned fold_count(const Emitter *e) {
    return folding_pays(e) ? e->words - 1 : 0;
}

static Row operand_row(Emitter *e, Value address, Value *words) {
    if (e->target->architecture == ARCH_X86 || !is_unrolled(e)) {
        return (Row){.address = address, .end = e->words};
    }
    load_words(e, words, address);
    return (Row){.words = words, .end = e->words};
}

// The sum starts and ends below 2p. With W = 2^word_bits, it stays below p * (W + 1) after the
// product, and below 2p * W after the multiple of p.
static void multiply_round(Emitter *e, Value *sum, const Row *row, Value factor) {
    bool is_nearly_r = LLVMConstIntGetSExtValue(e->p[e->words - 1]) == -1;
    add_row(e, sum, e->words + (is_nearly_r && sum[0] ? 2 : 1), row, factor);
    reduce_word(e, sum, sum_length(e) + 1);
}

static void multiply_unrolled(Emitter *e, Value *sum, Value a, const Row *row) {
    for (unsigned i = 0; i < e->words; i++) {
        Value factor = load_word_in_place(e, a, i);
        if (i < fold_count(e)) {
            add_row(e, sum, e->words + 1, row, factor);
            fold_word(e, sum);
        } else {
            multiply_round(e, sum, row, factor);
        }
    }
}

static void fill_zeros(const Emitter *e, Value *sum) {
    for (unsigned i = 0; i < sum_length(e); i++) {
        sum[i] = or_zero(e, sum[i]);
    }
}

static void multiply_in_loop(Emitter *e, Value *sum, Value a, const Row *row) {
    Loop loop;
    fill_zeros(e, sum);
    loop_begin(e, &loop, index_constant(e, 0), sum, sum_length(e));
    Value address = offset_pointer(e, a, loop.index, e->word_bits / 8);
    multiply_round(e, sum, row, load_word(e, address, 0));
    fill_zeros(e, sum);
    loop_end(e, &loop, index_constant(e, e->words), index_constant(e, 1), sum);
}

// Each round takes one word of a, so in x = x * y it starts before all of x is stored.
void emit_mul(Emitter *e, Value result, Value a, Value b) {
    Value words[MAX_WORDS];
    Row row = operand_row(e, b, words);
    Value sum[MAX_WORDS] = {0};
    (is_unrolled(e) ? multiply_unrolled : multiply_in_loop)(e, sum, a, &row);
    store_reduced(e, result, sum, sum[e->words]);
}

static void divide_by_r(Emitter *e, Value *words, unsigned folds) {
    for (unsigned i = 0; i < e->words; i++) {
        if (i < folds) {
            fold_word(e, words);
        } else {
            reduce_word(e, words, e->words + 1);
        }
    }
}

static void call_mul(Emitter *e, Value result, Value a, Value b) {
    call_function(e, e->scalar[OPERATION_MUL], (Value[]){result, a, b});
}

static void square_words(Emitter *e, Value *square, Value a) {
    Value words[MAX_WORDS];
    load_words(e, words, a);
    Row row = {.words = words, .end = e->words};
    for (unsigned i = 0; i + 1 < e->words; i++) {
        row.first = i + 1;
        add_row(e, square + i, e->words + 1, &row, words[i]);
    }
    Chain doubling = {0};
    for (unsigned i = 0; i < 2 * e->words; i++) {
        chain_step(e, &doubling, &square[i], square[i], square[i]);
    }
    chain_end(e, &doubling);
    Chain diagonal = {0};
    for (unsigned i = 0; i < 2 * e->words; i += 2) {
        Value word = words[i / 2];
        Product product = split_wide(e, multiply_wide(e, word, word));
        chain_step(e, &diagonal, &square[i], square[i], product.low);
        chain_step(e, &diagonal, &square[i + 1], square[i + 1], product.high);
    }
    chain_end(e, &diagonal);
}

void emit_square(Emitter *e, Value result, Value a) {
    if (!is_unrolled(e)) {
        call_mul(e, result, a, a);
        return;
    }
    Value square[MAX_WORDS] = {0};
    square_words(e, square, a);
    Value sum[MAX_WORDS] = {0};
    for (unsigned i = 0; i < e->words; i++) {
        sum[i] = square[i];
    }
    divide_by_r(e, sum, fold_count(e));
    Chain chain = {0};
    for (unsigned i = 0; i < sum_length(e); i++) {
        chain_step(e, &chain, &sum[i], sum[i], square[e->words + i]);
    }
    chain_end(e, &chain);
    store_reduced(e, result, sum, sum[e->words]);
}

Value conversion_factor(Emitter *e, Operation conversion) {
    if (conversion == OPERATION_TO_MONTGOMERY) {
        return constant_words(e, "r_squared", e->r_squared);
    }
    Value one[MAX_WORDS];
    for (unsigned i = 0; i < e->words; i++) {
        one[i] = word_constant(e, i == 0);
    }
    return constant_words(e, "one", one);
}

void emit_to_montgomery(Emitter *e, Value result, Value a) {
    call_mul(e, result, a, conversion_factor(e, OPERATION_TO_MONTGOMERY));
}

void emit_from_montgomery(Emitter *e, Value result, Value a) {
    if (!is_unrolled(e)) {
        call_mul(e, result, a, conversion_factor(e, OPERATION_FROM_MONTGOMERY));
        return;
    }
    // The result could equal p only if the operand did, so it needs no last subtraction.
    Value words[MAX_WORDS] = {0};
    load_words(e, words, a);
    divide_by_r(e, words, 0);
    store_words(e, result, words);
}
