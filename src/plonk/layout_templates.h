// Decides which gates the circuit has. A selector costs a cell in every row, so a shape gets one
// only if it saves more than that; rarer shapes take their coefficients from cells, or are spelt
// out with one general gate.
#ifndef ASSIGNER_PLONK_LAYOUT_TEMPLATES_H
#define ASSIGNER_PLONK_LAYOUT_TEMPLATES_H

#include "gadgets/builder.h"

enum { MAX_WITNESS_COLUMNS = 15 };

// An equation is a left and a right factor, or neither, and then the rest. Each of them is a slot
// with its constant, followed by a slot per term.
typedef enum { SLOT_LEFT, SLOT_RIGHT, SLOT_REST, SLOT_FACTOR_TERM, SLOT_REST_TERM } SlotRole;

typedef struct {
    SlotRole role;
    uint32_t cell; // of a term's wire, counted within the instance
    Num coefficient;
} Slot;

// An instance's cells are its wires, then the coefficients that vary.
typedef struct {
    VEC(Slot) slots;
    VEC(bool) varies; // per slot
    uint32_t wire_count;
    uint32_t cell_count;
    WireList cells; // instance after instance
} Template;

typedef VEC(Template) Templates;

// Moves every gate of the builder into some template.
MUST_USE bool templates_choose(Templates *templates, Builder *builder);
void templates_free(Templates *templates);

// Spells an equation out as instances of the general gate, a * b + c = d.
enum { GENERAL_GATE_CELLS = 4 };
MUST_USE bool general_gate_init(Template *general);
void general_gate_add(Template *general, Builder *builder, Form zero);

#endif
