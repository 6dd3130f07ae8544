// Montgomery multiplication of the elements at the given addresses, a word at a time.
#ifndef ASSIGNER_KERNELS_EMIT_MONTGOMERY_H
#define ASSIGNER_KERNELS_EMIT_MONTGOMERY_H

#include "kernels/emit/emitter.h"

void emit_mul(Emitter *e, Value result, Value a, Value b);
void emit_square(Emitter *e, Value result, Value a);
void emit_to_montgomery(Emitter *e, Value result, Value a);
void emit_from_montgomery(Emitter *e, Value result, Value a);

// The address of the element that a conversion multiplies by.
Value conversion_factor(Emitter *e, Operation conversion);

#endif
