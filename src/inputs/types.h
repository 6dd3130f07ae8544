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

static inline bool type_holds_bytes(const IrType *type) {
    return type->element && type_is_byte(type->element);
}

// Whether true and false are its values.
static inline bool type_is_flag(const IrType *type) {
    return type->kind == IR_TYPE_INTEGER && type->bits == 1 && type->sign != IR_SIGN_SIGNED;
}

// The value that stands in for one that is not given: 0, unless the type lacks it.
static inline uint64_t type_blank(const IrType *type) {
    return type->enumerator_count ? type->enumerators[0] : type->form == IR_FORM_NONZERO;
}

// NULL unless the value is an enumerator that has a name.
static inline const char *type_enumerator_name(const IrType *type, uint64_t value) {
    for (uint32_t i = 0; type->enumerator_names && i < type->enumerator_count; i++) {
        if (type->enumerators[i] == value) {
            return type->enumerator_names[i];
        }
    }
    return NULL;
}

// Whether it is a Rust enum with data, whose last member says which variant is live.
static inline bool type_has_variants(const IrType *type) {
    return type->form == IR_FORM_ENUM || type->form == IR_FORM_OPTION;
}

// The selector of an Option.
enum { OPTION_NONE, OPTION_SOME };

static inline const IrType *type_part(const IrType *type, uint64_t index) {
    return type->kind == IR_TYPE_STRUCT ? type->members[index] : type->element;
}

static inline bool type_is_tuple(const IrType *type) {
    return type->member_names && type->count && !type->member_names[0];
}

// What a choice holds for this value of its last member; NULL if that has no data.
static inline const IrAlternative *type_alternative(const IrType *type, uint64_t selector) {
    for (uint64_t i = 0; i < type->alternative_count; i++) {
        if (type->alternatives[i].selector == selector) {
            return &type->alternatives[i];
        }
    }
    return NULL;
}

// The array that a struct such as std::array wraps; any other type itself.
static inline const IrType *type_unwrapped(const IrType *type) {
    const IrType *inner = type;
    while (inner->kind == IR_TYPE_STRUCT && inner->count == 1 && !type_is_tuple(inner)) {
        inner = inner->members[0];
    }
    return inner->kind == IR_TYPE_ARRAY && !inner->curve ? inner : type;
}

#endif
