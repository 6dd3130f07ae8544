// Solving for one unknown, modulo the prime.
#include "audit/deducer.h"

void shrink(const System *system, mpz_ptr value) {
    if (mpz_cmpabs(value, system->field->modulus) >= 0) {
        mpz_tdiv_r(value, value, system->field->modulus);
    }
}

Num linear_root(System *system, mpz_ptr constant, mpz_srcptr slope) {
    mpz_neg(constant, constant);
    if (mpz_divisible_p(constant, slope)) {
        mpz_divexact(constant, constant, slope);
    } else {
        mpz_invert(system->numbers->scratch, slope, system->field->modulus);
        mpz_mul(constant, constant, system->numbers->scratch);
    }
    return system_reduce_mpz(system, constant);
}

// Cipolla's method: if d = a * a - square is not a square, (a + sqrt d)^((p + 1) / 2) is a root.
static void find_root(mpz_ptr root, mpz_srcptr square, mpz_srcptr prime) {
    mpz_t d;
    mpz_t exponent;
    mpz_t surd; // the power is root + surd * sqrt d
    mpz_t next;
    mpz_inits(d, exponent, surd, next, NULL);
    unsigned long a = 0;
    do {
        a++;
        mpz_ui_sub(d, a * a, square);
    } while (mpz_jacobi(d, prime) != -1 && mpz_cmp_ui(prime, a) > 0);
    mpz_cdiv_q_2exp(exponent, prime, 1);
    mpz_set_ui(root, 1);
    for (size_t bit = mpz_sizeinbase(exponent, 2); bit-- > 0;) {
        mpz_mul(next, surd, surd);
        mpz_mul(next, next, d);
        mpz_addmul(next, root, root);
        mpz_mul(surd, surd, root);
        mpz_mul_2exp(surd, surd, 1);
        mpz_set(root, next);
        if (mpz_tstbit(exponent, bit)) {
            mpz_mul_ui(root, next, a);
            mpz_addmul(root, surd, d);
            mpz_addmul_ui(next, surd, a);
            mpz_set(surd, next);
        }
        mpz_mod(root, root, prime);
        mpz_mod(surd, surd, prime);
    }
    mpz_clears(d, exponent, surd, next, NULL);
}

bool square_root(mpz_ptr root, mpz_srcptr square, mpz_srcptr prime) {
    mpz_mod(root, square, prime);
    if (mpz_perfect_square_p(root)) {
        mpz_sqrt(root, root);
        return true;
    }
    if (mpz_jacobi(root, prime) < 0) {
        return false;
    }
    find_root(root, square, prime);
    return true;
}
