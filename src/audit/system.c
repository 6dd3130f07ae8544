#include "audit/system.h"

void system_init(System *system, const Field *field, Diag *diag) {
    *system = (System){.field = field, .diag = diag, .numbers = &system->own_numbers};
    num_pool_init(system->numbers, diag);
    system->modulus = num_from_mpz(system->numbers, field->modulus);
}

void system_init_part(System *part, const System *whole) {
    *part = (System){.field = whole->field,
                     .diag = whole->diag,
                     .numbers = whole->numbers,
                     .modulus = whole->modulus,
                     .relations = whole->relations};
}

void system_free(System *system) {
    if (system->numbers == &system->own_numbers) {
        for (size_t i = 0; i < system->relations.count; i++) {
            VEC_FREE(&system->relations.items[i].cells);
            hash_free(&system->relations.items[i].index);
        }
        VEC_FREE(&system->relations);
        num_pool_free(system->numbers);
    }
    VEC_FREE(&system->variables);
    VEC_FREE(&system->equations);
    VEC_FREE(&system->equation_labels);
    VEC_FREE(&system->lookups);
    VEC_FREE(&system->members);
    VEC_FREE(&system->inputs);
    VEC_FREE(&system->results);
    VEC_FREE(&system->by_place);
    arena_free(&system->arena);
    arena_free(&system->scratch);
}

void system_reduce_in_place(const System *system, mpz_ptr value) {
    mpz_srcptr modulus = system->field->modulus;
    if (mpz_sizeinbase(value, 2) + 2 > system->field->bits) {
        // Twice the residue tells whether it is past half the modulus.
        mpz_mod(value, value, modulus);
        mpz_mul_2exp(value, value, 1);
        bool is_high = mpz_cmp(value, modulus) > 0;
        mpz_tdiv_q_2exp(value, value, 1);
        if (is_high) {
            mpz_sub(value, value, modulus);
        }
    }
}

Num system_reduce_mpz(System *system, mpz_ptr value) {
    system_reduce_in_place(system, value);
    return num_from_mpz(system->numbers, value);
}

Num system_reduce(System *system, Num value) {
    if (num_width(value) + 2 <= system->field->bits) {
        return value;
    }
    NumView view;
    mpz_set(system->numbers->scratch, num_view(&view, value));
    return system_reduce_mpz(system, system->numbers->scratch);
}

Num system_element(System *system, const Limb *element) {
    field_to_integer(system->field, system->numbers->scratch, element);
    return system_reduce_mpz(system, system->numbers->scratch);
}

static Num add_product(System *system, Num sum, Num a, Num b) {
    NumPool *numbers = system->numbers;
    if (num_is_small(sum) && num_is_small(a) && num_is_small(b)) {
        return system_reduce(system, num_add(numbers, sum, num_mul(numbers, a, b)));
    }
    NumView views[3];
    mpz_set(numbers->scratch, num_view(&views[0], sum));
    mpz_addmul(numbers->scratch, num_view(&views[1], a), num_view(&views[2], b));
    return system_reduce_mpz(system, numbers->scratch);
}

Variable system_variable(System *system, Num honest, WireCell origin) {
    bool added = SYSTEM_PUSH(system, &system->variables, (VariableInfo){honest, origin});
    return added ? (Variable)system->variables.count - 1 : 0;
}

Linear *system_linear(System *system, Num constant, uint32_t room) {
    Linear *linear = arena_alloc(&system->scratch, 1, sizeof(Linear) + room * sizeof(LinearTerm));
    if (!linear) {
        diag_out_of_memory(system->diag);
        return NULL;
    }
    linear->constant = constant;
    return linear;
}

const Linear *system_single(System *system, Variable variable) {
    Linear *linear = system_linear(system, NUM_ZERO, 1);
    if (linear) {
        linear->terms[linear->count++] = (LinearTerm){NUM_ONE, variable};
    }
    return linear;
}

const Linear *system_combine(System *system, const Linear *a, const Linear *b, Num factor) {
    Num constant = add_product(system, linear_constant(a), factor, linear_constant(b));
    Linear *sum = system_linear(system, constant, linear_count(a) + linear_count(b));
    for (uint32_t i = 0, j = 0; sum && (i < linear_count(a) || j < linear_count(b));) {
        Variable from_a = i < linear_count(a) ? a->terms[i].wire : NO_VARIABLE;
        Variable from_b = j < linear_count(b) ? b->terms[j].wire : NO_VARIABLE;
        LinearTerm term = a && from_a <= from_b ? a->terms[i++] : (LinearTerm){NUM_ZERO, from_b};
        if (b && from_b <= from_a) {
            term.coefficient =
                add_product(system, term.coefficient, factor, b->terms[j++].coefficient);
        }
        if (!num_is(term.coefficient, 0)) {
            sum->terms[sum->count++] = term;
        }
    }
    return sum;
}

static const Linear *without_product(System *system, Form form) {
    return form.left ? system_single(system, system_name(system, form)) : form.rest;
}

Form system_add(System *system, Form a, Form b, Num factor) {
    if (b.left && !num_is(factor, 0)) {
        a.rest = system_combine(system, a.rest,
                                without_product(system, (Form){a.left, a.right, NULL}), NUM_ONE);
        a.left = system_combine(system, NULL, b.left, factor);
        a.right = b.right;
    }
    a.rest = system_combine(system, a.rest, b.rest, factor);
    return a;
}

static bool is_constant(Form form) {
    return !form.left && !linear_count(form.rest);
}

Form system_multiply(System *system, Form a, Form b) {
    if (is_constant(a) || is_constant(b)) {
        Num factor = linear_constant(is_constant(a) ? a.rest : b.rest);
        return system_add(system, (Form){0}, is_constant(a) ? b : a, factor);
    }
    const Linear *left = without_product(system, a);
    return (Form){left, without_product(system, b), NULL};
}

static Num honest_value(System *system, const Linear *linear) {
    Num sum = linear_constant(linear);
    for (uint32_t i = 0; i < linear_count(linear) && diag_ok(system->diag); i++) {
        LinearTerm term = linear->terms[i];
        sum = add_product(system, sum, term.coefficient, system->variables.items[term.wire].honest);
    }
    return sum;
}

static Num honest_form(System *system, Form form) {
    Num left = honest_value(system, form.left);
    Num right = honest_value(system, form.right);
    return add_product(system, honest_value(system, form.rest), left, right);
}

bool system_holds_honestly(System *system, uint32_t constraint) {
    if (constraint < system->equations.count) {
        return num_is(honest_form(system, system->equations.items[constraint]), 0);
    }
    Membership lookup = system->lookups.items[constraint - system->equations.count];
    const Relation *relation = &system->relations.items[lookup.relation];
    const Variable *members = system->members.items + lookup.first;
    Num key[WIDEST_KEY];
    for (uint32_t i = 0; i < relation->key_width && i < WIDEST_KEY; i++) {
        key[i] = system->variables.items[members[i]].honest;
    }
    const Num *entry = relation->key_width <= WIDEST_KEY ? relation_find(relation, key) : NULL;
    bool holds = entry != NULL;
    for (uint32_t i = relation->key_width; holds && i < relation->width; i++) {
        holds = num_equal(entry[i], system->variables.items[members[i]].honest);
    }
    return holds;
}

Variable system_name(System *system, Form form) {
    if (!form.left && linear_count(form.rest) == 1 && num_is(form.rest->constant, 0) &&
        num_is(form.rest->terms[0].coefficient, 1)) {
        return form.rest->terms[0].wire;
    }
    Variable helper = system_variable(system, honest_form(system, form), (WireCell){0});
    form.rest = system_combine(system, form.rest, system_single(system, helper), num_small(-1));
    system_equation(system, form);
    return helper;
}

static const Linear *kept(System *system, const Linear *linear) {
    if (!linear) {
        return NULL;
    }
    size_t size = sizeof(Linear) + linear->count * sizeof(LinearTerm);
    const Linear *copy = arena_copy(&system->arena, linear, 1, size);
    if (!copy) {
        diag_out_of_memory(system->diag);
    }
    system->terms += linear->count;
    return copy;
}

void system_equation(System *system, Form zero) {
    if (!is_constant(zero) || !num_is(linear_constant(zero.rest), 0)) {
        Form copy = {kept(system, zero.left), kept(system, zero.right), kept(system, zero.rest)};
        if (SYSTEM_PUSH(system, &system->equation_labels, system->label)) {
            (void)SYSTEM_PUSH(system, &system->equations, copy);
        }
    }
}

void system_lookup(System *system, uint32_t relation) {
    (void)SYSTEM_PUSH(system, &system->lookups,
                      (Membership){relation, (uint32_t)system->members.count, system->label});
}
