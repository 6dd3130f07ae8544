#include "kernels/emit/scalar.h"

#include "kernels/emit/arrays.h"
#include "kernels/emit/lanes.h"

// Like a vector's lane, WebAssembly has 64-bit integers with no carry flag and no high half of a
// product. False where 32-bit words are as fast.
static bool emit_as_lane(Emitter *e, Operation operation, const Value *at) {
    if (e->target->architecture != ARCH_WASM || e->limbs < 3 || e->limbs > MAX_LANE_LIMBS) {
        return false;
    }
    if (operation == OPERATION_MUL || operation == OPERATION_SCALE) {
        emit_lanes_mul(e, at[0], at[1], at[2]);
    } else if (operation == OPERATION_SQUARE && lanes_have_own_form(e, operation)) {
        emit_lanes_square(e, at[0], at[1]);
    } else if (operation == OPERATION_ADD && e->spare_bits) {
        emit_lanes_add(e, at[0], at[1], at[2]);
    } else if (operation == OPERATION_SUB && e->spare_bits) {
        emit_lanes_sub(e, at[0], at[1], at[2]);
    } else {
        return false;
    }
    return true;
}

void emit_scalar(Emitter *e, Operation operation, const Value *at) {
    if (emit_as_lane(e, operation, at)) {
        return;
    }
    switch (operation) {
    case OPERATION_ADD:
        emit_add(e, at[0], at[1], at[2]);
        break;
    case OPERATION_SUB:
        emit_sub(e, at[0], at[1], at[2]);
        break;
    case OPERATION_NEG:
        emit_neg(e, at[0], at[1]);
        break;
    case OPERATION_MUL:
    case OPERATION_SCALE:
        emit_mul(e, at[0], at[1], at[2]);
        break;
    case OPERATION_SQUARE:
        emit_square(e, at[0], at[1]);
        break;
    case OPERATION_TO_MONTGOMERY:
        emit_to_montgomery(e, at[0], at[1]);
        break;
    case OPERATION_FROM_MONTGOMERY:
        emit_from_montgomery(e, at[0], at[1]);
        break;
    case OPERATION_INVERT:
        emit_invert(e, at[0], at[1]);
        break;
    }
}
