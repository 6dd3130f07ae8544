// The operations on one element.
#ifndef ASSIGNER_KERNELS_EMIT_SCALAR_H
#define ASSIGNER_KERNELS_EMIT_SCALAR_H

#include "kernels/emit/emitter.h"

// `at` holds the addresses of the result and the operands.
void emit_scalar(Emitter *e, Operation operation, const Value *at);

// Modular addition, subtraction and negation of the elements at the given addresses.
void emit_add(Emitter *e, Value result, Value a, Value b);
void emit_sub(Emitter *e, Value result, Value a, Value b);
void emit_neg(Emitter *e, Value result, Value a);

// Stores a value below 2p, reduced. `top` is the word above `words`, or NULL if it must be zero.
void store_reduced(Emitter *e, Value result, const Value *words, Value top);

// Montgomery multiplication of the elements at the given addresses, a word at a time.
void emit_mul(Emitter *e, Value result, Value a, Value b);
void emit_square(Emitter *e, Value result, Value a);
void emit_to_montgomery(Emitter *e, Value result, Value a);
void emit_from_montgomery(Emitter *e, Value result, Value a);

// The address of the element that a conversion multiplies by.
Value conversion_factor(Emitter *e, Operation conversion);

// Inversion of an element in Montgomery form.
void emit_invert(Emitter *e, Value result, Value a);

#endif
