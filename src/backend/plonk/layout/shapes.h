// Sorts gates by what they say, whichever wires they say it of.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_SHAPES_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_SHAPES_H

#include "backend/plonk/layout/groups.h"

// An equation is a left and a right factor, or neither, and then the rest. Each of them is a slot
// with its constant, followed by a slot per term.
typedef enum { SLOT_LEFT, SLOT_RIGHT, SLOT_REST, SLOT_FACTOR_TERM, SLOT_REST_TERM } SlotRole;

typedef struct {
    uint16_t role;
    bool may_define; // in a rest, the first mention of a wire that only this gate uses
    uint32_t wire;   // of a term, counted within the gate in order of first mention
    Num coefficient;
} Slot;

static inline bool slot_is_term(Slot slot) {
    return slot.role == SLOT_FACTOR_TERM || slot.role == SLOT_REST_TERM;
}

// Gates with equal slots have one shape. Shapes that differ only in coefficients make a family,
// unless moving those to cells would be sure to raise the degree too far.
typedef struct {
    Span slots;
    uint32_t degree; // that it may reach; 0 if it is not fused
    uint32_t wire_count;
    uint64_t instances;
    uint32_t next_in_family; // or 0
    uint32_t template_plus_one;
    bool heads_family;
} Shape;

// Starts as {0}.
typedef struct {
    Body body;
    const Groups *groups;
    VEC(Shape) shapes;
    VEC(Slot) slots; // of all shapes, and then of the gate in hand
    size_t kept_slots;
    WireList wires;         // of the gate in hand
    VEC(uint32_t) position; // by wire: its place in `wires`, if it is there
    HashIndex shape_index;
    HashIndex family_index;
} Shapes;

// Turns to the gates of this body. These three are false when out of memory.
MUST_USE bool shapes_enter(Shapes *shapes, Body body, const Groups *groups);

// Takes the body's gates in hand as one.
MUST_USE bool shapes_scan(Shapes *shapes, const uint32_t *gates, uint32_t count, uint32_t degree);

// Counts the gate in hand as an instance of its shape, for each instance of the body.
MUST_USE bool shapes_count(Shapes *shapes, uint32_t degree, uint32_t *shape);

void shapes_free(Shapes *shapes);

#endif
