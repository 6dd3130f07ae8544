#include "circuit/form.h"

static Linear *new_linear(Builder *builder, Num constant, uint32_t room) {
    Linear *linear = arena_alloc(builder->scratch ? builder->scratch : &builder->steps->arena, 1,
                                 sizeof(Linear) + room * sizeof(LinearTerm));
    if (!linear) {
        diag_out_of_memory(builder->diag);
        return NULL;
    }
    linear->constant = builder_reduce(builder, constant);
    return linear;
}

static void append(Linear *linear, Wire wire, Num coefficient) {
    if (linear && !num_is(coefficient, 0)) {
        linear->terms[linear->count++] = (LinearTerm){coefficient, wire};
    }
}

// A single term is likely to be in several equations, so it goes to the plan, once.
static const Linear *copy_linear(const Builder *builder, Arena *arena, const Linear *linear) {
    if (!linear || (linear->count == 1 && !arena_holds(builder->scratch, linear))) {
        return linear;
    }
    const Linear *copy = arena_copy(linear->count == 1 ? &builder->steps->arena : arena, linear, 1,
                                    sizeof(Linear) + linear->count * sizeof(LinearTerm));
    if (!copy) {
        diag_out_of_memory(builder->diag);
    }
    return copy;
}

Form form_copy(const Builder *builder, Arena *arena, Form a) {
    const Linear *left = copy_linear(builder, arena, a.left);
    return (Form){left, a.right == a.left ? left : copy_linear(builder, arena, a.right),
                  copy_linear(builder, arena, a.rest)};
}

Form form_constant(Builder *builder, Num value) {
    return (Form){.rest = num_is(value, 0) ? NULL : new_linear(builder, value, 0)};
}

Form form_wire(Builder *builder, Wire wire) {
    Linear *linear = new_linear(builder, NUM_ZERO, 1);
    append(linear, wire, NUM_ONE);
    return (Form){.rest = linear};
}

Form form_digits(Builder *builder, Wire first, const uint32_t *widths, uint32_t count) {
    Linear *linear = new_linear(builder, NUM_ZERO, count);
    for (uint32_t i = 0, offset = 0; i < count; offset += widths[i++]) {
        append(linear, first + i,
               builder_reduce(builder, num_power_of_two(builder->numbers, offset)));
    }
    return (Form){.rest = linear};
}

// Merges the two ordered lists of terms.
static const Linear *combine(Builder *builder, const Linear *a, const Linear *b, Num factor) {
    if (!b || (!a && num_is(factor, 1))) {
        return b ? b : a;
    }
    Num constant = builder_add_product(builder, linear_constant(a), factor, b->constant);
    Linear *sum = new_linear(builder, constant, linear_count(a) + b->count);
    for (uint32_t i = 0, j = 0; i < linear_count(a) || j < b->count;) {
        Wire from_a = i < linear_count(a) ? a->terms[i].wire : NO_WIRE;
        Wire from_b = j < b->count ? b->terms[j].wire : NO_WIRE;
        Num coefficient = a && from_a <= from_b ? a->terms[i++].coefficient : NUM_ZERO;
        if (from_b <= from_a) {
            coefficient =
                builder_add_product(builder, coefficient, factor, b->terms[j++].coefficient);
        }
        append(sum, from_a < from_b ? from_a : from_b, coefficient);
    }
    return sum;
}

// The same value without a product.
static Form form_linear(Builder *builder, Form a) {
    return a.left ? form_wire(builder, builder_wire(builder, a)) : a;
}

Form form_add(Builder *builder, Form a, Form b, Num factor) {
    if (num_is(builder_reduce(builder, factor), 0)) {
        return a;
    }
    if (b.left) {
        a = form_linear(builder, a);
        a.left = combine(builder, NULL, b.left, factor);
        a.right = b.right;
    }
    a.rest = combine(builder, a.rest, b.rest, factor);
    return a;
}

Form form_plus_constant(Builder *builder, Form a, Num constant) {
    return form_add(builder, a, form_constant(builder, constant), NUM_ONE);
}

Form form_minus_wire(Builder *builder, Form a, Wire wire) {
    return form_add(builder, a, form_wire(builder, wire), num_small(-1));
}

Form form_mul(Builder *builder, Form a, Form b) {
    if (form_is_constant(a) || form_is_constant(b)) {
        Num factor = linear_constant(form_is_constant(a) ? a.rest : b.rest);
        return form_add(builder, (Form){0}, form_is_constant(a) ? b : a, factor);
    }
    a = form_linear(builder, a);
    b = form_linear(builder, b);
    return (Form){a.rest, b.rest, NULL};
}

Wire form_newest_wire(Form a) {
    const Linear *parts[] = {a.left, a.right, a.rest};
    Wire newest = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Wire last = linear_count(parts[i]) ? parts[i]->terms[parts[i]->count - 1].wire : 0;
        newest = last > newest ? last : newest;
    }
    return newest;
}
