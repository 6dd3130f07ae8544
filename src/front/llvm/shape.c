// Reads a type's shape from debug information.
#include <stdio.h>

#include "front/llvm/dialect_names.h"
#include "front/llvm/passes.h"
#include "front/llvm/shape_reader.h"
#include "ir/enum_base.h"

// Types that depend on their path are read again at each, so a few can take any number of steps.
enum { MOST_DEPTH = 128, MOST_STEPS = 1 << 18 };

uint64_t tag_number(LLVMValueRef function, const char *tag, const char *path) {
    uint64_t number = 0;
    for (const char *at = tag_get(function, WHOLE_FUNCTION, tag); at; at = strchr(at, ';')) {
        at += *at == ';';
        if (has_prefix(at, path) && at[strlen(path)] == '=') {
            uint64_t found = strtoull(at + strlen(path) + 1, NULL, 10);
            if (number && found != number) {
                return 0;
            }
            number = found;
        }
    }
    return number;
}

static LLVMTypeRef float_type(const ShapeReader *reader, Node type, uint64_t bits) {
    LLVMContextRef context = reader->loader->context;
    switch (bits) {
    case 16:
        return node_prints(type, "__bf16") ? LLVMBFloatTypeInContext(context)
                                           : LLVMHalfTypeInContext(context);
    case 32:
        return LLVMFloatTypeInContext(context);
    case 64:
        return LLVMDoubleTypeInContext(context);
    case 128:
        return node_prints(type, "long double") &&
                       strstr(LLVMGetDataLayoutStr(LLVMGetGlobalParent(reader->function)), "f80")
                   ? LLVMX86FP80TypeInContext(context)
                   : LLVMFP128TypeInContext(context);
    default:
        return NULL;
    }
}

// Results print by value, so in a result a float cannot stand for other bits.
static const Shape *float_shape(const ShapeReader *reader, Node type, uint64_t bits) {
    enum { X87_BITS = 80 };
    LLVMTypeRef leaf = float_type(reader, type, bits);
    Shape *shape = leaf ? shape_leaf(reader->loader, leaf, bits) : NULL;
    if (shape) {
        shape->data_end = LLVMGetTypeKind(leaf) == LLVMX86_FP80TypeKind ? X87_BITS : bits;
        shape->free_bits = !reader->is_result && (bits == 32 || bits == 64) ? bits : 0;
    }
    return shape;
}

static const Shape *basic_shape(const ShapeReader *reader, Node type) {
    Loader *loader = reader->loader;
    uint64_t bits = type_bits(type);
    if (!bits || bits % 8 || bits > MOST_INTEGER_BITS) {
        return NULL;
    }
    if (node_prints(type, "DW_ATE_float")) {
        return float_shape(reader, type, bits);
    }
    if (node_prints(type, "DW_ATE_complex_float")) {
        return bits <= 128 ? shape_array(loader, float_shape(reader, type, bits / 2), 2) : NULL;
    }
    if (node_prints(type, "DW_ATE_boolean")) {
        return shape_leaf(loader, LLVMInt1TypeInContext(loader->context), bits);
    }
    bool is_signed = node_prints(type, "DW_ATE_signed");
    if (!is_signed && !node_prints(type, "DW_ATE_unsigned") && !node_prints(type, "DW_ATE_UTF")) {
        return NULL;
    }
    const char *name = type_name(loader, type);
    Shape *shape = shape_integer(loader, bits);
    shape->is_signed = is_signed;
    shape->is_character = strcmp(name, "char") == 0 || strcmp(name, "char8_t") == 0;
    shape->is_bit_precise = strstr(name, "_BitInt") != NULL;
    shape->free_bits = shape->is_bit_precise ? 0 : bits;
    return shape;
}

// These standard classes hold only their template's arguments, which their names spell in full. 0
// unless just one of the widths there takes this much memory.
static uint64_t width_in_name(const char *name, uint64_t memory_bits) {
    static const char KEYWORD[] = "_BitInt(";
    static const char *const HOLDERS[] = {"array<",    "pair<",    "_Head_base<",
                                          "optional<", "variant<", "expected<"};
    bool is_holder = false;
    for (size_t i = 0; name && i < COUNT_OF(HOLDERS); i++) {
        is_holder |= has_prefix(name, HOLDERS[i]);
    }
    uint64_t width = 0;
    for (const char *at = name; is_holder && (at = strstr(at, KEYWORD));) {
        uint64_t found = strtoull(at += strlen(KEYWORD), NULL, 10);
        if (found <= memory_bits && (memory_bits == 8 || found > memory_bits / 2)) {
            is_holder = !width || found == width;
            width = found;
        }
    }
    return is_holder ? width : 0;
}

// Memory holds a _BitInt extended, so a result is right without its width. An input is not.
static const Shape *with_width(const ShapeReader *reader, const Shape *integer, Node type) {
    Loader *loader = reader->loader;
    uint64_t bits = integer->memory_bits;
    if (has_typedef(loader, type, FULL_WIDTH_TYPEDEF)) {
        return shape_narrowed(loader, integer, bits, bits);
    }
    // Clang names it from version 22 on.
    const char *named = strchr(type_name(loader, bare_type(loader, type)), '(');
    uint64_t width = named ? strtoull(named + 1, NULL, 10) : 0;
    if (width && width <= bits) {
        return shape_narrowed(loader, integer, width, bits);
    }
    width = tag_number(reader->function, TAG_WIDTHS, text_string(&reader->path));
    width = width ? width : width_in_name(reader->owner, bits);
    bool is_known = width && width <= bits;
    Shape *shape =
        shape_copy(loader, is_known ? shape_narrowed(loader, integer, width, bits) : integer);
    shape->depends_on_path = true;
    shape->refusal = is_known || reader->is_result ? NULL : UNKNOWN_WIDTH;
    return shape;
}

// Only an enum with a fixed base type can be declared so, and it has all that type's values.
static const Shape *declared_enum_shape(const ShapeReader *reader, Node type) {
    Loader *loader = reader->loader;
    uint64_t bits = type_bits(type);
    uint64_t base = tag_number(reader->function, TAG_ENUM_BASES, type_name(loader, type));
    if (!bits || bits % 8 || bits > MOST_INTEGER_BITS) {
        return NULL;
    }
    Shape *shape = base == ENUM_BASE_BOOL && bits == 8
                       ? shape_leaf(loader, LLVMInt1TypeInContext(loader->context), bits)
                       : shape_integer(loader, bits);
    shape->is_signed = base == ENUM_BASE_SIGNED;
    shape->is_sign_unknown = base <= ENUM_BASE_UNKNOWN;
    shape->depends_on_path = true;
    return shape;
}

static const Shape *enum_shape(ShapeReader *reader, Node type) {
    Loader *loader = reader->loader;
    if (has_flag(type, LLVMDIFlagFwdDecl)) {
        return declared_enum_shape(reader, type);
    }
    const Shape *base = shape_read(reader, node_operand(loader, type, TYPE_BASE), "");
    Nodes elements = type_elements(loader, type);
    if (!base || !shape_is_integer(base) || (elements.count && base->memory_bits > 64)) {
        return NULL;
    }
    uint64_t *values = SCRATCH(loader, uint64_t, elements.count);
    for (unsigned i = 0; i < elements.count; i++) {
        if (!enumerator_value(elements.items[i], &values[i])) {
            return NULL;
        }
    }
    Shape *shape = shape_copy(loader, base);
    shape->is_character = false;
    shape->is_restricted = elements.count != 0;
    shape->enumerator_count = elements.count;
    shape->enumerators = values;
    return shape;
}

static const Shape *array_shape(ShapeReader *reader, Node type) {
    Loader *loader = reader->loader;
    Nodes ranges = type_elements(loader, type);
    if (!ranges.count || ranges.count > MOST_DEPTH) {
        return NULL;
    }
    reader->depth += ranges.count;
    const Shape *element = shape_read(reader, node_operand(loader, type, TYPE_BASE), "");
    reader->depth -= ranges.count;
    Shape *shape = NULL;
    for (unsigned i = ranges.count; i--; element = shape) {
        LLVMValueRef count =
            LLVMIsAConstantInt(node_operand(loader, ranges.items[i], SUBRANGE_COUNT));
        if (!count) {
            return NULL;
        }
        // A flexible array member has a count of -1.
        long long length = LLVMConstIntGetSExtValue(count);
        shape = shape_array(loader, element, length < 0 ? 0 : (uint64_t)length);
    }
    if (shape && has_flag(type, LLVMDIFlagVector)) {
        uint64_t bits = type_bits(type);
        if (shape->element->kind != SHAPE_LEAF || !shape->is_plain || bits < shape->memory_bits ||
            bits < 8 || shape->element->leaf == LLVMInt1TypeInContext(loader->context)) {
            return NULL;
        }
        shape->kind = SHAPE_VECTOR;
        shape->memory_bits = bits;
        shape->outer_size = shape->alignment = bits / 8;
    }
    return shape;
}

// It keeps the enumerators that it has room for.
static const Shape *bit_field_shape(const ShapeReader *reader, const Shape *whole, uint64_t bits) {
    Loader *loader = reader->loader;
    if (!bits || !shape_is_integer(whole)) {
        return NULL;
    }
    uint64_t most = LLVMGetIntTypeWidth(whole->leaf);
    bits = bits < most ? bits : most;
    Shape *shape = shape_copy(loader, shape_narrowed(loader, whole, bits, bits));
    uint64_t *values = SCRATCH(loader, uint64_t, whole->enumerator_count);
    shape->is_plain = false;
    shape->enumerators = values;
    shape->enumerator_count = 0;
    for (uint32_t i = 0; i < whole->enumerator_count; i++) {
        uint64_t mask = UINT64_MAX >> (64 - bits);
        if (whole->enumerators[i] - (whole->is_signed ? ~(mask >> 1) : 0) <= mask) {
            values[shape->enumerator_count++] = whole->enumerators[i];
        }
    }
    if (whole->enumerator_count && !shape->enumerator_count && !reader->is_result) {
        shape->refusal = "a bit-field too narrow for any of its enumerators; widen it";
    }
    return shape;
}

static bool read_member(ShapeReader *reader, ShapeMember *member, Node element, unsigned *bases) {
    const char *name = type_name(reader->loader, element);
    bool is_base = node_tag(element) == DWARF_INHERITANCE;
    Node type = node_operand(reader->loader, element, TYPE_BASE);
    const Shape *shape = is_base ? shape_read_numbered(reader, type, "base", (*bases)++)
                                 : shape_read(reader, type, name);
    if (shape && has_flag(element, LLVMDIFlagBitField)) {
        shape = bit_field_shape(reader, shape, type_bits(element));
    }
    if (!shape || has_flag(element, LLVMDIFlagVirtual)) {
        return false;
    }
    *member = (ShapeMember){*name ? name : shape->name, shape, member_offset(element),
                            .is_anonymous = !*name && !is_base && shape->members};
    return true;
}

// The members of an anonymous struct or union are those of the record around it.
static ShapeMember *flattened(Loader *loader, Shape *record, const ShapeMember *members) {
    uint64_t count = 0;
    for (uint64_t i = 0; i < record->count; i++) {
        count += members[i].is_anonymous ? members[i].shape->count : 1;
    }
    ShapeMember *flat = SCRATCH(loader, ShapeMember, count);
    ShapeMember *next = flat;
    for (uint64_t i = 0; i < record->count; i++) {
        const Shape *inner = members[i].shape;
        if (!members[i].is_anonymous) {
            *next++ = members[i];
            continue;
        }
        record->refusal = record->refusal ? record->refusal : inner->refusal;
        for (uint64_t k = 0; k < inner->count; k++) {
            *next = inner->members[k];
            next++->memory_bit += members[i].memory_bit;
        }
    }
    record->count = count;
    return flat;
}

static const Shape *record_shape(ShapeReader *reader, Node type) {
    Loader *loader = reader->loader;
    if (has_flag(type, LLVMDIFlagFwdDecl)) {
        return NULL;
    }
    const char *name = type_name(loader, type);
    uint64_t alignment = LLVMDITypeGetAlignInBits(LLVMValueAsMetadata(type)) / 8;
    Shape *record = SCRATCH(loader, Shape, 1);
    *record = (Shape){.kind = SHAPE_RECORD,
                      .name = *name ? name : UNNAMED_RECORD,
                      .is_passed_by_address = has_flag(type, LLVMDIFlagTypePassByReference),
                      .memory_bits = type_bits(type),
                      .alignment = alignment ? alignment : 1};
    const Shape *standard = NULL;
    reader->owner = is_standard_class(loader, type) ? name : NULL;
    if (reader->owner && (shape_read_choice(reader, type, record, &standard) ||
                          shape_read_standard(reader, type, record, &standard))) {
        return standard;
    }
    Nodes elements = type_elements(loader, type);
    ShapeMember *members = SCRATCH(loader, ShapeMember, elements.count);
    for (unsigned i = 0, bases = 0; i < elements.count; i++) {
        ShapeMember member;
        if (!holds_data(elements.items[i])) {
            continue;
        }
        if (!read_member(reader, &member, elements.items[i], &bases)) {
            return NULL;
        }
        shape_include(record, member.shape, member.memory_bit);
        if (node_tag(elements.items[i]) == DWARF_MEMBER || member.shape->data_end) {
            members[record->count++] = member;
        }
    }
    if (node_tag(type) == DWARF_UNION) {
        shape_cover_union(reader, record, members);
    }
    return shape_lay_out(record, flattened(loader, record, members));
}

// Our headers' field elements, points and vectors are records that their names give away.
static const Shape *with_dialect_meaning(Loader *loader, const Shape *record) {
    if (!record || !record->is_plain || record->is_passed_by_address) {
        return record;
    }
    const DialectType *dialect = dialect_type_of_record(record->name);
    if (dialect && dialect->size == record->outer_size) {
        return shape_of_dialect(loader, dialect);
    }
    const Shape *lanes = record->count == 1 ? record->members[0].shape : NULL;
    if (!is_vector_record(record->name) || !lanes || lanes->kind != SHAPE_ARRAY || lanes->dialect ||
        !lanes->element->dialect || lanes->element->kind != SHAPE_LEAF ||
        lanes->outer_size != record->outer_size) {
        return record;
    }
    Shape *vector = shape_copy(loader, lanes);
    vector->kind = SHAPE_VECTOR;
    return vector;
}

static const Shape *pointer_shape(Loader *loader) {
    Shape *shape =
        shape_leaf(loader, LLVMPointerTypeInContext(loader->context, 0), IR_POINTER_BITS);
    shape->is_restricted = true;
    return shape;
}

static const Shape *new_shape(ShapeReader *reader, Node type) {
    switch (node_tag(type)) {
    case DWARF_BASE_TYPE:
        return basic_shape(reader, type);
    case DWARF_ENUMERATION:
        return enum_shape(reader, type);
    case DWARF_POINTER:
    case DWARF_REFERENCE:
    case DWARF_RVALUE_REFERENCE:
        return pointer_shape(reader->loader);
    case DWARF_ARRAY:
        return array_shape(reader, type);
    case DWARF_STRUCT:
    case DWARF_CLASS:
    case DWARF_UNION:
        return with_dialect_meaning(reader->loader, record_shape(reader, type));
    default:
        return NULL;
    }
}

// A failure fails everything that contains it at once, so only successes need remembering.
static const Shape *remembered_shape(ShapeReader *reader, Node type) {
    Loader *loader = reader->loader;
    const Shape **known = (const Shape **)map_get(&loader->shapes, type);
    if (!known) {
        known = SCRATCH(loader, const Shape *, 2); // as an input, and as a result
        map_set(loader, &loader->shapes, type, (void *)known);
    }
    const Shape *shape = known[reader->is_result];
    if (!shape && reader->depth < MOST_DEPTH && ++reader->steps < MOST_STEPS) {
        const char *owner = reader->owner;
        reader->depth++;
        shape = new_shape(reader, type);
        reader->depth--;
        reader->owner = owner;
        known[reader->is_result] = shape && !shape->depends_on_path ? shape : NULL;
    }
    return shape;
}

const Shape *shape_read(ShapeReader *reader, Node type, const char *path) {
    size_t length = reader->path.count;
    text_printf(&reader->path, "%s%s", *path ? "." : "", path);
    loader_require(reader->loader, !reader->path.failed);
    const Shape *shape = remembered_shape(reader, bare_type(reader->loader, type));
    shape = shape && shape->is_bit_precise ? with_width(reader, shape, type) : shape;
    reader->path.items[reader->path.count = length] = '\0';
    return shape;
}

const Shape *shape_read_numbered(ShapeReader *reader, Node type, const char *step,
                                 unsigned number) {
    char path[32];
    (void)snprintf(path, sizeof path, "%s %u", step, number);
    return shape_read(reader, type, path);
}

const Shape *shape_of(Loader *loader, Node type, LLVMValueRef function, uint32_t position) {
    ShapeReader reader = {loader, function, .is_result = position == SHAPE_OF_RESULT};
    if (reader.is_result) {
        text_printf(&reader.path, "r");
    } else {
        text_printf(&reader.path, "%u", position);
    }
    const Shape *shape = shape_read(&reader, type, "");
    text_free(&reader.path);
    return shape;
}
