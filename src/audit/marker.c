#include "audit/marker.h"

enum { MOST_CHOICES = 64, MOST_PARTS = 8 };

// A gap in the equation at hand, as integers. The numbers are borrowed from its part.
struct Weighted {
    Variable variable;
    mpz_ptr step; // for t = 1
    mpz_ptr least;
    mpz_ptr most;
    mpz_ptr divisor; // of this step and all later ones
};

void marker_queue(Marker *marker, uint32_t constraint) {
    if (!marker->is_queued[constraint] && marker->deducer->queued[constraint] != ASLEEP) {
        marker->is_queued[constraint] =
            SYSTEM_PUSH(marker->deducer->system, &marker->queue.items, constraint);
    }
}

static void queue_uses(Marker *marker, Variable variable) {
    Deducer *deducer = marker->deducer;
    for (size_t i = deducer->first_use[variable]; i < deducer->first_use[variable + 1]; i++) {
        marker_queue(marker, deducer->uses[i]);
    }
    deducer->steps += 1 + (deducer->first_use[variable + 1] - deducer->first_use[variable]) / 8;
}

void marker_mark(Marker *marker, Variable variable) {
    if (!marker->is_determined[variable]) {
        marker->is_determined[variable] = true;
        (void)SYSTEM_PUSH(marker->deducer->system, &marker->found, variable);
        queue_uses(marker, variable);
    }
}

static int compare_terms(const void *first, const void *second) {
    const Weighted *a = first;
    const Weighted *b = second;
    int order = mpz_cmp(a->most, b->most);
    return order ? order : (a->variable > b->variable) - (a->variable < b->variable);
}

// Takes a gap, which must hold the difference, in place of a larger one.
static void offer(Marker *marker, Variable variable, Gap gap) {
    NumPool *numbers = marker->deducer->system->numbers;
    Gap *old = &marker->gaps[variable];
    Num size = num_sub(numbers, gap.most, gap.least);
    if (num_sign(size) < 0) {
        marker_mark(marker, variable);
    } else if (num_compare(size, num_sub(numbers, old->most, old->least)) < 0) {
        *old = gap;
        queue_uses(marker, variable);
    }
}

// Of the equation times `factor`. The part is in no factor, so those weights are free.
static Weighted weigh(Marker *marker, Part *part, Num factor) {
    NumView view;
    Gap gap = marker->gaps[part->variable];
    Weighted term = {part->variable, part->step, part->weights[LEFT], part->weights[RIGHT],
                     part->divisor};
    mpz_mul(term.step, part->weights[REST], num_view(&view, factor));
    mpz_mul(term.step, term.step, num_view(&view, gap.stride));
    system_reduce_in_place(marker->deducer->system, term.step);
    mpz_abs(term.step, term.step);
    mpz_mul(term.least, term.step, num_view(&view, gap.least));
    mpz_mul(term.most, term.step, num_view(&view, gap.most));
    return term;
}

// The term is a multiple of `others`, so t is one of a quotient.
static void keep_multiples(Marker *marker, Weighted term, mpz_ptr others) {
    NumPool *numbers = marker->deducer->system->numbers;
    mpz_gcd(term.least, others, term.step);
    if (!mpz_sgn(others) || mpz_cmp(term.least, others) == 0) {
        return;
    }
    mpz_divexact(others, others, term.least);
    Num quotient = num_from_mpz(numbers, others);
    Gap gap = marker->gaps[term.variable];
    Num below = num_div(numbers, num_sub(numbers, gap.least, NUM_ONE), quotient);
    offer(marker, term.variable,
          (Gap){num_mul(numbers, gap.stride, quotient), num_add(numbers, below, NUM_ONE),
                num_div(numbers, gap.most, quotient)});
}

// Each term is a multiple of what divides all the other steps.
static void mark_by_divisors(Marker *marker, uint32_t count) {
    Weighted *terms = marker->terms;
    mpz_ptr earlier = marker->deducer->temporaries[0];
    mpz_ptr others = marker->deducer->temporaries[1];
    for (uint32_t i = count; i-- > 0;) {
        mpz_gcd(terms[i].divisor, terms[i].step,
                i + 1 < count ? terms[i + 1].divisor : terms[i].step);
    }
    mpz_set_ui(earlier, 0);
    for (uint32_t i = 0; i < count; i++) {
        mpz_gcd(others, earlier, i + 1 < count ? terms[i + 1].divisor : earlier);
        mpz_gcd(earlier, earlier, terms[i].step);
        keep_multiples(marker, terms[i], others);
    }
}

// For gathered parts whose undetermined ones are in no factor. False if their sum may wrap.
static bool mark_linear(Marker *marker, Num factor) {
    Deducer *deducer = marker->deducer;
    mpz_ptr reach = deducer->temporaries[0];
    uint32_t count = 0;
    mpz_set_ui(reach, 0);
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        if (!marker->is_determined[deducer->parts[i].variable]) {
            marker->terms[count] = weigh(marker, &deducer->parts[i], factor);
            mpz_add(reach, reach, marker->terms[count++].most);
        }
    }
    deducer->steps += 4 * (uint64_t)count;
    if (count > 1 && mpz_cmp(reach, deducer->system->field->modulus) >= 0) {
        return false;
    }
    qsort(marker->terms, count, sizeof *marker->terms, compare_terms);
    for (; count > 0; count--) {
        mpz_sub(reach, reach, marker->terms[count - 1].most);
        if (mpz_cmp(marker->terms[count - 1].least, reach) <= 0) {
            break;
        }
        marker_mark(marker, marker->terms[count - 1].variable);
    }
    mark_by_divisors(marker, count);
    return true;
}

// The variables of an equation whose determined ones have few values between them.
typedef struct {
    uint32_t count;
    Variable variables[MOST_PARTS];
    Gap gaps[MOST_PARTS]; // over the choices so far, with bounds on whole differences; or {0}
} Cases;

// 0 if there are too many.
static int64_t count_choices(const Marker *marker, Cases *cases) {
    const Deducer *deducer = marker->deducer;
    int64_t choices = deducer->part_count <= MOST_PARTS;
    for (uint32_t i = 0; choices && i < deducer->part_count; i++) {
        const Part *part = &deducer->parts[i];
        cases->variables[cases->count++] = part->variable;
        if (marker->is_determined[part->variable]) {
            bool is_few = num_compare(part->range.last, num_small(MOST_CHOICES / choices)) < 0;
            choices *= is_few ? num_small_value(part->range.last) + 1 : 0;
        }
    }
    return choices;
}

static void widen(NumPool *numbers, Gap *gap, Domain domain) {
    NumView views[2];
    gap->least = num_is(gap->stride, 0) ? domain.stride : num_min(gap->least, domain.stride);
    gap->most = num_max(gap->most, num_mul(numbers, domain.stride, domain.last));
    mpz_gcd(numbers->scratch, num_view(&views[0], gap->stride), num_view(&views[1], domain.stride));
    gap->stride = num_from_mpz(numbers, numbers->scratch);
}

static void try_choice(Marker *marker, uint32_t equation, Cases *cases, int64_t choice) {
    Deducer *deducer = marker->deducer;
    for (uint32_t i = 0; i < cases->count; i++) {
        Variable variable = cases->variables[i];
        if (marker->is_determined[variable]) {
            int64_t size = num_small_value(deducer->domains[variable].last) + 1;
            Num position = num_small(choice % size);
            deducer_narrow(deducer, variable, position, position, NUM_ONE);
            choice /= size;
        }
    }
    bool holds = deducer_visit(deducer, equation);
    for (uint32_t i = 0; holds && i < cases->count; i++) {
        if (!deducer_knows(deducer, cases->variables[i])) {
            widen(deducer->system->numbers, &cases->gaps[i], deducer->domains[cases->variables[i]]);
        }
    }
    deducer_undo(deducer, 0);
}

// Both solutions make the same choice, so they lie in the domains that it leaves.
static void mark_by_cases(Marker *marker, uint32_t equation) {
    NumPool *numbers = marker->deducer->system->numbers;
    Cases cases = {0};
    int64_t choices = count_choices(marker, &cases);
    for (int64_t choice = 0; choice < choices; choice++) {
        try_choice(marker, equation, &cases, choice);
    }
    for (uint32_t i = 0; choices && i < cases.count; i++) {
        Gap gap = cases.gaps[i];
        if (num_is(gap.stride, 0)) {
            marker_mark(marker, cases.variables[i]);
        } else {
            offer(marker, cases.variables[i],
                  (Gap){gap.stride, num_div(numbers, gap.least, gap.stride),
                        num_div(numbers, gap.most, gap.stride)});
        }
    }
}

static bool is_open(const Marker *marker, const Linear *linear) {
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        if (!marker->is_determined[linear->terms[i].wire]) {
            return true;
        }
    }
    return false;
}

// For a factor whose variables are determined. It tries their values, if those are few.
static bool is_never_zero(Marker *marker, const Linear *factor) {
    Deducer *deducer = marker->deducer;
    mpz_ptr sum = deducer->temporaries[0];
    mpz_ptr value = deducer->temporaries[1];
    deducer_gather(deducer, (Form){.rest = factor});
    int64_t choices = count_choices(marker, &(Cases){0});
    deducer->steps += (uint64_t)choices * deducer->part_count;
    for (int64_t choice = 0; choice < choices; choice++) {
        mpz_set(sum, deducer->constants[REST]);
        int64_t left = choice;
        for (const Part *part = deducer->parts; part < deducer->parts + deducer->part_count;
             part++) {
            NumView view;
            int64_t size = num_small_value(part->range.last) + 1;
            mpz_set(value, num_view(&view, part->range.low));
            mpz_addmul_ui(value, num_view(&view, part->range.stride), (unsigned long)(left % size));
            mpz_addmul(sum, part->weights[REST], value);
            left /= size;
        }
        if (mpz_divisible_p(sum, deducer->system->field->modulus)) {
            return false;
        }
    }
    return choices > 0;
}

static void visit_equation(Marker *marker, uint32_t equation) {
    Deducer *deducer = marker->deducer;
    Form zero = deducer->system->equations.items[equation];
    bool left = is_open(marker, zero.left);
    bool right = is_open(marker, zero.right);
    bool rest = is_open(marker, zero.rest);
    deducer->steps++;
    if (!left && !right && !rest) {
        return;
    }
    // Dividing by the other factor leaves an equation that is linear in the open one.
    if (left != right && !rest && is_never_zero(marker, left ? zero.right : zero.left)) {
        zero = (Form){.rest = left ? zero.left : zero.right};
    }
    if (deducer_gather(deducer, zero) && (left || right)) {
        mark_by_cases(marker, equation);
        return;
    }
    if (!mark_linear(marker, NUM_ONE) && !num_is(deducer->scales[equation].factor, 1)) {
        mark_linear(marker, deducer->scales[equation].factor);
    }
}

static void visit_lookup(Marker *marker, Membership lookup) {
    const System *system = marker->deducer->system;
    const Relation *relation = &system->relations.items[lookup.relation];
    const Variable *members = system->members.items + lookup.first;
    marker->deducer->steps += relation->width;
    for (uint32_t i = 0; i < relation->width; i++) {
        if (i >= relation->key_width) {
            marker_mark(marker, members[i]);
        } else if (!marker->is_determined[members[i]]) {
            return;
        }
    }
}

static Gap gap_of(Domain domain) {
    return (Gap){domain.stride, NUM_ONE, domain.last};
}

bool marker_init(Marker *marker, Deducer *deducer) {
    const System *system = deducer->system;
    size_t variables = system->variables.count;
    *marker =
        (Marker){.deducer = deducer,
                 .is_determined = calloc(variables + 1, sizeof(bool)),
                 .gaps = calloc(variables + 1, sizeof(Gap)),
                 .terms = calloc(deducer->part_room, sizeof(Weighted)),
                 .is_queued = calloc((size_t)system_constraint_count(system) + 1, sizeof(bool))};
    if (!marker->is_determined || !marker->gaps || !marker->terms || !marker->is_queued) {
        return diag_out_of_memory(system->diag);
    }
    for (Variable i = 0; i < variables; i++) {
        marker->gaps[i] = gap_of(deducer->domains[i]);
        marker->is_determined[i] = deducer_knows(deducer, i);
    }
    for (uint32_t i = 0; i < system_constraint_count(system); i++) {
        marker_queue(marker, i);
    }
    deducer->keeps_trail = true;
    return true;
}

void marker_free(Marker *marker) {
    if (marker->deducer) {
        marker->deducer->keeps_trail = false;
        marker->deducer->trail.count = 0;
    }
    free(marker->is_determined);
    free(marker->gaps);
    free(marker->terms);
    free(marker->is_queued);
    VEC_FREE(&marker->found);
    VEC_FREE(&marker->queue.items);
}

void marker_run(Marker *marker) {
    Deducer *deducer = marker->deducer;
    const System *system = deducer->system;
    for (size_t i = 0; i < deducer->trail.count; i++) {
        Variable changed = deducer->trail.items[i].variable;
        offer(marker, changed, gap_of(deducer->domains[changed]));
    }
    deducer->trail.count = 0;
    while (marker->queue.next < marker->queue.items.count && !deducer_is_spent(deducer)) {
        uint32_t next = marker->queue.items.items[marker->queue.next++];
        marker->is_queued[next] = false;
        if (next < system->equations.count) {
            visit_equation(marker, next);
        } else {
            visit_lookup(marker, system->lookups.items[next - system->equations.count]);
        }
    }
    if (marker->queue.next == marker->queue.items.count) {
        marker->queue.next = marker->queue.items.count = 0;
    }
}
