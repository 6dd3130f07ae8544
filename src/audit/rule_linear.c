// A linear equation with several unknowns.
//
// In terms of positions it says that a sum of steps times natural numbers is congruent to a target.
// The sum lies between 0 and its reach. If only one number in that range is congruent to the
// target, the equation holds over the integers, and sizes and divisibility tell about each term.
#include "audit/deducer.h"

enum { TARGET, HIGHEST, REACH, LOCAL_TARGET, LOCAL_REACH, FIRST, LAST, SPAN, FACTOR, BEST };

#define TEMPORARY(name) (deducer->temporaries[name])

// Takes the residue of least magnitude, and returns whether it was negative.
static bool take_magnitude(Deducer *deducer, mpz_ptr value) {
    const Field *field = deducer->system->field;
    shrink(deducer->system, value);
    bool is_negative = mpz_sgn(value) < 0;
    mpz_abs(value, value);
    if (mpz_sizeinbase(value, 2) + 1 >= field->bits) {
        mpz_sub(TEMPORARY(SPAN), field->modulus, value);
        if (mpz_cmp(TEMPORARY(SPAN), value) < 0) {
            mpz_swap(TEMPORARY(SPAN), value);
            return !is_negative;
        }
    }
    return is_negative;
}

static void find_step(Deducer *deducer, Part *part, mpz_srcptr factor) {
    NumView view;
    mpz_mul(part->step, part->weights[REST], factor);
    mpz_mul(part->step, part->step, num_view(&view, part->range.stride));
    part->is_reversed = take_magnitude(deducer, part->step);
    deducer->steps++;
}

// Sets the steps, the target and the reach of the equation times `factor`, without `except`.
static void lift(Deducer *deducer, mpz_srcptr factor, const Part *except) {
    NumView view;
    mpz_ptr target = TEMPORARY(TARGET);
    mpz_neg(target, deducer->constants[REST]);
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        const Part *part = &deducer->parts[i];
        if (part != except) {
            mpz_submul(target, part->weights[REST], num_view(&view, part->range.low));
        }
    }
    mpz_mul(target, target, factor);
    mpz_set_ui(TEMPORARY(REACH), 0);
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        Part *part = &deducer->parts[i];
        if (part != except) {
            find_step(deducer, part, factor);
            mpz_addmul(TEMPORARY(REACH), part->step, num_view(&view, part->range.last));
            if (part->is_reversed) {
                mpz_addmul(target, part->step, view.value);
            }
        }
    }
    mpz_mod(target, target, deducer->system->field->modulus);
}

static void invert(Deducer *deducer, const Part *part) {
    enum { COST_OF_AN_INVERSE = 20 };
    mpz_invert(TEMPORARY(FACTOR), part->weights[REST], deducer->system->field->modulus);
    deducer->steps += COST_OF_AN_INVERSE;
}

// Scaled to the coefficient 1, the unknown is the target less the sum of the others.
static void bound_by_others(Deducer *deducer, const Part *unbounded) {
    System *system = deducer->system;
    if (mpz_cmpabs_ui(unbounded->weights[REST], 1) == 0) {
        mpz_set(TEMPORARY(FACTOR), unbounded->weights[REST]);
    } else {
        invert(deducer, unbounded);
    }
    lift(deducer, TEMPORARY(FACTOR), unbounded);
    if (mpz_cmp(TEMPORARY(REACH), system->field->modulus) >= 0) {
        return;
    }
    mpz_set_ui(TEMPORARY(SPAN), 0);
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        if (&deducer->parts[i] != unbounded) {
            mpz_gcd(TEMPORARY(SPAN), TEMPORARY(SPAN), deducer->parts[i].step);
        }
    }
    mpz_sub(TEMPORARY(TARGET), TEMPORARY(TARGET), TEMPORARY(REACH));
    mpz_divexact(TEMPORARY(REACH), TEMPORARY(REACH), TEMPORARY(SPAN));
    if (mpz_sgn(TEMPORARY(REACH)) && unbounded->variable != NO_VARIABLE &&
        (deducer_is_whole(deducer, unbounded->range) ||
         mpz_sizeinbase(TEMPORARY(REACH), 2) < num_width(unbounded->range.last))) {
        Domain domain = {.low = system_reduce_mpz(system, TEMPORARY(TARGET))};
        domain.stride = num_from_mpz(system->numbers, TEMPORARY(SPAN));
        domain.last = num_from_mpz(system->numbers, TEMPORARY(REACH));
        deducer_offer(deducer, unbounded->variable, domain);
    }
}

// Substitution divides an equation by one of its coefficients. Dividing by the smallest of the
// original ones undoes that; any other factor is as sound, and only less useful.
static void find_scale(Deducer *deducer, Scale *scale) {
    NumView view;
    System *system = deducer->system;
    mpz_mul_2exp(TEMPORARY(BEST), system->field->modulus, 1);
    if (mpz_cmp(TEMPORARY(REACH), TEMPORARY(BEST)) < 0) {
        mpz_set(TEMPORARY(BEST), TEMPORARY(REACH));
    }
    scale->tried_with = deducer->part_count;
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        invert(deducer, &deducer->parts[i]);
        mpz_set_ui(TEMPORARY(REACH), 0);
        bool is_better = true;
        for (uint32_t k = 0; is_better && k < deducer->part_count; k++) {
            Part *part = &deducer->parts[k];
            find_step(deducer, part, TEMPORARY(FACTOR));
            mpz_addmul(TEMPORARY(REACH), part->step, num_view(&view, part->range.last));
            is_better = mpz_cmp(TEMPORARY(REACH), TEMPORARY(BEST)) < 0;
        }
        if (is_better) {
            mpz_set(TEMPORARY(BEST), TEMPORARY(REACH));
            scale->factor = system_reduce_mpz(system, TEMPORARY(FACTOR));
        }
    }
}

static void keep_multiples(Deducer *deducer, const Part *part) {
    NumPool *numbers = deducer->system->numbers;
    Num first = num_from_mpz(numbers, TEMPORARY(FIRST));
    Num last = num_from_mpz(numbers, TEMPORARY(LAST));
    if (part->is_reversed) {
        deducer_narrow(deducer, part->variable, num_sub(numbers, part->range.last, last),
                       num_sub(numbers, part->range.last, first), NUM_ONE);
    } else {
        deducer_narrow(deducer, part->variable, first, last, NUM_ONE);
    }
}

// The sorted parts from `start` to `end` add up to something from `least` to `most`, and at best
// to `reach`. Overwrites all three. Largest first, so that each digit is known before the next.
static bool narrow_by_size(Deducer *deducer, uint32_t start, uint32_t end, mpz_ptr least,
                           mpz_ptr most, mpz_ptr reach) {
    mpz_ptr first = TEMPORARY(FIRST);
    mpz_ptr last = TEMPORARY(LAST);
    for (uint32_t i = end; i-- > start;) {
        NumView view;
        const Part *part = deducer->sorted[i];
        mpz_srcptr size = num_view(&view, part->range.last);
        mpz_submul(reach, part->step, size);
        mpz_sub(first, least, reach);
        mpz_cdiv_q(first, first, part->step);
        mpz_fdiv_q(last, most, part->step);
        if (mpz_sgn(first) < 0) {
            mpz_set_ui(first, 0);
        }
        if (mpz_cmp(last, size) > 0) {
            mpz_set(last, size);
        }
        if (mpz_cmp(first, last) > 0) {
            return false;
        }
        if (part->variable != NO_VARIABLE && (mpz_sgn(first) || mpz_cmp(last, size) < 0)) {
            keep_multiples(deducer, part);
        }
        mpz_submul(least, part->step, first);
        mpz_submul(most, part->step, first);
        mpz_sub(last, last, first);
        mpz_addmul(reach, part->step, last);
    }
    return true;
}

// Modulo the divisor of the larger steps, the smaller ones must make up the target alone. Where
// that leaves them one sum, the equation falls into two.
static bool narrow_over_integers(Deducer *deducer) {
    Part **sorted = deducer->sorted;
    uint32_t count = deducer->part_count;
    mpz_ptr local = TEMPORARY(LOCAL_TARGET);
    mpz_ptr reach = TEMPORARY(LOCAL_REACH);
    mpz_set(sorted[count - 1]->divisor, sorted[count - 1]->step);
    for (uint32_t i = count - 1; i-- > 0;) {
        mpz_gcd(sorted[i]->divisor, sorted[i + 1]->divisor, sorted[i]->step);
    }
    mpz_set_ui(reach, 0);
    for (uint32_t start = 0, end = 1; end <= count; end++) {
        NumView view;
        mpz_addmul(reach, sorted[end - 1]->step, num_view(&view, sorted[end - 1]->range.last));
        mpz_set(local, TEMPORARY(TARGET));
        if (end < count) {
            mpz_mod(local, local, sorted[end]->divisor);
            mpz_add(TEMPORARY(SPAN), local, sorted[end]->divisor);
            if (mpz_cmp(TEMPORARY(SPAN), reach) <= 0) {
                continue;
            }
        }
        mpz_sub(TEMPORARY(TARGET), TEMPORARY(TARGET), local);
        mpz_set(TEMPORARY(HIGHEST), local);
        if (!mpz_divisible_p(local, sorted[start]->divisor) ||
            !narrow_by_size(deducer, start, end, local, TEMPORARY(HIGHEST), reach)) {
            return false;
        }
        mpz_set_ui(reach, 0);
        start = end;
    }
    return true;
}

static int compare_steps(const void *first, const void *second) {
    const Part *a = *(Part *const *)first;
    const Part *b = *(Part *const *)second;
    int order = mpz_cmp(a->step, b->step);
    return order ? order : (a > b) - (a < b);
}

static bool narrow(Deducer *deducer) {
    mpz_srcptr modulus = deducer->system->field->modulus;
    mpz_ptr highest = TEMPORARY(HIGHEST);
    mpz_sub(highest, TEMPORARY(REACH), TEMPORARY(TARGET));
    if (mpz_sgn(highest) < 0) {
        return false;
    }
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        deducer->sorted[i] = &deducer->parts[i];
    }
    qsort((void *)deducer->sorted, deducer->part_count, sizeof *deducer->sorted, compare_steps);
    deducer->steps += 4 * (uint64_t)deducer->part_count;
    if (mpz_cmp(highest, modulus) < 0) {
        return narrow_over_integers(deducer);
    }
    mpz_mod(highest, highest, modulus);
    mpz_sub(highest, TEMPORARY(REACH), highest);
    return narrow_by_size(deducer, 0, deducer->part_count, TEMPORARY(TARGET), highest,
                          TEMPORARY(REACH));
}

static bool may_wrap(const Deducer *deducer) {
    return mpz_cmp(TEMPORARY(REACH), deducer->system->field->modulus) >= 0;
}

bool rule_linear(Deducer *deducer, Scale *scale) {
    enum { FEW_PARTS = 3 };
    const Part *widest = deducer->parts;
    uint32_t count = deducer->part_count;
    uint32_t unbounded = 0;
    for (const Part *part = deducer->parts; part < deducer->parts + count; part++) {
        unbounded += deducer_is_whole(deducer, part->range);
        widest = num_compare(part->range.last, widest->range.last) > 0 ? part : widest;
    }
    if (unbounded) {
        if (unbounded == 1) {
            bound_by_others(deducer, widest);
        }
        return true;
    }
    NumView view;
    lift(deducer, num_view(&view, scale->factor), NULL);
    if (may_wrap(deducer) &&
        (count < scale->tried_with - scale->tried_with / 8 || count <= FEW_PARTS)) {
        find_scale(deducer, scale);
        lift(deducer, num_view(&view, scale->factor), NULL);
    }
    bool wraps = may_wrap(deducer);
    if (!narrow(deducer)) {
        return false;
    }
    // The first bound that a variable got may have been a poor one.
    if (wraps && count > 1 && num_width(widest->range.last) > 1) {
        bound_by_others(deducer, widest);
    }
    return true;
}
