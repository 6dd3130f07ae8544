// Modular addition, subtraction and negation of the elements at the given addresses.
#ifndef ASSIGNER_KERNELS_EMIT_ADDITIVE_H
#define ASSIGNER_KERNELS_EMIT_ADDITIVE_H

#include "kernels/emit/emitter.h"

void emit_add(Emitter *e, Value result, Value a, Value b);
void emit_sub(Emitter *e, Value result, Value a, Value b);
void emit_neg(Emitter *e, Value result, Value a);

// Stores a value below 2p, reduced. `top` is the word above `words`, or NULL if it must be zero.
void store_reduced(Emitter *e, Value result, const Value *words, Value top);

#endif
