#include "backend/r1cs/check.h"

#include <inttypes.h>
#include <string.h>

#include "support/pool.h"

typedef struct {
    Limb limbs[FIELD_MAX_LIMBS];
} Element;

typedef enum { IS_ZERO, IS_ONE, IS_OTHER } WireKind;

// Most wires are bits. Their kinds fit the cache, and need no product.
typedef struct {
    const R1cs *system;
    const R1csWitness *witness;
    Place place;
    uint8_t *kinds;
    Limb *values; // in Montgomery form, of the others only
} Checker;

enum { SHARE = 1 << 14 };

static bool read_wires(void *context, PoolTask task, Diag *diag) {
    const Checker *checker = context;
    const Field *field = checker->system->field;
    const size_t limbs = field->limbs;
    Limb block[16 * FIELD_MAX_LIMBS];
    (void)diag;
    for (uint64_t wire = task.first; wire < task.end;) {
        uint64_t count =
            task.end - wire < COUNT_OF(block) / limbs ? task.end - wire : COUNT_OF(block) / limbs;
        checker->witness->read(checker->witness->source, (uint32_t)wire, (uint32_t)count, block);
        for (const Limb *value = block; count--; value += limbs, wire++) {
            bool is_bit =
                value[0] <= 1 && (limbs == 1 || mpn_zero_p(value + 1, (mp_size_t)limbs - 1));
            checker->kinds[wire] = is_bit ? (uint8_t)value[0] : IS_OTHER;
            if (!is_bit) {
                field->kernels.to_montgomery(checker->values + wire * limbs, value);
            }
        }
    }
    return true;
}

// The coefficients are plain, so the sum comes out plain.
static void evaluate(const Checker *checker, const R1csPart *part, size_t combination, Limb *sum) {
    const R1cs *system = part->system;
    const Field *field = system->field;
    const size_t end = system->ends.items[combination];
    Element product;
    memset(sum, 0, field->limbs * sizeof(Limb));
    for (size_t i = r1cs_start(system, combination); i < end; i++) {
        const R1csTerm term = system->terms.items[i];
        const uint32_t wire = r1cs_place_wire(part, term.wire);
        const Limb *coefficient = system->coefficients.items + term.coefficient * field->limbs;
        if (checker->kinds[wire] == IS_ONE) {
            field->kernels.add(sum, sum, coefficient);
        } else if (checker->kinds[wire] == IS_OTHER) {
            field->kernels.mul(product.limbs, checker->values + wire * field->limbs, coefficient);
            field->kernels.add(sum, sum, product.limbs);
        }
    }
}

static bool check_constraints(void *context, PoolTask task, Diag *diag) {
    const Checker *checker = context;
    const Field *field = checker->system->field;
    Element a;
    Element b;
    Element c;
    R1csPart part = r1cs_find_part(checker->system, task.first);
    for (size_t i = task.first; i < task.end; i++) {
        if (i - part.first_constraint == r1cs_constraint_count(part.system)) {
            part = r1cs_find_part(checker->system, i);
        }
        const size_t first = 3 * (i - part.first_constraint);
        evaluate(checker, &part, first, a.limbs);
        evaluate(checker, &part, first + 1, b.limbs);
        evaluate(checker, &part, first + 2, c.limbs);
        field->kernels.to_montgomery(a.limbs, a.limbs);
        field->kernels.mul(a.limbs, a.limbs, b.limbs);
        if (memcmp(a.limbs, c.limbs, field->limbs * sizeof(Limb)) != 0) {
            return DIAG_FAIL(diag, ASSIGNER_FAILED, checker->place, "constraint %zu is violated",
                             i);
        }
    }
    return true;
}

static bool check_values(Checker *checker, unsigned threads, Diag *diag) {
    const R1csSize size = r1cs_size(checker->system);
    if (!pool_run((PoolJob){checker, read_wires, size.wires, SHARE}, threads, diag)) {
        return false;
    }
    if (checker->kinds[0] != IS_ONE) {
        return DIAG_FAIL(diag, ASSIGNER_FAILED, checker->place, "wire 0 is not one");
    }
    return pool_run((PoolJob){checker, check_constraints, size.constraints, SHARE}, threads, diag);
}

bool r1cs_check(unsigned threads, const R1cs *system, const R1csWitness *witness, Place place,
                Diag *diag) {
    if (mpz_cmp(system->field->modulus, witness->field->modulus) != 0) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place,
                         "the witness and the constraints are over different fields");
    }
    const uint64_t wires = r1cs_size(system).wires;
    if (witness->wires != wires || !wires) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place,
                         "the witness has %" PRIu32 " wires, but the constraints are over %" PRIu64,
                         witness->wires, wires);
    }
    Checker checker = {system, witness, place, calloc(wires, sizeof(uint8_t)),
                       calloc(wires, system->field->limbs * sizeof(Limb))};
    bool satisfied = checker.kinds && checker.values ? check_values(&checker, threads, diag)
                                                     : diag_out_of_memory(diag);
    free(checker.kinds);
    free(checker.values);
    return satisfied;
}
