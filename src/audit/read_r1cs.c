// An R1CS has no linear equations left: they were substituted into the products. Helpers bring
// back what reasoning needs, namely numbers that are spelt in bits, and long factors.
#include "audit/system.h"
#include "support/intern.h"

enum { SHORTEST_RUN = 4, LONGEST_FACTOR = 6 };
enum { A, B, C, PARTS };

// The helper for `count` consecutive wires with the weights 1, 2, 4...
typedef struct {
    Variable first;
    uint32_t count;
    Variable helper;
} Run;

typedef struct {
    System *system;
    R1csPart part;
    NumList coefficients;
    NumList doubled;
    INTERNED(Run) runs;
} Reader;

static Variable run_helper(Reader *reader, Variable first, uint32_t count) {
    System *system = reader->system;
    Run run = {.first = first, .count = count};
    const Run *known = INTERN_FIND(&reader->runs, &run, first, count);
    if (known) {
        return known->helper;
    }
    Linear *digits = system_linear(system, NUM_ZERO, count);
    for (uint32_t i = 0; digits && i < count; i++) {
        Num weight = system_reduce(system, num_power_of_two(system->numbers, i));
        digits->terms[digits->count++] = (LinearTerm){weight, first + i};
    }
    run.helper = system_name(system, (Form){.rest = digits});
    system->variables.items[run.helper].origin = system->variables.items[first + count - 1].origin;
    if (!INTERN(&reader->runs, &run, first, count)) {
        diag_out_of_memory(system->diag);
    }
    return run.helper;
}

static uint32_t run_length(const Reader *reader, const R1csTerm *terms, size_t available) {
    uint32_t first = r1cs_place_wire(&reader->part, terms[0].wire);
    uint32_t count = 1;
    while (count < available && count + 1 < reader->system->field->bits &&
           terms[count].wire == terms[0].wire + count &&
           r1cs_place_wire(&reader->part, terms[count].wire) == first + count &&
           num_equal(reader->coefficients.items[terms[count].coefficient],
                     reader->doubled.items[terms[count - 1].coefficient])) {
        count++;
    }
    return count < SHORTEST_RUN ? 1 : count;
}

static int compare_terms(const void *first, const void *second) {
    Variable a = ((const LinearTerm *)first)->wire;
    Variable b = ((const LinearTerm *)second)->wire;
    return (a > b) - (a < b);
}

static const Linear *read_combination(Reader *reader, size_t index) {
    const R1cs *r1cs = reader->part.system;
    size_t at = r1cs_start(r1cs, index);
    size_t end = r1cs->ends.items[index];
    Linear *linear = system_linear(reader->system, NUM_ZERO, (uint32_t)(end - at));
    for (uint32_t count = 1; linear && reader->coefficients.items && at < end; at += count) {
        const R1csTerm *term = &r1cs->terms.items[at];
        Num coefficient = reader->coefficients.items[term->coefficient];
        count = term->wire ? run_length(reader, term, end - at) : 1;
        if (!term->wire) {
            linear->constant = coefficient;
        } else if (!num_is(coefficient, 0)) {
            Variable wire = r1cs_place_wire(&reader->part, term->wire);
            Variable variable = count > 1 ? run_helper(reader, wire, count) : wire;
            linear->terms[linear->count++] = (LinearTerm){coefficient, variable};
        }
    }
    if (linear) {
        qsort(linear->terms, linear->count, sizeof(LinearTerm), compare_terms);
    }
    return linear;
}

// Takes `whole` out of the combination, in favour of its helper, if that leaves fewer terms.
static const Linear *shorten(System *system, const Linear *linear, const Linear *whole,
                             Variable helper) {
    for (int sign = -1; sign <= 1; sign += 2) {
        const Linear *rest = system_combine(system, linear, whole, num_small(-sign));
        if (linear_count(rest) < linear_count(linear)) {
            return system_combine(system, rest, system_single(system, helper), num_small(sign));
        }
    }
    return linear;
}

static bool have_same_variables(const Linear *a, const Linear *b) {
    bool same = linear_count(a) == linear_count(b);
    for (uint32_t i = 0; same && i < linear_count(a); i++) {
        same = a->terms[i].wire == b->terms[i].wire;
    }
    return same;
}

static void add_constraint(System *system, const Linear *const parts[PARTS]) {
    Form product = system_multiply(system, (Form){.rest = parts[A]}, (Form){.rest = parts[B]});
    system_equation(system, system_add(system, product, (Form){.rest = parts[C]}, num_small(-1)));
}

// A helper can also hide the one unknown of a factor, so the constraint stays as written too.
static void read_constraint(Reader *reader, size_t index) {
    System *system = reader->system;
    const Linear *parts[PARTS];
    for (size_t i = 0; i < PARTS; i++) {
        parts[i] = read_combination(reader, PARTS * index + i);
    }
    const Linear *written[PARTS] = {parts[A], parts[B], parts[C]};
    bool has_helper = false;
    bool is_square = have_same_variables(parts[A], parts[B]);
    for (size_t i = 0; linear_count(parts[A]) && linear_count(parts[B]) && i < PARTS; i++) {
        const Linear *whole = parts[i];
        if (linear_count(whole) > (is_square && i == A ? 1 : LONGEST_FACTOR)) {
            Variable helper = system_name(system, (Form){.rest = whole});
            has_helper = true;
            for (size_t k = i; k < PARTS; k++) {
                parts[k] = shorten(system, parts[k], whole, helper);
            }
        }
    }
    add_constraint(system, parts);
    if (has_helper && !is_square) {
        add_constraint(system, written);
    }
    arena_clear(&system->scratch);
}

// Each wire is the variable of its own number.
static void read_wires(System *system, const R1csBuild *build, const Values *honest) {
    const R1cs *r1cs = &build->system;
    FileValues file = values_file(honest, &build->cells);
    uint32_t last_input = r1cs->results + r1cs->public_inputs + r1cs->private_inputs;
    for (uint32_t wire = 0; wire < file.shape.rows && diag_ok(system->diag); wire++) {
        Limb element[FIELD_MAX_LIMBS];
        file.read(&file, wire, 1, element);
        system_variable(system, system_element(system, element),
                        wiring_cell(&honest->wiring, &build->cells, wire));
        (void)SYSTEM_PUSH(system, &system->by_place, wire + 1);
        VariableList *list = wire && wire <= r1cs->results ? &system->results : &system->inputs;
        if (wire <= last_input) {
            (void)SYSTEM_PUSH(system, list, wire);
        }
    }
}

static void read_coefficients(Reader *reader, const R1cs *r1cs) {
    System *system = reader->system;
    reader->coefficients.count = reader->doubled.count = 0;
    for (size_t at = 0; at < r1cs->coefficients.count; at += system->field->limbs) {
        Num value = system_element(system, r1cs->coefficients.items + at);
        Num twice = system_reduce(system, num_add(system->numbers, value, value));
        if (SYSTEM_PUSH(system, &reader->coefficients, value)) {
            (void)SYSTEM_PUSH(system, &reader->doubled, twice);
        }
    }
}

// Each part has helpers of its own, so that like parts give like blocks.
static void read_part(Reader *reader, R1csPart part, uint32_t block) {
    bool has_coefficients = reader->coefficients.items && reader->doubled.items;
    size_t count = has_coefficients ? r1cs_constraint_count(part.system) : 0;
    reader->part = part;
    reader->system->label.block = block;
    for (size_t i = 0; i < count && diag_ok(reader->system->diag); i++) {
        read_constraint(reader, i);
    }
    INTERN_FREE(&reader->runs);
    reader->runs.index = (HashIndex){0};
}

bool system_read_r1cs(System *system, const R1csBuild *build, const Values *honest) {
    const R1cs *r1cs = &build->system;
    Reader reader = {.system = system};
    system->block_count = (uint32_t)honest->wiring.calls.count;
    read_wires(system, build, honest);
    read_coefficients(&reader, r1cs);
    read_part(&reader, r1cs_top(r1cs), 0);
    for (uint32_t i = 0; i < r1cs->units.count; i++) {
        const R1csUnit *unit = &r1cs->units.items[i];
        read_coefficients(&reader, &unit->system);
        for (uint32_t k = 0; k < unit->instance_count; k++) {
            read_part(&reader, r1cs_instance(unit, k), wiring_call(&honest->wiring, i, k) + 1);
        }
    }
    VEC_FREE(&reader.coefficients);
    VEC_FREE(&reader.doubled);
    return diag_ok(system->diag);
}
