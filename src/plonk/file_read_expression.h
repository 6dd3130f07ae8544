// Reads an expression from a circuit file, where its nodes may come in any order.
#ifndef ASSIGNER_PLONK_FILE_READ_EXPRESSION_H
#define ASSIGNER_PLONK_FILE_READ_EXPRESSION_H

#include "plonk/file_reader.h"

// Appends one item to the circuit's `expressions`.
MUST_USE bool reader_expression(FileReader *reader, Circuit *circuit);

#endif
