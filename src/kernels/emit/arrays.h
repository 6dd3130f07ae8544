// The forms over arrays. `parameters` are the addresses of the result and operands, then the count.
#ifndef ASSIGNER_KERNELS_EMIT_ARRAYS_H
#define ASSIGNER_KERNELS_EMIT_ARRAYS_H

#include "kernels/emit/emitter.h"

// Uses vectors for as many elements as fill them, where that is faster.
void emit_array(Emitter *e, const KernelShape *shape, const Value *parameters);

// Handles elements first, first + step, ... one at a time. `is_hot` allows more code for speed.
void emit_element_loop(Emitter *e, const KernelShape *shape, const Value *parameters, Value first,
                       Value step, bool is_hot);

// Makes `function` a GPU's entry. Threads stride over the array, so any grid along x will do.
void emit_grid_loop(Emitter *e, Value function, const KernelShape *shape, const Value *parameters);

// Montgomery multiplication of `lane_count` consecutive elements at once.
void emit_lanes_mul(Emitter *e, Value result, Value a, Value b);

// Whether the operation is better served by one of these two than by a general product.
bool lanes_have_own_form(const Emitter *e, Operation operation);
void emit_lanes_square(Emitter *e, Value result, Value a);
void emit_lanes_from_montgomery(Emitter *e, Value result, Value a);

#endif
