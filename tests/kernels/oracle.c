#include "oracle.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/operations.h"
#include "testing.h"

enum { EDGE_COUNT = 10, SHORT_ARRAYS = 20, INVERSIONS_OF_ONE_LIMB = 2000, FILLER = 0xa5 };

typedef struct {
    Performer *perform;
    const void *context;
    mpz_srcptr p;
    mpz_t r;
    mpz_t r_inverse;
    size_t limbs;
    size_t count;
    Limb *a;
    Limb *b;
    Limb *expected;
    Limb *actual; // has one element more, to catch stores past the end
} Trial;

static void store(const Trial *trial, Limb *element, mpz_t value) {
    mpz_mod(value, value, trial->p);
    for (size_t i = 0; i < trial->limbs; i++) {
        element[i] = mpz_getlimbn(value, (mp_size_t)i);
    }
}

static void edge_value(const Trial *trial, mpz_t value, size_t which) {
    if (which < 5) {
        mpz_set_si(value, (long)which - 2);
    } else if (which < 7) {
        mpz_fdiv_q_2exp(value, trial->p, 1);
        mpz_add_ui(value, value, which - 5);
    } else if (which < 9) {
        mpz_ui_pow_ui(value, 2, mpz_sizeinbase(trial->p, 2) - 1);
        mpz_sub_ui(value, value, which - 7);
    } else {
        mpz_set(value, trial->r);
    }
}

// Every pair of edge values, then uniform values mixed with long runs of ones and zeros, which
// reach the rare carries.
static void choose_operands(Trial *trial) {
    gmp_randstate_t random;
    gmp_randinit_lc_2exp_size(random, 128);
    mpz_t value;
    mpz_init(value);
    for (size_t i = 0; i < 2 * trial->count; i++) {
        size_t pair = i / 2;
        if (pair < (size_t)EDGE_COUNT * EDGE_COUNT) {
            edge_value(trial, value, i % 2 ? pair / EDGE_COUNT : pair % EDGE_COUNT);
        } else if (gmp_urandomm_ui(random, 3) == 0) {
            mpz_urandomm(value, random, trial->p);
        } else {
            mpz_rrandomb(value, random, mpz_sizeinbase(trial->p, 2) - gmp_urandomm_ui(random, 2));
            mpz_mul_si(value, value, gmp_urandomm_ui(random, 2) ? 1 : -1);
        }
        store(trial, (i % 2 ? trial->b : trial->a) + pair * trial->limbs, value);
    }
    mpz_clear(value);
    gmp_randclear(random);
}

static void evaluate(const Trial *trial, Operation operation, mpz_t x, const mpz_t y) {
    switch (operation) {
    case OPERATION_ADD:
        mpz_add(x, x, y);
        break;
    case OPERATION_SUB:
        mpz_sub(x, x, y);
        break;
    case OPERATION_NEG:
        mpz_neg(x, x);
        break;
    case OPERATION_MUL:
    case OPERATION_SCALE:
    case OPERATION_SQUARE:
        mpz_mul(x, x, operation == OPERATION_SQUARE ? x : y);
        mpz_mul(x, x, trial->r_inverse);
        break;
    case OPERATION_TO_MONTGOMERY:
        mpz_mul(x, x, trial->r);
        break;
    case OPERATION_FROM_MONTGOMERY:
        mpz_mul(x, x, trial->r_inverse);
        break;
    case OPERATION_INVERT:
        assert_true(mpz_sgn(x) == 0 || mpz_invert(x, x, trial->p));
        mpz_mul(x, x, trial->r);
        mpz_mul(x, x, trial->r);
        break;
    }
}

static void compute_expected(Trial *trial, Operation operation, const Limb *b, size_t count) {
    mpz_t x;
    mpz_t y;
    mpz_inits(x, y, NULL);
    for (size_t at = 0; at < count * trial->limbs; at += trial->limbs) {
        mpz_import(x, trial->limbs, -1, sizeof(Limb), 0, 0, trial->a + at);
        mpz_import(y, trial->limbs, -1, sizeof(Limb), 0, 0,
                   operation == OPERATION_SCALE ? b : b + at);
        evaluate(trial, operation, x, y);
        store(trial, trial->expected + at, x);
    }
    mpz_clears(x, y, NULL);
}

static void run(const Trial *trial, size_t kernel, const Limb *a, const Limb *b, size_t count) {
    const KernelShape *shape = &kernel_shapes[kernel];
    Limb *block = trial->a;
    KernelCall call = {
        .kernel = (uint32_t)kernel,
        .operands = shape->operands,
        .over_arrays = shape->over_arrays,
        .limbs = (uint32_t)trial->limbs,
        .count = (uint32_t)count,
        .result = (uint32_t)(trial->actual - block),
        .a = (uint32_t)(a - block),
        .b = (uint32_t)(b - block),
        .length = (uint32_t)(trial->expected - block),
    };
    memcpy(call.name, shape->name, strlen(shape->name) + 1);
    trial->perform(trial->context, &call, block);
}

// `replaced` is the operand that the result overwrites, if any.
static void compare(Trial *trial, size_t kernel, const Limb *b, const Limb *replaced,
                    size_t count) {
    size_t size = trial->limbs * sizeof(Limb);
    Limb untouched[FIELD_MAX_LIMBS];
    memset(untouched, FILLER, size);
    memset(trial->actual, FILLER, (count + 1) * size);
    if (replaced) {
        memcpy(trial->actual, replaced, count * size);
    }
    run(trial, kernel, replaced == trial->a ? trial->actual : trial->a,
        replaced == b ? trial->actual : b, count);
    for (size_t i = 0; i <= count; i++) {
        const Limb *expected = i < count ? trial->expected + i * trial->limbs : untouched;
        if (memcmp(trial->actual + i * trial->limbs, expected, size) != 0) {
            gmp_printf("modulus %#Zx\n", trial->p);
            fail_msg("%s is wrong at element %zu of %zu", kernel_shapes[kernel].name, i, count);
        }
    }
}

static void check_kernel(Trial *trial, size_t kernel) {
    const KernelShape *shape = &kernel_shapes[kernel];
    bool scales = shape->operation == OPERATION_SCALE;
    const Limb *b = scales ? trial->b + (trial->count - 1) * trial->limbs : trial->b;
    size_t count = trial->count;
    if (shape->operation == OPERATION_INVERT) {
        size_t affordable = 4 + INVERSIONS_OF_ONE_LIMB / trial->limbs / trial->limbs;
        count = count < affordable ? count : affordable;
    }
    compute_expected(trial, shape->operation, b, count);
    compare(trial, kernel, b, NULL, count);
    compare(trial, kernel, b, trial->a, count);
    for (size_t length = 0; shape->over_arrays && length < SHORT_ARRAYS; length++) {
        compare(trial, kernel, b, NULL, length);
    }
    if (shape->operands == 2 && !scales) {
        compare(trial, kernel, b, b, count);
        compute_expected(trial, shape->operation, trial->a, count);
        compare(trial, kernel, trial->a, trial->a, count);
    }
}

void check_performer(Performer *perform, const void *context, const mpz_t modulus,
                     size_t random_count) {
    Trial trial = {
        .perform = perform, .context = context, .p = modulus, .limbs = mpz_size(modulus)};
    trial.count = (size_t)EDGE_COUNT * EDGE_COUNT + random_count;
    size_t length = trial.count * trial.limbs;
    trial.a = calloc(4 * length + trial.limbs, sizeof(Limb));
    assert_non_null(trial.a);
    trial.b = trial.a + length;
    trial.actual = trial.b + length;
    trial.expected = trial.actual + length + trial.limbs;
    mpz_inits(trial.r, trial.r_inverse, NULL);
    mpz_setbit(trial.r, 64 * trial.limbs);
    mpz_invert(trial.r_inverse, trial.r, modulus);
    choose_operands(&trial);
    for (size_t kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        check_kernel(&trial, kernel);
    }
    mpz_clears(trial.r, trial.r_inverse, NULL);
    free(trial.a);
}

static void perform_here(const void *kernels, const KernelCall *call, Limb *block) {
    perform_call(kernels, call, block);
}

void check_against_gmp(const FieldKernels *kernels, const mpz_t modulus, size_t random_count) {
    check_performer(perform_here, kernels, modulus, random_count);
}
