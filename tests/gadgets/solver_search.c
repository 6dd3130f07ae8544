// Backtracking. Between guesses, each constraint with few combinations left strikes out the values
// that occur in none that satisfies it.
#include <string.h>

#include "backend/plonk/cells.h"
#include "solver.h"

enum {
    MOST_FOR_A_GATE = 300,
    MOST_FOR_A_LOOKUP = 1 << 16,
    MOST_VARIABLES = 32,
    MOST_GUESSES = 5000
};

static uint32_t size_of(Domain domain) {
    return (uint32_t)__builtin_popcountl(domain);
}

// Tries all values of the variables from `next` on.
static bool find_support(Solver *solver, const Domain *domains, Constraint constraint,
                         uint32_t next, Domain *supported) {
    if (next == constraint.variables.count) {
        return solver_holds(solver, constraint);
    }
    uint32_t variable = solver->mentions.items[constraint.variables.first + next];
    bool found = false;
    for (Domain left = domains[variable]; left; left &= left - 1) {
        solver->values.items[variable] = (uint8_t)__builtin_ctzl(left);
        if (find_support(solver, domains, constraint, next + 1, supported)) {
            supported[next] |= left & -left;
            found = true;
        }
    }
    return found;
}

static uint64_t combinations(const Solver *solver, const Domain *domains, Constraint constraint) {
    uint64_t product = 1;
    for (uint32_t i = 0; i < constraint.variables.count && product <= UINT32_MAX; i++) {
        product *= size_of(domains[solver->mentions.items[constraint.variables.first + i]]);
    }
    return product;
}

static bool revise(Solver *solver, Domain *domains, Constraint constraint) {
    Domain supported[MOST_VARIABLES] = {0};
    assert_true(constraint.variables.count <= MOST_VARIABLES);
    bool found = find_support(solver, domains, constraint, 0, supported);
    for (uint32_t i = 0; i < constraint.variables.count; i++) {
        domains[solver->mentions.items[constraint.variables.first + i]] = supported[i];
    }
    return found;
}

// A state is the domains, and then how many combinations each constraint had when last revised.
static size_t state_size(const Solver *solver) {
    return solver->domains.count + solver->constraints.count;
}

static bool propagate(Solver *solver, Domain *state) {
    uint64_t *revised_at = state + solver->domains.count;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < solver->constraints.count; i++) {
            Constraint constraint = solver->constraints.items[i];
            uint64_t count = combinations(solver, state, constraint);
            uint64_t most = constraint.table == NO_TABLE ? MOST_FOR_A_GATE : MOST_FOR_A_LOOKUP;
            if (count == 0 ||
                (count <= most && count != revised_at[i] && !revise(solver, state, constraint))) {
                return false;
            }
            revised_at[i] = combinations(solver, state, constraint);
            changed = changed || revised_at[i] != count;
        }
    }
    return true;
}

// The narrowest open variable of the constraint that is nearest to being decided. That keeps the
// search in one gadget until it is done. False if none is open.
static bool choose_variable(const Solver *solver, const Domain *domains, uint32_t *chosen) {
    Span variables = {0};
    uint64_t fewest = UINT64_MAX;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        uint64_t count = combinations(solver, domains, solver->constraints.items[i]);
        if (count > 1 && count < fewest) {
            variables = solver->constraints.items[i].variables;
            fewest = count;
        }
    }
    fewest = UINT64_MAX;
    for (uint32_t i = variables.first; i < variables.first + variables.count; i++) {
        uint32_t size = size_of(domains[solver->mentions.items[i]]);
        if (size > 1 && size < fewest) {
            *chosen = solver->mentions.items[i];
            fewest = size;
        }
    }
    return variables.count > 0;
}

static bool search(Solver *solver, Domain *state) {
    solver->gave_up = solver->gave_up || ++solver->guesses > MOST_GUESSES;
    if (solver->gave_up || !propagate(solver, state)) {
        return false;
    }
    uint32_t chosen = 0;
    bool found = !choose_variable(solver, state, &chosen);
    DomainList next = {0};
    assert_true(VEC_RESIZE(&next, state_size(solver)));
    for (Domain left = state[chosen]; left && !found; left &= left - 1) {
        memcpy(next.items, state, next.count * sizeof *state);
        next.items[chosen] = left & -left;
        found = search(solver, next.items);
    }
    VEC_FREE(&next);
    return found;
}

static DomainList first_state(const Solver *solver) {
    DomainList state = {0};
    assert_true(VEC_RESIZE(&state, state_size(solver)));
    memcpy(state.items, solver->domains.items, solver->domains.count * sizeof(Domain));
    return state;
}

void solver_narrow(Solver *solver) {
    DomainList state = first_state(solver);
    propagate(solver, state.items);
    memcpy(solver->domains.items, state.items, solver->domains.count * sizeof(Domain));
    VEC_FREE(&state);
}

static Domain only(Num value) {
    return (Domain)1 << num_low_u64(value);
}

static void restrict_public(const Solver *solver, Domain *state, uint32_t column, size_t row,
                            Domain allowed) {
    state[solver_variable(solver, plonk_cell(COLUMN_PUBLIC, column, (int32_t)row), 0)] &= allowed;
}

// The first `right` results are as expected, and if `then_wrong` the next one is not.
static bool solve(Solver *solver, const Rig *rig, size_t right, bool then_wrong) {
    DomainList state = first_state(solver);
    for (size_t i = 0; i < rig->inputs.count; i++) {
        restrict_public(solver, state.items, 0, i, only(rig->inputs.items[i]));
    }
    for (size_t i = 0; i < right + then_wrong; i++) {
        Domain expected = only(rig->expected.items[i]);
        restrict_public(solver, state.items, 1, i, i < right ? expected : ~expected);
    }
    bool found = true;
    for (size_t i = 0; i < solver->domains.count; i++) {
        found = found && state.items[i];
    }
    solver->guesses = 0;
    found = found && search(solver, state.items);
    VEC_FREE(&state);
    rig_assert(rig, solver->may_give_up || !solver->gave_up, "the search ends");
    return found;
}

bool solver_finds_proof(Solver *solver, const Rig *rig) {
    return solve(solver, rig, rig->expected.count, false);
}

bool solver_finds_forgery(Solver *solver, const Rig *rig) {
    if (rig->must_fail) {
        return solve(solver, rig, 0, false);
    }
    bool found = false;
    for (size_t i = 0; !found && i < rig->expected.count; i++) {
        found = solve(solver, rig, i, true);
    }
    return found;
}
