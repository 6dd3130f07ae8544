// Domains, and the queues of constraints that their changes wake.
#include "audit/deducer.h"

// Two inequalities can narrow each other by one value at a time, so that must stop.
enum { MOST_CREEPS = 6, LONG_EQUATION = 12 };

// Cheap and decisive visits go first.
enum { QUEUE_SHORT, QUEUE_LONG, QUEUE_NARROWED };

static uint32_t term_count(Form form) {
    return linear_count(form.left) + linear_count(form.right) + linear_count(form.rest);
}

static void wake(Deducer *deducer, uint32_t constraint, bool is_decisive) {
    const System *system = deducer->system;
    if (deducer->queued[constraint] == ASLEEP) {
        return;
    }
    bool is_long = constraint < system->equations.count &&
                   term_count(system->equations.items[constraint]) > LONG_EQUATION;
    uint8_t queue = is_long ? QUEUE_LONG : QUEUE_SHORT;
    queue = is_decisive ? queue : QUEUE_NARROWED;
    if (!deducer->queued[constraint] || deducer->queued[constraint] > queue + 1) {
        deducer->queued[constraint] = queue + 1;
        (void)SYSTEM_PUSH(system, &deducer->queues[queue].items, constraint);
    }
}

void deducer_rouse(Deducer *deducer, uint32_t constraint) {
    deducer->queued[constraint] = 0;
    wake(deducer, constraint, true);
}

bool deducer_take(Deducer *deducer, uint32_t *constraint) {
    for (size_t i = 0; i < QUEUES; i++) {
        Queue *queue = &deducer->queues[i];
        while (queue->next < queue->items.count) {
            *constraint = queue->items.items[queue->next++];
            if (deducer->queued[*constraint] == i + 1) {
                deducer->queued[*constraint] = 0;
                return true;
            }
        }
        queue->next = queue->items.count = 0;
    }
    return false;
}

// The first pass only counts, and the second fills each variable's uses from their end.
static void add_use(Deducer *deducer, Variable variable, uint32_t constraint) {
    if (deducer->uses) {
        deducer->uses[--deducer->first_use[variable]] = constraint;
    } else {
        deducer->first_use[variable]++;
    }
}

static void add_uses(Deducer *deducer) {
    const System *system = deducer->system;
    uint32_t constraint = 0;
    for (; constraint < system->equations.count; constraint++) {
        Form zero = system->equations.items[constraint];
        const Linear *sides[SIDES] = {zero.left, zero.right, zero.rest};
        for (size_t side = 0; side < SIDES; side++) {
            for (uint32_t i = 0; i < linear_count(sides[side]); i++) {
                add_use(deducer, sides[side]->terms[i].wire, constraint);
            }
        }
    }
    for (size_t i = 0; i < system->lookups.count; i++, constraint++) {
        Membership lookup = system->lookups.items[i];
        for (uint32_t k = 0; k < system->relations.items[lookup.relation].width; k++) {
            add_use(deducer, system->members.items[lookup.first + k], constraint);
        }
    }
}

static bool index_uses(Deducer *deducer) {
    size_t count = deducer->system->variables.count;
    add_uses(deducer);
    for (size_t i = 0; i < count; i++) {
        deducer->first_use[i + 1] += deducer->first_use[i];
    }
    deducer->uses = ARENA_NEW(&deducer->arena, uint32_t, deducer->first_use[count]);
    if (deducer->uses) {
        add_uses(deducer);
    }
    return deducer->uses != NULL;
}

static bool make_parts(Deducer *deducer) {
    const System *system = deducer->system;
    uint32_t room = 1;
    for (size_t i = 0; i < system->equations.count; i++) {
        uint32_t needed = term_count(system->equations.items[i]) + 1;
        room = needed > room ? needed : room;
    }
    deducer->parts = ARENA_NEW(&deducer->arena, Part, room);
    deducer->sorted = ARENA_NEW(&deducer->arena, Part *, room);
    for (; deducer->parts && deducer->part_room < room; deducer->part_room++) {
        Part *part = &deducer->parts[deducer->part_room];
        mpz_inits(part->weights[LEFT], part->weights[RIGHT], part->weights[REST], part->step,
                  part->divisor, NULL);
    }
    return deducer->parts && deducer->sorted;
}

bool deducer_init(Deducer *deducer, System *system) {
    *deducer =
        (Deducer){.system = system, .top = num_sub(system->numbers, system->modulus, NUM_ONE)};
    for (size_t i = 0; i < TEMPORARIES; i++) {
        mpz_init(deducer->temporaries[i]);
    }
    mpz_inits(deducer->constants[LEFT], deducer->constants[RIGHT], deducer->constants[REST], NULL);
    size_t variables = system->variables.count;
    size_t constraints = system_constraint_count(system);
    deducer->domains = ARENA_NEW(&deducer->arena, Domain, variables);
    deducer->first_use = ARENA_NEW(&deducer->arena, size_t, variables + 1);
    deducer->part_of = ARENA_NEW(&deducer->arena, uint32_t, variables);
    deducer->queued = ARENA_NEW(&deducer->arena, uint8_t, constraints);
    deducer->scales = ARENA_NEW(&deducer->arena, Scale, system->equations.count);
    if (!deducer->domains || !deducer->first_use || !deducer->part_of || !deducer->queued ||
        !deducer->scales || !index_uses(deducer) || !make_parts(deducer)) {
        return diag_out_of_memory(system->diag);
    }
    for (size_t i = 0; i < variables; i++) {
        deducer->domains[i] = (Domain){NUM_ZERO, NUM_ONE, deducer->top, 0};
    }
    for (size_t i = 0; i < system->equations.count; i++) {
        deducer->scales[i] = (Scale){NUM_ONE, UINT32_MAX};
    }
    for (uint32_t i = 0; i < constraints; i++) {
        deducer->queued[i] = system_label(system, i).block ? ASLEEP : 0;
        wake(deducer, i, true);
    }
    return diag_ok(system->diag);
}

void deducer_free(Deducer *deducer) {
    for (uint32_t i = 0; i < deducer->part_room; i++) {
        Part *part = &deducer->parts[i];
        mpz_clears(part->weights[LEFT], part->weights[RIGHT], part->weights[REST], part->step,
                   part->divisor, NULL);
    }
    for (size_t i = 0; i < TEMPORARIES; i++) {
        mpz_clear(deducer->temporaries[i]);
    }
    mpz_clears(deducer->constants[LEFT], deducer->constants[RIGHT], deducer->constants[REST], NULL);
    for (size_t i = 0; i < QUEUES; i++) {
        VEC_FREE(&deducer->queues[i].items);
    }
    VEC_FREE(&deducer->trail);
    arena_free(&deducer->arena);
}

bool deducer_position(Deducer *deducer, Domain domain, Num value, Num *position) {
    NumPool *numbers = deducer->system->numbers;
    Num distance = num_sub(numbers, value, domain.low);
    if (num_sign(distance) < 0) {
        distance = num_add(numbers, distance, deducer->system->modulus);
    }
    *position = num_is(domain.stride, 1) ? distance : num_div(numbers, distance, domain.stride);
    return num_compare(*position, domain.last) <= 0 &&
           num_equal(num_mul(numbers, *position, domain.stride), distance);
}

static void replace(Deducer *deducer, Variable variable, Domain domain) {
    if (deducer->keeps_trail && !SYSTEM_PUSH(deducer->system, &deducer->trail,
                                             (Change){variable, deducer->domains[variable]})) {
        return;
    }
    deducer->domains[variable] = domain;
    for (size_t i = deducer->first_use[variable]; i < deducer->first_use[variable + 1]; i++) {
        wake(deducer, deducer->uses[i], num_is(domain.last, 0));
    }
    deducer->steps += 1 + (deducer->first_use[variable + 1] - deducer->first_use[variable]) / 8;
}

void deducer_narrow(Deducer *deducer, Variable variable, Num first, Num last, Num gap) {
    NumPool *numbers = deducer->system->numbers;
    Domain old = deducer->domains[variable];
    Domain domain = {.stride = NUM_ONE, .last = num_sub(numbers, last, first)};
    if (!num_is(domain.last, 0)) {
        domain.last = num_is(gap, 1) ? domain.last : num_div(numbers, domain.last, gap);
        domain.stride = num_mul(numbers, old.stride, gap);
    }
    domain.creeps = num_width(domain.last) < num_width(old.last) ? 0 : old.creeps + 1;
    if (num_compare(domain.last, old.last) < 0 && domain.creeps <= MOST_CREEPS) {
        Num low = num_add(numbers, old.low, num_mul(numbers, old.stride, first));
        domain.low = system_reduce(deducer->system, low);
        replace(deducer, variable, domain);
    }
}

void deducer_offer(Deducer *deducer, Variable variable, Domain domain) {
    if (num_compare(domain.last, deducer->domains[variable].last) < 0) {
        replace(deducer, variable, domain);
    }
}

bool deducer_assign(Deducer *deducer, Variable variable, Num value) {
    Domain old = deducer->domains[variable];
    Num position;
    if (!deducer_is_whole(deducer, old) && !deducer_position(deducer, old, value, &position)) {
        return false;
    }
    if (!deducer_knows(deducer, variable)) {
        replace(deducer, variable, (Domain){value, NUM_ONE, NUM_ZERO, 0});
    }
    return true;
}

void deducer_undo(Deducer *deducer, size_t mark) {
    for (uint32_t constraint = 0; deducer_take(deducer, &constraint);) {
    }
    while (deducer->trail.count > mark) {
        Change change = deducer->trail.items[--deducer->trail.count];
        deducer->domains[change.variable] = change.before;
    }
}
