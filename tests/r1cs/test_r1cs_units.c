// Systems with units, against the flat ones that the test spells out itself.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "backend/r1cs/check.h"
#include "backend/r1cs/files/files.h"
#include "r1cs/random_system.h"
#include "testing.h"

enum { TOP_WIRES = 300 };

typedef struct {
    uint32_t shared;
    uint32_t own;
    uint32_t constraints;
    uint32_t instances;
} Shape;

// Among them are a unit without constraints, one that is never called, and long combinations.
static const Shape SHAPES[] = {{5, 7, 11, 40}, {3, 0, 0, 4},   {4, 4, 9, 0},
                               {0, 3, 2, 3},   {250, 9, 4, 6}, {2, 0, 1, 5}};

static void add_constraints(R1cs *system, uint32_t count, uint64_t *seed) {
    enum { COEFFICIENTS = 5 };
    assert_true(VEC_RESIZE(&system->coefficients, COEFFICIENTS * system->field->limbs));
    for (size_t i = 0; i < COEFFICIENTS; i++) {
        system->coefficients.items[i * system->field->limbs] = 1 + random_below(seed, 1000);
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        const uint32_t density = random_below(seed, 4);
        for (uint32_t wire = 0; wire < system->wires; wire++) {
            R1csTerm term = {wire, random_below(seed, COEFFICIENTS)};
            if (random_below(seed, 3) < density) {
                assert_true(VEC_PUSH(&system->terms, term));
            }
        }
        assert_true(VEC_PUSH(&system->ends, system->terms.count));
    }
}

static void share_wires(R1csUnit *unit, uint64_t *seed) {
    bool is_taken[TOP_WIRES] = {true};
    for (uint32_t left = r1cs_shared_count(unit); left;) {
        const uint32_t wire = random_below(seed, TOP_WIRES);
        if (!is_taken[wire]) {
            assert_true(VEC_PUSH(&unit->shared_wires, wire));
            is_taken[wire] = true;
            left--;
        }
    }
}

static R1cs make_system(const Field *field, uint32_t top_constraints) {
    uint64_t seed = top_constraints;
    R1cs system = {.field = field, .wires = TOP_WIRES, .results = 1, .private_inputs = 2};
    add_constraints(&system, top_constraints, &seed);
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        const Shape shape = SHAPES[i];
        R1csUnit unit = {.system = {.field = field,
                                    .wires = 1 + shape.shared + shape.own,
                                    .results = shape.shared / 2,
                                    .private_inputs = shape.shared - shape.shared / 2},
                         .instance_count = shape.instances};
        add_constraints(&unit.system, shape.constraints, &seed);
        for (uint32_t k = 0; k < shape.instances; k++) {
            share_wires(&unit, &seed);
        }
        assert_true(VEC_PUSH(&system.units, unit));
    }
    assert_true(r1cs_place_units(&system, &(Diag){0}));
    return system;
}

// Requires the next combinations of the flat system to be the part's, on these wires.
static void expect_part(const R1cs *flat, size_t *next, const R1cs *part, const uint32_t *wires) {
    const size_t limbs = flat->field->limbs;
    for (size_t i = 0; i < part->ends.count; i++, ++*next) {
        const R1csTerm *found = flat->terms.items + r1cs_start(flat, *next);
        const size_t count = flat->ends.items[*next] - r1cs_start(flat, *next);
        assert_int_equal(count, part->ends.items[i] - r1cs_start(part, i));
        for (size_t k = 0; k < count; k++) {
            const R1csTerm term = part->terms.items[r1cs_start(part, i) + k];
            size_t place = 0;
            while (place < count && found[place].wire != wires[term.wire]) {
                place++;
            }
            assert_true(place < count && (!k || found[k - 1].wire < found[k].wire));
            assert_memory_equal(flat->coefficients.items + found[place].coefficient * limbs,
                                part->coefficients.items + term.coefficient * limbs,
                                limbs * sizeof(Limb));
        }
    }
}

static void expect_whole(const R1cs *flat, const R1cs *system) {
    uint32_t wires[TOP_WIRES];
    uint32_t wire_count = 0;
    size_t next = 0;
    for (; wire_count < TOP_WIRES; wire_count++) {
        wires[wire_count] = wire_count;
    }
    expect_part(flat, &next, system, wires);
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        const R1csUnit *unit = &system->units.items[i];
        for (size_t instance = 0, given = 0; instance < SHAPES[i].instances; instance++) {
            for (uint32_t wire = 1; wire < unit->system.wires; wire++) {
                wires[wire] =
                    wire <= SHAPES[i].shared ? unit->shared_wires.items[given++] : wire_count++;
            }
            expect_part(flat, &next, &unit->system, wires);
        }
    }
    assert_int_equal(flat->ends.count, next);
    assert_int_equal(flat->wires, wire_count);
}

static Text file_of(const R1cs *system, R1cs *read_back, Field **field) {
    char path[] = "/tmp/assigner-r1cs-XXXXXX";
    Output output = {0};
    Text contents = {0};
    Diag diag = {0};
    assert_int_equal(close(mkstemp(path)), 0);
    assert_true(output_open(&output, path, OUTPUT_PRIVATE, &diag) &&
                r1cs_write_system(&output, system, 0, &diag) && output_commit(&output, 1, &diag));
    output_close(&output);
    assert_true(file_read(&contents, path, 1 << 24, &diag));
    assert_true(!read_back || r1cs_read_system(read_back, field, path, &diag));
    assert_int_equal(unlink(path), 0);
    return contents;
}

// The flat system has room. Its latest coefficients are the part's.
static void append_part(R1cs *flat, R1csPart part) {
    const R1cs *system = part.system;
    const size_t first_coefficient =
        (flat->coefficients.count - system->coefficients.count) / flat->field->limbs;
    for (size_t i = 0; i < system->ends.count; i++) {
        const size_t start = r1cs_start(system, i);
        const size_t count = system->ends.items[i] - start;
        R1csTerm *placed = flat->terms.items + flat->terms.count;
        size_t shared =
            count ? r1cs_place_shared(&part, system->terms.items + start, count, placed) : 0;
        for (size_t k = 0; k < count; k++) {
            if (k >= shared) {
                placed[k] = system->terms.items[start + k];
                placed[k].wire += part.offset;
            }
            placed[k].coefficient += (uint32_t)first_coefficient;
        }
        flat->terms.count += count;
        flat->ends.items[flat->ends.count++] = flat->terms.count;
    }
}

static bool append_coefficients(R1cs *flat, const R1cs *system) {
    const size_t used = flat->coefficients.count;
    const size_t added = system->coefficients.count;
    if (added && !VEC_RESIZE(&flat->coefficients, used + added)) {
        return false;
    }
    if (added) {
        memcpy(flat->coefficients.items + used, system->coefficients.items, added * sizeof(Limb));
    }
    return true;
}

// The whole as a system without units, just as its file has it.
static bool flatten(R1cs *flat, const R1cs *system, Diag *diag) {
    const R1csSize size = r1cs_size(system);
    *flat = (R1cs){.field = system->field,
                   .wires = (uint32_t)size.wires,
                   .results = system->results,
                   .public_inputs = system->public_inputs,
                   .private_inputs = system->private_inputs};
    if (!VEC_RESERVE(&flat->terms, size.terms + 1) ||
        !VEC_RESERVE(&flat->ends, 3 * size.constraints + 1) || !append_coefficients(flat, system)) {
        return diag_out_of_memory(diag);
    }
    append_part(flat, r1cs_top(system));
    for (size_t i = 0; i < system->units.count; i++) {
        const R1csUnit *unit = &system->units.items[i];
        if (!append_coefficients(flat, &unit->system)) {
            return diag_out_of_memory(diag);
        }
        for (uint32_t instance = 0; instance < unit->instance_count; instance++) {
            append_part(flat, r1cs_instance(unit, instance));
        }
    }
    return true;
}

// The reader sorts terms, so only the flat system's bytes show that they were written in order.
TEST(the_file_and_the_flat_system_hold_each_instance_on_its_own_wires) {
    const char *moduli[] = {SMALL_PRIME, THREE_LIMB_PRIME, BN254_ORDER};
    for (uint32_t i = 0; i < 2 * COUNT_OF(moduli); i++) {
        Diag diag = {0};
        Field *field = field_open_modulus(moduli[i / 2], &diag);
        Field *read_field = NULL;
        R1cs system = make_system(field, i);
        R1cs flat;
        R1cs read_back;
        assert_true(flatten(&flat, &system, &diag));
        expect_whole(&flat, &system);
        Text written = file_of(&system, &read_back, &read_field);
        expect_whole(&read_back, &system);
        Text expected = file_of(&flat, NULL, NULL);
        assert_int_equal(written.count, expected.count);
        assert_memory_equal(written.items, expected.items, expected.count);
        text_free(&written);
        text_free(&expected);
        r1cs_free(&system);
        r1cs_free(&flat);
        r1cs_free(&read_back);
        field_close(field);
        field_close(read_field);
    }
}

// Wire 0 and the wire at `source` are one, and the others zero.
static void read_two_ones(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    for (uint32_t wire = first; wire < first + count; wire++) {
        *elements++ = !wire || wire == *(const uint32_t *)source;
    }
}

// The top has no constraints. Those of the unit say that its own wires are zero.
TEST(a_violation_has_its_number_in_the_file) {
    enum { OWN = 3, INSTANCES = 20000 };
    Field *field = field_open_modulus(SMALL_PRIME, &(Diag){0});
    R1cs system = {.field = field, .wires = 1};
    R1csUnit unit = {.system = {.field = field, .wires = 1 + OWN}, .instance_count = INSTANCES};
    assert_true(VEC_PUSH(&unit.system.coefficients, 1));
    for (uint32_t i = 0; i < OWN; i++) {
        assert_true(VEC_PUSH(&unit.system.terms, (R1csTerm){1 + i, 0}) &&
                    VEC_PUSH(&unit.system.ends, i) && VEC_PUSH(&unit.system.ends, i) &&
                    VEC_PUSH(&unit.system.ends, i + 1));
    }
    assert_true(VEC_PUSH(&system.units, unit) && r1cs_place_units(&system, &(Diag){0}));
    const uint32_t wires[] = {0, 1, 3, 4, 16385, 40000, OWN * INSTANCES};
    for (size_t i = 0; i < COUNT_OF(wires); i++) {
        R1csWitness witness = {field, 1 + OWN * INSTANCES, &wires[i], read_two_ones};
        Diag diag = {0};
        char expected[64];
        (void)snprintf(expected, sizeof expected, "constraint %u is violated", wires[i] - 1);
        assert_int_equal(r1cs_check(3, &system, &witness, NOWHERE, &diag), !wires[i]);
        assert_true(!wires[i] || strstr(diag.message, expected));
    }
    r1cs_free(&system);
    field_close(field);
}

// 65,537 * 65,535 is 2^32 - 1.
TEST(counts_beyond_32_bits_are_refused) {
    for (uint32_t i = 0; i < 4; i++) {
        const bool has_wires = i / 2;
        const uint32_t more = i % 2;
        R1csUnit unit = {
            .system = {.wires = has_wires ? 1 + 65535 : 1, .ends.count = has_wires ? 0 : 3 * 65535},
            .instance_count = 65537};
        R1cs system = {.wires = more, .ends.count = (size_t)3 * more, .units = {&unit, 1, 1}};
        Diag diag = {0};
        assert_int_equal(r1cs_place_units(&system, &diag), !more);
        assert_int_equal(diag.code == ASSIGNER_CODE_TOO_LARGE, more);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_and_the_flat_system_hold_each_instance_on_its_own_wires),
        cmocka_unit_test(a_violation_has_its_number_in_the_file),
        cmocka_unit_test(counts_beyond_32_bits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
