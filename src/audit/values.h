// The value of each wire. Most are small, and those stay in machine words.
#ifndef ASSIGNER_AUDIT_VALUES_H
#define ASSIGNER_AUDIT_VALUES_H

#include "audit/wiring.h"
#include "circuit/file_cells.h"
#include "field/element.h"

typedef enum {
    VALUE_WORD,
    VALUE_NEGATED_WORD,
    VALUE_ELEMENT, // the word is its place in `elements`
    VALUE_PENDING  // waits for the next batch of inversions
} ValueKind;

typedef struct {
    const Field *field;
    Diag *diag;
    Wiring wiring;
    Wire base; // that the wires of a form count from
    uint8_t *kinds;
    uint64_t *words;
    VEC(Limb) elements; // plain
    VEC(Wire) pending;
    VEC(Limb) to_invert; // for each pending wire
} Values;

MUST_USE bool values_init(Values *values, const Field *field, uint32_t wire_count, Diag *diag);
MUST_USE bool values_init_with_units(Values *values, const Field *field, const Steps *top,
                                     const UnitCircuitList *units, Diag *diag);
void values_free(Values *values);

// Elements are plain, not in Montgomery form. Running out of memory is left in `diag`.
void values_set(Values *values, Wire wire, const Limb *element);
void values_set_inverse(Values *values, Wire wire, const Limb *element);
void values_finish_inversions(Values *values);

// The wire must not be pending.
void values_get(const Values *values, Wire wire, Limb *element);

// A table or a witness with these values. It reads from both.
FileValues values_file(const Values *values, const FileCells *cells);

void values_evaluate(Values *values, Form form, Limb *element);

#endif
