// The forms over arrays. `parameters` are the addresses of the result and operands, then the count.
#ifndef ASSIGNER_KERNELS_EMIT_ARRAYS_H
#define ASSIGNER_KERNELS_EMIT_ARRAYS_H

#include "kernels/emit/emitter.h"

// Uses vectors for as many elements as fill them, where that is faster.
void emit_array(Emitter *e, const KernelShape *shape, const Value *parameters);

// Handles elements first, first + step, ... one at a time. `is_hot` allows more code for speed.
void emit_element_loop(Emitter *e, const KernelShape *shape, const Value *parameters, Value first,
                       Value step, bool is_hot);

#endif
