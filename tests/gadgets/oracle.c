// What LLVM's language reference says of each operation, in GMP alone.
#include "operations.h"

static void make_signed(mpz_t value, uint32_t bits) {
    if (mpz_tstbit(value, bits - 1)) {
        mpz_cdiv_r_2exp(value, value, bits);
    }
}

static bool is_signed(Operation operation) {
    return operation == WORD_ASHR || operation == WORD_SLT || operation == WORD_SDIV ||
           operation == WORD_SREM || operation == WORD_SEXT || operation >= WORD_SADD_OVERFLOW;
}

static bool divide(mpz_t exact, Operation operation, const mpz_t a, const mpz_t b, uint32_t bits) {
    if (mpz_sgn(b) == 0) {
        return false;
    }
    mpz_tdiv_q(exact, a, b);
    bool overflows = is_signed(operation) && mpz_sgn(exact) > 0 && mpz_tstbit(exact, bits - 1);
    if (operation == WORD_UREM || operation == WORD_SREM) {
        mpz_tdiv_r(exact, a, b);
    }
    return !overflows;
}

static bool compute_exactly(mpz_t exact, Operation operation, const mpz_t a, const mpz_t b,
                            uint32_t bits) {
    static void (*const DIRECT[OPERATION_COUNT])(mpz_ptr, mpz_srcptr,
                                                 mpz_srcptr) = {[WORD_ADD] = mpz_add,
                                                                [WORD_UADD_OVERFLOW] = mpz_add,
                                                                [WORD_SADD_OVERFLOW] = mpz_add,
                                                                [WORD_SUB] = mpz_sub,
                                                                [WORD_USUB_OVERFLOW] = mpz_sub,
                                                                [WORD_SSUB_OVERFLOW] = mpz_sub,
                                                                [WORD_MUL] = mpz_mul,
                                                                [WORD_UMUL_OVERFLOW] = mpz_mul,
                                                                [WORD_SMUL_OVERFLOW] = mpz_mul,
                                                                [WORD_AND] = mpz_and,
                                                                [WORD_OR] = mpz_ior,
                                                                [WORD_XOR] = mpz_xor};
    if (DIRECT[operation]) {
        DIRECT[operation](exact, a, b);
    } else if (operation >= WORD_UDIV && operation <= WORD_SREM) {
        return divide(exact, operation, a, b, bits);
    } else if (operation == WORD_TRUNC || operation == WORD_SEXT) {
        mpz_set(exact, a);
    } else if (operation >= WORD_EQ) {
        mpz_set_ui(exact, operation == WORD_EQ ? mpz_cmp(a, b) == 0 : mpz_cmp(a, b) < 0);
    } else if (mpz_cmp_ui(b, bits) < 0) { // further is poison, which word.h makes zero
        (operation == WORD_SHL ? mpz_mul_2exp : mpz_fdiv_q_2exp)(exact, a, mpz_get_ui(b));
    }
    return true;
}

static uint32_t result_bits(Operation operation, uint32_t bits) {
    if (operation == WORD_TRUNC) {
        return (bits + 1) / 2;
    }
    return operation == WORD_SEXT ? 2 * bits + 1 : bits;
}

bool operation_compute(NumPool *numbers, Operation operation, Num a, Num b, uint32_t bits,
                       Checked *result) {
    NumView view;
    mpz_t x;
    mpz_t y;
    mpz_t exact;
    mpz_init_set(x, num_view(&view, a));
    mpz_init_set(y, num_view(&view, b));
    mpz_init(exact);
    if (is_signed(operation)) {
        make_signed(x, bits);
    }
    if (is_signed(operation) && operation != WORD_ASHR) {
        make_signed(y, bits);
    }
    bool is_defined = compute_exactly(exact, operation, x, y, bits);
    mpz_fdiv_r_2exp(x, exact, result_bits(operation, bits));
    result->word = num_from_mpz(numbers, x);
    if (is_signed(operation)) {
        make_signed(x, bits);
    }
    result->overflow = num_small(operation >= WORD_UADD_OVERFLOW && mpz_cmp(x, exact) != 0);
    mpz_clears(x, y, exact, NULL);
    return is_defined;
}
