#include "r1cs/check.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Limb limbs[FIELD_MAX_LIMBS];
} Element;

static bool is_zero(const Limb *element, size_t limbs) {
    Limb any = 0;
    for (size_t i = 0; i < limbs; i++) {
        any |= element[i];
    }
    return any == 0;
}

// The values are in Montgomery form and the coefficients plain, so the sum comes out plain.
static void evaluate(const R1cs *system, const Limb *values, size_t combination, Limb *sum) {
    const Field *field = system->field;
    const size_t end = system->ends.items[combination];
    Element product;
    memset(sum, 0, field->limbs * sizeof(Limb));
    for (size_t i = combination ? system->ends.items[combination - 1] : 0; i < end; i++) {
        const R1csTerm term = system->terms.items[i];
        const Limb *value = values + term.wire * field->limbs;
        if (!is_zero(value, field->limbs)) { // most wires are bits
            field->kernels.mul(product.limbs, value,
                               system->coefficients.items + term.coefficient * field->limbs);
            field->kernels.add(sum, sum, product.limbs);
        }
    }
}

static bool holds(const R1cs *system, const Limb *values, size_t constraint) {
    const Field *field = system->field;
    Element a;
    Element b;
    Element c;
    evaluate(system, values, 3 * constraint, a.limbs);
    evaluate(system, values, 3 * constraint + 1, b.limbs);
    evaluate(system, values, 3 * constraint + 2, c.limbs);
    field->kernels.to_montgomery(a.limbs, a.limbs);
    field->kernels.mul(a.limbs, a.limbs, b.limbs);
    return memcmp(a.limbs, c.limbs, field->limbs * sizeof(Limb)) == 0;
}

// Turns the plain `values` into Montgomery form.
static bool check_values(const R1cs *system, Limb *values, Place place, Diag *diag) {
    if (values[0] != 1 || !is_zero(values + 1, system->field->limbs - 1)) {
        return DIAG_FAIL(diag, ASSIGNER_FAILED, place, "wire 0 is not one");
    }
    system->field->kernels.to_montgomery_array(values, values, system->wires);
    for (size_t i = 0; i < r1cs_constraint_count(system); i++) {
        if (!holds(system, values, i)) {
            return DIAG_FAIL(diag, ASSIGNER_FAILED, place, "constraint %zu is violated", i);
        }
    }
    return true;
}

bool r1cs_check(const R1cs *system, const R1csWitness *witness, Place place, Diag *diag) {
    if (mpz_cmp(system->field->modulus, witness->field->modulus) != 0) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place,
                         "the witness and the constraints are over different fields");
    }
    if (witness->wires != system->wires || !system->wires) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place,
                         "the witness has %" PRIu32 " wires, but the constraints are over %" PRIu32,
                         witness->wires, system->wires);
    }
    Limb *values = calloc(system->wires, system->field->limbs * sizeof(Limb));
    if (!values) {
        return diag_out_of_memory(diag);
    }
    witness->read(witness->source, 0, witness->wires, values);
    bool satisfied = check_values(system, values, place, diag);
    free(values);
    return satisfied;
}
