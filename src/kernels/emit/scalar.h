// Any operation on one element.
#ifndef ASSIGNER_KERNELS_EMIT_SCALAR_H
#define ASSIGNER_KERNELS_EMIT_SCALAR_H

#include "kernels/emit/emitter.h"

// `at` holds the addresses of the result and the operands.
void emit_scalar(Emitter *e, Operation operation, const Value *at);

#endif
