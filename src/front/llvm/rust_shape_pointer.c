// References, boxes and vectors. At the circuit's edge each is what it points to, so no address is
// ever an input or a result.
#include "front/llvm/decoder.h"
#include "front/llvm/rust_shape.h"

#define BOX "alloc::boxed::Box<"
#define ON_THE_HEAP ", alloc::alloc::Global>"

enum { WORD_BITS = 64 };

// A field, at any depth of a struct.
typedef struct {
    Node type; // NULL if there is no such field
    uint64_t memory_bit;
} Field;

static Field field_of(Loader *loader, Field whole, const char *name) {
    Nodes fields = type_elements(loader, whole.type);
    for (unsigned i = 0; i < fields.count; i++) {
        Node field = fields.items[i];
        if (node_tag(field) == DWARF_MEMBER && strcmp(type_name(loader, field), name) == 0) {
            return (Field){node_operand(loader, field, TYPE_BASE),
                           saturating_add(whole.memory_bit, member_offset(field))};
        }
    }
    return (Field){0};
}

static bool is_word(Field field) {
    return node_tag(field.type) && type_bits(field.type) == WORD_BITS &&
           field.memory_bit % WORD_BITS == 0;
}

// The target's name, from that of a reference or a Box. NULL for any other pointer.
static const char *target_name(const char *name, Holding *holding) {
    *holding = *name == '&' ? HOLDS_BORROWED : HOLDS_OWNED;
    if (*name == '&') {
        return name + (has_prefix(name, "&mut ") ? strlen("&mut ") : 1);
    }
    return has_prefix(name, BOX) && has_suffix(name, ON_THE_HEAP) ? name + strlen(BOX) : NULL;
}

const Shape *rust_holder(Loader *loader, Node type, ShapeHolder holder) {
    const Shape *own = rust_new_record(loader, type);
    ShapeHolder *kept = SCRATCH(loader, ShapeHolder, 1);
    Shape *shape = holder.length_count ? shape_array(loader, holder.target, 0)
                                       : shape_copy(loader, holder.target);
    *kept = holder;
    shape->holder = kept;
    shape->is_plain = false;
    shape->is_slice |= holder.length_count != 0;
    shape->memory_bits = shape->data_end = own->memory_bits;
    shape->data_begin = 0;
    shape->alignment = own->alignment > shape->alignment ? own->alignment : shape->alignment;
    return shape;
}

static const Shape *refuse_pointer(RustReader *reader, const char *name) {
    return rust_refuse(
        reader, keep_format(reader->loader,
                            "%s, whose target is not plain data; use a value, a reference to "
                            "one, a slice or a str",
                            name));
}

const Shape *rust_read_pointer(RustReader *reader, Node type) {
    Loader *loader = reader->loader;
    ShapeHolder holder = {0};
    if (!target_name(type_name(loader, type), &holder.holding) || type_bits(type) != WORD_BITS) {
        return refuse_pointer(reader, type_name(loader, type));
    }
    holder.target = rust_read(reader, node_operand(loader, type, TYPE_BASE));
    return holder.target && holder.target != &RUST_NEVER ? rust_holder(loader, type, holder)
                                                         : holder.target;
}

static const Shape *slice_shape(RustReader *reader, Node type, ShapeHolder holder, Node element,
                                bool is_str) {
    if (reader->is_result) {
        return rust_refuse(reader, "a slice, str, Vec or String, but a result has a fixed size; "
                                   "return an array and a count");
    }
    holder.target = rust_read_part(reader, element);
    if (!holder.target) {
        return NULL;
    }
    if (!holder.target->numbers) {
        return rust_refuse(reader, "a slice of elements without data; take a count");
    }
    if (is_str) {
        Shape *byte = shape_integer(reader->loader, 8);
        byte->name = "u8";
        byte->form = IR_FORM_UTF8;
        byte->is_character = true;
        holder.target = byte;
    }
    return rust_holder(reader->loader, type, holder);
}

// A struct that ends in a slice, such as a Path, has the same two fields.
static const Shape *read_wide_pointer(RustReader *reader, Node type) {
    Loader *loader = reader->loader;
    Field pointer = field_of(loader, (Field){type, 0}, "data_ptr");
    Field length = field_of(loader, (Field){type, 0}, "length");
    ShapeHolder holder = {
        .memory_bit = pointer.memory_bit, .length_count = 1, .length_bits = {length.memory_bit}};
    const char *target = target_name(type_name(loader, type), &holder.holding);
    bool is_str = target && (strcmp(target, "str") == 0 || strcmp(target, "str" ON_THE_HEAP) == 0);
    if (!target || (!is_str && *target != '[')) {
        return refuse_pointer(reader, type_name(loader, type));
    }
    return is_word(pointer) && is_word(length) && type_bits(type) == (uint64_t)2 * WORD_BITS
               ? slice_shape(reader, type, holder, node_operand(loader, pointer.type, TYPE_BASE),
                             is_str)
               : NULL;
}

// Three words leave room for nothing but these.
static const Shape *read_vector(RustReader *reader, Node type, bool is_str) {
    Loader *loader = reader->loader;
    Field vector = is_str ? field_of(loader, (Field){type, 0}, "vec") : (Field){type, 0};
    Field buffer = field_of(loader, vector, "buf");
    Field inner = field_of(loader, buffer, "inner");
    Field pointer = field_of(loader, inner.type ? inner : buffer, "ptr");
    Field capacity = field_of(loader, inner.type ? inner : buffer, "cap");
    Field length = field_of(loader, vector, "len");
    ShapeHolder holder = {
        HOLDS_OWNED, NULL, pointer.memory_bit, 2, {length.memory_bit, capacity.memory_bit}};
    return is_word(pointer) && is_word(capacity) && is_word(length) &&
                   type_bits(type) == (uint64_t)3 * WORD_BITS &&
                   has_suffix(type_name(loader, vector.type), ON_THE_HEAP)
               ? slice_shape(reader, type, holder, type_argument(loader, vector.type, 0), is_str)
               : NULL;
}

bool rust_read_slice(RustReader *reader, Node type, const Shape **shape) {
    const char *name = type_name(reader->loader, type);
    const char *path = namespace_path(reader->loader, type);
    bool is_string = strcmp(path, "alloc::string") == 0 && strcmp(name, "String") == 0;
    if (is_string || (strcmp(path, "alloc::vec") == 0 && has_prefix(name, "Vec<"))) {
        *shape = read_vector(reader, type, is_string);
        return true;
    }
    if (*name == '&' || *name == '*' || has_prefix(name, BOX)) {
        *shape = read_wide_pointer(reader, type);
        return true;
    }
    return false;
}
