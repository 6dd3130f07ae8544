// Inversion of an element in Montgomery form.
#ifndef ASSIGNER_KERNELS_EMIT_INVERT_H
#define ASSIGNER_KERNELS_EMIT_INVERT_H

#include "kernels/emit/emitter.h"

void emit_invert(Emitter *e, Value result, Value a);

#endif
