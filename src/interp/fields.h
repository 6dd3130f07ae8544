// Arithmetic on elements of any prime field, with the checks that belong to it.
#ifndef ASSIGNER_INTERP_FIELDS_H
#define ASSIGNER_INTERP_FIELDS_H

#include "interp/machine.h"

// The prime of a field type.
Num machine_modulus(Machine *machine, const IrType *type);

// Fails if b is zero.
Term machine_divide(Machine *machine, Term a, Term b, Num prime);

// Fails unless some r has r * b = a. If both are zero, the prover chooses.
Term machine_ratio(Machine *machine, Term a, Term b, Num prime);

#endif
