// One gate of the circuit, before it is given columns and rows.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_TEMPLATE_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_TEMPLATE_H

#include "backend/plonk/layout/shapes.h"

// Spans of slots. Without a product, the factors are empty.
typedef struct {
    Span left;
    Span right;
    Span rest;
    uint32_t defined; // the slot of the wire that it stands in for; 0 if it is a constraint
} Equation;

typedef struct {
    bool is_substituted;
    uint32_t index; // of its equation if so, otherwise of its cell
} WirePlace;

// How many instances of a template a body has.
typedef struct {
    uint32_t body;
    uint32_t count;
} Share;

// An instance's cells are its wires that are not substituted, then the coefficients that vary.
typedef struct {
    VEC(Slot) slots;
    VEC(uint32_t) varying; // by slot: which of those coefficients it has, counted from 1, or 0
    VEC(Equation) equations;
    VEC(WirePlace) places; // by wire
    uint32_t wire_cells;
    uint32_t cell_count;
    uint64_t instances; // in the whole circuit
    uint32_t degree;
    uint64_t terms; // of one instance, with its substitutions unfolded
    bool exceeds_degree;
    VEC(Share) shares;
    size_t listed;    // the sum of their counts
    WireList cells;   // instance after instance, share after share
    WireList origins; // of the general gate, with a profile: each instance's equation's newest wire
} Template;

// These are false when out of memory. The template is the caller's to free even then.

// For one shape, in which nothing varies.
MUST_USE bool template_init(Template *template, const Slot *slots, uint32_t count, uint32_t wires);

// For the shape alone, or for it and the later ones of its family that have no template.
MUST_USE bool template_draft(Template *template, const Shapes *shapes, const Shape *first,
                             bool alone, uint32_t most_degree);

// Substitutes local wires while no equation exceeds the degree, or none if that is 0, and weighs
// what remains. Leaves the cells unnumbered.
MUST_USE bool template_fuse(Template *template, uint32_t degree);

// Adds the gate that `shapes` has in hand.
MUST_USE bool template_add_instance(Template *template, const Shapes *shapes);

// Makes the instances that were added since the last share this body's.
MUST_USE bool template_end_share(Template *template, uint32_t body);

void template_free(Template *template);

// The next shape of the family that has no template, or NULL.
const Shape *shape_next_unplaced(const Shapes *shapes, const Shape *shape);

// Spells an equation out as instances of the general gate, a * b + c = d. It leaves them uncounted.
enum { GENERAL_GATE_CELLS = 4 };
MUST_USE bool general_gate_init(Template *general);
void general_gate_add(Template *general, Builder *builder, Form zero);

#endif
