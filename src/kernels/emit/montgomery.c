#include "kernels/emit/montgomery.h"

#include <string.h>

#include "kernels/emit/additive.h"
#include "kernels/emit/words.h"

enum { MAX_UNROLLED_WORDS = 8 };

// sum += row * factor, where the sum fits `length` words.
static void add_row(Emitter *e, Value *sum, unsigned length, const Value *row, Value factor) {
    for (unsigned first = 0; first < 2; first++) {
        Value addend[MAX_WORDS] = {0};
        for (unsigned i = first; i < e->words; i += 2) {
            Product product = multiply_words(e, row[i], factor);
            addend[i] = product.low;
            addend[i + 1] = product.high;
        }
        Value carry = NULL;
        for (unsigned i = first; i < length; i++) {
            sum[i] = add_word(e, sum[i], addend[i] ? addend[i] : word_constant(e, 0), &carry);
        }
    }
}

static void multiply_round(Emitter *e, Value *sum, const Value *a, Value factor) {
    unsigned length = e->words + (e->spare_bits ? 1 : 2);
    sum[length - 1] = word_constant(e, 0);
    add_row(e, sum, length, a, factor);
    Value quotient = LLVMBuildMul(e->builder, sum[0], word_constant(e, montgomery_factor(e)), "");
    add_row(e, sum, length, e->p, quotient);
    memmove((void *)sum, (void *)(sum + 1), (length - 1) * sizeof *sum);
}

static void multiply(Emitter *e, Value result, const Value *a, Value b) {
    Value sum[MAX_WORDS];
    unsigned length = e->words + (e->spare_bits ? 0 : 1);
    for (unsigned i = 0; i <= e->words; i++) {
        sum[i] = word_constant(e, 0);
    }
    if (e->words <= MAX_UNROLLED_WORDS) {
        for (unsigned i = 0; i < e->words; i++) {
            multiply_round(e, sum, a, load_word(e, b, i));
        }
    } else {
        Loop loop;
        loop_begin(e, &loop, index_constant(e, 0), sum, length);
        Value address = offset_pointer(e, b, loop.index, e->word_bits / 8);
        multiply_round(e, sum, a, load_word(e, address, 0));
        loop_end(e, &loop, index_constant(e, e->words), 1, sum);
    }
    store_reduced(e, result, sum, e->spare_bits ? NULL : sum[e->words]);
}

void emit_mul(Emitter *e, Value result, Value a, Value b) {
    Value words[MAX_WORDS];
    load_words(e, words, a);
    multiply(e, result, words, b);
}

void emit_square(Emitter *e, Value result, Value a) {
    call_function(e, e->scalar[OPERATION_MUL], (Value[]){result, a, a});
}

void emit_to_montgomery(Emitter *e, Value result, Value a) {
    Value factor = constant_table(e, "r_squared", LLVMConstArray2(e->word, e->r_squared, e->words));
    call_function(e, e->scalar[OPERATION_MUL], (Value[]){result, a, factor});
}

void emit_from_montgomery(Emitter *e, Value result, Value a) {
    Value one[MAX_WORDS];
    for (unsigned i = 0; i < e->words; i++) {
        one[i] = word_constant(e, i == 0);
    }
    Value factor = constant_table(e, "one", LLVMConstArray2(e->word, one, e->words));
    call_function(e, e->scalar[OPERATION_MUL], (Value[]){result, a, factor});
}
