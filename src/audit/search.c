#include "audit/search.h"

// Positions of a domain. Empty if `first` is past `last`.
typedef struct {
    Num first;
    Num last;
} Interval;

enum { HONEST, ABOVE, BELOW, CASES };

static bool has_honest_results(Search *search) {
    Deducer *deducer = &search->deducer;
    const System *system = deducer->system;
    bool agree = !search->audit->job.must_fail;
    for (size_t i = 0; agree && i < system->results.count; i++, deducer->steps++) {
        Variable result = system->results.items[i];
        agree = deducer_knows(deducer, result) &&
                num_equal(deducer->domains[result].low, system->variables.items[result].honest);
    }
    return agree;
}

Outcome search_settle(Search *search) {
    return !deducer_propagate(&search->deducer) || has_honest_results(search) ? CASE_CLOSED
                                                                              : CASE_OPEN;
}

static void blame_first_change(Search *search) {
    Audit *audit = search->audit;
    Rank first = {.time = UINT32_MAX, .group = NO_WIRE};
    for (Variable i = 0; i < audit->system.variables.count; i++) {
        VariableInfo info = audit->system.variables.items[i];
        if (info.origin.wire_plus_one && !num_equal(audit->by_variable.items[i], info.honest)) {
            Rank guess = search->wire_ranks[info.origin.wire_plus_one - 1];
            first = compare_ranks(&guess, &first) < 0 ? guess : first;
        }
    }
    audit->suspect = first.group;
}

// What is still unknown is tied to no result, so its honest value will do.
static Outcome try_assignment(Search *search) {
    Audit *audit = search->audit;
    Deducer *deducer = &search->deducer;
    System *system = deducer->system;
    if (!VEC_RESIZE(&audit->by_variable, system->variables.count)) {
        diag_out_of_memory(system->diag);
        return CASE_OPEN;
    }
    for (Variable i = 0; i < system->variables.count; i++) {
        audit->by_variable.items[i] =
            deducer_knows(deducer, i) ? deducer->domains[i].low : system->variables.items[i].honest;
    }
    deducer->steps += system->terms;
    audit->values = audit->job.honest;
    if (!audit_confirms(audit)) {
        audit->by_variable.count = 0;
        return CASE_OPEN;
    }
    blame_first_change(search);
    return CASE_FORGED;
}

// The cases cover the domain. Without the honest value they are its halves.
static void find_cases(Deducer *deducer, Variable variable, Interval cases[CASES]) {
    NumPool *numbers = deducer->system->numbers;
    Domain domain = deducer->domains[variable];
    Num at;
    if (deducer_position(deducer, domain, deducer->system->variables.items[variable].honest, &at)) {
        cases[HONEST] = (Interval){at, at};
        cases[ABOVE] = (Interval){num_add(numbers, at, NUM_ONE), domain.last};
        cases[BELOW] = (Interval){NUM_ZERO, num_sub(numbers, at, NUM_ONE)};
        return;
    }
    Num half = num_shift_right(numbers, num_sub(numbers, domain.last, NUM_ONE), 1);
    cases[HONEST] = (Interval){NUM_ONE, NUM_ZERO};
    cases[ABOVE] = (Interval){NUM_ZERO, half};
    cases[BELOW] = (Interval){num_add(numbers, half, NUM_ONE), domain.last};
}

static bool is_empty(Interval interval) {
    return num_compare(interval.first, interval.last) > 0;
}

static void restrict_to(Deducer *deducer, Variable variable, Interval interval) {
    deducer->domains[variable].creeps = 0;
    deducer_narrow(deducer, variable, interval.first, interval.last, NUM_ONE);
}

// The next unknown from `*place` on, going round. One that may be any element comes last, since its
// cases are unlikely to end.
static bool choose(Search *search, size_t *place) {
    Deducer *deducer = &search->deducer;
    size_t count = search->open.count;
    size_t chosen = count;
    for (size_t i = 0; i < count; i++) {
        size_t at = (*place + i) % count;
        Domain domain = deducer->domains[search->open.items[at].variable];
        deducer->steps += i % 8 == 0;
        if (!num_is(domain.last, 0) && !deducer_is_whole(deducer, domain)) {
            chosen = at;
            break;
        }
        chosen = chosen == count && !num_is(domain.last, 0) ? at : chosen;
    }
    *place = chosen;
    return chosen < count;
}

static Outcome explore(Search *search, size_t place, Interval interval, uint32_t depth);

static Outcome split(Search *search, size_t place, uint32_t depth) {
    if (!choose(search, &place)) {
        return try_assignment(search);
    }
    Interval cases[CASES];
    find_cases(&search->deducer, search->open.items[place].variable, cases);
    Outcome outcome = CASE_CLOSED;
    for (size_t i = 0; outcome == CASE_CLOSED && i < CASES; i++) {
        outcome = explore(search, place, cases[i], depth - 1);
    }
    return outcome;
}

// The case that this open unknown lies in the interval. Leaves the domains as they were.
static Outcome explore(Search *search, size_t place, Interval interval, uint32_t depth) {
    Deducer *deducer = &search->deducer;
    if (is_empty(interval)) {
        return CASE_CLOSED;
    }
    size_t mark = deducer->trail.count;
    restrict_to(deducer, search->open.items[place].variable, interval);
    Outcome outcome = search_settle(search);
    if (outcome == CASE_OPEN && !deducer_is_spent(deducer) && depth > 0) {
        outcome = split(search, place, depth);
    }
    deducer_undo(deducer, mark);
    return outcome;
}

static Outcome explore_within(Search *search, size_t place, Interval interval, Effort effort) {
    Deducer *deducer = &search->deducer;
    uint64_t limit = deducer->limit;
    deducer->limit = deducer->steps + effort.steps < limit ? deducer->steps + effort.steps : limit;
    deducer->keeps_trail = true;
    Outcome outcome = explore(search, place, interval, effort.depth);
    deducer->keeps_trail = false;
    deducer->limit = limit;
    return outcome;
}

// Keeps the least interval that covers the cases which stay open.
static Outcome probe(Search *search, size_t place, Effort effort) {
    Deducer *deducer = &search->deducer;
    Variable variable = search->open.items[place].variable;
    Interval cases[CASES];
    find_cases(deducer, variable, cases);
    Interval kept = cases[HONEST];
    for (size_t i = ABOVE; i < CASES; i++) {
        Outcome outcome = explore_within(search, place, cases[i], effort);
        if (outcome == CASE_FORGED) {
            return outcome;
        }
        if (outcome == CASE_OPEN) {
            kept = is_empty(kept) ? cases[i]
                                  : (Interval){num_min(kept.first, cases[i].first),
                                               num_max(kept.last, cases[i].last)};
        }
    }
    if (is_empty(kept)) {
        return CASE_CLOSED;
    }
    restrict_to(deducer, variable, kept);
    return search_settle(search);
}

Outcome search_sweep(Search *search, Effort effort, bool *has_learnt) {
    Deducer *deducer = &search->deducer;
    Outcome outcome = CASE_OPEN;
    uint64_t failures = 0;
    *has_learnt = false;
    for (size_t i = 0; outcome == CASE_OPEN && i < search->open.count &&
                       failures < effort.patience && !deducer_is_spent(deducer);
         i++) {
        Variable variable = search->open.items[i].variable;
        Domain before = deducer->domains[variable];
        deducer->steps += i % 8 == 0;
        if (deducer_knows(deducer, variable) ||
            (!effort.depth && deducer_is_whole(deducer, before))) {
            continue;
        }
        outcome = probe(search, i, effort);
        bool is_decided = deducer_knows(deducer, variable);
        *has_learnt = *has_learnt || is_decided;
        failures = is_decided ? 0 : failures + 1;
    }
    size_t first = 0;
    bool is_complete =
        outcome == CASE_OPEN && !deducer_is_spent(deducer) && !choose(search, &first);
    return is_complete ? try_assignment(search) : outcome;
}
