#ifndef ASSIGNER_INTERP_VALUES_LEAVES_H
#define ASSIGNER_INTERP_VALUES_LEAVES_H

#include "ir/ir.h"

// The type of a value's leaf number `index`.
static inline const IrType *type_leaf(const IrType *type, uint64_t index) {
    while (type->element || type->kind == IR_TYPE_STRUCT) {
        if (type->element) {
            type = type->element;
            index %= type->leaves;
            continue;
        }
        const IrType *const *member = type->members;
        for (; index >= (*member)->leaves; member++) {
            index -= (*member)->leaves;
        }
        type = *member;
    }
    return type;
}

#endif
