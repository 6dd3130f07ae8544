// A dishonest prover against the memories that a tally checks. They are small enough to try every
// history: every choice, for each access, of the cell or the access whose record it takes.
#include "circuit/form.h"
#include "fields.h"
#include "sabotage.h"
#include "trace/history.h"
#include "trace/passes/memory_tally.h"

enum { ACCESSES = 4, MOST_CELLS = 4, MOST_ADVICE = 16, OUT_OF_THIN_AIR = 77 };

typedef struct {
    const char *accesses; // 's' stores and 'l' loads
    uint32_t index_bits;  // with none, every index is the constant 0
    uint32_t value_bits;
    uint32_t cells; // with none, the prover names one for each access
    bool blanks;
    bool is_lookup;
    uint32_t indices[ACCESSES];
} Scenario;

// The places of a history are the cells, and then the accesses.
typedef struct {
    Rig *rig;
    Scenario scenario;
    uint32_t cells;
    uint32_t sources[ACCESSES];
    bool misreads;          // the last access finds what is nowhere
    int64_t gaps[ACCESSES]; // to add to the honest ones
    uint32_t kinds[MOST_ADVICE];
    uint32_t accesses[MOST_ADVICE]; // that each piece of advice is for
    // Besides the history, a wire that changes:
    Wire wire;
    Num offset;
    const NumList *hash; // if set, the top's wires that the hash gave before
} Prover;

static bool is_store(const Scenario *scenario, uint32_t access) {
    return scenario->accesses[access] == 's';
}

static Num cell_value(const Scenario *scenario, uint32_t cell) {
    return num_small(cell < scenario->cells ? 5 + cell : 0);
}

static Num stored_value(uint32_t access) {
    return num_small(20 + access);
}

static Term value_input(Rig *rig, uint32_t bits, Num value) {
    Term term = rig_input(rig, bits);
    rig_set(rig, rig->input_ports.count - 1, value);
    return term;
}

// The results are the loads, and then the two halves of the challenge.
static Rig *memory_rig(void **state, Scenario scenario) {
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "%s on %u cells of %u bits",
                       scenario.accesses, scenario.cells, scenario.value_bits);
    Trace *trace = &rig->trace;
    Term cells[MOST_CELLS];
    for (uint32_t i = 0; i < scenario.cells; i++) {
        cells[i] = value_input(rig, scenario.value_bits, cell_value(&scenario, i));
    }
    MemoryTally memory = {
        .end = scenario.cells, .is_lookup = scenario.is_lookup, .blanks = scenario.blanks};
    memory_tally_start(trace, &memory, cells);
    for (uint32_t i = 0; i < ACCESSES; i++) {
        Num index = num_small(scenario.indices[i]);
        index = scenario.index_bits ? value_input(rig, scenario.index_bits, index) : index;
        if (is_store(&scenario, i)) {
            Term value = value_input(rig, scenario.value_bits, stored_value(i));
            memory_tally_store(trace, &memory, index, value);
        } else {
            rig_output(rig, memory_tally_load(trace, &memory, index));
        }
    }
    Tally tally = {.trace = trace, .units = &rig->units};
    memory_tally_close(&tally, &memory);
    Challenge challenge = tally_draw(&tally);
    rig_output(rig, challenge.point);
    rig_output(rig, challenge.weight);
    tally_close(&tally, NUM_ZERO);
    return rig;
}

// Named cells are the distinct indices in order.
static uint32_t honest_source(const Prover *prover, uint32_t access) {
    const Scenario *scenario = &prover->scenario;
    uint32_t index = scenario->indices[access];
    uint32_t used = 0;
    uint32_t source = UINT32_MAX;
    for (uint32_t i = 0; i < ACCESSES; i++) {
        used |= 1U << scenario->indices[i];
        if (i < access && scenario->indices[i] == index && !scenario->is_lookup) {
            source = prover->cells + i;
        }
    }
    uint32_t cell = scenario->cells ? index : (uint32_t)__builtin_popcount(used % (1U << index));
    return source == UINT32_MAX ? cell : source;
}

// With the honest history. The rig must be built.
static Prover new_prover(Rig *rig, Scenario scenario) {
    Prover prover = {rig, scenario, scenario.cells ? scenario.cells : ACCESSES, .wire = NO_WIRE};
    for (uint32_t i = 0; i < ACCESSES; i++) {
        prover.sources[i] = honest_source(&prover, i);
    }
    assert_in_range(rig->steps.advice_count, 1, MOST_ADVICE);
    for (uint32_t i = 0, accesses = 0; i < rig->steps.count; i++) {
        const Step *step = &rig->steps.items[i];
        if (step->kind == STEP_ADVICE) {
            prover.kinds[step->wire] = step->advice_kind;
            prover.accesses[step->wire] = accesses - scenario.cells;
            accesses += step->advice_kind == ADVICE_ACCESS;
        }
    }
    return prover;
}

// Loads that take each other's records can agree on anything.
static Num found_value(const Prover *prover, uint32_t access) {
    for (int hops = 0; hops < ACCESSES; hops++) {
        uint32_t source = prover->sources[access];
        if (source < prover->cells) {
            return cell_value(&prover->scenario, source);
        }
        access = source - prover->cells;
        if (is_store(&prover->scenario, access)) {
            return stored_value(access);
        }
    }
    return num_small(OUT_OF_THIN_AIR);
}

static int64_t count_takers(const Prover *prover, uint32_t place, bool only_loads) {
    int64_t count = 0;
    for (uint32_t i = 0; i < ACCESSES; i++) {
        count += prover->sources[i] == place && !(only_loads && is_store(&prover->scenario, i));
    }
    return count;
}

static Num link_value(const Prover *prover, uint32_t place, uint32_t part) {
    if (part != LINK_AGE) {
        int64_t takers = count_takers(prover, place, part == LINK_IS_LOADED);
        return num_small(part == LINK_IS_LOADED ? takers != 0 : takers);
    }
    uint32_t source = prover->sources[place - prover->cells];
    return num_small((int64_t)place - (source < prover->cells ? prover->cells : source + 1));
}

static Num guess(const Prover *prover, const Step *step, Num honest) {
    const uint32_t *pick = prover->rig->steps.widths.items + step->first_width;
    switch (prover->kinds[pick[0]]) {
    case ADVICE_ACCESS:
        return prover->misreads && prover->accesses[pick[0]] == ACCESSES - 1
                   ? num_small(OUT_OF_THIN_AIR)
                   : found_value(prover, prover->accesses[pick[0]]);
    case ADVICE_COUNT:
        return num_small(count_takers(prover, pick[1], false));
    case ADVICE_CHAIN:
        return link_value(prover, pick[1] / LINK_OUTPUTS, pick[1] % LINK_OUTPUTS);
    default:
        return num_small(num_small_value(honest) + prover->gaps[pick[1]]);
    }
}

static void tamper(void *context, const Step *step, Wire wire, Values *values) {
    const Prover *prover = context;
    Rig *rig = prover->rig;
    bool is_replayed = prover->hash && step->kind == STEP_CALL;
    if (step->kind != STEP_PICK && wire != prover->wire && !is_replayed) {
        return;
    }
    values_finish_inversions(values);
    Num value = is_replayed ? prover->hash->items[wire] : rig_wire(rig, wire);
    value = step->kind == STEP_PICK ? guess(prover, step, value) : value;
    value = wire == prover->wire ? num_add(&rig->numbers, value, prover->offset) : value;
    Limb element[FIELD_MAX_LIMBS];
    element_from_num(rig->field, element, value);
    values_set(values, wire, element);
}

static void assign(Prover *prover) {
    rig_assign(prover->rig, (WitnessJob){.tamper = tamper, .tamperer = prover});
}

static bool passes(Prover *prover) {
    assign(prover);
    return rig_accepts(prover->rig);
}

// Nothing can take the last access's record, nor in a lookup any access's.
static bool has_false_history(Prover honest) {
    uint32_t places = honest.cells + (honest.scenario.is_lookup ? 0 : ACCESSES - 1);
    for (uint32_t number = 0; number < places * places * places * places; number++) {
        Prover prover = honest;
        bool is_false = false;
        for (uint32_t i = 0, digits = number; i < ACCESSES; i++, digits /= places) {
            prover.sources[i] = digits % places;
            is_false |= prover.sources[i] != honest.sources[i];
        }
        if (is_false && passes(&prover)) {
            return true;
        }
    }
    return false;
}

// Among the others are stale values, another index's, a store that two accesses follow, a store
// from the future, and loads that vouch for each other.
TEST(only_the_true_history_passes) {
    const Scenario scenarios[] = {
        {"ssll", 1, 8, 2, .indices = {1, 1, 1, 1}},
        {"lsll", 1, ANY_ELEMENT, 2, .indices = {0, 0, 1, 0}},
        {"slsl", 1, 8, 2, .blanks = true, .indices = {1, 1, 1, 1}},
        {"llll", 2, 8, 4, .is_lookup = true, .indices = {3, 1, 3, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        Rig *rig = memory_rig(state, scenarios[i]);
        rig_build(rig);
        Prover prover = new_prover(rig, scenarios[i]);
        rig_assert(rig, passes(&prover), "the true history passes");
        rig_assert(rig, !has_false_history(prover), "no other does");
        rig_free(rig);
    }
}

// The last load would then read zero, from a second cell of the same index.
TEST(no_cell_can_be_named_twice) {
    const Scenario scenario = {"sssl", 4, 8, .blanks = true, .indices = {9, 9, 9, 9}};
    size_t exposed = 0;
    bool exists = true;
    for (size_t drop = 0; exists; drop++) {
        Rig *rig = memory_rig(state, scenario);
        exists = build_without(rig, drop ? DROP_RANGE : DROP_NOTHING, drop - 1);
        if (exists) {
            Prover prover = new_prover(rig, scenario);
            rig_assert(rig, passes(&prover), "the true history passes");
            prover.gaps[1] = -1;
            prover.sources[ACCESSES - 1] = 1;
            bool is_forged = passes(&prover);
            rig_assert(rig, drop || !is_forged, "the gaps' range checks refuse it");
            exposed += is_forged;
        }
        rig_free(rig);
    }
    assert_int_equal(exposed, 1);
}

static Num linear_value(Rig *rig, const Linear *linear) {
    Num sum = linear_constant(linear);
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        sum = trace_field_add(&rig->trace, sum,
                              trace_field_mul(&rig->trace, linear->terms[i].coefficient,
                                              rig_wire(rig, linear->terms[i].wire)));
    }
    return trace_field_reduce(&rig->trace, sum);
}

// The last requirement is on the sum of all fractions.
static Num total_at(Prover *prover, Num offset) {
    const Steps *steps = &prover->rig->steps;
    size_t last = steps->count - 1;
    while (steps->items[last].kind != STEP_REQUIRE || steps->items[last].source.left) {
        last--;
    }
    prover->offset = offset;
    assign(prover);
    return linear_value(prover->rig, steps->items[last].source.rest);
}

// Gives the prover's wire the offset that makes the total zero, if that is (a + bx) / (1 + cx).
static void balance(Prover *prover) {
    Trace *trace = &prover->rig->trace;
    Num a = total_at(prover, NUM_ZERO);
    Num up = total_at(prover, NUM_ONE);
    Num down = total_at(prover, num_small(-1));
    Num bend =
        trace_field_sub(trace, trace_field_add(trace, a, a), trace_field_add(trace, up, down));
    Num c =
        trace_field_mul(trace, bend, trace_field_inverse(trace, trace_field_sub(trace, up, down)));
    Num b =
        trace_field_sub(trace, trace_field_mul(trace, up, trace_field_add(trace, c, NUM_ONE)), a);
    prover->offset =
        trace_field_sub(trace, NUM_ZERO, trace_field_mul(trace, a, trace_field_inverse(trace, b)));
}

static Wire result_wire(const Rig *rig, size_t from_end) {
    return rig->builder.results.items[rig->builder.results.count - 1 - from_end];
}

// A load of a whole element can balance any total, once the challenge is known.
TEST(no_value_can_be_picked_after_the_challenge) {
    const Scenario scenario = {
        "llll", 1, ANY_ELEMENT, 2, .is_lookup = true, .indices = {1, 1, 1, 1}};
    Rig *rig = memory_rig(state, scenario);
    rig_build(rig);
    Prover prover = new_prover(rig, scenario);
    prover.sources[ACCESSES - 1] = 0;
    assign(&prover);
    NumList before = {0};
    for (Wire wire = 0; wire < rig->steps.wire_count; wire++) {
        assert_true(VEC_PUSH(&before, rig_wire(rig, wire)));
    }
    prover.wire = result_wire(rig, 2);
    prover.hash = &before;
    balance(&prover);
    rig_assert(rig, num_is(total_at(&prover, prover.offset), 0),
               "it balances at the old challenge");
    rig_assert(rig, !rig_accepts(rig), "the old challenge is refused");
    prover.hash = NULL;
    rig_assert(rig, !passes(&prover), "it does not balance at the new one");
    VEC_FREE(&before);
    rig_free(rig);
}

// Whether a change to this wire changes the challenge.
static bool steers_challenge(Prover *prover, Wire wire) {
    Rig *rig = prover->rig;
    assign(prover);
    Num before[] = {rig_wire(rig, result_wire(rig, 0)), rig_wire(rig, result_wire(rig, 1))};
    prover->wire = wire;
    prover->offset = NUM_ONE;
    assign(prover);
    return !num_equal(before[0], rig_wire(rig, result_wire(rig, 0))) ||
           !num_equal(before[1], rig_wire(rig, result_wire(rig, 1)));
}

TEST(the_challenge_depends_on_every_input_and_guess) {
    const Scenario scenarios[] = {{"slsl", 1, 8, 2, .blanks = true},
                                  {"slsl", 4, 300, 0, .indices = {3, 7, 7, 2}},
                                  {"llll", 2, 8, 4, .is_lookup = true}};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        Rig *rig = memory_rig(state, scenarios[i]);
        rig_build(rig);
        for (size_t k = 0; k < rig->steps.count; k++) {
            const Step *step = &rig->steps.items[k];
            Prover prover = new_prover(rig, scenarios[i]);
            rig_assert(rig,
                       (step->kind != STEP_PICK && step->kind != STEP_INPUT) ||
                           steers_challenge(&prover, step->wire),
                       "each is hashed");
        }
        rig_free(rig);
    }
}

// The last load takes a record that nothing offers, and this wire makes up for it.
static bool hides_false_load(Rig *rig, Scenario scenario, Wire wire) {
    Prover prover = new_prover(rig, scenario);
    prover.misreads = true;
    prover.wire = wire;
    balance(&prover);
    return passes(&prover) &&
           !num_equal(rig_wire(rig, result_wire(rig, 2)), found_value(&prover, ACCESSES - 1));
}

// A forgery is a false load, another challenge for the same guesses, or a false history.
static bool can_forge(Rig *rig, Scenario scenario) {
    bool is_forged = false;
    for (size_t i = rig->steps.count; !is_forged && i-- > 0;) {
        const Step *step = &rig->steps.items[i];
        Prover prover = new_prover(rig, scenario);
        is_forged = step->kind == STEP_COMPUTE &&
                    ((steers_challenge(&prover, step->wire) && rig_accepts(rig)) ||
                     hides_false_load(rig, scenario, step->wire));
    }
    return is_forged || has_false_history(new_prover(rig, scenario));
}

static size_t count_unneeded(void **state, Scenario scenario, Drop drop) {
    size_t unneeded = 0;
    bool exists = true;
    for (size_t index = 0; exists; index++) {
        Rig *rig = memory_rig(state, scenario);
        exists = build_without(rig, drop, index) && (drop != DROP_NOTHING || index == 0);
        unneeded += exists && !can_forge(rig, scenario);
        rig_free(rig);
    }
    return unneeded;
}

TEST(each_constraint_is_needed) {
    const Scenario scenario = {"slsl", 0, ANY_ELEMENT, 1, .blanks = false};
    assert_int_equal(count_unneeded(state, scenario, DROP_NOTHING), 1);
    // Only one access follows the last offer, so nothing is gained if its count is no bit, nor if
    // that access's age is negative.
    assert_int_equal(count_unneeded(state, scenario, DROP_EQUATION), 1);
    assert_int_equal(count_unneeded(state, scenario, DROP_RANGE), 1);
}

// One in so many, since they are all products and sums.
TEST(the_equations_of_the_hash_are_needed) {
    enum { STEP = 37 };
    const Scenario scenario = {"llll", 1, 8, 2, .is_lookup = true};
    for (size_t index = 0, count = 1; index < count; index += STEP) {
        Rig *rig = memory_rig(state, scenario);
        rig_lower(rig);
        rig_emit(rig);
        Builder *hash = &rig->circuits.items[0].builder;
        count = hash->equations.count;
        Wire loose = form_newest_wire(hash->equations.items[index]);
        hash->equations.items[index] = (Form){0};
        rig_lay_out(rig);
        Prover prover = new_prover(rig, scenario);
        assign(&prover);
        Wire base = rig->values.wiring.first_wires.items[0];
        rig_assert(rig, steers_challenge(&prover, base + loose) && rig_accepts(rig),
                   "without it the prover steers the challenge");
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_true_history_passes),
        cmocka_unit_test(no_cell_can_be_named_twice),
        cmocka_unit_test(no_value_can_be_picked_after_the_challenge),
        cmocka_unit_test(the_challenge_depends_on_every_input_and_guess),
        cmocka_unit_test(each_constraint_is_needed),
        cmocka_unit_test(the_equations_of_the_hash_are_needed),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
