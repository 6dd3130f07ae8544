// Gives a decoded function, or its adapter, the source's names and types.
#include <inttypes.h>

#include "front/llvm/decoder.h"
#include "front/llvm/demangle.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"
#include "front/llvm/signature.h"
#include "support/sort.h"

enum { MOST_SIGNED_LEAVES = 1 << 26 };

static const IrType *outer_type(Decoder *decoder, const Shape *shape);

static void describe_alternatives(Decoder *decoder, IrType *type, const Shape *shape) {
    IrAlternative *all = KEEP(decoder->loader, IrAlternative, shape->alternative_count);
    for (uint64_t i = 0; i < shape->alternative_count; i++) {
        ShapeAlternative own = shape->alternatives[i];
        all[i] =
            (IrAlternative){own.selector, own.name, outer_type(decoder, own.shape), own.member};
    }
    type->alternative_count = shape->alternative_count;
    type->alternatives = all;
}

static void describe_record(Decoder *decoder, IrType *type, const Shape *shape) {
    Loader *loader = decoder->loader;
    const IrType **members = KEEP(loader, const IrType *, shape->count);
    const char **names = KEEP(loader, const char *, shape->count);
    uint64_t *offsets = KEEP(loader, uint64_t, shape->count);
    for (uint64_t i = 0; i < shape->count; i++) {
        members[i] = outer_type(decoder, shape->members[i].shape);
        names[i] = shape->members[i].name;
        offsets[i] = shape->members[i].outer_offset;
        type->leaves = saturating_add(type->leaves, members[i]->leaves);
    }
    type->kind = IR_TYPE_STRUCT;
    type->name = shape->name;
    type->members = members;
    type->member_names = names;
    type->offsets = offsets;
    if (shape->alternative_count) {
        describe_alternatives(decoder, type, shape);
    }
}

static void describe_sequence(Decoder *decoder, IrType *type, const Shape *shape) {
    bool is_vector = shape->kind == SHAPE_VECTOR;
    type->kind = is_vector ? IR_TYPE_VECTOR : IR_TYPE_ARRAY;
    type->element = outer_type(decoder, shape->element);
    type->leaves = saturating_multiply(shape->count, type->element->leaves);
    type->store_size = shape->count * type->element->size;
    type->name = shape->name ? shape->name
                             : keep_format(decoder->loader,
                                           is_vector ? "<%" PRIu64 " x %s>" : "[%" PRIu64 " x %s]",
                                           shape->count, type->element->name);
}

static void describe_enumerators(Loader *loader, IrType *type, const Shape *shape) {
    uint32_t count = shape->enumerator_count;
    uint64_t *values = KEEP(loader, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = shape->enumerators[i] & UINT64_MAX >> (64 - type->bits);
    }
    qsort(values, count, sizeof *values, compare_u64);
    for (uint32_t i = 0; i < count; i++) {
        if (!i || values[i] != values[i - 1]) {
            values[type->enumerator_count++] = values[i];
        }
    }
    type->enumerators = values;
    const char **names = shape->enumerator_names ? KEEP(loader, const char *, count) : NULL;
    for (uint32_t i = 0; names && i < count; i++) {
        uint64_t value = shape->enumerators[i] & UINT64_MAX >> (64 - type->bits);
        const uint64_t *at =
            bsearch(&value, values, type->enumerator_count, sizeof value, compare_u64);
        names[at - values] = shape->enumerator_names[i];
    }
    type->enumerator_names = names;
}

static void describe_integer(Loader *loader, IrType *type, const Shape *shape) {
    type->sign = shape->is_signed ? IR_SIGN_SIGNED : IR_SIGN_UNSIGNED;
    type->sign = shape->is_sign_unknown ? IR_SIGN_UNKNOWN : type->sign;
    type->is_character = shape->is_character;
    type->name = shape->name ? shape->name : type->name;
    if (shape->enumerator_count) {
        describe_enumerators(loader, type, shape);
    }
}

static const IrType *outer_type(Decoder *decoder, const Shape *shape) {
    if (shape->dialect) {
        return decode_dialect_type(decoder, shape->dialect);
    }
    const IrType *leaf = shape->kind == SHAPE_LEAF ? decode_type(decoder, shape->leaf) : NULL;
    if (leaf && leaf->kind != IR_TYPE_INTEGER) {
        return leaf;
    }
    IrType *type = map_get(&decoder->program.types, shape);
    if (type) {
        return type;
    }
    type = KEEP(decoder->loader, IrType, 1);
    *type = leaf ? *leaf : (IrType){.store_size = shape->outer_size, .count = shape->count};
    type->form = shape->form;
    type->size = shape->outer_size;
    type->alignment = shape->alignment & -shape->alignment;
    if (shape->kind == SHAPE_RECORD) {
        describe_record(decoder, type, shape);
    } else if (leaf) {
        describe_integer(decoder->loader, type, shape);
    } else {
        describe_sequence(decoder, type, shape);
    }
    map_set(decoder->loader, &decoder->program.types, shape, type);
    return type;
}

static bool *write_signs(bool *signs, const Shape *shape) {
    if (shape->kind == SHAPE_LEAF) {
        *signs++ = shape->is_signed;
    }
    for (uint64_t i = 0; shape->numbers && i < shape->count; i++) {
        signs = write_signs(signs, shape->members ? shape->members[i].shape : shape->element);
    }
    return signs;
}

// A scalar that is passed as itself keeps the IR's layout.
static const IrType *direct_type(Decoder *decoder, const IrType *passed, const Shape *shape) {
    if (passed->kind != IR_TYPE_INTEGER) {
        return passed;
    }
    IrType *type = KEEP(decoder->loader, IrType, 1);
    *type = *passed;
    describe_integer(decoder->loader, type, shape);
    return type;
}

// Some ABIs extend the sign of an unsigned 32-bit value too.
static const IrType *extended_type(Decoder *decoder, const IrType *passed, LLVMValueRef function,
                                   unsigned index) {
    bool is_signed = passed->bits > 1 && passed->bits < 32 &&
                     builtin_attribute(function, index, "signext") != NULL;
    return is_signed || builtin_attribute(function, index, "zeroext")
               ? direct_type(decoder, passed, &(Shape){.is_signed = is_signed})
               : passed;
}

static void describe_result(Decoder *decoder, IrFunction *decoded, const Shape *shape) {
    uint64_t leaves = shape ? outer_type(decoder, shape)->leaves : 0;
    if (leaves && leaves <= MOST_SIGNED_LEAVES) {
        bool *signs = KEEP(decoder->loader, bool, leaves);
        write_signs(signs, shape);
        decoded->result_leaf_is_signed = signs;
        decoded->result_is_signed = shape->is_signed;
    }
}

static void describe_parameter(Decoder *decoder, IrParameter *parameter, const Signature *signature,
                               const SourceValue *value) {
    parameter->name = value->name;
    parameter->points_to_void = value->points_to_void;
    parameter->is_slice = value->is_slice;
    parameter->is_private |= value->is_private;
    for (unsigned i = 0; i < value->count; i++) {
        parameter->is_private |=
            tag_get(signature->function, value->first + i + 1, TAG_PRIVATE) != NULL;
    }
    if (value->passing != PASS_DIRECTLY) {
        parameter->byval = outer_type(decoder, value->shape);
    } else if (value->pointee) {
        parameter->pointee = outer_type(decoder, value->pointee);
    } else {
        parameter->type = direct_type(decoder, parameter->type, value->shape);
    }
    parameter->declared_count =
        tag_number(signature->function, TAG_LENGTHS,
                   keep_format(decoder->loader, "%td", value - signature->parameters));
}

void decode_signature(Decoder *decoder, IrFunction *decoded, IrParameter *parameters,
                      LLVMValueRef function) {
    Loader *loader = decoder->loader;
    const Signature *signature = map_get(&loader->signatures, function);
    if (!signature) {
        LLVMTypeRef packed = packed_result_type(function);
        decoded->packed_result = packed ? decode_type(decoder, packed) : NULL;
        decoded->result =
            extended_type(decoder, decoded->result, function, LLVMAttributeReturnIndex);
        for (uint32_t i = 0; i < decoded->parameter_count; i++) {
            parameters[i].type = extended_type(decoder, parameters[i].type, function, i + 1);
            packed = packed_parameter_type(function, i);
            parameters[i].packed = packed ? decode_type(decoder, packed) : NULL;
        }
        return;
    }
    if (signature->adapter && function != signature->adapter) {
        decoded->adapter = index_get(&decoder->indices, signature->adapter);
        return;
    }
    if (signature->rust) {
        decoded->is_adapter = decoded->is_rust_entry = true;
        decoded->name = signature->rust->name;
        decoded->source_name = signature->rust->path;
        decoded->place = signature->rust->place;
    } else if (signature->adapter) {
        decoded->is_adapter = true;
        decoded->name = keep_format(loader, "%s", value_name(signature->function));
        decoded->source_name = demangle(loader, decoded->name);
        decoded->place = function_place(loader, signature->function);
    }
    if (signature->result.passing != PASS_DIRECTLY) {
        (parameters++)->sret = outer_type(decoder, signature->result.shape);
    } else {
        decoded->result = direct_type(decoder, decoded->result, signature->result.shape);
    }
    describe_result(decoder, decoded, signature->result.shape);
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        describe_parameter(decoder, &parameters[i], signature, &signature->parameters[i]);
    }
}
