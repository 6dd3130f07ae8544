// What reading inputs and writing their templates ask of a type.
#ifndef ASSIGNER_INPUTS_TYPES_H
#define ASSIGNER_INPUTS_TYPES_H

#include "ir/ir.h"

// The type of the parameter's one value, or NULL for a plain pointer, which has any number.
static inline const IrType *value_type(const IrParameter *parameter) {
    if (parameter->byval) {
        return parameter->byval;
    }
    return parameter->type->kind == IR_TYPE_POINTER ? NULL : parameter->type;
}

static inline bool type_is_number(const IrType *type) {
    return type->kind == IR_TYPE_INTEGER || type->kind == IR_TYPE_FIELD ||
           type->kind == IR_TYPE_FLOAT;
}

static inline const IrType *type_part(const IrType *type, uint64_t index) {
    return type->kind == IR_TYPE_STRUCT ? type->members[index] : type->element;
}

// The array that a struct such as std::array wraps; any other type itself.
static inline const IrType *type_unwrapped(const IrType *type) {
    const IrType *inner = type;
    while (inner->kind == IR_TYPE_STRUCT && inner->count == 1) {
        inner = inner->members[0];
    }
    return inner->kind == IR_TYPE_ARRAY && !inner->curve ? inner : type;
}

#endif
