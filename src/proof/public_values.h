// The public columns of one proof, and the statement that they spell under a key.
#ifndef ASSIGNER_PROOF_PUBLIC_VALUES_H
#define ASSIGNER_PROOF_PUBLIC_VALUES_H

#include "proof/key.h"

// Reads the verifier's file: the public one, or the single one. `inputs` is the caller's to free in
// any case.
MUST_USE bool public_read_inputs(Inputs *inputs, const ProofKey *key, InputFile file,
                                 bool is_single, Diag *diag);

// Refuses inputs that the key's circuit is not for. `name` is their file's.
MUST_USE bool public_column_of_inputs(ElementList *column, const ProofKey *key,
                                      const Inputs *inputs, const char *name, Diag *diag);

// Empty if the circuit has no such column.
MUST_USE bool public_column_of_table(ElementList *column, const ProofKey *key, const Table *table,
                                     uint32_t index, Diag *diag);

// Starts as {0}, and must not move.
typedef struct {
    Diag diag; // while it is read
    NumPool numbers;
    Arena arena;
    Statement statement;
    ResultList leaves; // those of the public inputs, and then the result's
    size_t first_result;
} Reading;

// With NULL for the results, reads the inputs alone. It is the caller's to free in any case.
MUST_USE bool reading_make(Reading *reading, const ProofKey *key, const ElementList *inputs,
                           const ElementList *results, const char *name, Diag *diag);
void reading_free(Reading *reading);

#endif
