// An equation with unknowns in both factors. If all but one of them have few values between them,
// each choice is tried and solved for the last. Otherwise the product is bounded by its factors.
#include "audit/deducer.h"

enum { MOST_CHOICES = 16, MOST_PARTS = 5 };

// The first SIDES temporaries hold the three sides.
enum {
    SQUARE = SIDES,
    SLOPE = SIDES + 1,
    CONSTANT = SIDES + 2,
    ROOT = SIDES + 3,
    LOWS = SIDES + 4,
    HIGHS = LOWS + 2
};

#define TEMPORARY(name) (deducer->temporaries[name])

// Covers the positions that occur in some solution.
typedef struct {
    bool exists;
    Num first;
    Num last;
    Num gap;
} Support;

typedef struct {
    Deducer *deducer;
    uint32_t target; // the part that is solved for
    Num positions[MOST_PARTS];
    Support supports[MOST_PARTS];
    bool frees_target;
} Trial;

static void support(Deducer *deducer, Support *support, Num position) {
    NumPool *numbers = deducer->system->numbers;
    if (!support->exists) {
        *support = (Support){true, position, position, NUM_ZERO};
    }
    if (!num_is(support->gap, 1)) {
        NumView views[2];
        Num distance = num_sub(numbers, position, support->first);
        mpz_gcd(numbers->scratch, num_view(&views[0], support->gap), num_view(&views[1], distance));
        support->gap = num_from_mpz(numbers, numbers->scratch);
    }
    support->first = num_min(support->first, position);
    support->last = num_max(support->last, position);
}

static bool offer_root(Trial *trial, mpz_ptr constant, mpz_srcptr slope) {
    Deducer *deducer = trial->deducer;
    Domain range = deducer->parts[trial->target].range;
    Num position = linear_root(deducer->system, constant, slope);
    bool fits =
        deducer_is_whole(deducer, range) || deducer_position(deducer, range, position, &position);
    if (fits) {
        support(deducer, &trial->supports[trial->target], position);
    }
    return fits;
}

static bool solve_quadratic(Trial *trial) {
    enum { COST_OF_A_ROOT = 2000 };
    Deducer *deducer = trial->deducer;
    mpz_ptr discriminant = TEMPORARY(CONSTANT);
    mpz_mul(discriminant, discriminant, TEMPORARY(SQUARE));
    mpz_mul_si(discriminant, discriminant, -4);
    mpz_addmul(discriminant, TEMPORARY(SLOPE), TEMPORARY(SLOPE));
    shrink(deducer->system, discriminant);
    deducer->steps += mpz_perfect_square_p(discriminant) ? 0 : COST_OF_A_ROOT;
    if (!square_root(TEMPORARY(ROOT), discriminant, deducer->system->field->modulus)) {
        return false;
    }
    mpz_mul_2exp(TEMPORARY(SQUARE), TEMPORARY(SQUARE), 1);
    mpz_add(TEMPORARY(CONSTANT), TEMPORARY(SLOPE), TEMPORARY(ROOT));
    bool first = offer_root(trial, TEMPORARY(CONSTANT), TEMPORARY(SQUARE));
    mpz_sub(TEMPORARY(CONSTANT), TEMPORARY(SLOPE), TEMPORARY(ROOT));
    return offer_root(trial, TEMPORARY(CONSTANT), TEMPORARY(SQUARE)) || first;
}

// Whether the target has a value that suits the sides, in which the other parts are filled in.
static bool solve_target(Trial *trial) {
    Deducer *deducer = trial->deducer;
    const Part *part = &deducer->parts[trial->target];
    bool is_quadratic = mpz_sgn(part->weights[LEFT]) && mpz_sgn(part->weights[RIGHT]);
    if (is_quadratic && !mpz_sgn(part->weights[REST]) && !mpz_sgn(TEMPORARY(REST))) {
        bool first = offer_root(trial, TEMPORARY(LEFT), part->weights[LEFT]);
        return offer_root(trial, TEMPORARY(RIGHT), part->weights[RIGHT]) || first;
    }
    mpz_set(TEMPORARY(SLOPE), part->weights[REST]);
    mpz_addmul(TEMPORARY(SLOPE), part->weights[LEFT], TEMPORARY(RIGHT));
    mpz_addmul(TEMPORARY(SLOPE), part->weights[RIGHT], TEMPORARY(LEFT));
    shrink(deducer->system, TEMPORARY(SLOPE));
    mpz_set(TEMPORARY(CONSTANT), TEMPORARY(REST));
    mpz_addmul(TEMPORARY(CONSTANT), TEMPORARY(LEFT), TEMPORARY(RIGHT));
    shrink(deducer->system, TEMPORARY(CONSTANT));
    if (is_quadratic) {
        mpz_mul(TEMPORARY(SQUARE), part->weights[LEFT], part->weights[RIGHT]);
        return solve_quadratic(trial);
    }
    if (mpz_sgn(TEMPORARY(SLOPE))) {
        return offer_root(trial, TEMPORARY(CONSTANT), TEMPORARY(SLOPE));
    }
    trial->frees_target = trial->frees_target || !mpz_sgn(TEMPORARY(CONSTANT));
    return !mpz_sgn(TEMPORARY(CONSTANT));
}

static void try_choice(Trial *trial, int64_t choice) {
    Deducer *deducer = trial->deducer;
    for (size_t side = 0; side < SIDES; side++) {
        mpz_set(TEMPORARY(side), deducer->constants[side]);
    }
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        const Part *part = &deducer->parts[i];
        if (i != trial->target) {
            NumView view;
            int64_t size = num_small_value(part->range.last) + 1;
            trial->positions[i] = num_small(choice % size);
            mpz_set(TEMPORARY(ROOT), num_view(&view, part->range.low));
            mpz_addmul_ui(TEMPORARY(ROOT), num_view(&view, part->range.stride),
                          (unsigned long)(choice % size));
            for (size_t side = 0; side < SIDES; side++) {
                mpz_addmul(TEMPORARY(side), part->weights[side], TEMPORARY(ROOT));
            }
            choice /= size;
        }
    }
    deducer->steps += 4 + 2 * (uint64_t)deducer->part_count;
    bool holds = solve_target(trial);
    for (uint32_t i = 0; holds && i < deducer->part_count; i++) {
        if (i != trial->target) {
            support(deducer, &trial->supports[i], trial->positions[i]);
        }
    }
}

// Of the parts other than the widest, or 0 if there are too many.
static int64_t count_choices(const Deducer *deducer, uint32_t *widest) {
    const Part *parts = deducer->parts;
    int64_t choices = deducer->part_count <= MOST_PARTS;
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        *widest = num_compare(parts[i].range.last, parts[*widest].range.last) >= 0 ? i : *widest;
    }
    for (uint32_t i = 0; choices && i < deducer->part_count; i++) {
        if (i != *widest) {
            bool is_few = num_compare(parts[i].range.last, num_small(MOST_CHOICES / choices)) < 0;
            choices *= is_few ? num_small_value(parts[i].range.last) + 1 : 0;
        }
    }
    return choices;
}

static bool try_all(Trial *trial, int64_t choices) {
    Deducer *deducer = trial->deducer;
    for (int64_t choice = 0; choice < choices; choice++) {
        try_choice(trial, choice);
    }
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        Support found = trial->supports[i];
        if (found.exists && !(i == trial->target && trial->frees_target)) {
            deducer_narrow(deducer, deducer->parts[i].variable, found.first, found.last, found.gap);
        }
    }
    return trial->frees_target || trial->supports[trial->target].exists;
}

// Integers between which the factor has a congruent one.
static void bound_factor(Deducer *deducer, size_t side) {
    mpz_ptr low = TEMPORARY(LOWS + side);
    mpz_ptr high = TEMPORARY(HIGHS + side);
    NumView view;
    mpz_set(low, deducer->constants[side]);
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        const Part *part = &deducer->parts[i];
        mpz_addmul(low, part->weights[side], num_view(&view, part->range.low));
    }
    system_reduce_mpz(deducer->system, low);
    mpz_set(high, low);
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        const Part *part = &deducer->parts[i];
        mpz_mul(TEMPORARY(ROOT), part->weights[side], num_view(&view, part->range.stride));
        mpz_addmul(mpz_sgn(TEMPORARY(ROOT)) < 0 ? low : high, TEMPORARY(ROOT),
                   num_view(&view, part->range.last));
    }
}

// False if the product may be any element.
static bool bound_product(Deducer *deducer, Domain *range) {
    System *system = deducer->system;
    mpz_ptr least = TEMPORARY(SLOPE);
    mpz_ptr most = TEMPORARY(CONSTANT);
    bound_factor(deducer, LEFT);
    bound_factor(deducer, RIGHT);
    for (int corner = 0; corner < 4; corner++) {
        mpz_mul(TEMPORARY(ROOT), TEMPORARY(corner & 1 ? HIGHS + LEFT : LOWS + LEFT),
                TEMPORARY(corner & 2 ? HIGHS + RIGHT : LOWS + RIGHT));
        if (!corner || mpz_cmp(TEMPORARY(ROOT), least) < 0) {
            mpz_set(least, TEMPORARY(ROOT));
        }
        if (!corner || mpz_cmp(TEMPORARY(ROOT), most) > 0) {
            mpz_set(most, TEMPORARY(ROOT));
        }
    }
    NumView view;
    mpz_sub(most, most, least);
    deducer->steps += 4 * (uint64_t)deducer->part_count;
    if (mpz_cmp(most, num_view(&view, deducer->top)) >= 0) {
        return false;
    }
    *range = (Domain){.stride = NUM_ONE, .last = num_from_mpz(system->numbers, most)};
    range->low = system_reduce_mpz(system, least);
    return true;
}

bool rule_product(Deducer *deducer, Scale *scale) {
    Trial trial = {.deducer = deducer};
    int64_t choices = count_choices(deducer, &trial.target);
    if (choices) {
        return try_all(&trial, choices);
    }
    Domain range;
    if (!bound_product(deducer, &range)) {
        return true;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        Part *part = &deducer->parts[i];
        if (mpz_sgn(part->weights[REST])) {
            Part *kept = &deducer->parts[count++];
            kept->variable = part->variable;
            kept->range = part->range;
            mpz_swap(kept->weights[REST], part->weights[REST]);
        }
    }
    deducer->parts[count].variable = NO_VARIABLE;
    deducer->parts[count].range = range;
    mpz_set_ui(deducer->parts[count].weights[REST], 1);
    deducer->part_count = count + 1;
    return rule_linear(deducer, scale);
}
