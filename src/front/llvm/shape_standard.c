// Standard classes that mean something else than libstdc++'s members of them show.
#include "front/llvm/decoder.h"
#include "front/llvm/shape_reader.h"
#include "front/llvm/values.h"

// The first base or member whose type's name starts so, or NULL.
static Node part_of(Loader *loader, Node type, const char *prefix) {
    Nodes elements = type_elements(loader, type);
    for (unsigned i = 0; i < elements.count; i++) {
        Node part = elements.items[i];
        Node part_type = holds_data(part) ? node_operand(loader, part, TYPE_BASE) : NULL;
        part_type = bare_type(loader, part_type);
        if (node_tag(part_type) && has_prefix(type_name(loader, part_type), prefix)) {
            return part;
        }
    }
    return NULL;
}

static Node type_of(Loader *loader, Node part) {
    return bare_type(loader, node_operand(loader, part, TYPE_BASE));
}

// Each element lies in a head, beside a base that holds the later ones. So they lie in reverse.
static const Shape *tuple_shape(ShapeReader *reader, Node type, Shape *record) {
    Loader *loader = reader->loader;
    Node pack = node_operand(loader, node_operand(loader, type, TYPE_TEMPLATE_ARGUMENTS), 0);
    unsigned count = node_operands(loader, node_operand(loader, pack, TEMPLATE_VALUE)).count;
    ShapeMember *members = SCRATCH(loader, ShapeMember, count);
    uint64_t bit = 0;
    for (unsigned i = 0; i < count; i++) {
        Node rest = part_of(loader, type, "_Tuple_impl<");
        type = type_of(loader, rest);
        Node head = part_of(loader, type, "_Head_base<");
        Node element = part_of(loader, type_of(loader, head), "");
        if (!element) {
            return NULL;
        }
        reader->owner = type_name(loader, type_of(loader, head));
        bit = saturating_add(bit, member_offset(rest));
        members[i].memory_bit =
            saturating_add(bit, saturating_add(member_offset(head), member_offset(element)));
        members[i].shape =
            shape_read_numbered(reader, node_operand(loader, element, TYPE_BASE), "argument", i);
        if (!members[i].shape) {
            return NULL;
        }
        shape_include(record, members[i].shape, members[i].memory_bit);
    }
    record->count = count;
    return count ? shape_lay_out(record, members) : NULL;
}

// Its methods rely on the bits past the last being zero.
static const Shape *bitset_shape(Loader *loader, const Shape *record, uint64_t bits) {
    uint64_t memory_bits = record->memory_bits;
    if (bits > memory_bits || memory_bits % 8 || memory_bits > MOST_INTEGER_BITS) {
        return NULL;
    }
    Shape *shape = shape_copy(
        loader, shape_narrowed(loader, shape_integer(loader, memory_bits), bits, memory_bits));
    shape->name = record->name;
    shape->alignment = sizeof(uint64_t);
    shape->is_restricted = bits < memory_bits;
    return shape;
}

static const Shape *ordering_shape(Loader *loader, const Shape *record, bool is_partial) {
    static const uint64_t VALUES[] = {UINT64_MAX, 0, 1, 2}; // less, equal, greater, unordered
    Shape *shape = shape_integer(loader, 8);
    shape->name = record->name;
    shape->is_signed = shape->is_restricted = true;
    shape->enumerators = VALUES;
    shape->enumerator_count = (uint32_t)COUNT_OF(VALUES) - !is_partial;
    return shape;
}

bool shape_read_standard(ShapeReader *reader, Node type, Shape *record, const Shape **shape) {
    static const char BITSET[] = "bitset<";
    Loader *loader = reader->loader;
    const char *name = record->name;
    uint64_t bits = has_prefix(name, BITSET) ? strtoull(name + strlen(BITSET), NULL, 10) : 0;
    bool is_partial = strcmp(name, "partial_ordering") == 0;
    bool is_ordering =
        is_partial || strcmp(name, "weak_ordering") == 0 || strcmp(name, "strong_ordering") == 0;
    Node value = is_ordering && record->memory_bits == 8 ? part_of(loader, type, "") : NULL;
    if (has_prefix(name, "tuple<") && part_of(loader, type, "_Tuple_impl<")) {
        *shape = tuple_shape(reader, type, record);
    } else if (bits && part_of(loader, type, "_Base_bitset<")) {
        *shape = bitset_shape(loader, record, bits);
    } else if (value && strcmp(type_name(loader, value), "_M_value") == 0) {
        *shape = ordering_shape(loader, record, is_partial);
    } else {
        return false;
    }
    return true;
}
