#include "r1cs/random_system.h"

#include <string.h>

#include "testing.h"

static void read_values(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    const RandomSystem *made = source;
    const size_t limbs = made->field->limbs;
    memcpy(elements, made->values + first * limbs, count * limbs * sizeof(Limb));
}

static void random_element(const Field *field, mpz_t element, uint64_t *seed) {
    Limb limbs[FIELD_MAX_LIMBS];
    for (size_t i = 0; i < field->limbs; i++) {
        limbs[i] = random_next(seed);
    }
    field_to_integer(field, element, limbs);
    mpz_mod(element, element, field->modulus);
}

static void add_term(R1cs *system, uint32_t wire, const mpz_t coefficient) {
    const size_t used = system->coefficients.count;
    const R1csTerm term = {wire, (uint32_t)(used / system->field->limbs)};
    assert_true(VEC_RESIZE(&system->coefficients, used + system->field->limbs));
    field_from_integer(system->field, system->coefficients.items + used, coefficient);
    assert_true(VEC_PUSH(&system->terms, term));
}

// Adds up to three terms on the wires below `limit`, and yields their value.
static void add_terms(RandomSystem *made, mpz_t sum, uint32_t limit, uint64_t *seed) {
    mpz_t coefficient;
    mpz_t value;
    mpz_inits(coefficient, value, NULL);
    mpz_set_ui(sum, 0);
    uint32_t wire = random_below(seed, limit);
    for (uint32_t left = random_below(seed, 4); left && wire < limit; left--) {
        random_element(made->field, coefficient, seed);
        add_term(&made->system, wire, coefficient);
        field_to_integer(made->field, value, made->values + wire * made->field->limbs);
        mpz_addmul(sum, coefficient, value);
        wire += 1 + random_below(seed, 3);
    }
    mpz_clears(coefficient, value, NULL);
}

static void end_combination(R1cs *system) {
    assert_true(VEC_PUSH(&system->ends, system->terms.count));
}

// A * B = C - wire.
static void define_wire(RandomSystem *made, uint32_t wire, uint64_t *seed) {
    mpz_t a;
    mpz_t b;
    mpz_t c;
    mpz_inits(a, b, c, NULL);
    add_terms(made, a, wire, seed);
    end_combination(&made->system);
    add_terms(made, b, wire, seed);
    end_combination(&made->system);
    add_terms(made, c, wire, seed);
    mpz_submul(c, a, b);
    field_from_integer(made->field, made->values + wire * made->field->limbs, c);
    mpz_set_si(a, -1);
    add_term(&made->system, wire, a);
    end_combination(&made->system);
    mpz_clears(a, b, c, NULL);
}

void random_system_make(RandomSystem *made, const char *modulus, uint32_t constraints) {
    Diag diag = {0};
    Field *field = field_open_modulus(modulus, &diag);
    assert_non_null(field);
    const uint32_t wires = FREE_WIRES + constraints;
    *made = (RandomSystem){
        .field = field,
        .system = {.field = field, .wires = wires, .results = 1, .public_inputs = 2},
        .witness = {.field = field, .wires = wires, .source = made, .read = read_values},
        .values = calloc(wires, field->limbs * sizeof(Limb))};
    assert_non_null(made->values);
    uint64_t seed = constraints;
    mpz_t value;
    mpz_init_set_ui(value, 1);
    for (uint32_t wire = 0; wire < FREE_WIRES; wire++) {
        field_from_integer(field, made->values + wire * field->limbs, value);
        random_element(field, value, &seed);
    }
    mpz_clear(value);
    for (uint32_t wire = FREE_WIRES; wire < wires; wire++) {
        define_wire(made, wire, &seed);
    }
}

void random_system_free(RandomSystem *made) {
    r1cs_free(&made->system);
    free(made->values);
    field_close(made->field);
}
