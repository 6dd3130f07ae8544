// From what a user wrote to a modulus that the kernels can serve.
#ifndef ASSIGNER_FIELD_MODULUS_H
#define ASSIGNER_FIELD_MODULUS_H

#include <gmp.h>

#include "support/diag.h"

// The modulus of a built-in field.
MUST_USE bool modulus_from_name(mpz_t modulus, const char *name, Diag *diag);

// An odd prime of at most FIELD_MAX_LIMBS limbs, in decimal or 0x hex.
MUST_USE bool modulus_from_digits(mpz_t modulus, const char *text, Diag *diag);

#endif
