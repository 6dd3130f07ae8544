// Visits constraints, and hands each to the rule that suits what is still unknown in it.
#include "audit/solver.h"

static Part *part_for(Solver *solver, Variable variable) {
    if (!solver->part_of[variable]) {
        Part *part = &solver->parts[solver->part_count];
        solver->part_of[variable] = ++solver->part_count;
        part->variable = variable;
        part->range = solver->domains[variable];
        for (size_t side = 0; side < SIDES; side++) {
            mpz_set_ui(part->weights[side], 0);
        }
    }
    return &solver->parts[solver->part_of[variable] - 1];
}

// True if the side has an unknown.
static bool gather_side(Solver *solver, const Linear *linear, size_t side) {
    NumView views[2];
    bool has_unknown = false;
    mpz_ptr constant = solver->constants[side];
    mpz_set(constant, num_view(&views[0], linear_constant(linear)));
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        LinearTerm term = linear->terms[i];
        Num value = solver->domains[term.wire].low;
        if (!solver_knows(solver, term.wire)) {
            mpz_ptr weight = part_for(solver, term.wire)->weights[side];
            mpz_add(weight, weight, num_view(&views[0], term.coefficient));
            has_unknown = true;
        } else if (!num_is(value, 0)) {
            mpz_addmul(constant, num_view(&views[0], term.coefficient), num_view(&views[1], value));
        }
    }
    shrink(solver->system, constant);
    solver->steps += 1 + linear_count(linear);
    return has_unknown;
}

static void multiply_out(Solver *solver, size_t known, size_t other) {
    mpz_addmul(solver->constants[REST], solver->constants[LEFT], solver->constants[RIGHT]);
    shrink(solver->system, solver->constants[REST]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < solver->part_count; i++) {
        Part *part = &solver->parts[i];
        mpz_addmul(part->weights[REST], solver->constants[known], part->weights[other]);
        shrink(solver->system, part->weights[REST]);
        if (mpz_sgn(part->weights[REST])) {
            Part *kept = &solver->parts[count++];
            kept->variable = part->variable;
            kept->range = part->range;
            mpz_swap(kept->weights[REST], part->weights[REST]);
        }
    }
    solver->part_count = count;
}

bool solver_gather(Solver *solver, Form zero) {
    solver->part_count = 0;
    bool left = gather_side(solver, zero.left, LEFT);
    bool right = gather_side(solver, zero.right, RIGHT);
    gather_side(solver, zero.rest, REST);
    for (uint32_t i = 0; i < solver->part_count; i++) {
        solver->part_of[solver->parts[i].variable] = 0;
    }
    if (!left || !right) {
        multiply_out(solver, left ? RIGHT : LEFT, left ? LEFT : RIGHT);
    }
    return left && right;
}

static bool visit_equation(Solver *solver, uint32_t index) {
    if (solver_gather(solver, solver->system->equations.items[index])) {
        return rule_product(solver, &solver->scales[index]);
    }
    if (solver->part_count > 1) {
        return rule_linear(solver, &solver->scales[index]);
    }
    const Part *part = solver->parts;
    mpz_ptr constant = solver->constants[REST];
    return solver->part_count
               ? solver_assign(solver, part->variable,
                               linear_root(solver->system, constant, part->weights[REST]))
               : mpz_sgn(constant) == 0;
}

static bool visit_lookup(Solver *solver, Membership lookup) {
    enum { WIDEST_KEY = 8 };
    const Relation *relation = &solver->system->relations.items[lookup.relation];
    const Variable *members = solver->system->members.items + lookup.first;
    Num key[WIDEST_KEY];
    solver->steps += relation->width;
    for (uint32_t i = 0; i < relation->key_width; i++) {
        if (i == WIDEST_KEY || !solver_knows(solver, members[i])) {
            return true;
        }
        key[i] = solver->domains[members[i]].low;
    }
    const Num *entry = relation_find(relation, key);
    bool holds = entry != NULL;
    for (uint32_t i = relation->key_width; holds && i < relation->width; i++) {
        holds = solver_assign(solver, members[i], entry[i]);
    }
    return holds;
}

bool solver_propagate(Solver *solver) {
    const System *system = solver->system;
    size_t equations = system->equations.count;
    bool holds = true;
    for (uint32_t next = 0; holds && !solver_is_spent(solver) && solver_take(solver, &next);) {
        holds = next < equations ? visit_equation(solver, next)
                                 : visit_lookup(solver, system->lookups.items[next - equations]);
    }
    return holds;
}

// The least and the greatest of a column's natural residues.
static void bound_column(Solver *solver, uint32_t number, uint32_t column) {
    System *system = solver->system;
    const Relation *relation = &system->relations.items[number];
    Num least = solver->top;
    Num most = NUM_ZERO;
    for (size_t i = column; i < relation->cells.count; i += relation->width) {
        Num value = relation->cells.items[i];
        value = num_sign(value) < 0 ? num_add(&system->numbers, value, system->modulus) : value;
        least = num_min(least, value);
        most = num_max(most, value);
    }
    for (size_t i = 0; relation->cells.count && i < system->lookups.count; i++) {
        Membership lookup = system->lookups.items[i];
        if (lookup.relation != number) {
            continue;
        }
        Variable member = system->members.items[lookup.first + column];
        Domain *domain = &solver->domains[member];
        Num last = num_sub(&system->numbers, most, least);
        if (num_compare(last, domain->last) < 0) {
            *domain = (Domain){system_reduce(system, least), NUM_ONE, last, 0};
        }
    }
}

bool solver_start(Solver *solver) {
    const System *system = solver->system;
    for (uint32_t i = 0; i < system->relations.count; i++) {
        for (uint32_t column = 0; column < system->relations.items[i].width; column++) {
            bound_column(solver, i, column);
        }
    }
    bool holds = true;
    for (size_t i = 0; holds && i < system->inputs.count; i++) {
        Variable input = system->inputs.items[i];
        holds = solver_assign(solver, input, system->variables.items[input].honest);
    }
    return holds;
}
