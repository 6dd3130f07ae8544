// Montgomery multiplication of `lane_count` consecutive elements at once.
#ifndef ASSIGNER_KERNELS_EMIT_LANES_MONTGOMERY_H
#define ASSIGNER_KERNELS_EMIT_LANES_MONTGOMERY_H

#include "kernels/emit/emitter.h"

void emit_lanes_mul(Emitter *e, Value result, Value a, Value b);

// Whether the operation is better served by one of these two than by a general product.
bool lanes_have_own_form(const Emitter *e, Operation operation);
void emit_lanes_square(Emitter *e, Value result, Value a);
void emit_lanes_from_montgomery(Emitter *e, Value result, Value a);

#endif
