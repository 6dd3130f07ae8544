#include "audit/search.h"

// Positions of a domain. Empty if `first` is past `last`.
typedef struct {
    Num first;
    Num last;
} Interval;

enum { HONEST, ABOVE, BELOW, CASES };

static bool has_honest_results(Search *search) {
    Solver *solver = &search->solver;
    const System *system = solver->system;
    bool agree = !search->audit->job.must_fail;
    for (size_t i = 0; agree && i < system->results.count; i++, solver->steps++) {
        Variable result = system->results.items[i];
        agree = solver_knows(solver, result) &&
                num_equal(solver->domains[result].low, system->variables.items[result].honest);
    }
    return agree;
}

Outcome search_settle(Search *search) {
    return !solver_propagate(&search->solver) || has_honest_results(search) ? CASE_CLOSED
                                                                            : CASE_OPEN;
}

// What is still unknown is tied to no result, so its honest value will do.
static Outcome try_assignment(Search *search) {
    Audit *audit = search->audit;
    Solver *solver = &search->solver;
    System *system = solver->system;
    if (!VEC_RESIZE(&audit->by_variable, system->variables.count)) {
        diag_out_of_memory(system->diag);
        return CASE_OPEN;
    }
    for (Variable i = 0; i < system->variables.count; i++) {
        audit->by_variable.items[i] =
            solver_knows(solver, i) ? solver->domains[i].low : system->variables.items[i].honest;
    }
    solver->steps += system->terms;
    audit->values = audit->job.honest;
    if (!audit_confirms(audit)) {
        audit->by_variable.count = 0;
        return CASE_OPEN;
    }
    for (size_t i = search->open.count; i-- > 0;) {
        Rank rank = search->open.items[i];
        bool differs = !num_equal(audit->by_variable.items[rank.variable],
                                  system->variables.items[rank.variable].honest);
        audit->suspect = differs ? rank.group : audit->suspect;
    }
    return CASE_FORGED;
}

// The cases cover the domain. Without the honest value they are its halves.
static void find_cases(Solver *solver, Variable variable, Interval cases[CASES]) {
    NumPool *numbers = &solver->system->numbers;
    Domain domain = solver->domains[variable];
    Num at;
    if (solver_position(solver, domain, solver->system->variables.items[variable].honest, &at)) {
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

static void restrict_to(Solver *solver, Variable variable, Interval interval) {
    solver->domains[variable].creeps = 0;
    solver_narrow(solver, variable, interval.first, interval.last, NUM_ONE);
}

// The next unknown from `*place` on, going round. One that may be any element comes last, since its
// cases are unlikely to end.
static bool choose(Search *search, size_t *place) {
    Solver *solver = &search->solver;
    size_t count = search->open.count;
    size_t chosen = count;
    for (size_t i = 0; i < count; i++) {
        size_t at = (*place + i) % count;
        Domain domain = solver->domains[search->open.items[at].variable];
        solver->steps += i % 8 == 0;
        if (!num_is(domain.last, 0) && !solver_is_whole(solver, domain)) {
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
    find_cases(&search->solver, search->open.items[place].variable, cases);
    Outcome outcome = CASE_CLOSED;
    for (size_t i = 0; outcome == CASE_CLOSED && i < CASES; i++) {
        outcome = explore(search, place, cases[i], depth - 1);
    }
    return outcome;
}

// The case that this open unknown lies in the interval. Leaves the domains as they were.
static Outcome explore(Search *search, size_t place, Interval interval, uint32_t depth) {
    Solver *solver = &search->solver;
    if (is_empty(interval)) {
        return CASE_CLOSED;
    }
    size_t mark = solver->trail.count;
    restrict_to(solver, search->open.items[place].variable, interval);
    Outcome outcome = search_settle(search);
    if (outcome == CASE_OPEN && !solver_is_spent(solver) && depth > 0) {
        outcome = split(search, place, depth);
    }
    solver_undo(solver, mark);
    return outcome;
}

static Outcome explore_within(Search *search, size_t place, Interval interval, Effort effort) {
    Solver *solver = &search->solver;
    uint64_t limit = solver->limit;
    solver->limit = solver->steps + effort.steps < limit ? solver->steps + effort.steps : limit;
    solver->keeps_trail = true;
    Outcome outcome = explore(search, place, interval, effort.depth);
    solver->keeps_trail = false;
    solver->limit = limit;
    return outcome;
}

// Keeps the least interval that covers the cases which stay open.
static Outcome probe(Search *search, size_t place, Effort effort) {
    Solver *solver = &search->solver;
    Variable variable = search->open.items[place].variable;
    Interval cases[CASES];
    find_cases(solver, variable, cases);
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
    restrict_to(solver, variable, kept);
    return search_settle(search);
}

Outcome search_sweep(Search *search, Effort effort, bool *has_learnt) {
    Solver *solver = &search->solver;
    Outcome outcome = CASE_OPEN;
    uint64_t failures = 0;
    *has_learnt = false;
    for (size_t i = 0; outcome == CASE_OPEN && i < search->open.count &&
                       failures < effort.patience && !solver_is_spent(solver);
         i++) {
        Variable variable = search->open.items[i].variable;
        Domain before = solver->domains[variable];
        solver->steps += i % 8 == 0;
        if (solver_knows(solver, variable) || (!effort.depth && solver_is_whole(solver, before))) {
            continue;
        }
        outcome = probe(search, i, effort);
        bool is_decided = solver_knows(solver, variable);
        *has_learnt = *has_learnt || is_decided;
        failures = is_decided ? 0 : failures + 1;
    }
    size_t first = 0;
    bool is_complete = outcome == CASE_OPEN && !solver_is_spent(solver) && !choose(search, &first);
    return is_complete ? try_assignment(search) : outcome;
}
