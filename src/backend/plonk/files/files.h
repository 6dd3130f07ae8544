// Placeholder's .crct and .tbl files.
#ifndef ASSIGNER_BACKEND_PLONK_FILES_FILES_H
#define ASSIGNER_BACKEND_PLONK_FILES_FILES_H

#include "backend/plonk/circuit.h"
#include "support/file.h"

// Errors of the file itself surface in output_commit.
MUST_USE bool plonk_write_circuit(Output *output, const Circuit *circuit, Diag *diag);
MUST_USE bool plonk_write_table(Output *output, const Table *table, unsigned threads, Diag *diag);

// `circuit` starts as {.field = ...}, and is the caller's to free even on failure.
MUST_USE bool plonk_read_circuit(Circuit *circuit, const char *path, Diag *diag);

MUST_USE bool plonk_open_table(Table *table, const Field *field, const char *path, Diag *diag);
void plonk_close_table(Table *table);

// The public columns of a file that has the outline of one of our circuits or tables, or else 0.
uint32_t plonk_guess_public_columns(const char *path);

#endif
