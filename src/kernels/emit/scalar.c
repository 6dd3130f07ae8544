#include "kernels/emit/scalar.h"

void emit_scalar(Emitter *e, Operation operation, const Value *at) {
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
