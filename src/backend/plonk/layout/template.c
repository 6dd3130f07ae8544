#include "backend/plonk/layout/template.h"

#include <string.h>

static Span next_linear(const Template *template, uint32_t *slot) {
    uint32_t first = (*slot)++;
    while (*slot < template->slots.count && slot_is_term(template->slots.items[*slot])) {
        ++*slot;
    }
    return (Span){first, *slot - first};
}

static void number_cells(Template *template, uint32_t varying) {
    template->wire_cells = 0;
    for (size_t i = 0; i < template->places.count; i++) {
        if (!template->places.items[i].is_substituted) {
            template->places.items[i].index = template->wire_cells++;
        }
    }
    template->cell_count = template->wire_cells + varying;
}

bool template_init(Template *template, const Slot *slots, uint32_t count, uint32_t wires) {
    *template = (Template){0};
    if (!VEC_RESIZE(&template->slots, count) || !VEC_RESIZE(&template->varying, count) ||
        !VEC_RESIZE(&template->places, wires)) {
        return false;
    }
    memcpy(template->slots.items, slots, count * sizeof *slots);
    number_cells(template, 0);
    for (uint32_t slot = 0; slot < count;) {
        Equation equation = {0};
        if (slots[slot].role == SLOT_LEFT) {
            equation.left = next_linear(template, &slot);
            equation.right = next_linear(template, &slot);
        }
        equation.rest = next_linear(template, &slot);
        if (!VEC_PUSH(&template->equations, equation)) {
            return false;
        }
    }
    return true;
}

const Shape *shape_next_unplaced(const Shapes *shapes, const Shape *shape) {
    do {
        shape = shape->next_in_family ? &shapes->shapes.items[shape->next_in_family] : NULL;
    } while (shape && shape->template_plus_one);
    return shape;
}

static Num coefficient_in(const Shapes *shapes, const Shape *shape, uint32_t slot) {
    return shapes->slots.items[shape->slots.first + slot].coefficient;
}

static bool vary_alike(const Shapes *shapes, const Shape *shape, uint32_t slot, uint32_t other) {
    while (shape &&
           num_equal(coefficient_in(shapes, shape, slot), coefficient_in(shapes, shape, other))) {
        shape = shape_next_unplaced(shapes, shape);
    }
    return !shape;
}

// Numbers the coefficients that vary. Slots that agree in every shape share one.
static bool find_varying(Template *template, const Shapes *shapes, const Shape *first,
                         uint32_t *count) {
    HashIndex index = {0};
    bool done = true;
    for (uint32_t slot = 0; done && slot < first->slots.count; slot++) {
        uint64_t hash = 0;
        bool varies = false;
        for (const Shape *shape = first; shape; shape = shape_next_unplaced(shapes, shape)) {
            Num coefficient = coefficient_in(shapes, shape, slot);
            hash = hash_mix(hash, coefficient.word);
            varies = varies || !num_equal(coefficient, coefficient_in(shapes, first, slot));
        }
        uint32_t *varying = template->varying.items;
        HashProbe probe = hash_probe(&index, hash);
        for (uint32_t other = 0; varies && !varying[slot] && hash_next(&probe, &other);) {
            varying[slot] = vary_alike(shapes, first, slot, other) ? varying[other] : 0;
        }
        if (varies && !varying[slot]) {
            varying[slot] = ++*count;
            done = hash_insert(&index, hash, slot);
        }
    }
    hash_free(&index);
    return done;
}

bool template_draft(Template *template, const Shapes *shapes, const Shape *first, bool alone,
                    uint32_t most_degree) {
    uint32_t varying = 0;
    if (!template_init(template, shapes->slots.items + first->slots.first, first->slots.count,
                       first->wire_count) ||
        (!alone && !find_varying(template, shapes, first, &varying)) ||
        !template_fuse(template, first->degree < most_degree ? first->degree : most_degree)) {
        return false;
    }
    number_cells(template, varying);
    for (const Shape *shape = first; shape;
         shape = alone ? NULL : shape_next_unplaced(shapes, shape)) {
        template->instances += shape->instances;
    }
    return true;
}

bool template_add_instance(Template *template, const Shapes *shapes) {
    if (!VEC_RESERVE(&template->cells, template->cells.count + template->cell_count)) {
        return false;
    }
    Wire *cells = template->cells.items + template->cells.count;
    template->cells.count += template->cell_count;
    for (size_t i = 0; i < template->places.count; i++) {
        if (!template->places.items[i].is_substituted) {
            *cells++ = shapes->wires.items[i];
        }
    }
    uint32_t varying = template->cell_count - template->wire_cells;
    for (uint32_t slot = 0, filled = 0; filled < varying; slot++) {
        if (template->varying.items[slot] > filled) {
            Num coefficient = shapes->slots.items[shapes->kept_slots + slot].coefficient;
            cells[filled++] = builder_constant(shapes->body.builder, coefficient);
        }
    }
    return true;
}

bool template_end_share(Template *template, uint32_t body) {
    size_t listed = template->cells.count / template->cell_count;
    Share share = {body, (uint32_t)(listed - template->listed)};
    template->listed = listed;
    return !share.count || VEC_PUSH(&template->shares, share);
}

void template_free(Template *template) {
    VEC_FREE(&template->shares);
    VEC_FREE(&template->slots);
    VEC_FREE(&template->varying);
    VEC_FREE(&template->equations);
    VEC_FREE(&template->places);
    VEC_FREE(&template->cells);
    VEC_FREE(&template->origins);
}
