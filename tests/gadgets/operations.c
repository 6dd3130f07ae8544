#include "operations.h"

const char *operation_name(Operation operation) {
    static const char *const NAMES[OPERATION_COUNT] = {
        "add",   "sub",  "mul",   "and",   "or",    "xor",   "shl",   "lshr",
        "ashr",  "eq",   "slt",   "udiv",  "urem",  "sdiv",  "srem",  "ult",
        "trunc", "sext", "uaddo", "usubo", "umulo", "saddo", "ssubo", "smulo"};
    return NAMES[operation];
}

static void require_defined(Trace *trace, Operation operation, Term a, Term b, uint32_t bits) {
    trace_require(trace, trace_is_zero(trace, b), NUM_ZERO, 0);
    if (operation >= WORD_SDIV) {
        Term is_least = word_equal(trace, a, num_power_of_two(trace->numbers, bits - 1), bits);
        Term is_minus_one = word_equal(trace, b, num_all_ones(trace->numbers, bits), bits);
        trace_require(trace, trace_and(trace, is_least, is_minus_one), NUM_ZERO, 1);
    }
}

static Checked record_overflow(Trace *trace, Operation operation, Term a, Term b, uint32_t bits) {
    static Term (*const EXACT[])(Trace *, Term, Term) = {trace_add, trace_sub, trace_mul};
    bool is_signed = operation >= WORD_SADD_OVERFLOW;
    a = is_signed ? word_signed(trace, a, bits) : a;
    b = is_signed ? word_signed(trace, b, bits) : b;
    Term exact = EXACT[(operation - WORD_UADD_OVERFLOW) % COUNT_OF(EXACT)](trace, a, b);
    return word_checked(trace, exact, bits, is_signed);
}

Checked operation_record(Trace *trace, Operation operation, Term a, Term b, uint32_t bits) {
    static WordOperation *const PLAIN[] = {word_add,  word_sub,   word_mul,         word_and,
                                           word_or,   word_xor,   word_shl,         word_lshr,
                                           word_ashr, word_equal, word_signed_less, word_udiv,
                                           word_urem, word_sdiv,  word_srem};
    if (operation >= WORD_UDIV && operation <= WORD_SREM) {
        require_defined(trace, operation, a, b, bits);
    }
    if (operation < COUNT_OF(PLAIN)) {
        return (Checked){.word = PLAIN[operation](trace, a, b, bits)};
    }
    switch (operation) {
    case WORD_ULT:
        return (Checked){.word = trace_less(trace, a, b)};
    case WORD_TRUNC:
        return (Checked){.word = word_wrap(trace, a, (bits + 1) / 2)};
    case WORD_SEXT:
        return (Checked){.word = word_wrap(trace, word_signed(trace, a, bits), 2 * bits + 1)};
    default:
        return record_overflow(trace, operation, a, b, bits);
    }
}

Rig *operation_rig(const Field *field, Operation operation, uint32_t bits) {
    Rig *rig = rig_new(field, "%s i%u", operation_name(operation), bits);
    Term a = rig_input(rig, bits);
    Checked result = operation_record(&rig->trace, operation, a, rig_input(rig, bits), bits);
    rig_output(rig, result.word);
    rig_output(rig, result.overflow);
    return rig;
}

void operation_expect(Rig *rig, Operation operation, Num a, Num b, uint32_t bits) {
    Checked result;
    rig->must_fail = !operation_compute(&rig->numbers, operation, a, b, bits, &result);
    if (!rig->must_fail) {
        rig_expect(rig, 0, result.word);
        rig_expect(rig, 1, result.overflow);
    }
}

void operation_set(Rig *rig, Operation operation, Num a, Num b, uint32_t bits) {
    rig_set(rig, 0, a);
    rig_set(rig, 1, b);
    operation_expect(rig, operation, a, b, bits);
}

Num random_word(NumPool *numbers, uint64_t *seed, uint32_t bits) {
    mpz_t word;
    mpz_init(word);
    uint32_t style = random_below(seed, 6);
    if (style < 3) {
        const uint32_t exponents[] = {bits, bits - 1, random_below(seed, bits)};
        mpz_setbit(word, exponents[style]);
        mpz_add_ui(word, word, random_below(seed, 3));
        mpz_sub_ui(word, word, 1);
    } else if (style == 3) {
        mpz_set_ui(word, random_below(seed, bits + 2));
    }
    for (uint32_t i = 0, bit = 0; style > 3 && i < bits; i++) {
        bit ^= random_below(seed, style == 4 ? 2 : 16) == 0;
        (bit ? mpz_setbit : mpz_clrbit)(word, i);
    }
    mpz_fdiv_r_2exp(word, word, bits);
    Num result = num_from_mpz(numbers, word);
    mpz_clear(word);
    return result;
}
