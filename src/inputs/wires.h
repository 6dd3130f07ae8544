// A JSON array of an R1CS's wires, such as snarkjs's public.json.
#ifndef ASSIGNER_INPUTS_WIRES_H
#define ASSIGNER_INPUTS_WIRES_H

#include "inputs/inputs.h"
#include "support/num.h"

// With NULL `bytes`, reads the file of that name. Errors go to the numbers' `diag`.
MUST_USE bool wires_read(NumList *wires, InputFile file, NumPool *numbers);

#endif
