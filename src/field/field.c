#include "field/field.h"

#include <stdlib.h>
#include <string.h>

#include "field/modulus.h"
#include "field/portable.h"
#include "kernels/builtin.h"
#include "kernels/generator.h"
#include "kernels/host.h"
#include "support/llvm_module.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(Limb), "elements are shared with GMP limb for limb");

static const BuiltinField *find_builtin(const mpz_t modulus) {
    mpz_t candidate;
    mpz_init(candidate);
    const BuiltinField *builtin = NULL;
    for (size_t i = 0; (builtin = builtin_field(i)); i++) {
        mpz_set_str(candidate, builtin->modulus, 0);
        if (mpz_cmp(candidate, modulus) == 0) {
            break;
        }
    }
    mpz_clear(candidate);
    return builtin;
}

static bool find_builtin_kernels(Field *field) {
    const BuiltinField *builtin = find_builtin(field->modulus);
    if (builtin) {
        field->name = builtin->name;
        field->kernels = *builtin->variants[host_kernel_variant()];
    }
    return builtin != NULL;
}

static bool compile_kernels(Field *field, Diag *diag) {
    const KernelGenerator *generator = llvm_module_find(KERNEL_GENERATOR_TABLE, diag);
    if (generator) {
        const char *cpu = kernel_variant_cpu(host_kernel_variant());
        field->jit = generator->load(field->modulus, cpu, &field->kernels, diag);
    }
    return field->jit != NULL;
}

static void derive_constants(Field *field) {
    field->bits = (uint32_t)mpz_sizeinbase(field->modulus, 2);
    field->limbs = (field->bits + 63) / 64;
    field->bytes = (field->bits + 7) / 8;
    // An odd number is its own inverse in three bits, and each of Newton's steps doubles those.
    Limb low = mpz_getlimbn(field->modulus, 0);
    Limb inverse = low;
    for (int bits = 3; bits < 64; bits *= 2) {
        inverse *= 2 - low * inverse;
    }
    field->negated_inverse = -inverse;
    mpz_t power;
    mpz_init(power);
    mpz_setbit(power, 128 * field->limbs);
    field_from_integer(field, field->radix_squared, power);
    mpz_clear(power);
}

Field *field_open_portable(const mpz_t modulus, Diag *diag) {
    Field *field = calloc(1, sizeof *field);
    if (!field) {
        diag_out_of_memory(diag);
        return NULL;
    }
    mpz_init_set(field->modulus, modulus);
    derive_constants(field);
    find_builtin_kernels(field);
    return field;
}

static Field *open_field(bool (*read_modulus)(mpz_t, const char *, Diag *), const char *text,
                         Diag *diag) {
    mpz_t modulus;
    mpz_init(modulus);
    Field *field = read_modulus(modulus, text, diag) ? field_open_portable(modulus, diag) : NULL;
    mpz_clear(modulus);
    if (field && !field->name && !compile_kernels(field, diag)) {
        field_close(field);
        return NULL;
    }
    return field;
}

Field *field_open_named(const char *name, Diag *diag) {
    return open_field(modulus_from_name, name, diag);
}

Field *field_open_modulus(const char *modulus, Diag *diag) {
    return open_field(modulus_from_digits, modulus, diag);
}

void field_close(Field *field) {
    if (!field) {
        return;
    }
    if (field->jit) {
        Diag unused = {0}; // the module is loaded already
        const KernelGenerator *generator = llvm_module_find(KERNEL_GENERATOR_TABLE, &unused);
        generator->unload(field->jit);
    }
    mpz_clear(field->modulus);
    free(field);
}

static void copy_limbs(const Field *field, Limb *result, const mpz_t reduced) {
    for (size_t i = 0; i < field->limbs; i++) {
        result[i] = mpz_getlimbn(reduced, (mp_size_t)i);
    }
}

void field_from_integer(const Field *field, Limb *result, const mpz_t value) {
    if (mpz_sgn(value) >= 0 && mpz_cmp(value, field->modulus) < 0) {
        copy_limbs(field, result, value);
        return;
    }
    mpz_t reduced;
    mpz_init(reduced);
    mpz_mod(reduced, value, field->modulus);
    copy_limbs(field, result, reduced);
    mpz_clear(reduced);
}

void field_to_integer(const Field *field, mpz_t result, const Limb *element) {
    memcpy(mpz_limbs_write(result, (mp_size_t)field->limbs), element, field->limbs * sizeof(Limb));
    mpz_limbs_finish(result, (mp_size_t)field->limbs);
}
