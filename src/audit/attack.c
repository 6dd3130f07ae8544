// A dishonest prover: it changes one guess, and computes all that follows as the plan says.
#include "audit/lies.h"
#include "audit/search.h"
#include "audit/witness.h"

typedef enum {
    TRICK_ADD,     // `amount` to the output or wire
    TRICK_FLIP,    // the bit `amount`
    TRICK_CLEAR,   // to zero
    TRICK_NEGATE,  // the low `amount` bits
    TRICK_RESIDUE, // another pair of quotient and remainder, or the same residue plus its modulus
    TRICK_ALIAS,   // the digits of the value plus the prime
    TRICK_LIE      // number `amount` of those listed for a hint
} TrickKind;

typedef struct {
    TrickKind kind;
    int32_t amount;
} Trick;

// Hints go first, and then other advice: most forgeries begin there.
typedef enum { WHOLE_HINTS, PICKS, OTHER_GUESSES, ROUNDS } Round;

typedef struct {
    Search *search;
    const AuditJob *job;
    uint64_t limit; // of the deducer's steps
    bool is_forged;
    Survey survey;
    LieList lies;
    bool *is_open;          // by the first wire of a guess
    uint32_t advice_passed; // by this round
    // The attempt at hand:
    Scope scope;
    const Step *step;
    uint32_t advice; // that it picks from, counted over the whole run
    Wire wire;
    Trick trick;
    Advisor advisor;
    uint32_t advice_count;
} Attack;

enum { PICK_ADVICE, PICK_OUTPUT, PICK_OFFSET, PICK_COUNT };

static const uint32_t *pick_details(const Attack *attack) {
    return attack->scope.steps->widths.items + attack->step->first_width;
}

static Wire first_wire(const Attack *attack) {
    return attack->scope.base + attack->step->wire;
}

static Num modulus_of(const Attack *attack) {
    return num_from_mpz(attack->job->numbers, attack->job->honest->field->modulus);
}

static void change_residue(const Attack *attack, uint32_t kind, const Num *arguments,
                           Num *outputs) {
    NumPool *numbers = attack->job->numbers;
    Num amount = num_small(attack->trick.amount);
    if (kind == ADVICE_DIVIDE || kind == ADVICE_REDUCE) {
        outputs[0] = num_sub(numbers, outputs[0], amount);
        outputs[1] = num_add(numbers, outputs[1], num_mul(numbers, amount, arguments[1]));
    } else {
        Num modulus = kind == ADVICE_RATIO ? arguments[2] : modulus_of(attack);
        outputs[0] = num_add(numbers, outputs[0], num_mul(numbers, amount, modulus));
    }
}

static bool changes_advice(Trick trick) {
    return trick.kind == TRICK_RESIDUE || trick.kind == TRICK_LIE;
}

static bool advise_falsely(void *context, uint32_t kind, uint32_t parameter,
                           const NumList *arguments, NumList *outputs) {
    Attack *attack = context;
    size_t first = outputs->count;
    bool done = advise(&attack->advisor, kind, parameter, arguments, outputs);
    bool is_target = changes_advice(attack->trick) && attack->advice_count++ == attack->advice;
    if (!done || !is_target || outputs->count == first) {
        return done;
    }
    if (attack->trick.kind == TRICK_LIE) {
        lie_tell(attack->job->numbers, attack->lies.items[attack->trick.amount],
                 outputs->items + first);
    } else {
        change_residue(attack, kind, arguments->items, outputs->items + first);
    }
    return true;
}

static bool advise_and_survey(void *context, uint32_t kind, uint32_t parameter,
                              const NumList *arguments, NumList *outputs) {
    Attack *attack = context;
    size_t first = outputs->count;
    uint32_t advice = attack->advice_count++;
    return advise(&attack->advisor, kind, parameter, arguments, outputs) &&
           (outputs->count == first ||
            survey_add_advice(&attack->survey, advice, kind, arguments, outputs->items + first,
                              outputs->count - first));
}

static Num alias_digit(const Attack *attack, Wire wire, Values *values) {
    NumPool *numbers = attack->job->numbers;
    const uint32_t *widths = attack->scope.steps->widths.items + attack->step->first_width;
    Limb source[FIELD_MAX_LIMBS];
    values_evaluate(values, attack->step->source, source);
    Num alias =
        num_add(numbers, element_to_num(values->field, numbers, source), modulus_of(attack));
    uint32_t offset = 0;
    for (Wire digit = first_wire(attack); digit < wire; digit++) {
        offset += *widths++;
    }
    bool is_top = wire + 1 == first_wire(attack) + attack->step->part_count;
    return num_bits(numbers, alias, offset, is_top ? values->field->bits + 1 : *widths);
}

static Num changed(const Attack *attack, Num value) {
    NumPool *numbers = attack->job->numbers;
    uint32_t bits = (uint32_t)attack->trick.amount;
    if (attack->trick.kind == TRICK_NEGATE) {
        Num low = num_bits(numbers, value, 0, bits);
        return num_add(numbers, num_sub(numbers, value, low),
                       num_bits(numbers, num_negate(numbers, low), 0, bits));
    }
    if (attack->trick.kind == TRICK_FLIP) {
        return num_xor(numbers, value, num_power_of_two(numbers, bits));
    }
    return attack->trick.kind == TRICK_ADD
               ? num_add(numbers, value, num_small(attack->trick.amount))
               : NUM_ZERO;
}

static void tamper(void *context, const Step *step, Wire wire, Values *values) {
    const Attack *attack = context;
    TrickKind kind = attack->trick.kind;
    if (step != attack->step || values->base != attack->scope.base ||
        changes_advice(attack->trick) || (kind != TRICK_ALIAS && wire != attack->wire)) {
        return;
    }
    Limb element[FIELD_MAX_LIMBS];
    NumView view;
    values_get(values, wire, element);
    Num value = kind == TRICK_ALIAS
                    ? alias_digit(attack, wire, values)
                    : changed(attack, element_to_num(values->field, attack->job->numbers, element));
    field_from_integer(values->field, element, num_view(&view, value));
    values_set(values, wire, element);
}

static bool goes_on(const Attack *attack) {
    const Deducer *deducer = &attack->search->deducer;
    return !attack->is_forged && deducer->steps < attack->limit && !deducer_is_spent(deducer);
}

// The values go to the audit's `tampered`.
static bool run_plan(Attack *attack, WitnessJob run) {
    const AuditJob *job = attack->job;
    Audit *audit = attack->search->audit;
    uint32_t failure = NO_FAILURE;
    attack->advice_count = 0;
    attack->advisor = job->new_advisor ? job->new_advisor(job->advisor_context)
                                       : (Advisor){.numbers = job->numbers};
    values_free(&audit->tampered);
    audit->values = &audit->tampered;
    bool done = values_init_with_units(&audit->tampered, job->honest->field, job->steps,
                                       job->honest->wiring.units, job->numbers->diag) &&
                witness_run(&run, &audit->tampered, &failure);
    advisor_free(&attack->advisor);
    return done;
}

static void attempt(Attack *attack, TrickKind kind, int32_t amount) {
    const AuditJob *job = attack->job;
    Audit *audit = attack->search->audit;
    if (!goes_on(attack)) {
        return;
    }
    attack->trick = (Trick){kind, amount};
    WitnessJob run = {job->steps, job->numbers, job->inputs, advise_falsely,
                      attack,     tamper,       attack};
    attack->is_forged = run_plan(attack, run) && audit_confirms(audit);
    audit->suspect = attack->is_forged ? attack->wire : audit->suspect;
    attack->search->deducer.steps +=
        job->honest->wiring.wire_count + audit->system.terms / 2 + audit->system.by_place.count / 8;
}

static bool has_hints(const Steps *steps) {
    for (size_t i = 0; i < steps->count; i++) {
        if (steps->items[i].kind == STEP_ADVICE && steps->items[i].advice_kind == ADVICE_HINT) {
            return true;
        }
    }
    return false;
}

static bool has_any_hints(const AuditJob *job) {
    const UnitCircuitList *units = job->honest->wiring.units;
    bool found = has_hints(job->steps);
    for (size_t i = 0; !found && units && i < units->count; i++) {
        found = has_hints(&units->items[i].steps);
    }
    return found;
}

// An honest run shows the hints' answers and the moduli. Wide integers wrap without any advice.
static void take_survey(Attack *attack) {
    const AuditJob *job = attack->job;
    Survey *survey = &attack->survey;
    WitnessJob run = {job->steps, job->numbers, job->inputs, advise_and_survey, .advisor = attack};
    if (!survey_add_modulus(survey, modulus_of(attack)) ||
        !survey_add_modulus(survey, num_power_of_two(job->numbers, 128)) ||
        !survey_add_modulus(survey, num_power_of_two(job->numbers, 256)) ||
        !run_plan(attack, run)) {
        diag_out_of_memory(job->numbers->diag);
    }
}

static void attack_hint(Attack *attack) {
    const uint32_t *pick = pick_details(attack);
    attack->wire = first_wire(attack);
    if (!survey_list_lies(&attack->survey, attack->advice, pick[PICK_OUTPUT], &attack->lies)) {
        diag_out_of_memory(attack->job->numbers->diag);
    }
    for (size_t i = 0; pick[PICK_OFFSET] == 0 && i < attack->lies.count; i++) {
        attempt(attack, TRICK_LIE, (int32_t)i);
    }
}

static void attack_pick(Attack *attack) {
    int32_t bits = (int32_t)pick_details(attack)[PICK_COUNT];
    if (pick_details(attack)[PICK_OFFSET] == 0) {
        attempt(attack, TRICK_RESIDUE, 1);
        attempt(attack, TRICK_RESIDUE, -1);
    }
    attempt(attack, TRICK_FLIP, 0);
    for (int32_t width = 8; width <= bits; width *= 2) {
        attempt(attack, TRICK_NEGATE, width);
    }
    for (int32_t byte = 0; 8 * byte < bits; byte++) {
        attempt(attack, TRICK_FLIP, 8 * byte + 7 < bits ? 8 * byte + 7 : bits - 1);
        if (byte) {
            attempt(attack, TRICK_FLIP, 8 * byte);
        }
    }
}

static void attack_step(Attack *attack) {
    const Step *step = attack->step;
    attack->wire = first_wire(attack);
    if (step->kind == STEP_PICK) {
        attack_pick(attack);
    } else if (step->kind == STEP_SPLIT) {
        attempt(attack, TRICK_ALIAS, 0);
    }
    for (uint32_t i = 0; i < step_wire_count(step); i++) {
        attack->wire = first_wire(attack) + i;
        attempt(attack, TRICK_ADD, 1);
        attempt(attack, TRICK_ADD, -1);
        attempt(attack, TRICK_CLEAR, 0);
    }
}

static void attack_scope(Attack *attack, Scope scope, Round round) {
    const Steps *steps = scope.steps;
    uint32_t *advice_numbers = calloc((size_t)steps->advice_count + 1, sizeof *advice_numbers);
    if (!advice_numbers) {
        diag_out_of_memory(attack->job->numbers->diag);
        return;
    }
    for (size_t i = 0; i < steps->count && goes_on(attack); i++) {
        const Step *step = &steps->items[i];
        if (step->kind == STEP_ADVICE) {
            advice_numbers[step->wire] = attack->advice_passed++;
        } else if (step->kind == STEP_CALL) {
            attack_scope(attack, wiring_scope(&attack->job->honest->wiring, steps, step->call),
                         round);
        }
        // A port is a guess like any other, unless a constraint ties it to the caller.
        bool is_given = step->kind == STEP_INPUT && steps == attack->job->steps;
        if (step_wire_count(step) && !is_given &&
            (step->kind == STEP_PICK) == (round != OTHER_GUESSES) &&
            attack->is_open[attack->search->wire_ranks[scope.base + step->wire].group]) {
            attack->scope = scope;
            attack->step = step;
            attack->advice =
                step->kind == STEP_PICK ? advice_numbers[pick_details(attack)[PICK_ADVICE]] : 0;
            (round == WHOLE_HINTS ? attack_hint : attack_step)(attack);
        }
    }
    free(advice_numbers);
}

Outcome search_attack(Search *search, uint64_t budget) {
    const AuditJob *job = &search->audit->job;
    Attack attack = {search, job, .limit = search->deducer.steps + budget,
                     .survey.numbers = job->numbers};
    attack.is_open = calloc((size_t)job->honest->wiring.wire_count + 1, sizeof *attack.is_open);
    if (!attack.is_open) {
        diag_out_of_memory(search->deducer.system->diag);
        return CASE_OPEN;
    }
    for (size_t i = 0; i < search->open.count && search->open.items[i].group != NO_WIRE; i++) {
        attack.is_open[search->open.items[i].group] = true;
    }
    if (has_any_hints(job)) {
        take_survey(&attack);
    }
    for (Round round = WHOLE_HINTS; round < ROUNDS; round++) {
        attack.advice_passed = 0;
        attack_scope(&attack, (Scope){job->steps, 0}, round);
    }
    free(attack.is_open);
    survey_free(&attack.survey);
    VEC_FREE(&attack.lies);
    return attack.is_forged ? CASE_FORGED : CASE_OPEN;
}
