// Matches an entry's shape with its parameter's type.
#include "inputs/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "inputs/names.h"
#include "inputs/point.h"

static uint64_t count_children(const cJSON *node) {
    uint64_t count = 0;
    for (const cJSON *child = node->child; child; child = child->next) {
        count++;
    }
    return count;
}

static Item first_part(const Item *item, const IrType *whole) {
    return (Item){item->node->child, item->key ? item->key->first : NULL, item, whole, 0};
}

static void next_part(Item *part) {
    bool is_member = part->whole && part->whole->kind == IR_TYPE_STRUCT;
    part->key = is_member && part->key ? part->key->next : part->key;
    part->index++;
}

// The parts of `whole`, or if that is NULL any number of `element`.
static bool read_listed(Reader *reader, const Item *item, const IrType *whole,
                        const IrType *element) {
    for (Item part = first_part(item, whole); part.node; part.node = part.node->next) {
        if (!read_value(reader, &part, whole ? type_part(whole, part.index) : element)) {
            return false;
        }
        next_part(&part);
    }
    return true;
}

static bool refuse_member_key(const Reader *reader, Item at, const IrType *type) {
    Names names = member_names(type);
    size_t member = names_find(names, at.node->string, 0);
    if (member < names.count) {
        return REFUSE(reader, &at, "duplicate key: '%s' is given twice", names.items[member]);
    }
    Text list = {0};
    names_write(&list, names);
    report(reader, ASSIGNER_BAD_INPUT, &at, "unknown key; the members of %s are %s", type->name,
           text_string(&list));
    text_free(&list);
    return false;
}

// A choice may leave out the other alternatives. Its selector is the last leaf that was read.
static bool check_live_is_given(const Reader *reader, const Item *item, const IrType *type,
                                const cJSON **values) {
    const IrAlternative *live =
        type_alternative(type, mpz_get_ui(VEC_LAST(&reader->inputs->leaves).value));
    if (!live || values[live->member]) {
        return true;
    }
    // Its name would give away a private selector.
    return REFUSE(reader, item, "the alternative that '%s' selects is missing",
                  type->member_names[type->count - 1]);
}

static bool read_matched(Reader *reader, const Item *item, const IrType *type,
                         const cJSON **values) {
    Item stray = *item;
    stray.node = names_match(member_names(type), item->node, values);
    if (stray.node) {
        return refuse_member_key(reader, stray, type);
    }
    for (Item part = first_part(item, type); part.index < type->count; next_part(&part)) {
        part.node = values[part.index] ? values[part.index] : item->node;
        if (!values[part.index] && (!type->alternative_count || part.index + 1 == type->count)) {
            return REFUSE(reader, &part, "this member is missing");
        }
        if (!(values[part.index] ? read_value : add_blank)(reader, &part,
                                                           type_part(type, part.index))) {
            return false;
        }
    }
    return !type->alternative_count || check_live_is_given(reader, item, type, values);
}

static bool read_named(Reader *reader, const Item *item, const IrType *type) {
    const cJSON **values = (const cJSON **)calloc(type->count, sizeof *values);
    bool ok = values ? read_matched(reader, item, type, values) : diag_out_of_memory(reader->diag);
    free((void *)values);
    return ok;
}

static const char *part_noun(const IrType *type) {
    if (type->curve) {
        return "coordinate";
    }
    return type->kind == IR_TYPE_STRUCT ? "member" : "element";
}

static bool read_aggregate(Reader *reader, const Item *item, const IrType *type) {
    const char *plural = type->count == 1 ? "" : "s";
    uint64_t keys = 0;
    for (const Key *key = item->key ? item->key->first : NULL; key; key = key->next) {
        keys++;
    }
    if (type->kind == IR_TYPE_STRUCT && keys && keys != type->count) {
        return REFUSE(reader, item, "%s has %" PRIu64 " member%s, but the key lists %" PRIu64,
                      type->name, type->count, plural, keys);
    }
    if (cJSON_IsObject(item->node) && member_names(type).count) {
        return read_named(reader, item, type);
    }
    if (!cJSON_IsArray(item->node)) {
        return REFUSE(reader, item, "%s needs a JSON array of %" PRIu64 " %s%s%s", type->name,
                      type->count, part_noun(type), plural,
                      type_holds_bytes(type) ? ", or a string without the key \"array\"" : "");
    }
    uint64_t count = count_children(item->node);
    if (count != type->count) {
        return REFUSE(reader, item, "%s has %" PRIu64 " %s%s, but the input has %" PRIu64,
                      type->name, type->count, part_noun(type), plural, count);
    }
    return read_listed(reader, item, type, NULL);
}

bool check_point(const Reader *reader, const Item *item, const IrType *type) {
    InputLeaf *y = &VEC_LAST(&reader->inputs->leaves);
    return point_accept(type, y[-1].value, y->value) ||
           REFUSE(reader, item, "the point is not on the curve of %s", type->name);
}

// The array that a struct such as std::array wraps, unless the key asks for the struct itself.
static const IrType *unwrap(const IrType *type, const Key *key) {
    return !key || key->kind == KEY_ARRAY || key_is_for_bytes(key) ? type_unwrapped(type) : type;
}

static bool check_key(const Reader *reader, const Item *item, const IrType *type) {
    const Key *key = item->key;
    if (key && key_is_for_bytes(key) && type_holds_bytes(unwrap(type, key))) {
        return true;
    }
    if (key && key->kind != key_for(unwrap(type, key))) {
        return REFUSE(reader, item, "%s needs the key \"%s\", not \"%s\"", type->name,
                      key_kind_name(key_for(unwrap(type, NULL))), key_kind_name(key->kind));
    }
    if (key && !key_allows_name(key, type)) {
        return REFUSE(reader, item, "the key names another %s than %s", key_kind_name(key->kind),
                      type->name);
    }
    return true;
}

// Moves `item` from {"key": value} to the value.
static bool open_entry(const Reader *reader, Item *item, Key *key, Arena *arena) {
    const cJSON *value = item->node->child;
    if (!value || value->next) {
        bool is_duplicate = value && strcmp(value->string, value->next->string) == 0;
        item->node = value ? value->next : item->node;
        return REFUSE(reader, item, "%san entry has exactly one key, which names its type",
                      is_duplicate ? "duplicate key; " : "");
    }
    if (!key_parse(key, value->string, arena)) {
        return REFUSE(reader, item,
                      "unknown key; use int, field, curve, float, string, hex, array, vector, "
                      "struct, or a typed key such as array<int>");
    }
    item->node = value;
    item->key = key;
    return true;
}

// Whether the item, which has no key, lists a struct's members and not the array that it wraps.
static bool lists_members(const cJSON *node, const IrType *type) {
    const IrType *array = type_unwrapped(type);
    return cJSON_IsObject(node) ||
           (cJSON_IsArray(node) && cJSON_IsString(node->child) && !node->child->next &&
            type_holds_bytes(array) && array->count > 1);
}

static bool read_bare(Reader *reader, const Item *item, const IrType *type) {
    type = !item->key && lists_members(item->node, type) ? type : unwrap(type, item->key);
    bool is_string = cJSON_IsString(item->node);
    if (item->key ? key_is_for_bytes(item->key) : is_string && type_holds_bytes(type)) {
        return is_string ? read_byte_array(reader, item, type)
                         : REFUSE(reader, item, "the key \"%s\" needs a JSON string",
                                  key_kind_name(item->key->kind));
    }
    if (type_is_number(type)) {
        return read_leaf(reader, item, type);
    }
    return read_aggregate(reader, item, type) && (!type->curve || check_point(reader, item, type));
}

// Whether an object is keyed by the type's members, rather than by the type itself.
static bool has_member_keys(const cJSON *object, const IrType *type) {
    Names names = member_names(type);
    const cJSON *first = object->child;
    if (!names.count || !first) {
        return false;
    }
    return names_find(names, first->string, 0) < names.count ||
           (type_unwrapped(type) == type && !key_starts_with_kind(first->string));
}

bool read_value(Reader *reader, const Item *item, const IrType *type) {
    if (has_rust_form(item, type)) {
        return read_rust_form(reader, item, type);
    }
    if (!check_supported(reader, item, type) || !check_key(reader, item, type)) {
        return false;
    }
    if (!cJSON_IsObject(item->node) || has_member_keys(item->node, type)) {
        return read_bare(reader, item, type);
    }
    if (type->kind == IR_TYPE_STRUCT && !member_names(type).count && type_unwrapped(type) == type &&
        item->node->child && !key_starts_with_kind(item->node->child->string)) {
        return REFUSE(reader, item,
                      "the program does not name the members of %s; list them in a JSON array",
                      type->name);
    }
    Item inner = *item;
    Key key;
    Arena arena = {0};
    bool ok = open_entry(reader, &inner, &key, &arena) && check_key(reader, &inner, type) &&
              read_bare(reader, &inner, type);
    arena_free(&arena);
    return ok;
}

static bool is_slice(const Reader *reader) {
    return reader->entry->parameters[reader->parameter].is_slice;
}

static bool read_string(Reader *reader, InputArgument *argument, const Item *item) {
    const IrType *declared = reader->entry->parameters[reader->parameter].pointee;
    if (declared && !type_is_byte(declared)) {
        return REFUSE(reader, item, "a %s %s needs the key \"array\", not \"%s\"",
                      is_slice(reader) ? "slice of" : "pointer to", declared->name,
                      key_kind_name(item->key ? item->key->kind : KEY_STRING));
    }
    argument->type = declared ? declared : reader->module->byte_type;
    return read_byte_pointer(reader, item, argument);
}

static bool read_pointed_to(Reader *reader, InputArgument *argument, const Item *item) {
    if (cJSON_IsString(item->node) && (!item->key || key_is_for_bytes(item->key))) {
        return read_string(reader, argument, item);
    }
    if (!cJSON_IsArray(item->node) || (item->key && item->key->kind != KEY_ARRAY)) {
        return REFUSE(reader, item,
                      "a %s needs {\"string\": \"...\"}, {\"hex\": \"...\"} or {\"array\": [...]}",
                      is_slice(reader) ? "slice" : "pointer");
    }
    const IrType *pointee = ir_pointee(reader->module, reader->entry, reader->parameter);
    argument->count = count_children(item->node);
    argument->type = pointee ? pointee : reader->module->byte_type;
    if (!pointee && argument->count) {
        return REFUSE(reader, item,
                      "the program does not show what this pointer points to; compile it with -g, "
                      "or pass an array by value");
    }
    return read_listed(reader, item, NULL, argument->type);
}

const IrType *fixed_type(const Reader *reader, DeclaredArray *declared, InputArgument *argument) {
    const IrParameter *parameter = &reader->entry->parameters[reader->parameter];
    if (value_type(parameter)) {
        argument->count = 1;
        return argument->type = value_type(parameter);
    }
    const IrType *element = parameter->declared_count
                                ? ir_pointee(reader->module, reader->entry, reader->parameter)
                                : parameter->pointee;
    argument->type = element ? element : reader->module->byte_type;
    argument->count = element ? parameter->declared_count : 0;
    if (!argument->count) {
        return NULL;
    }
    (void)snprintf(declared->name, sizeof declared->name, "[%" PRIu64 " x %s]", argument->count,
                   element->name);
    declared->type = (IrType){.kind = IR_TYPE_ARRAY,
                              .name = declared->name,
                              .count = argument->count,
                              .element = element};
    if (__builtin_mul_overflow(argument->count, element->leaves, &declared->type.leaves)) {
        declared->type.leaves = UINT64_MAX;
    }
    return &declared->type;
}

bool read_argument(Reader *reader, InputArgument *argument, const cJSON *node) {
    Item item = {.node = node};
    DeclaredArray declared;
    const IrType *type = fixed_type(reader, &declared, argument);
    if (type) {
        return read_value(reader, &item, type);
    }
    Key key;
    Arena arena = {0};
    bool ok = (!cJSON_IsObject(node) || open_entry(reader, &item, &key, &arena)) &&
              read_pointed_to(reader, argument, &item) && check_utf8(reader, &item, argument);
    arena_free(&arena);
    return ok;
}
