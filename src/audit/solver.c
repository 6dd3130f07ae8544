// Domains, and the queues of constraints that their changes wake.
#include "audit/solver.h"

// Two inequalities can narrow each other by one value at a time, so that must stop.
enum { MOST_CREEPS = 6, LONG_EQUATION = 12 };

// Cheap and decisive visits go first.
enum { QUEUE_SHORT, QUEUE_LONG, QUEUE_NARROWED };

static uint32_t term_count(Form form) {
    return linear_count(form.left) + linear_count(form.right) + linear_count(form.rest);
}

static void wake(Solver *solver, uint32_t constraint, bool is_decisive) {
    const System *system = solver->system;
    bool is_long = constraint < system->equations.count &&
                   term_count(system->equations.items[constraint]) > LONG_EQUATION;
    uint8_t queue = is_long ? QUEUE_LONG : QUEUE_SHORT;
    queue = is_decisive ? queue : QUEUE_NARROWED;
    if (!solver->queued[constraint] || solver->queued[constraint] > queue + 1) {
        solver->queued[constraint] = queue + 1;
        (void)SYSTEM_PUSH(system, &solver->queues[queue].items, constraint);
    }
}

bool solver_take(Solver *solver, uint32_t *constraint) {
    for (uint8_t i = 0; i < QUEUES; i++) {
        Queue *queue = &solver->queues[i];
        while (queue->next < queue->items.count) {
            *constraint = queue->items.items[queue->next++];
            if (solver->queued[*constraint] == i + 1) {
                solver->queued[*constraint] = 0;
                return true;
            }
        }
        queue->next = queue->items.count = 0;
    }
    return false;
}

// The first pass only counts, and the second fills each variable's uses from their end.
static void add_use(Solver *solver, Variable variable, uint32_t constraint) {
    if (solver->uses) {
        solver->uses[--solver->first_use[variable]] = constraint;
    } else {
        solver->first_use[variable]++;
    }
}

static void add_uses(Solver *solver) {
    const System *system = solver->system;
    uint32_t constraint = 0;
    for (; constraint < system->equations.count; constraint++) {
        Form zero = system->equations.items[constraint];
        const Linear *sides[SIDES] = {zero.left, zero.right, zero.rest};
        for (size_t side = 0; side < SIDES; side++) {
            for (uint32_t i = 0; i < linear_count(sides[side]); i++) {
                add_use(solver, sides[side]->terms[i].wire, constraint);
            }
        }
    }
    for (size_t i = 0; i < system->lookups.count; i++, constraint++) {
        Membership lookup = system->lookups.items[i];
        for (uint32_t k = 0; k < system->relations.items[lookup.relation].width; k++) {
            add_use(solver, system->members.items[lookup.first + k], constraint);
        }
    }
}

static bool index_uses(Solver *solver) {
    size_t count = solver->system->variables.count;
    add_uses(solver);
    for (size_t i = 0; i < count; i++) {
        solver->first_use[i + 1] += solver->first_use[i];
    }
    solver->uses = ARENA_NEW(&solver->arena, uint32_t, solver->first_use[count]);
    if (solver->uses) {
        add_uses(solver);
    }
    return solver->uses != NULL;
}

static bool make_parts(Solver *solver) {
    const System *system = solver->system;
    uint32_t room = 1;
    for (size_t i = 0; i < system->equations.count; i++) {
        uint32_t needed = term_count(system->equations.items[i]) + 1;
        room = needed > room ? needed : room;
    }
    solver->parts = ARENA_NEW(&solver->arena, Part, room);
    solver->sorted = ARENA_NEW(&solver->arena, Part *, room);
    for (; solver->parts && solver->part_room < room; solver->part_room++) {
        Part *part = &solver->parts[solver->part_room];
        mpz_inits(part->weights[LEFT], part->weights[RIGHT], part->weights[REST], part->step,
                  part->divisor, NULL);
    }
    return solver->parts && solver->sorted;
}

bool solver_init(Solver *solver, System *system) {
    *solver =
        (Solver){.system = system, .top = num_sub(&system->numbers, system->modulus, NUM_ONE)};
    for (size_t i = 0; i < TEMPORARIES; i++) {
        mpz_init(solver->temporaries[i]);
    }
    mpz_inits(solver->constants[LEFT], solver->constants[RIGHT], solver->constants[REST], NULL);
    size_t variables = system->variables.count;
    size_t constraints = system->equations.count + system->lookups.count;
    solver->domains = ARENA_NEW(&solver->arena, Domain, variables);
    solver->first_use = ARENA_NEW(&solver->arena, size_t, variables + 1);
    solver->part_of = ARENA_NEW(&solver->arena, uint32_t, variables);
    solver->queued = ARENA_NEW(&solver->arena, uint8_t, constraints);
    solver->scales = ARENA_NEW(&solver->arena, Scale, system->equations.count);
    if (!solver->domains || !solver->first_use || !solver->part_of || !solver->queued ||
        !solver->scales || !index_uses(solver) || !make_parts(solver)) {
        return diag_out_of_memory(system->diag);
    }
    for (size_t i = 0; i < variables; i++) {
        solver->domains[i] = (Domain){NUM_ZERO, NUM_ONE, solver->top, 0};
    }
    for (size_t i = 0; i < system->equations.count; i++) {
        solver->scales[i] = (Scale){NUM_ONE, UINT32_MAX};
    }
    for (uint32_t i = 0; i < constraints; i++) {
        wake(solver, i, true);
    }
    return diag_ok(system->diag);
}

void solver_free(Solver *solver) {
    for (uint32_t i = 0; i < solver->part_room; i++) {
        Part *part = &solver->parts[i];
        mpz_clears(part->weights[LEFT], part->weights[RIGHT], part->weights[REST], part->step,
                   part->divisor, NULL);
    }
    for (size_t i = 0; i < TEMPORARIES; i++) {
        mpz_clear(solver->temporaries[i]);
    }
    mpz_clears(solver->constants[LEFT], solver->constants[RIGHT], solver->constants[REST], NULL);
    for (size_t i = 0; i < QUEUES; i++) {
        VEC_FREE(&solver->queues[i].items);
    }
    VEC_FREE(&solver->trail);
    arena_free(&solver->arena);
}

bool solver_position(Solver *solver, Domain domain, Num value, Num *position) {
    NumPool *numbers = &solver->system->numbers;
    Num distance = num_sub(numbers, value, domain.low);
    if (num_sign(distance) < 0) {
        distance = num_add(numbers, distance, solver->system->modulus);
    }
    *position = num_is(domain.stride, 1) ? distance : num_div(numbers, distance, domain.stride);
    return num_compare(*position, domain.last) <= 0 &&
           num_equal(num_mul(numbers, *position, domain.stride), distance);
}

static void replace(Solver *solver, Variable variable, Domain domain) {
    if (solver->keeps_trail && !SYSTEM_PUSH(solver->system, &solver->trail,
                                            (Change){variable, solver->domains[variable]})) {
        return;
    }
    solver->domains[variable] = domain;
    for (size_t i = solver->first_use[variable]; i < solver->first_use[variable + 1]; i++) {
        wake(solver, solver->uses[i], num_is(domain.last, 0));
    }
    solver->steps += 1 + (solver->first_use[variable + 1] - solver->first_use[variable]) / 8;
}

void solver_narrow(Solver *solver, Variable variable, Num first, Num last, Num gap) {
    NumPool *numbers = &solver->system->numbers;
    Domain old = solver->domains[variable];
    Domain domain = {.stride = NUM_ONE, .last = num_sub(numbers, last, first)};
    if (!num_is(domain.last, 0)) {
        domain.last = num_is(gap, 1) ? domain.last : num_div(numbers, domain.last, gap);
        domain.stride = num_mul(numbers, old.stride, gap);
    }
    domain.creeps = num_width(domain.last) < num_width(old.last) ? 0 : old.creeps + 1;
    if (num_compare(domain.last, old.last) < 0 && domain.creeps <= MOST_CREEPS) {
        Num low = num_add(numbers, old.low, num_mul(numbers, old.stride, first));
        domain.low = system_reduce(solver->system, low);
        replace(solver, variable, domain);
    }
}

bool solver_assign(Solver *solver, Variable variable, Num value) {
    Domain old = solver->domains[variable];
    Num position;
    if (!solver_is_whole(solver, old) && !solver_position(solver, old, value, &position)) {
        return false;
    }
    if (!solver_knows(solver, variable)) {
        replace(solver, variable, (Domain){value, NUM_ONE, NUM_ZERO, 0});
    }
    return true;
}

void solver_undo(Solver *solver, size_t mark) {
    for (uint32_t constraint = 0; solver_take(solver, &constraint);) {
    }
    while (solver->trail.count > mark) {
        Change change = solver->trail.items[--solver->trail.count];
        solver->domains[change.variable] = change.before;
    }
}
