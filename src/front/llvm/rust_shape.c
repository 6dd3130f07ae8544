// Reads the shape of a Rust type from debug information, which lists fields as they are declared.
// What is not known to be safe at the circuit's edge is refused.
#include <inttypes.h>

#include "front/llvm/rust_shape.h"
#include "front/llvm/values.h"

enum { MOST_DEPTH = 64 };

const Shape RUST_NEVER = {
    .kind = SHAPE_RECORD, .form = IR_FORM_UNIT, .name = "!", .is_plain = true, .alignment = 1};

const Shape *rust_refuse(RustReader *reader, const char *refusal) {
    reader->refusal = reader->refusal ? reader->refusal : refusal;
    return NULL;
}

Shape *rust_new_record(Loader *loader, Node type) {
    uint64_t alignment = LLVMDITypeGetAlignInBits(LLVMValueAsMetadata(type)) / 8;
    return shape_copy(loader, &(Shape){.kind = SHAPE_RECORD,
                                       .name = type_name(loader, type),
                                       .memory_bits = type_bits(type),
                                       .alignment = alignment ? alignment : 1});
}

static const Shape *read_fields(RustReader *reader, Node type);

static const Shape *read_primitive(RustReader *reader, Node type) {
    Loader *loader = reader->loader;
    LLVMContextRef context = loader->context;
    const char *name = type_name(loader, type);
    uint64_t bits = type_bits(type);
    bool is_char = strcmp(name, "char") == 0 && bits == 32;
    Shape *shape = NULL;
    if (!bits) {
        return *name == '!' ? &RUST_NEVER : read_fields(reader, type);
    }
    if (strcmp(name, "bool") == 0 && bits == 8) {
        shape = shape_leaf(loader, LLVMInt1TypeInContext(context), bits);
    } else if (*name == 'f' && (bits == 32 || bits == 64)) {
        shape = shape_leaf(
            loader, (bits == 32 ? LLVMFloatTypeInContext : LLVMDoubleTypeInContext)(context), bits);
    } else if ((*name == 'u' || *name == 'i' || is_char) && bits % 8 == 0 && bits <= 128) {
        shape = shape_integer(loader, bits);
    } else {
        return rust_refuse(reader, keep_format(loader, "the type %s, which is unsupported", name));
    }
    shape->name = name;
    shape->is_signed = *name == 'i';
    shape->form = is_char ? IR_FORM_UNICODE : IR_FORM_PLAIN;
    return shape;
}

static const Shape *read_array(RustReader *reader, Node type) {
    Loader *loader = reader->loader;
    Nodes ranges = type_elements(loader, type);
    LLVMValueRef length =
        ranges.count == 1
            ? LLVMIsAConstantInt(node_operand(loader, ranges.items[0], SUBRANGE_COUNT))
            : NULL;
    const Shape *element =
        length ? rust_read_part(reader, node_operand(loader, type, TYPE_BASE)) : NULL;
    if (!element) {
        return NULL;
    }
    uint64_t count = LLVMConstIntGetZExtValue(length);
    Shape *array = shape_array(loader, element, count);
    if (!array) {
        return rust_refuse(reader, "an array that is too large");
    }
    array->name = keep_format(loader, "[%s; %" PRIu64 "]", element->name, count);
    return element == &RUST_NEVER && count ? &RUST_NEVER : array;
}

// rustc calls the fields of a tuple __0, __1 and so on.
static bool is_numbered(Loader *loader, Nodes fields) {
    for (unsigned i = 0; i < fields.count; i++) {
        char *end = NULL;
        const char *name = type_name(loader, fields.items[i]);
        if (!has_prefix(name, "__") || strtoul(name + 2, &end, 10) != i || *end ||
            end == name + 2) {
            return false;
        }
    }
    return true;
}

// It may be larger than its field, as a variant or an aligned struct is.
static const Shape *newtype(Loader *loader, Node type, ShapeMember field) {
    const Shape *record = rust_new_record(loader, type);
    return record->memory_bits == field.shape->memory_bits &&
                   record->alignment <= field.shape->alignment
               ? field.shape
               : rust_holder(loader, type,
                             (ShapeHolder){.target = field.shape, .memory_bit = field.memory_bit});
}

// Of a struct, a tuple or a variant. A lone field without a name stands for it, except in a tuple.
static const Shape *read_fields(RustReader *reader, Node type) {
    Loader *loader = reader->loader;
    Nodes fields = type_elements(loader, type);
    Shape *record = rust_new_record(loader, type);
    ShapeMember *members = SCRATCH(loader, ShapeMember, fields.count);
    for (unsigned i = 0; i < fields.count; i++) {
        if (node_tag(fields.items[i]) != DWARF_MEMBER) {
            return NULL;
        }
    }
    bool is_tuple = is_numbered(loader, fields);
    bool is_newtype = is_tuple && fields.count == 1 && *record->name != '(';
    for (unsigned i = 0; i < fields.count; i++) {
        Node field = fields.items[i];
        const Shape *shape = (is_newtype ? rust_read : rust_read_part)(
            reader, node_operand(loader, field, TYPE_BASE));
        if (!shape || shape == &RUST_NEVER) {
            return shape;
        }
        members[record->count++] = (ShapeMember){.name = is_tuple ? NULL : type_name(loader, field),
                                                 .shape = shape,
                                                 .memory_bit = member_offset(field)};
        shape_include(record, shape, member_offset(field));
    }
    record->form = fields.count ? IR_FORM_PLAIN : IR_FORM_UNIT;
    return is_newtype ? newtype(loader, type, members[0]) : shape_lay_out(record, members);
}

// "PallasBase" is the dialect's __zkllvm_field_pallas_base.
static const Shape *read_field_element(Loader *loader, Node type) {
    Text keyword = {0};
    text_printf(&keyword, "__zkllvm_field");
    for (const char *at = type_name(loader, type); *at; at++) {
        bool is_capital = *at >= 'A' && *at <= 'Z';
        text_printf(&keyword, is_capital ? "_%c" : "%c", is_capital ? *at - 'A' + 'a' : *at);
    }
    const DialectType *field = dialect_type_find(text_string(&keyword));
    text_free(&keyword);
    Shape *shape = field && 8 * (uint64_t)field->size == type_bits(type)
                       ? shape_of_dialect(loader, field)
                       : NULL;
    if (shape) {
        shape->name = type_name(loader, type);
    }
    return shape;
}

static const Shape *read_nonzero(RustReader *reader, Node type) {
    const Shape *integer = rust_read(reader, type_argument(reader->loader, type, 0));
    if (!integer || !shape_is_integer(integer) || integer->form ||
        integer->memory_bits != type_bits(type)) {
        return NULL;
    }
    Shape *shape = shape_copy(reader->loader, integer);
    shape->name = type_name(reader->loader, type);
    shape->form = IR_FORM_NONZERO;
    return shape;
}

// Their unsafe code relies on what these fields hold, and the user cannot assert it.
static bool is_library_secret(Loader *loader, Node type, const char *path) {
    static const char *const CRATES[] = {"core", "alloc", "std", "assigner"};
    bool is_library = false;
    for (size_t i = 0; i < COUNT_OF(CRATES); i++) {
        is_library |= has_prefix(path, CRATES[i]) && strcspn(path, ":") == strlen(CRATES[i]);
    }
    Nodes fields = type_elements(loader, type);
    for (unsigned i = 0; is_library && i < fields.count; i++) {
        if (!node_tag(fields.items[i]) ||
            (LLVMDITypeGetFlags(LLVMValueAsMetadata(fields.items[i])) & LLVMDIFlagAccessibility) !=
                LLVMDIFlagPublic) {
            return true;
        }
    }
    return false;
}

static const Shape *read_struct(RustReader *reader, Node type) {
    Loader *loader = reader->loader;
    const char *name = type_name(loader, type);
    const char *path = namespace_path(loader, type);
    Nodes elements = type_elements(loader, type);
    const Shape *known =
        strcmp(path, "assigner::fields") == 0 ? read_field_element(loader, type) : NULL;
    if (known || rust_read_slice(reader, type, &known)) {
        return known;
    }
    if (*name == '{') {
        return rust_refuse(reader, "a closure or a future; take or return plain data");
    }
    if (elements.count == 1 && node_tag(elements.items[0]) == DWARF_VARIANT_PART) {
        return rust_read_variants(reader, type, elements.items[0]);
    }
    if (strcmp(path, "core::num::nonzero") == 0 && has_prefix(name, "NonZero<")) {
        return read_nonzero(reader, type);
    }
    if (is_library_secret(loader, type, path)) {
        return rust_refuse(
            reader, keep_format(loader,
                                "%s::%.*s, whose private fields cannot be held to their meaning; "
                                "take or return the plain data that it is made from",
                                path, (int)strcspn(name, "<"), name));
    }
    return read_fields(reader, type);
}

static const Shape *read_new(RustReader *reader, Node type) {
    if (!node_tag(type) || node_tag(type) == DWARF_VARIABLE || has_flag(type, LLVMDIFlagFwdDecl)) {
        return NULL;
    }
    switch (node_tag(type)) {
    case DWARF_BASE_TYPE:
        return read_primitive(reader, type);
    case DWARF_ARRAY:
        return read_array(reader, type);
    case DWARF_STRUCT:
        return read_struct(reader, type);
    case DWARF_ENUMERATION:
        return rust_read_fieldless(reader, type);
    case DWARF_POINTER:
        return rust_read_pointer(reader, type);
    case DWARF_UNION:
        return rust_refuse(
            reader, keep_format(reader->loader,
                                "the union %s, and nothing says which of its bytes are live; use "
                                "an enum, or an array and a count",
                                type_name(reader->loader, type)));
    default:
        return NULL;
    }
}

// A failure fails everything that contains it at once, so only successes need remembering.
const Shape *rust_read(RustReader *reader, Node type) {
    Loader *loader = reader->loader;
    const Shape **known = (const Shape **)map_get(&loader->rust_shapes, type);
    if (!known) {
        known = SCRATCH(loader, const Shape *, 2); // as an input, and as a result
        map_set(loader, &loader->rust_shapes, type, (void *)known);
    }
    const Shape **shape = &known[reader->is_result];
    if (!*shape && reader->depth == MOST_DEPTH) {
        return rust_refuse(reader, "a type that contains itself or nests too deeply; keep the "
                                   "nodes in an array, and link them by index");
    }
    if (!*shape) {
        reader->depth++;
        *shape = read_new(reader, type);
        reader->depth--;
    }
    return *shape ? *shape : rust_refuse(reader, UNKNOWN_LAYOUT);
}

const Shape *rust_read_part(RustReader *reader, Node type) {
    const Shape *shape = rust_read(reader, type);
    return shape && shape->is_slice
               ? rust_refuse(reader, "a slice, str, Vec or String inside another type; make it a "
                                     "parameter of its own, or use an array and a count")
               : shape;
}

const Shape *rust_shape_of(Loader *loader, Node type, bool is_result, const char **refusal) {
    RustReader reader = {.loader = loader, .is_result = is_result};
    const Shape *shape = rust_read(&reader, type);
    if (shape == &RUST_NEVER && !is_result) {
        shape = rust_refuse(&reader, "a type that has no values");
    } else if (shape && shape->conversions > MOST_CONVERSIONS) {
        shape =
            rust_refuse(&reader, "too many fields and variants; put those that repeat in arrays");
    }
    *refusal = reader.refusal;
    return shape;
}
