// Prints what each function of src/wasm/integers gives on seeded operands. It is built with those
// and with GMP, and the two must print the same.
#include <gmp.h>
#include <stdint.h>
#include <stdio.h>

enum { ROUNDS = 3000, MOST_DIGITS = 12, MOST_TEXT = 512 };

static uint64_t draw(uint64_t *state, uint64_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (*state >> 31) % bound;
}

// Digits at the edges make long carries, and wrong guesses in a division.
static void draw_integer(uint64_t *state, mpz_t a) {
    static const uint32_t EDGES[] = {0, 0, 1, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
    uint32_t digits[MOST_DIGITS];
    size_t count = draw(state, MOST_DIGITS + 1);
    for (size_t i = 0; i < count; i++) {
        digits[i] = draw(state, 3) ? EDGES[draw(state, 7)] : (uint32_t)draw(state, UINT32_MAX);
    }
    mpz_import(a, count * sizeof *digits, -1, 1, 0, 0, digits);
    if (draw(state, 2)) {
        mpz_neg(a, a);
    }
}

static void show(const char *name, const mpz_t a) {
    char text[MOST_TEXT];
    printf("%s %s\n", name, mpz_get_str(text, 16, a));
}

static int sign(int order) {
    return (order > 0) - (order < 0);
}

// Into another integer, and then into each operand.
static void show_binary(const char *name, void (*operate)(mpz_ptr, mpz_srcptr, mpz_srcptr),
                        const mpz_t a, const mpz_t b) {
    for (int place = 0; place < 3; place++) {
        mpz_t result;
        mpz_init_set(result, place == 1 ? a : b);
        operate(result, place == 1 ? result : a, place == 2 ? result : b);
        show(name, result);
        mpz_clear(result);
    }
}

static void show_shift(const char *name, void (*shift)(mpz_ptr, mpz_srcptr, mp_bitcnt_t),
                       const mpz_t a, mp_bitcnt_t bits) {
    mpz_t result;
    mpz_init(result);
    shift(result, a, bits);
    show(name, result);
    mpz_set(result, a);
    shift(result, result, bits);
    show(name, result);
    mpz_clear(result);
}

static void show_pair(const mpz_t a, const mpz_t b, mpz_t scratch) {
    show_binary("add", mpz_add, a, b);
    show_binary("sub", mpz_sub, a, b);
    show_binary("mul", mpz_mul, a, b);
    show_binary("addmul", mpz_addmul, a, b);
    show_binary("submul", mpz_submul, a, b);
    show_binary("and", mpz_and, a, b);
    show_binary("ior", mpz_ior, a, b);
    show_binary("xor", mpz_xor, a, b);
    printf("order %d %d %d\n", sign(mpz_cmp(a, b)), sign(mpz_cmpabs(a, b)),
           mpz_divisible_p(a, b) != 0);
    if (mpz_sgn(b)) {
        show_binary("fdiv_q", mpz_fdiv_q, a, b);
        show_binary("fdiv_r", mpz_fdiv_r, a, b);
        show_binary("tdiv_r", mpz_tdiv_r, a, b);
        show_binary("mod", mpz_mod, a, b);
        if (mpz_invert(scratch, a, b)) {
            show("invert", scratch);
        }
    }
}

static void show_single(const mpz_t a, mp_bitcnt_t bits, mpz_t scratch) {
    char text[MOST_TEXT];
    show_shift("mul_2exp", mpz_mul_2exp, a, bits);
    show_shift("fdiv_q_2exp", mpz_fdiv_q_2exp, a, bits);
    show_shift("tdiv_q_2exp", mpz_tdiv_q_2exp, a, bits);
    show_shift("fdiv_r_2exp", mpz_fdiv_r_2exp, a, bits);
    printf("bits %d %lu %lu %zu %ld\n", mpz_tstbit(a, bits), mpz_scan0(a, bits), mpz_scan1(a, bits),
           mpz_sizeinbase(a, 2), mpz_fits_slong_p(a) ? mpz_get_si(a) : 0);
    printf("decimal %s %d\n", text, mpz_set_str(scratch, mpz_get_str(text, 10, a), 0));
    mpz_setbit(scratch, bits);
    show("setbit", scratch);
    mpz_set(scratch, a);
    if (mpz_sgn(a) < 0) {
        mpz_neg(scratch, a);
    }
    printf("prime %d\n", mpz_probab_prime_p(scratch, 24) != 0);
    mpz_sqrt(scratch, scratch);
    show("sqrt", scratch);
}

int main(void) {
    uint64_t state = 1;
    mpz_t a;
    mpz_t b;
    mpz_t scratch;
    mpz_init(a);
    mpz_init(b);
    mpz_init(scratch);
    for (uint64_t round = 0; round < ROUNDS; round++) {
        draw_integer(&state, a);
        draw_integer(&state, b);
        show_pair(a, b, scratch);
        show_single(a, draw(&state, 2) ? 32 * draw(&state, 14) : draw(&state, 420), scratch);
        mpz_set_ui(a, round);
        printf("prime %d\n", mpz_probab_prime_p(a, 24) != 0);
    }
    mpz_clears(a, b, scratch, NULL);
    return 0;
}
