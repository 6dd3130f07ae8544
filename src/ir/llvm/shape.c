#include "ir/llvm/shape.h"

#include "ir/llvm/decoder.h"
#include "ir/llvm/dialect_names.h"

static const uint64_t MOST_BITS = (uint64_t)1 << 48;
enum { MOST_DEPTH = 128, MOST_INTEGER_BITS = 1 << 23 };

static const Shape *shape_at_depth(Loader *loader, Node type, unsigned depth);

static const char *name_of(Loader *loader, Node type, const char *otherwise) {
    size_t length = 0;
    const char *name = LLVMDITypeGetName(LLVMValueAsMetadata(type), &length);
    return length ? keep_text(loader, name, length) : otherwise;
}

static uint64_t bits_of(Node type) {
    return LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(type));
}

static bool has_flag(Node type, LLVMDIFlags flag) {
    return (LLVMDITypeGetFlags(LLVMValueAsMetadata(type)) & flag) != 0;
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static Shape *new_leaf(Loader *loader, LLVMTypeRef type, uint64_t bits) {
    Shape *shape = SCRATCH(loader, Shape, 1);
    uint64_t size = bits / 8;
    *shape = (Shape){.kind = SHAPE_LEAF,
                     .is_plain = true,
                     .leaf = type,
                     .memory_bits = bits,
                     .data_end = bits,
                     .outer_size = size,
                     .alignment = size % 16 ? size & -size : 16,
                     .conversions = 1};
    return shape;
}

const Shape *shape_narrowed(Loader *loader, const Shape *integer, uint64_t bits,
                            uint64_t memory_bits) {
    Shape *shape = SCRATCH(loader, Shape, 1);
    *shape = *integer;
    shape->leaf = LLVMIntTypeInContext(loader->context, (unsigned)bits);
    shape->is_plain = shape->is_character = false;
    shape->memory_bits = shape->data_end = memory_bits;
    return shape;
}

static Shape *new_array(Loader *loader, const Shape *element, uint64_t count) {
    if (!element || saturating_multiply(count, 8 * element->outer_size) > MOST_BITS) {
        return NULL;
    }
    Shape *shape = SCRATCH(loader, Shape, 1);
    *shape = (Shape){.kind = SHAPE_ARRAY,
                     .is_plain = element->is_plain,
                     .memory_bits = count * element->memory_bits,
                     .outer_size = count * element->outer_size,
                     .alignment = element->alignment,
                     .conversions =
                         element->is_plain ? 1 : saturating_multiply(count, element->conversions),
                     .count = count,
                     .element = element};
    if (count && element->data_end) {
        shape->data_begin = element->data_begin;
        shape->data_end = (count - 1) * element->memory_bits + element->data_end;
    }
    return shape;
}

static const Shape *float_shape(Loader *loader, uint64_t bits) {
    if (bits != 32 && bits != 64) {
        return NULL;
    }
    return new_leaf(loader,
                    bits == 32 ? LLVMFloatTypeInContext(loader->context)
                               : LLVMDoubleTypeInContext(loader->context),
                    bits);
}

static const Shape *basic_shape(Loader *loader, Node type) {
    uint64_t bits = bits_of(type);
    if (!bits || bits % 8 || bits > MOST_INTEGER_BITS) {
        return NULL;
    }
    if (node_prints(type, "DW_ATE_float")) {
        return float_shape(loader, bits);
    }
    if (node_prints(type, "DW_ATE_complex_float")) {
        return new_array(loader, float_shape(loader, bits / 2), 2);
    }
    if (node_prints(type, "DW_ATE_boolean")) {
        return new_leaf(loader, LLVMInt1TypeInContext(loader->context), bits);
    }
    bool is_signed = node_prints(type, "DW_ATE_signed");
    if (!is_signed && !node_prints(type, "DW_ATE_unsigned") && !node_prints(type, "DW_ATE_UTF")) {
        return NULL;
    }
    Shape *shape = new_leaf(loader, LLVMIntTypeInContext(loader->context, (unsigned)bits), bits);
    shape->is_signed = is_signed;
    shape->is_character =
        node_prints(type, "name: \"char\"") || node_prints(type, "name: \"char8_t\"");
    shape->is_bit_precise = node_prints(type, "_BitInt");
    return shape;
}

static const Shape *enum_shape(Loader *loader, Node type, unsigned depth) {
    const Shape *base = shape_at_depth(loader, node_operand(loader, type, TYPE_BASE), depth + 1);
    Nodes elements = node_operands(loader, node_operand(loader, type, TYPE_ELEMENTS));
    if (!base || base->kind != SHAPE_LEAF || (elements.count && base->memory_bits > 64)) {
        return NULL;
    }
    uint64_t *values = SCRATCH(loader, uint64_t, elements.count);
    for (unsigned i = 0; i < elements.count; i++) {
        if (!enumerator_value(elements.items[i], &values[i])) {
            return NULL;
        }
    }
    Shape *shape = SCRATCH(loader, Shape, 1);
    *shape = *base;
    shape->is_character = false;
    shape->enumerator_count = elements.count;
    shape->enumerators = values;
    return shape;
}

static const Shape *array_shape(Loader *loader, Node type, unsigned depth) {
    Nodes ranges = node_operands(loader, node_operand(loader, type, TYPE_ELEMENTS));
    if (!ranges.count || ranges.count > MOST_DEPTH) {
        return NULL;
    }
    const Shape *element =
        shape_at_depth(loader, node_operand(loader, type, TYPE_BASE), depth + ranges.count);
    Shape *shape = NULL;
    for (unsigned i = ranges.count; i--; element = shape) {
        LLVMValueRef count =
            LLVMIsAConstantInt(node_operand(loader, ranges.items[i], SUBRANGE_COUNT));
        if (!count) {
            return NULL;
        }
        // A flexible array member has a count of -1.
        long long length = LLVMConstIntGetSExtValue(count);
        shape = new_array(loader, element, length < 0 ? 0 : (uint64_t)length);
    }
    if (shape && has_flag(type, LLVMDIFlagVector)) {
        uint64_t bits = bits_of(type);
        if (shape->element->kind != SHAPE_LEAF || bits < shape->memory_bits || bits < 8 ||
            shape->element->leaf == LLVMInt1TypeInContext(loader->context)) {
            return NULL;
        }
        shape->kind = SHAPE_VECTOR;
        shape->memory_bits = bits;
        shape->outer_size = shape->alignment = bits / 8;
    }
    return shape;
}

static bool holds_data(Node element) {
    unsigned tag = node_tag(element);
    return (tag == DWARF_MEMBER || tag == DWARF_INHERITANCE) &&
           !has_flag(element, LLVMDIFlagStaticMember);
}

static bool read_member(Loader *loader, ShapeMember *member, Node element, unsigned depth) {
    Node type = bare_type(loader, node_operand(loader, element, TYPE_BASE));
    const Shape *shape = shape_at_depth(loader, type, depth + 1);
    if (!shape || has_flag(element, LLVMDIFlagVirtual)) {
        return false;
    }
    if (has_flag(element, LLVMDIFlagBitField)) {
        uint64_t bits = bits_of(element);
        if (!bits || shape->kind != SHAPE_LEAF ||
            LLVMGetTypeKind(shape->leaf) != LLVMIntegerTypeKind) {
            return false;
        }
        uint64_t most = LLVMGetIntTypeWidth(shape->leaf);
        bits = bits < most ? bits : most;
        shape = shape_narrowed(loader, shape, bits, bits);
    }
    *member = (ShapeMember){name_of(loader, element, shape->name), shape,
                            LLVMDITypeGetOffsetInBits(LLVMValueAsMetadata(element)), 0};
    return member->memory_bit <= MOST_BITS;
}

static void include_data(Shape *record, const ShapeMember *member) {
    const Shape *shape = member->shape;
    record->alignment = larger(record->alignment, shape->alignment);
    if (shape->data_end) {
        uint64_t begin = member->memory_bit + shape->data_begin;
        bool is_first = !record->data_end || begin < record->data_begin;
        record->data_begin = is_first ? begin : record->data_begin;
        record->data_end = larger(record->data_end, member->memory_bit + shape->data_end);
    }
}

static void lay_out(Shape *record, ShapeMember *members) {
    uint64_t end = 0;
    uint64_t conversions = 0;
    record->is_plain = true;
    for (uint64_t i = 0; i < record->count; i++) {
        record->is_plain = record->is_plain && members[i].shape->is_plain;
        conversions = saturating_add(conversions, members[i].shape->conversions);
    }
    for (uint64_t i = 0; i < record->count; i++) {
        const Shape *shape = members[i].shape;
        members[i].outer_offset =
            record->is_plain ? members[i].memory_bit / 8 : align_up(end, shape->alignment);
        end = saturating_add(members[i].outer_offset, shape->outer_size);
    }
    record->members = members;
    record->conversions = record->is_plain ? 1 : conversions;
    record->outer_size =
        record->is_plain ? record->memory_bits / 8 : align_up(end, record->alignment);
}

static const Shape *record_shape(Loader *loader, Node type, unsigned depth) {
    Nodes elements = node_operands(loader, node_operand(loader, type, TYPE_ELEMENTS));
    ShapeMember *members = SCRATCH(loader, ShapeMember, elements.count);
    Shape *record = SCRATCH(loader, Shape, 1);
    *record =
        (Shape){.kind = SHAPE_RECORD,
                .name = name_of(loader, type, "an unnamed struct"),
                .is_passed_by_address = has_flag(type, LLVMDIFlagTypePassByReference),
                .memory_bits = bits_of(type),
                .alignment = larger(1, LLVMDITypeGetAlignInBits(LLVMValueAsMetadata(type)) / 8)};
    for (unsigned i = 0; i < elements.count; i++) {
        ShapeMember member;
        if (!holds_data(elements.items[i])) {
            continue;
        }
        if (!read_member(loader, &member, elements.items[i], depth)) {
            return NULL;
        }
        include_data(record, &member);
        if (node_tag(type) == DWARF_UNION && record->count) {
            bool is_larger = member.shape->memory_bits > members[0].shape->memory_bits;
            members[0] = is_larger ? member : members[0];
        } else if (node_tag(elements.items[i]) == DWARF_MEMBER || member.shape->data_end) {
            members[record->count++] = member;
        }
    }
    lay_out(record, members);
    bool is_sound = record->data_end <= record->memory_bits && record->memory_bits <= MOST_BITS &&
                    record->outer_size <= MOST_BITS / 8;
    return is_sound && !has_flag(type, LLVMDIFlagFwdDecl) ? record : NULL;
}

static Shape *dialect_shape(Loader *loader, const DialectType *dialect) {
    unsigned bits = 8 * dialect->size;
    Shape *shape = dialect->modulus
                       ? new_leaf(loader, LLVMIntTypeInContext(loader->context, bits), bits)
                       : new_array(loader, dialect_shape(loader, dialect->base_field), 2);
    if (shape) {
        shape->dialect = dialect;
    }
    return shape;
}

// Our headers' field elements, points and vectors are records that their names give away.
static const Shape *with_dialect_meaning(Loader *loader, const Shape *record) {
    if (!record || !record->is_plain || record->is_passed_by_address) {
        return record;
    }
    const DialectType *dialect = dialect_type_of_record(record->name);
    if (dialect && dialect->size == record->outer_size) {
        return dialect_shape(loader, dialect);
    }
    const Shape *lanes = record->count == 1 ? record->members[0].shape : NULL;
    if (!is_vector_record(record->name) || !lanes || lanes->kind != SHAPE_ARRAY || lanes->dialect ||
        !lanes->element->dialect || lanes->element->kind != SHAPE_LEAF ||
        lanes->outer_size != record->outer_size) {
        return record;
    }
    Shape *vector = SCRATCH(loader, Shape, 1);
    *vector = *lanes;
    vector->kind = SHAPE_VECTOR;
    return vector;
}

static const Shape *new_shape(Loader *loader, Node type, unsigned depth) {
    switch (node_tag(type)) {
    case DWARF_BASE_TYPE:
        return basic_shape(loader, type);
    case DWARF_ENUMERATION:
        return enum_shape(loader, type, depth);
    case DWARF_POINTER:
    case DWARF_REFERENCE:
    case DWARF_RVALUE_REFERENCE:
        return new_leaf(loader, LLVMPointerTypeInContext(loader->context, 0), IR_POINTER_BITS);
    case DWARF_ARRAY:
        return array_shape(loader, type, depth);
    case DWARF_STRUCT:
    case DWARF_CLASS:
    case DWARF_UNION:
        return with_dialect_meaning(loader, record_shape(loader, type, depth));
    default:
        return NULL;
    }
}

// A failure fails everything that contains it at once, so only successes need remembering.
static const Shape *shape_at_depth(Loader *loader, Node type, unsigned depth) {
    type = bare_type(loader, type);
    const Shape *shape = map_get(&loader->shapes, type);
    if (!shape && depth < MOST_DEPTH && (shape = new_shape(loader, type, depth))) {
        map_set(loader, &loader->shapes, type, (void *)shape);
    }
    return shape;
}

const Shape *shape_of(Loader *loader, Node type) {
    return shape_at_depth(loader, type, 0);
}
