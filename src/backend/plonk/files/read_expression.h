// Reads an expression from a circuit file, where its nodes may come in any order.
#ifndef ASSIGNER_BACKEND_PLONK_FILES_READ_EXPRESSION_H
#define ASSIGNER_BACKEND_PLONK_FILES_READ_EXPRESSION_H

#include "backend/plonk/files/reader.h"

// Appends one item to the circuit's `expressions`.
MUST_USE bool reader_expression(FileReader *reader, Circuit *circuit);

#endif
