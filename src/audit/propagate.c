// Visits constraints, and hands each to the rule that suits what is still unknown in it.
#include "audit/deducer.h"

static Part *part_for(Deducer *deducer, Variable variable) {
    if (!deducer->part_of[variable]) {
        Part *part = &deducer->parts[deducer->part_count];
        deducer->part_of[variable] = ++deducer->part_count;
        part->variable = variable;
        part->range = deducer->domains[variable];
        for (size_t side = 0; side < SIDES; side++) {
            mpz_set_ui(part->weights[side], 0);
        }
    }
    return &deducer->parts[deducer->part_of[variable] - 1];
}

// True if the side has an unknown.
static bool gather_side(Deducer *deducer, const Linear *linear, size_t side) {
    NumView views[2];
    bool has_unknown = false;
    mpz_ptr constant = deducer->constants[side];
    mpz_set(constant, num_view(&views[0], linear_constant(linear)));
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        LinearTerm term = linear->terms[i];
        Num value = deducer->domains[term.wire].low;
        if (!deducer_knows(deducer, term.wire)) {
            mpz_ptr weight = part_for(deducer, term.wire)->weights[side];
            mpz_add(weight, weight, num_view(&views[0], term.coefficient));
            has_unknown = true;
        } else if (!num_is(value, 0)) {
            mpz_addmul(constant, num_view(&views[0], term.coefficient), num_view(&views[1], value));
        }
    }
    shrink(deducer->system, constant);
    deducer->steps += 1 + linear_count(linear);
    return has_unknown;
}

static void multiply_out(Deducer *deducer, size_t known, size_t other) {
    mpz_addmul(deducer->constants[REST], deducer->constants[LEFT], deducer->constants[RIGHT]);
    shrink(deducer->system, deducer->constants[REST]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        Part *part = &deducer->parts[i];
        mpz_addmul(part->weights[REST], deducer->constants[known], part->weights[other]);
        shrink(deducer->system, part->weights[REST]);
        if (mpz_sgn(part->weights[REST])) {
            Part *kept = &deducer->parts[count++];
            kept->variable = part->variable;
            kept->range = part->range;
            mpz_swap(kept->weights[REST], part->weights[REST]);
        }
    }
    deducer->part_count = count;
}

bool deducer_gather(Deducer *deducer, Form zero) {
    deducer->part_count = 0;
    bool left = gather_side(deducer, zero.left, LEFT);
    bool right = gather_side(deducer, zero.right, RIGHT);
    gather_side(deducer, zero.rest, REST);
    for (uint32_t i = 0; i < deducer->part_count; i++) {
        deducer->part_of[deducer->parts[i].variable] = 0;
    }
    if (!left || !right) {
        multiply_out(deducer, left ? RIGHT : LEFT, left ? LEFT : RIGHT);
    }
    return left && right;
}

static bool visit_equation(Deducer *deducer, uint32_t index) {
    if (deducer_gather(deducer, deducer->system->equations.items[index])) {
        return rule_product(deducer, &deducer->scales[index]);
    }
    if (deducer->part_count > 1) {
        return rule_linear(deducer, &deducer->scales[index]);
    }
    const Part *part = deducer->parts;
    mpz_ptr constant = deducer->constants[REST];
    return deducer->part_count
               ? deducer_assign(deducer, part->variable,
                                linear_root(deducer->system, constant, part->weights[REST]))
               : mpz_sgn(constant) == 0;
}

static bool visit_lookup(Deducer *deducer, Membership lookup) {
    const Relation *relation = &deducer->system->relations.items[lookup.relation];
    const Variable *members = deducer->system->members.items + lookup.first;
    Num key[WIDEST_KEY];
    deducer->steps += relation->width;
    for (uint32_t i = 0; i < relation->key_width; i++) {
        if (i == WIDEST_KEY || !deducer_knows(deducer, members[i])) {
            return true;
        }
        key[i] = deducer->domains[members[i]].low;
    }
    const Num *entry = relation_find(relation, key);
    bool holds = entry != NULL;
    for (uint32_t i = relation->key_width; holds && i < relation->width; i++) {
        holds = deducer_assign(deducer, members[i], entry[i]);
    }
    return holds;
}

bool deducer_visit(Deducer *deducer, uint32_t constraint) {
    const System *system = deducer->system;
    size_t equations = system->equations.count;
    return constraint < equations
               ? visit_equation(deducer, constraint)
               : visit_lookup(deducer, system->lookups.items[constraint - equations]);
}

bool deducer_propagate(Deducer *deducer) {
    bool holds = true;
    for (uint32_t next = 0; holds && !deducer_is_spent(deducer) && deducer_take(deducer, &next);) {
        holds = deducer_visit(deducer, next);
    }
    return holds;
}

// The least and the greatest of a column's natural residues.
static void bound_column(Deducer *deducer, uint32_t number, uint32_t column) {
    System *system = deducer->system;
    const Relation *relation = &system->relations.items[number];
    Num least = deducer->top;
    Num most = NUM_ZERO;
    for (size_t i = column; i < relation->cells.count; i += relation->width) {
        Num value = relation->cells.items[i];
        value = num_sign(value) < 0 ? num_add(system->numbers, value, system->modulus) : value;
        least = num_min(least, value);
        most = num_max(most, value);
    }
    for (size_t i = 0; relation->cells.count && i < system->lookups.count; i++) {
        Membership lookup = system->lookups.items[i];
        if (lookup.relation != number) {
            continue;
        }
        Variable member = system->members.items[lookup.first + column];
        Domain *domain = &deducer->domains[member];
        Num last = num_sub(system->numbers, most, least);
        if (num_compare(last, domain->last) < 0) {
            *domain = (Domain){system_reduce(system, least), NUM_ONE, last, 0};
        }
    }
}

bool deducer_start(Deducer *deducer) {
    const System *system = deducer->system;
    for (uint32_t i = 0; i < system->relations.count; i++) {
        for (uint32_t column = 0; column < system->relations.items[i].width; column++) {
            bound_column(deducer, i, column);
        }
    }
    bool holds = true;
    for (size_t i = 0; holds && i < system->inputs.count; i++) {
        Variable input = system->inputs.items[i];
        holds = deducer_assign(deducer, input, system->variables.items[input].honest);
    }
    return holds;
}
