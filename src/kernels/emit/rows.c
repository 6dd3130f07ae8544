#include "kernels/emit/rows.h"

#include "kernels/emit/adx.h"
#include "kernels/emit/chain.h"
#include "kernels/emit/words.h"

enum { MIN_ALTERNATING_PRODUCTS = 4 };

bool needs_multiplier(Value word) {
    return !LLVMIsAConstantInt(word) || __builtin_popcountll(LLVMConstIntGetZExtValue(word)) > 1;
}

static Value word_at(Emitter *e, const Row *row, unsigned index) {
    if (!row->words || (row->address && needs_multiplier(row->words[index]))) {
        return load_word_in_place(e, row->address, index);
    }
    return is_constant(row->words[index], 0) ? NULL : row->words[index];
}

static Product multiply_at(Emitter *e, const Row *row, unsigned index, Value factor) {
    Value word = word_at(e, row, index);
    if (!word || is_constant(word, 1)) {
        return (Product){word ? factor : NULL, NULL};
    }
    return split_wide(e, multiply_wide(e, factor, word));
}

static void accumulate(Emitter *e, Chain *chain, Value *sum, const Row *row, unsigned index,
                       Value word) {
    if (index == 0 && row->clears_low_word) {
        // The two words add up to zero, with a carry unless both are zero.
        word = word_constant(e, UINT64_MAX);
    }
    chain_step(e, chain, &sum[index], sum[index], word);
}

// Forms the whole product, then adds it: the fewest additions, but a register for each word.
static void add_whole(Emitter *e, Value *sum, unsigned length, const Row *row, Value factor) {
    Product products[MAX_WORDS] = {0};
    for (unsigned i = row->first; i < row->end; i++) {
        products[i] = multiply_at(e, row, i, factor);
    }
    Value words[MAX_WORDS] = {products[0].low};
    for (unsigned i = 1; i <= row->end;) {
        // A high word is never all ones, so it absorbs a carry; where no low word joins it, the
        // chain can end.
        Chain chain = {0};
        do {
            chain_step(e, &chain, &words[i], products[i].low, products[i - 1].high);
        } while (products[i++].low);
        chain_end(e, &chain);
    }
    Chain chain = {.subtracts = row->subtracts};
    for (unsigned i = row->first; i < length; i++) {
        accumulate(e, &chain, sum, row, i, words[i]);
    }
    chain_end(e, &chain);
}

// The products of every second word do not overlap, so each can be added as soon as it exists.
static void add_alternate(Emitter *e, Value *sum, unsigned length, const Row *row, unsigned first,
                          Value factor) {
    Chain chain = {.subtracts = row->subtracts};
    for (unsigned i = first; i < length; i += 2) {
        Product product = i < row->end ? multiply_at(e, row, i, factor) : (Product){0};
        accumulate(e, &chain, sum, row, i, product.low);
        if (i + 1 < length) {
            accumulate(e, &chain, sum, row, i + 1, product.high);
        }
    }
    chain_end(e, &chain);
}

// For targets with no carry flag: word * factor + word + word always fits two words.
static void add_serially(Emitter *e, Value *sum, unsigned length, const Row *row, Value factor) {
    LLVMTypeRef wide = integer_type(e, 2 * e->word_bits);
    Value carry = NULL;
    for (unsigned i = row->first; i < row->end; i++) {
        Value word = word_at(e, row, i);
        Value total = word ? multiply_wide(e, factor, word) : LLVMConstNull(wide);
        Value terms[] = {sum[i], carry};
        for (unsigned k = 0; k < 2; k++) {
            if (terms[k]) {
                Value term = LLVMBuildZExt(e->builder, terms[k], wide, "");
                total = LLVMIsNull(total) ? term : LLVMBuildNUWAdd(e->builder, total, term, "");
            }
        }
        Product parts = split_wide(e, total);
        sum[i] = parts.low;
        carry = parts.high;
    }
    Chain chain = {0};
    for (unsigned i = row->end; i < length; i++) {
        chain_step(e, &chain, &sum[i], sum[i], i == row->end ? carry : NULL);
    }
    chain_end(e, &chain);
}

static unsigned count_multiplications(const Row *row) {
    unsigned count = 0;
    for (unsigned i = row->first; i < row->end; i++) {
        count += !row->words || needs_multiplier(row->words[i]);
    }
    return count;
}

static bool suits_adx(const Emitter *e, const Value *sum, unsigned length, const Row *row) {
    return e->target->has_adx && row->address && !row->subtracts && sum[0] &&
           row->end >= MIN_ALTERNATING_PRODUCTS && count_multiplications(row) == row->end &&
           length > row->end && length <= ADX_MAX_SUM_WORDS;
}

static bool is_short_of_registers(const Emitter *e, const Row *row) {
    // Alternating needs a multiplication that leaves the flags alone.
    return count_multiplications(row) >= MIN_ALTERNATING_PRODUCTS &&
           (target_has_mulx(e->target) || e->target->architecture == ARCH_AARCH64);
}

void add_row(Emitter *e, Value *sum, unsigned length, const Row *row, Value factor) {
    if (!target_has_carry_flag(e->target) && !row->subtracts) {
        add_serially(e, sum, length, row, factor);
    } else if (suits_adx(e, sum, length, row)) {
        adx_add_row(e, sum, length, row->address, row->end, factor);
    } else if (!sum[row->first] || !is_short_of_registers(e, row)) {
        add_whole(e, sum, length, row, factor);
    } else {
        // The half with the top product goes first: its high word can start the sum's new word.
        unsigned top_half = (row->end - 1 - row->first) % 2;
        unsigned top_length = sum[row->end] || row->subtracts ? length : row->end + 1;
        add_alternate(e, sum, top_length, row, row->first + top_half, factor);
        add_alternate(e, sum, length, row, row->first + 1 - top_half, factor);
    }
}
