// Raises to the power p - 2. Branches and addresses depend on that exponent alone.
#include "kernels/emit/scalar.h"
#include "kernels/emit/words.h"

enum { WINDOW_BITS = 4, POWER_COUNT = 1 << WINDOW_BITS };

// The exponent's digits, highest first. Returns how many.
static unsigned exponent_digits(const Emitter *e, char *digits) {
    mpz_t exponent;
    mpz_init(exponent);
    mpz_sub_ui(exponent, e->modulus, 2);
    unsigned count = (unsigned)mpz_sizeinbase(exponent, POWER_COUNT);
    for (unsigned i = 0; i < count; i++) {
        digits[count - 1 - i] = (char)bits_of(exponent, i * WINDOW_BITS, WINDOW_BITS);
    }
    mpz_clear(exponent);
    return count;
}

static void copy_element(Emitter *e, Value to, Value from) {
    Value words[MAX_WORDS];
    load_words(e, words, from);
    store_words(e, to, words);
}

static Value power_at(Emitter *e, Value powers, Value exponent) {
    return offset_pointer(e, powers, exponent, 8 * e->limbs);
}

static Value tabulate_powers(Emitter *e, Value a) {
    Value powers = stack_elements(e, POWER_COUNT);
    Value first = power_at(e, powers, index_constant(e, 1));
    copy_element(e, first, a);
    Loop loop;
    loop_begin(e, &loop, index_constant(e, 1), NULL, 0);
    Value power = power_at(e, powers, loop.index);
    Value next = power_at(e, power, index_constant(e, 1));
    call_function(e, e->scalar[OPERATION_MUL], (Value[]){next, power, first});
    loop_end(e, &loop, index_constant(e, POWER_COUNT - 1), index_constant(e, 1), NULL);
    return powers;
}

void emit_invert(Emitter *e, Value result, Value a) {
    char digits[64 * FIELD_MAX_LIMBS / WINDOW_BITS] = {0};
    unsigned count = exponent_digits(e, digits);
    Value powers = tabulate_powers(e, a);
    copy_element(e, result, power_at(e, powers, index_constant(e, (uint64_t)digits[0])));
    if (count == 1) {
        return;
    }
    Value table =
        constant_table(e, "exponent", LLVMConstStringInContext(e->context, digits, count, true));
    Loop loop;
    loop_begin(e, &loop, index_constant(e, 1), NULL, 0);
    for (unsigned i = 0; i < WINDOW_BITS; i++) {
        call_function(e, e->scalar[OPERATION_SQUARE], (Value[]){result, result});
    }
    Value address = offset_pointer(e, table, loop.index, 1);
    Value digit = LLVMBuildLoad2(e->builder, integer_type(e, 8), address, "");
    digit = LLVMBuildZExt(e->builder, digit, e->index, "");
    LLVMBasicBlockRef after = if_begin(e, LLVMBuildIsNotNull(e->builder, digit, ""));
    call_function(e, e->scalar[OPERATION_MUL],
                  (Value[]){result, result, power_at(e, powers, digit)});
    if_end(e, after);
    loop_end(e, &loop, index_constant(e, count), index_constant(e, 1), NULL);
}
