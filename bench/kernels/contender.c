#include "contender.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void workload_fill(Workload *workload, const Field *field) {
    gmp_randstate_t random;
    gmp_randinit_default(random);
    mpz_t value;
    mpz_init(value);
    for (size_t i = 0; i < ELEMENTS; i++) {
        mpz_urandomm(value, random, field->modulus);
        field_from_integer(field, workload->values + i * field->limbs, value);
        mpz_urandomm(value, random, field->modulus);
        if (i % 16 == 0) { // the largest elements show a lost carry
            mpz_set_si(value, -1 - (long)i);
            field_from_integer(field, workload->values + i * field->limbs, value);
        }
        field_from_integer(field, workload->operands + i * field->limbs, value);
    }
    mpz_export(workload->modulus, NULL, -1, sizeof(Limb), 0, 0, field->modulus);
    mpz_ui_pow_ui(value, 2, 64);
    mpz_invert(value, field->modulus, value);
    workload->factor = -mpz_getlimbn(value, 0);
    workload->field = field;
    mpz_clear(value);
    gmp_randclear(random);
}

Contender kernel_contender(const char *label, const FieldKernels *kernels) {
    Contender contender = {
        .single = {(AnyFunction *)kernels->add, (AnyFunction *)kernels->sub,
                   (AnyFunction *)kernels->mul, (AnyFunction *)kernels->square},
        .array = {(AnyFunction *)kernels->add_array, (AnyFunction *)kernels->sub_array,
                  (AnyFunction *)kernels->mul_array, (AnyFunction *)kernels->square_array},
    };
    (void)snprintf(contender.label, sizeof contender.label, "%s", label);
    return contender;
}

bool peer_contender(Contender *contender, const char *description, Diag *diag) {
    char path[1024];
    char names[BENCH_OPERATIONS][64];
    *contender = (Contender){.is_assembly = true};
    if (sscanf(description, "%31[^:]:%1023[^:]:%63[^,],%63[^,],%63[^,],%63s", contender->label,
               path, names[0], names[1], names[2], names[3]) != 2 + BENCH_OPERATIONS) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "'%s' is not LABEL:LIBRARY:ADD,SUB,MUL,SQUARE", description);
    }
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; i < BENCH_OPERATIONS; i++) {
        void *function = library ? dlsym(library, names[i]) : NULL;
        if (!function) {
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE, "%s", dlerror());
        }
        memcpy((void *)&contender->single[i], (void *)&function, sizeof function);
    }
    return true;
}

static void expect(const Field *field, BenchOperation operation, Limb *result, const Limb *a,
                   const Limb *b) {
    mpz_t x;
    mpz_t y;
    mpz_inits(x, y, NULL);
    field_to_integer(field, x, a);
    field_to_integer(field, y, operation == BENCH_SQUARE ? a : b);
    if (operation == BENCH_ADD) {
        mpz_add(x, x, y);
    } else if (operation == BENCH_SUB) {
        mpz_sub(x, x, y);
    } else {
        mpz_mul(x, x, y);
        mpz_ui_pow_ui(y, 2, 64 * field->limbs);
        mpz_invert(y, y, field->modulus);
        mpz_mul(x, x, y);
    }
    field_from_integer(field, result, x);
    mpz_clears(x, y, NULL);
}

bool contender_is_right(const Contender *contender, BenchOperation operation,
                        const Workload *work) {
    size_t limbs = work->field->limbs;
    AnyFunction *function = contender->single[operation];
    for (size_t i = 0; i < (size_t)ELEMENTS * ELEMENTS; i += 5) {
        const Limb *a = work->values + i / ELEMENTS * limbs;
        const Limb *b = work->operands + i % ELEMENTS * limbs;
        Limb expected[FIELD_MAX_LIMBS];
        Limb actual[FIELD_MAX_LIMBS];
        expect(work->field, operation, expected, a, b);
        if (operation == BENCH_SQUARE) {
            ((Unary *)function)(actual, a, work->modulus, work->factor, limbs);
        } else {
            ((Binary *)function)(actual, a, b, work->modulus, work->factor, limbs);
        }
        if (memcmp(actual, expected, limbs * sizeof(Limb)) != 0) {
            return false;
        }
    }
    return true;
}
