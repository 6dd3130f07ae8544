// Rust's enums. One without fields is its discriminant. Any other is a choice, whose selector is
// the variant's position in the source, whatever tag or niche rustc has chosen.
#include "front/llvm/decoder.h"
#include "front/llvm/rust_shape.h"

typedef struct {
    uint32_t count; // of the variants that can occur
    uint64_t *selectors;
    const char **names;
    ShapeVariant *variants;
    uint32_t untagged;
    uint32_t alternative_count;
    ShapeAlternative *alternatives;
} Variants;

static Shape *named_integer(Loader *loader, Node type, const Shape *integer, const Variants *all) {
    Shape *shape = shape_copy(loader, integer);
    shape->name = type_name(loader, type);
    shape->form = IR_FORM_NAMED;
    shape->enumerator_count = all->count;
    shape->enumerators = all->selectors;
    shape->enumerator_names = all->names;
    return shape;
}

static Variants room_for(Loader *loader, unsigned count) {
    return (Variants){.selectors = SCRATCH(loader, uint64_t, count),
                      .names = SCRATCH(loader, const char *, count),
                      .variants = SCRATCH(loader, ShapeVariant, count),
                      .alternatives = SCRATCH(loader, ShapeAlternative, count)};
}

const Shape *rust_read_fieldless(RustReader *reader, Node type) {
    Loader *loader = reader->loader;
    const Shape *base = rust_read(reader, node_operand(loader, type, TYPE_BASE));
    Nodes enumerators = type_elements(loader, type);
    Variants all = room_for(loader, enumerators.count);
    if (!base || !shape_is_integer(base) || base->memory_bits != type_bits(type)) {
        return NULL;
    }
    if (base->memory_bits > 64) {
        return rust_refuse(reader, "an enum with a discriminant of 128 bits; use at most 64");
    }
    for (; all.count < enumerators.count; all.count++) {
        Node enumerator = enumerators.items[all.count];
        if (!enumerator_value(enumerator, &all.selectors[all.count])) {
            return NULL;
        }
        all.names[all.count] = node_text(loader, enumerator, ENUMERATOR_NAME);
    }
    return all.count ? named_integer(loader, type, base, &all) : &RUST_NEVER;
}

// A variant that holds a type without values is left out: memory may have no way to spell it.
static bool add_variant(RustReader *reader, Variants *all, Node member, uint64_t position) {
    Loader *loader = reader->loader;
    Node fields = node_tag(member) == DWARF_MEMBER ? node_operand(loader, member, TYPE_BASE) : NULL;
    const Shape *data = node_tag(fields) == DWARF_STRUCT ? rust_read_part(reader, fields) : NULL;
    if (!data || data == &RUST_NEVER) {
        return data != NULL;
    }
    const char *name = type_name(loader, member);
    LLVMValueRef tag = LLVMIsAConstantInt(node_operand(loader, member, MEMBER_EXTRA));
    all->untagged += !tag;
    all->selectors[all->count] = position;
    all->names[all->count] = name;
    all->variants[all->count++] = (ShapeVariant){position, tag};
    if (type_elements(loader, fields).count) {
        all->alternatives[all->alternative_count++] =
            (ShapeAlternative){position, name, data, member_offset(member), 0};
    }
    return true;
}

// NULL unless the tag tells the variants apart.
static const ShapeTag *read_tag(Loader *loader, Node variant_part, const Variants *all,
                                uint64_t enum_bits) {
    Node member = node_operand(loader, variant_part, TYPE_DISCRIMINATOR);
    ShapeTag *tag = SCRATCH(loader, ShapeTag, 1);
    *tag = (ShapeTag){.count = all->count, .variants = all->variants};
    if (node_tag(member) != DWARF_MEMBER) {
        return all->count == 1 && all->untagged == 1 ? tag : NULL;
    }
    uint64_t bits = type_bits(member);
    tag->memory_bit = member_offset(member);
    if (all->untagged > 1 || !bits || bits > 128 || bits % 8 || tag->memory_bit % 8 ||
        saturating_add(tag->memory_bit, bits) > enum_bits) {
        return NULL;
    }
    tag->type = LLVMIntTypeInContext(loader->context, (unsigned)bits);
    return tag;
}

// null can stand for None only if nothing in Some is spelled so.
static bool is_plain_option(Loader *loader, Node type, const Variants *all) {
    IrForm inner = all->alternative_count == 1 ? all->alternatives[0].shape->form : IR_FORM_UNIT;
    return inner != IR_FORM_UNIT && inner != IR_FORM_OPTION &&
           strcmp(namespace_path(loader, type), "core::option") == 0 &&
           has_prefix(type_name(loader, type), "Option<");
}

const Shape *rust_read_variants(RustReader *reader, Node type, Node variant_part) {
    Loader *loader = reader->loader;
    Nodes members = type_elements(loader, variant_part);
    Variants all = room_for(loader, members.count);
    for (unsigned i = 0; i < members.count; i++) {
        if (!add_variant(reader, &all, members.items[i], i)) {
            return NULL;
        }
    }
    if (!all.count) {
        return &RUST_NEVER;
    }
    Shape *record = rust_new_record(loader, type);
    record->form = is_plain_option(loader, type, &all) ? IR_FORM_OPTION : IR_FORM_ENUM;
    record->tag = read_tag(loader, variant_part, &all, record->memory_bits);
    record->conversions = all.count;
    record->data_end = record->memory_bits;
    for (uint32_t i = 0; i < all.alternative_count; i++) {
        shape_include(record, all.alternatives[i].shape, all.alternatives[i].memory_bit);
    }
    const Shape *index = shape_integer(loader, members.count <= 1 << 8 ? 8 : 32);
    ShapeMember selector = {.name = "variant", .shape = named_integer(loader, type, index, &all)};
    return record->tag ? shape_lay_out_choice(loader, record, all.alternatives,
                                              all.alternative_count, selector, reader->is_result)
                       : NULL;
}
