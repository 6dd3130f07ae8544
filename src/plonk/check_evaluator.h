// Evaluates a circuit's expressions at a row, on the field's kernels.
//
// Cells stay plain. Each Montgomery product divides by R, so a term's coefficient is multiplied by
// R once per factor beforehand: that saves converting every cell.
#ifndef ASSIGNER_PLONK_CHECK_EVALUATOR_H
#define ASSIGNER_PLONK_CHECK_EVALUATOR_H

#include "plonk/check_windows.h"

typedef enum { TERM_GENERAL, TERM_CELL, TERM_NEGATED_CELL } TermForm;

// Each array has an entry per cell or node of the circuit.
typedef struct {
    const Circuit *circuit;
    Windows *windows;
    WindowCell *cells;
    TermForm *forms;
    Limb *coefficients;
    Limb *scratch;       // counted from the expression's first node
    const Limb **values; // likewise; each points into the scratch space, a window or `coefficients`
} Evaluator;

// These two are false when out of memory. The evaluator is the caller's to free even then.
MUST_USE bool evaluator_init(Evaluator *evaluator, const Circuit *circuit, Windows *windows);

// Prepares expressions and adds their cells to the windows. Widens the two rotations to cover them.
MUST_USE bool evaluator_add(Evaluator *evaluator, Span expressions, int32_t *least_rotation,
                            int32_t *greatest_rotation);

// A plain element, valid until the next call.
const Limb *evaluator_run(Evaluator *evaluator, uint32_t expression, uint32_t row);

void evaluator_free(Evaluator *evaluator);

#endif
