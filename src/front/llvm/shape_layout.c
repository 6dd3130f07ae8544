// Puts shapes together, and works out their outer layout.
#include "front/llvm/decoder.h"
#include "front/llvm/shape_reader.h"

static const uint64_t MOST_BITS = (uint64_t)1 << 48;

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

Shape *shape_copy(Loader *loader, const Shape *shape) {
    Shape *copy = SCRATCH(loader, Shape, 1);
    *copy = *shape;
    return copy;
}

Shape *shape_leaf(Loader *loader, LLVMTypeRef type, uint64_t bits) {
    uint64_t size = bits / 8;
    return shape_copy(loader, &(Shape){.kind = SHAPE_LEAF,
                                       .is_plain = true,
                                       .leaf = type,
                                       .memory_bits = bits,
                                       .data_end = bits,
                                       .outer_size = size,
                                       .alignment = size % 16 ? size & -size : 16,
                                       .numbers = 1,
                                       .conversions = 1});
}

Shape *shape_integer(Loader *loader, uint64_t bits) {
    Shape *shape = shape_leaf(loader, LLVMIntTypeInContext(loader->context, (unsigned)bits), bits);
    shape->free_bits = bits;
    return shape;
}

const Shape *shape_narrowed(Loader *loader, const Shape *integer, uint64_t bits,
                            uint64_t memory_bits) {
    Shape *shape = shape_copy(loader, integer);
    shape->leaf = LLVMIntTypeInContext(loader->context, (unsigned)bits);
    shape->refusal = NULL;
    shape->is_plain = integer->is_plain && bits == 8 * integer->outer_size;
    shape->is_character = shape->is_bit_precise = false;
    shape->memory_bits = shape->data_end = memory_bits;
    shape->free_bits = bits;
    return shape;
}

static void inherit(Shape *whole, const Shape *part) {
    whole->refusal = whole->refusal ? whole->refusal : part->refusal;
    whole->is_restricted |= part->is_restricted;
}

Shape *shape_array(Loader *loader, const Shape *element, uint64_t count) {
    if (!element || saturating_multiply(
                        count, larger(8 * element->outer_size, element->memory_bits)) > MOST_BITS) {
        return NULL;
    }
    Shape *shape = SCRATCH(loader, Shape, 1);
    *shape = (Shape){.kind = SHAPE_ARRAY,
                     .is_plain = element->is_plain || !count,
                     .depends_on_path = element->depends_on_path,
                     .memory_bits = count * element->memory_bits,
                     .free_bits = count * element->free_bits,
                     .outer_size = count * element->outer_size,
                     .alignment = element->alignment,
                     .numbers = saturating_multiply(count, element->numbers),
                     .conversions = element->conversions,
                     .count = count,
                     .element = element};
    if (count && element->data_end) {
        shape->data_begin = element->data_begin;
        shape->data_end = (count - 1) * element->memory_bits + element->data_end;
        inherit(shape, element);
    }
    return shape;
}

Shape *shape_of_dialect(Loader *loader, const DialectType *dialect) {
    unsigned bits = 8 * dialect->size;
    Shape *shape = dialect->modulus
                       ? shape_leaf(loader, LLVMIntTypeInContext(loader->context, bits), bits)
                       : shape_array(loader, shape_of_dialect(loader, dialect->base_field), 2);
    if (shape) {
        shape->dialect = dialect;
        shape->is_restricted = true;
        shape->numbers = 1;
    }
    return shape;
}

void shape_include(Shape *record, const Shape *part, uint64_t memory_bit) {
    record->alignment = larger(record->alignment, part->alignment);
    record->depends_on_path |= part->depends_on_path;
    if (part->data_end) {
        uint64_t begin = saturating_add(memory_bit, part->data_begin);
        bool is_first = !record->data_end || begin < record->data_begin;
        record->data_begin = is_first ? begin : record->data_begin;
        record->data_end = larger(record->data_end, saturating_add(memory_bit, part->data_end));
    }
}

const Shape *shape_lay_out(Shape *record, ShapeMember *members) {
    uint64_t end = 0;
    record->is_plain = !record->alternatives;
    for (uint64_t i = 0; i < record->count; i++) {
        const Shape *shape = members[i].shape;
        inherit(record, shape);
        record->is_plain = record->is_plain && shape->is_plain && members[i].memory_bit % 8 == 0;
        record->free_bits += record->alternatives ? 0 : shape->free_bits;
        record->numbers = saturating_add(record->numbers, shape->numbers);
        record->conversions = saturating_add(record->conversions, shape->conversions);
    }
    for (uint64_t i = 0; i < record->count; i++) {
        const Shape *shape = members[i].shape;
        members[i].outer_offset =
            record->is_plain ? members[i].memory_bit / 8 : align_up(end, shape->alignment);
        end = saturating_add(members[i].outer_offset, shape->outer_size);
    }
    record->members = members;
    record->conversions = record->is_plain ? 1 : record->conversions;
    record->outer_size =
        record->is_plain ? record->memory_bits / 8 : align_up(end, record->alignment);
    bool is_sound = record->data_end <= record->memory_bits && record->memory_bits <= MOST_BITS &&
                    record->outer_size <= MOST_BITS / 8;
    return is_sound ? record : NULL;
}

const Shape *shape_number(const Shape *shape, uint64_t index, uint64_t *offset) {
    while (shape->kind != SHAPE_LEAF && !shape->dialect) {
        if (shape->element) {
            shape = shape->element;
            *offset += index / shape->numbers * shape->outer_size;
            index %= shape->numbers;
            continue;
        }
        const ShapeMember *member = shape->members;
        for (; index >= member->shape->numbers; member++) {
            index -= member->shape->numbers;
        }
        *offset += member->outer_offset;
        shape = member->shape;
    }
    return shape;
}
