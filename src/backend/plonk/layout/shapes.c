#include "backend/plonk/layout/shapes.h"

// While a combination is scanned, a term whose wire is new holds that wire with this mark.
#define NEW_WIRE (1U << 31)

static uint32_t known_position(const Shapes *shapes, Wire wire) {
    uint32_t position = shapes->position.items[wire];
    bool is_known = position < shapes->wires.count && shapes->wires.items[position] == wire;
    return is_known ? position : NEW_WIRE | wire;
}

// Known wires come first, and the new by their sign, so that a - b has one shape whichever is
// older.
static uint32_t rank(Slot term) {
    if (term.wire < NEW_WIRE) {
        return term.wire;
    }
    return NEW_WIRE + num_is(term.coefficient, -1);
}

static bool scan_linear(Shapes *shapes, const Linear *linear, SlotRole role, bool is_fused) {
    uint32_t count = linear_count(linear);
    if (!VEC_RESERVE(&shapes->slots, shapes->slots.count + count + 1) ||
        !VEC_RESERVE(&shapes->wires, shapes->wires.count + count)) {
        return false;
    }
    Slot *terms = shapes->slots.items + shapes->slots.count + 1;
    terms[-1] = (Slot){.role = (uint16_t)role, .coefficient = linear_constant(linear)};
    for (uint32_t i = 0; i < count; i++) {
        Slot term = {.role = role == SLOT_REST ? SLOT_REST_TERM : SLOT_FACTOR_TERM,
                     .wire = known_position(shapes, linear->terms[i].wire),
                     .coefficient = linear->terms[i].coefficient};
        uint32_t at = i;
        for (; at && rank(terms[at - 1]) > rank(term); at--) {
            terms[at] = terms[at - 1];
        }
        terms[at] = term;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (terms[i].wire >= NEW_WIRE) {
            Wire wire = terms[i].wire - NEW_WIRE;
            terms[i].may_define =
                is_fused && role == SLOT_REST && groups_is_local(shapes->groups, wire);
            terms[i].wire = shapes->position.items[wire] = (uint32_t)shapes->wires.count;
            shapes->wires.items[shapes->wires.count++] = wire;
        }
    }
    shapes->slots.count += count + 1;
    return true;
}

bool shapes_enter(Shapes *shapes, Body body, const Groups *groups) {
    shapes->body = body;
    shapes->groups = groups;
    uint32_t wires = builder_wire_count(body.builder);
    return wires <= shapes->position.count || VEC_RESIZE(&shapes->position, wires);
}

bool shapes_scan(Shapes *shapes, const uint32_t *gates, uint32_t count, uint32_t degree) {
    const Builder *builder = shapes->body.builder;
    bool is_fused = degree != 0;
    shapes->slots.count = shapes->kept_slots;
    shapes->wires.count = 0;
    bool done = true;
    for (uint32_t gate = 0; done && gate < count; gate++) {
        Span equations = gate_equations(builder, gates[gate]);
        for (uint32_t i = 0; done && i < equations.count; i++) {
            Form zero = builder->equations.items[equations.first + i];
            done = (!zero.left || (scan_linear(shapes, zero.left, SLOT_LEFT, is_fused) &&
                                   scan_linear(shapes, zero.right, SLOT_RIGHT, is_fused))) &&
                   scan_linear(shapes, zero.rest, SLOT_REST, is_fused);
        }
    }
    return done;
}

// A cell for a coefficient within a factor makes its product cubic.
static Num compared_coefficient(Slot slot, uint32_t degree, bool exactly) {
    return exactly || (slot.role == SLOT_FACTOR_TERM && degree < 3) ? slot.coefficient : NUM_ZERO;
}

static uint64_t slot_key(Slot slot) {
    return (uint64_t)slot.role << 33 | (uint64_t)slot.may_define << 32 | slot.wire;
}

static bool is_alike(const Shapes *shapes, const Shape *first, const Shape *second, bool exactly) {
    bool same = first->slots.count == second->slots.count && first->degree == second->degree;
    for (uint32_t i = 0; same && i < first->slots.count; i++) {
        Slot a = shapes->slots.items[first->slots.first + i];
        Slot b = shapes->slots.items[second->slots.first + i];
        same = slot_key(a) == slot_key(b) &&
               num_equal(compared_coefficient(a, first->degree, exactly),
                         compared_coefficient(b, first->degree, exactly));
    }
    return same;
}

// Finds the shape like this one, or the head of its family. If there is none, the next shape to be
// added takes that place.
static bool intern(Shapes *shapes, const Shape *shape, bool exactly, uint32_t *found) {
    HashIndex *index = exactly ? &shapes->shape_index : &shapes->family_index;
    uint64_t hash = shape->degree;
    for (uint32_t i = 0; i < shape->slots.count; i++) {
        Slot slot = shapes->slots.items[shape->slots.first + i];
        hash = hash_mix(hash_mix(hash, slot_key(slot)),
                        compared_coefficient(slot, shape->degree, exactly).word);
    }
    HashProbe probe = hash_probe(index, hash);
    while (shapes->shapes.items && hash_next(&probe, found)) {
        if (is_alike(shapes, &shapes->shapes.items[*found], shape, exactly)) {
            return true;
        }
    }
    *found = (uint32_t)shapes->shapes.count;
    return hash_insert(index, hash, *found);
}

static bool add_shape(Shapes *shapes, Shape shape) {
    uint32_t index = (uint32_t)shapes->shapes.count;
    uint32_t head = 0;
    if (!intern(shapes, &shape, false, &head)) {
        return false;
    }
    shape.heads_family = head == index;
    if (!shape.heads_family) {
        shape.next_in_family = shapes->shapes.items[head].next_in_family;
        shapes->shapes.items[head].next_in_family = index;
    }
    shapes->kept_slots = shapes->slots.count;
    return VEC_PUSH(&shapes->shapes, shape);
}

bool shapes_count(Shapes *shapes, uint32_t degree, uint32_t *shape) {
    Shape in_hand = {.slots = {(uint32_t)shapes->kept_slots,
                               (uint32_t)(shapes->slots.count - shapes->kept_slots)},
                     .degree = degree,
                     .wire_count = (uint32_t)shapes->wires.count};
    if (!intern(shapes, &in_hand, true, shape) ||
        (*shape == shapes->shapes.count && !add_shape(shapes, in_hand))) {
        return false;
    }
    shapes->shapes.items[*shape].instances += shapes->body.instances;
    return true;
}

void shapes_free(Shapes *shapes) {
    VEC_FREE(&shapes->shapes);
    VEC_FREE(&shapes->slots);
    VEC_FREE(&shapes->wires);
    VEC_FREE(&shapes->position);
    hash_free(&shapes->shape_index);
    hash_free(&shapes->family_index);
}
