#include "forger.h"

// What to add to each wire as it is set.
typedef struct {
    Rig *rig;
    NumList honest;
    NumList offsets;
    size_t successes;
} Forger;

bool is_forged(Rig *rig) {
    return (rig->must_fail || !rig_has_expected_results(rig)) && rig_accepts(rig);
}

static void add_offset(void *context, const Step *step, Wire wire, Values *values) {
    const Forger *forger = context;
    Rig *rig = forger->rig;
    // Another input would be another statement, and not a forgery of this one.
    if (!num_is(forger->offsets.items[wire], 0) && step->kind != STEP_INPUT) {
        Limb element[FIELD_MAX_LIMBS];
        NumView view;
        Num value = num_add(&rig->numbers, rig_wire(rig, wire), forger->offsets.items[wire]);
        field_from_integer(rig->field, element, num_view(&view, value));
        values_set(values, wire, element);
    }
}

// Spends the offsets.
static void attempt(Forger *forger) {
    rig_assign(forger->rig, (WitnessJob){.tamper = add_offset, .tamperer = forger});
    forger->successes += is_forged(forger->rig);
    for (size_t i = 0; i < forger->offsets.count; i++) {
        forger->offsets.items[i] = NUM_ZERO;
    }
}

static void replace(Forger *forger, Wire wire, Num value) {
    forger->offsets.items[wire] = num_sub(&forger->rig->numbers, value, forger->honest.items[wire]);
}

static Forger begin(Rig *rig) {
    Forger forger = {.rig = rig};
    assert_true(VEC_RESIZE(&forger.honest, rig->steps.wire_count) &&
                VEC_RESIZE(&forger.offsets, rig->steps.wire_count));
    attempt(&forger);
    for (Wire wire = 0; wire < rig->steps.wire_count; wire++) {
        forger.honest.items[wire] = rig_wire(rig, wire);
    }
    return forger;
}

static size_t end(Forger *forger) {
    VEC_FREE(&forger->honest);
    VEC_FREE(&forger->offsets);
    return forger->successes;
}

static Num honest_sum(const Forger *forger, const Linear *linear) {
    NumPool *numbers = &forger->rig->numbers;
    Num sum = linear_constant(linear);
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        LinearTerm term = linear->terms[i];
        sum = num_add(numbers, sum,
                      num_mul(numbers, term.coefficient, forger->honest.items[term.wire]));
    }
    return sum;
}

static Num honest_source(const Forger *forger, const Step *step) {
    NumPool *numbers = &forger->rig->numbers;
    Form form = step->source;
    Num product = num_mul(numbers, honest_sum(forger, form.left), honest_sum(forger, form.right));
    return num_mod(numbers, num_add(numbers, product, honest_sum(forger, form.rest)),
                   forger->rig->trace.modulus);
}

// Each way of changing one value.
enum { UP, DOWN, CLEARED, CHANGES };

static void change(Forger *forger, Wire wire, int how) {
    replace(forger, wire, NUM_ZERO);
    if (how != CLEARED) {
        forger->offsets.items[wire] = num_small(how == UP ? 1 : -1);
    }
}

// Solves the split's equation for one segment, in the field. Next to a changed carry, that is the
// digit which makes up for it.
static void balance_split(Forger *forger, const Step *step, uint32_t solved) {
    NumPool *numbers = &forger->rig->numbers;
    const uint32_t *widths = forger->rig->steps.widths.items + step->first_width;
    Num missing = honest_source(forger, step);
    Num weight = NUM_ONE;
    for (uint32_t i = 0, at = 0; i < step->part_count; at += widths[i++]) {
        Wire wire = step->wire + i;
        Num segment = num_add(numbers, forger->honest.items[wire], forger->offsets.items[wire]);
        missing = num_sub(numbers, missing, num_shift_left(numbers, segment, at));
        weight = i == solved ? num_power_of_two(numbers, at) : weight;
    }
    Num *offset = &forger->offsets.items[step->wire + solved];
    Num inverse = num_invert(numbers, weight, forger->rig->trace.modulus);
    *offset = num_add(numbers, *offset, num_mul(numbers, missing, inverse));
}

static void forge_split(Forger *forger, const Step *step) {
    Rig *rig = forger->rig;
    for (uint32_t solved = 0; solved < step->part_count; solved++) {
        for (uint32_t i = 0; i < step->part_count * CHANGES; i++) {
            change(forger, step->wire + i / CHANGES, (int)(i % CHANGES));
            balance_split(forger, step, solved);
            attempt(forger);
        }
    }
    const uint32_t *widths = rig->steps.widths.items + step->first_width;
    Num alias = num_add(&rig->numbers, honest_source(forger, step), rig->trace.modulus);
    for (uint32_t i = 0, at = 0; i < step->part_count; at += widths[i++]) {
        replace(forger, step->wire + i, num_bits(&rig->numbers, alias, at, widths[i]));
    }
    balance_split(forger, step, step->part_count - 1);
    attempt(forger);
}

// The inverse is the wire after the flag. With both changed, a * inverse + flag = 1 can still hold.
static void forge_zero_test(Forger *forger, Wire flag) {
    for (int how = 0; how < CHANGES; how++) {
        replace(forger, flag, num_small(num_is(forger->honest.items[flag], 0)));
        change(forger, flag + 1, how);
        attempt(forger);
    }
}

size_t forge_wires(Rig *rig) {
    Forger forger = begin(rig);
    for (Wire wire = 0; wire < rig->steps.wire_count; wire++) {
        for (int how = 0; how < CHANGES; how++) {
            change(&forger, wire, how);
            attempt(&forger);
        }
    }
    for (size_t i = 0; i < rig->steps.count; i++) {
        const Step *step = &rig->steps.items[i];
        if (step->kind == STEP_SPLIT) {
            forge_split(&forger, step);
        } else if (step->kind == STEP_IS_ZERO) {
            forge_zero_test(&forger, step->wire);
        }
    }
    return end(&forger);
}

size_t forge_pairs(Rig *rig) {
    Forger forger = begin(rig);
    for (Wire first = 0; first < rig->steps.wire_count; first++) {
        for (Wire second = 0; second < first; second++) {
            for (int signs = 0; signs < 4; signs++) {
                change(&forger, first, signs & 1 ? UP : DOWN);
                change(&forger, second, signs & 2 ? UP : DOWN);
                attempt(&forger);
            }
        }
    }
    return end(&forger);
}
