// Evaluates a circuit's expressions at a batch of rows, on the array forms of the field's kernels.
//
// Cells stay plain. Each Montgomery product divides by R, so a term's coefficient is multiplied by
// R once per factor beforehand: that saves converting every cell.
//
// Add every expression, allocate, then run.
#ifndef ASSIGNER_BACKEND_PLONK_CHECK_EVALUATOR_H
#define ASSIGNER_BACKEND_PLONK_CHECK_EVALUATOR_H

#include "backend/plonk/check/windows.h"

typedef enum { TERM_GENERAL, TERM_CELL, TERM_NEGATED_CELL } TermForm;

enum { MOST_BATCH_ROWS = 64 };

// Rows of the current block, in rising order.
typedef struct {
    uint32_t count;
    uint32_t rows[MOST_BATCH_ROWS];
} Batch;

typedef struct {
    const Circuit *circuit;
    Windows *windows;
    WindowCell *cells;    // for each cell of the circuit
    TermForm *forms;      // for each node of the circuit
    Limb *coefficients;   // likewise
    uint32_t most_nodes;  // in one expression
    uint32_t batch_rows;  // the most that a batch may hold
    Limb *scratch;        // a batch of elements for each node of an expression
    Limb *spare;          // and one more, for a factor or the base of a power
    Limb *scaled;         // and one for the coefficient times the first factor of `scaled_term`
    uint32_t scaled_term; // a node, or none at the start of a batch
    const Limb **values;  // for each node of an expression; in the scratch space or a window
} Evaluator;

// These three are false when out of memory. The evaluator is the caller's to free even then.
MUST_USE bool evaluator_init(Evaluator *evaluator, const Circuit *circuit, Windows *windows);

// Prepares expressions and adds their cells to the windows. Widens the two rotations to cover them.
MUST_USE bool evaluator_add(Evaluator *evaluator, Span expressions, int32_t *least_rotation,
                            int32_t *greatest_rotation);

// Chooses batch_rows, so that memory stays bounded even if the caller keeps `kept` values per row.
MUST_USE bool evaluator_allocate(Evaluator *evaluator, uint32_t kept);

// Call before running on a new batch. Dropping rows from the end of a batch does not make it new.
void evaluator_start_batch(Evaluator *evaluator);

// A plain element for each row, valid until the next call. The batch must not be empty.
const Limb *evaluator_run(Evaluator *evaluator, uint32_t expression, const Batch *batch);

void evaluator_free(Evaluator *evaluator);

#endif
