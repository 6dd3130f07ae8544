// std::optional, std::variant and std::expected: unions beside a selector that names the live
// member.
//
// They are known by the members that libstdc++ gives them, which its ABI fixes. In any other
// library they are read as what they are made of, and their union is refused as a result.
#include "front/llvm/decoder.h"
#include "front/llvm/shape_reader.h"
#include "front/llvm/values.h"

enum { MOST_NESTING = 32, MOST_SHARED_NUMBERS = 4096 };

// A member, at any depth of a class.
typedef struct {
    Node type; // NULL if there is no such member
    uint64_t memory_bit;
} Found;

typedef struct {
    ShapeReader *reader;
    Shape *record;
    VEC(ShapeAlternative) alternatives;
    bool has_failed;
} Choice;

// Looks into bases and anonymous members too, as the language does.
static Found find_in(Loader *loader, Found whole, const char *name, unsigned *budget) {
    Nodes elements = type_elements(loader, bare_type(loader, whole.type));
    for (unsigned i = 0; i < elements.count && *budget; i++) {
        Node element = elements.items[i];
        if (!holds_data(element)) {
            continue;
        }
        Found part = {node_operand(loader, element, TYPE_BASE),
                      saturating_add(whole.memory_bit, member_offset(element))};
        const char *own = type_name(loader, element);
        if (!*own) {
            --*budget;
            part = find_in(loader, part, name, budget);
        }
        if (*own ? strcmp(own, name) == 0 : part.type != NULL) {
            return part;
        }
    }
    return (Found){0};
}

static Found find(Loader *loader, Found whole, const char *name) {
    unsigned budget = MOST_NESTING;
    return find_in(loader, whole, name, &budget);
}

// Its type is the template's argument with this number.
static void add_alternative(Choice *choice, Found found, unsigned argument, uint64_t selector,
                            const char *name) {
    const Shape *shape = shape_read_numbered(choice->reader, found.type, "argument", argument);
    choice->has_failed |= !shape;
    if (shape && shape->data_end) {
        ShapeAlternative alternative = {selector, name, shape, found.memory_bit, 0};
        shape_include(choice->record, shape, found.memory_bit);
        loader_require(choice->reader->loader, VEC_PUSH(&choice->alternatives, alternative));
    }
}

static ShapeMember read_selector(Choice *choice, Found found, const char *name) {
    const Shape *shape = shape_read(choice->reader, found.type, name);
    choice->has_failed |= !shape || !shape_is_integer(shape) || shape->memory_bits > 64;
    return (ShapeMember){.name = name, .shape = shape, .memory_bit = found.memory_bit};
}

static ShapeMember read_optional(Choice *choice, Found whole) {
    Loader *loader = choice->reader->loader;
    Found payload = find(loader, whole, "_M_payload");
    add_alternative(choice, find(loader, find(loader, payload, "_M_payload"), "_M_value"), 0, 1,
                    "value");
    return read_selector(choice, find(loader, payload, "_M_engaged"), "has_value");
}

static ShapeMember read_expected(Choice *choice, Found whole) {
    Loader *loader = choice->reader->loader;
    Found value = find(loader, whole, "_M_val"); // absent for void
    if (value.type) {
        add_alternative(choice, value, 0, 1, "value");
    }
    add_alternative(choice, find(loader, whole, "_M_unex"), 1, 0, "error");
    return read_selector(choice, find(loader, whole, "_M_has_value"), "has_value");
}

// Before C++20 some alternatives are stored as bytes, so their types come from the template.
static ShapeMember read_variant(Choice *choice, Found whole) {
    Loader *loader = choice->reader->loader;
    Node pack = node_operand(loader, node_operand(loader, whole.type, TYPE_TEMPLATE_ARGUMENTS), 0);
    Nodes arguments = node_operands(loader, node_operand(loader, pack, TEMPLATE_VALUE));
    uint64_t *indices = SCRATCH(loader, uint64_t, arguments.count);
    Found rest = find(loader, whole, "_M_u");
    choice->has_failed |= !rest.type || !arguments.count;
    for (unsigned i = 0; i < arguments.count && !choice->has_failed; i++) {
        Found stored = {node_operand(loader, arguments.items[i], TEMPLATE_TYPE), rest.memory_bit};
        add_alternative(choice, stored, i, indices[i] = i, keep_format(loader, "%u", i));
    }
    ShapeMember selector = read_selector(choice, find(loader, whole, "_M_index"), "index");
    if (!choice->has_failed) {
        Shape *index = shape_copy(loader, selector.shape);
        index->enumerator_count = arguments.count;
        index->enumerators = indices;
        selector.shape = index;
    }
    return selector;
}

// Whether each of the number's values is one of the place's, so that it prints as it is.
static bool has_room_for(const Shape *place, const Shape *number) {
    if (shape_is_integer(place) && shape_is_integer(number)) {
        return (place->is_signed || !number->is_signed) &&
               LLVMGetIntTypeWidth(place->leaf) - place->is_signed >=
                   LLVMGetIntTypeWidth(number->leaf) - number->is_signed;
    }
    return place->dialect == number->dialect && place->leaf == number->leaf;
}

static bool can_show(const Shape *shown, const Shape *other) {
    bool fits = other->numbers <= shown->numbers && other->numbers <= MOST_SHARED_NUMBERS;
    for (uint64_t i = 0, offset = 0; fits && i < other->numbers; i++) {
        fits = has_room_for(shape_number(shown, i, &offset), shape_number(other, i, &offset));
    }
    return fits || shown == other;
}

// Each number of a result costs a public row, so the alternatives share those of a largest one
// where they fit. An input has them apart, so that each is held to its own type.
static const Shape *shared_shape(const ShapeAlternative *alternatives, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) {
        const Shape *shown = alternatives[i].shape;
        bool fits = true;
        for (uint64_t k = 0; fits && k < count; k++) {
            const Shape *other = alternatives[k].shape;
            fits = other->memory_bits <= shown->memory_bits && !other->refusal &&
                   can_show(shown, other);
        }
        if (fits) {
            return shown;
        }
    }
    return NULL;
}

const Shape *shape_lay_out_choice(Loader *loader, Shape *record, const ShapeAlternative *given,
                                  uint64_t count, ShapeMember selector, bool is_result) {
    const Shape *shown = is_result && count > 1 ? shared_shape(given, count) : NULL;
    ShapeMember *members = SCRATCH(loader, ShapeMember, count + 1);
    ShapeAlternative *alternatives = SCRATCH(loader, ShapeAlternative, count + 1);
    if (shown) {
        members[record->count++] = (ShapeMember){.name = "value", .shape = shown};
    }
    for (uint64_t i = 0; i < count; i++) {
        const Shape *shape = given[i].shape;
        if (shown) {
            record->conversions = saturating_add(
                record->conversions,
                saturating_add(shape->conversions, shape == shown ? 0 : shape->numbers));
        } else {
            members[record->count++] = (ShapeMember){.name = given[i].name, .shape = shape};
        }
        alternatives[i] = given[i];
        alternatives[i].member = record->count - 1;
    }
    members[record->count++] = selector;
    record->alternative_count = count;
    record->alternatives = alternatives;
    record->is_restricted = true;
    return shape_lay_out(record, members);
}

static const Shape *finish(const Choice *choice, ShapeMember selector) {
    shape_include(choice->record, selector.shape, selector.memory_bit);
    return shape_lay_out_choice(choice->reader->loader, choice->record, choice->alternatives.items,
                                choice->alternatives.count, selector, choice->reader->is_result);
}

bool shape_read_choice(ShapeReader *reader, Node type, Shape *record, const Shape **shape) {
    static const struct {
        const char *prefix;
        const char *member;
        ShapeMember (*read)(Choice *choice, Found whole);
    } KINDS[] = {{"optional<", "_M_payload", read_optional},
                 {"variant<", "_M_index", read_variant},
                 {"expected<", "_M_has_value", read_expected}};
    Found whole = {type, 0};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (has_prefix(record->name, KINDS[i].prefix) &&
            find(reader->loader, whole, KINDS[i].member).type) {
            Choice choice = {.reader = reader, .record = record};
            ShapeMember selector = KINDS[i].read(&choice, whole);
            *shape = choice.has_failed ? NULL : finish(&choice, selector);
            VEC_FREE(&choice.alternatives);
            return true;
        }
    }
    return false;
}
