#include "inputs/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "inputs/key.h"
#include "inputs/number.h"

// A JSON value, and the way to it from the parameter.
typedef struct Item Item;
struct Item {
    const cJSON *node;
    const Key *key; // what the file says it is, or NULL
    const Item *parent;
    const IrType *record; // the parent's type if that is a struct
    uint64_t index;
};

void name_parameter(Text *text, const IrFunction *entry, uint32_t parameter) {
    if (entry->parameters[parameter].name) {
        text_printf(text, "parameter '%s'", entry->parameters[parameter].name);
        return;
    }
    uint32_t number = 1;
    for (uint32_t i = 0; i < parameter; i++) {
        number += !entry->parameters[i].sret;
    }
    text_printf(text, "parameter %u", number);
}

static void write_path(Text *text, const Item *item) {
    if (!item->parent) {
        return;
    }
    write_path(text, item->parent);
    const IrType *record = item->record;
    if (record && record->member_names && record->member_names[item->index]) {
        text_printf(text, ".%s", record->member_names[item->index]);
    } else {
        text_printf(text, record ? ".%" PRIu64 : "[%" PRIu64 "]", item->index);
    }
}

static void report(const Reader *reader, assigner_status status, const Item *item,
                   const char *format, ...) PRINTF_LIKE(4, 5);

static void report(const Reader *reader, assigner_status status, const Item *item,
                   const char *format, ...) {
    char cause[ASSIGNER_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    Text subject = {0};
    name_parameter(&subject, reader->entry, reader->parameter);
    text_printf(&subject, "%s", item->parent ? ", at " : "");
    write_path(&subject, item);
    diag_report(reader->diag, status, json_place(reader->json, item->node), "%s: %s",
                text_string(&subject), cause);
    text_free(&subject);
}

#define REFUSE(reader, ...) (report(reader, ASSIGNER_BAD_INPUT, __VA_ARGS__), diag_false())

// NULL when out of memory.
static InputLeaf *add_leaf(Reader *reader, const IrType *type) {
    if (!VEC_PUSH(&reader->inputs->leaves,
                  (InputLeaf){.type = type, .parameter = reader->parameter})) {
        diag_out_of_memory(reader->diag);
        return NULL;
    }
    InputLeaf *leaf = &VEC_LAST(&reader->inputs->leaves);
    mpz_init(leaf->value);
    return leaf;
}

static bool refuse_range(const Reader *reader, const Item *item, const IrType *type) {
    if (type->kind == IR_TYPE_FIELD) {
        return REFUSE(reader, item, "the value does not fit %s: it must be from 0 to below %s",
                      type->name, type->modulus);
    }
    if (type->kind == IR_TYPE_FLOAT) {
        return REFUSE(reader, item, "the value does not fit %s", type->name);
    }
    return REFUSE(reader, item, "the value does not fit %s: it must be from -2^%u to 2^%u - 1",
                  type->name, type->bits - 1, type->bits);
}

static bool read_leaf(Reader *reader, const Item *item, const IrType *type) {
    InputLeaf *leaf = add_leaf(reader, type);
    if (!leaf) {
        return false;
    }
    if (cJSON_IsBool(item->node) && type->kind == IR_TYPE_INTEGER && type->bits == 1) {
        mpz_set_ui(leaf->value, cJSON_IsTrue(item->node) != 0);
        return true;
    }
    NumberStatus status = NUMBER_MALFORMED;
    if (cJSON_IsNumber(item->node) || cJSON_IsString(item->node)) {
        status =
            number_read(leaf->value, json_text(reader->json, item->node), type, &reader->buffer);
    }
    switch (status) {
    case NUMBER_OK:
        return true;
    case NUMBER_MALFORMED:
        return REFUSE(reader, item, "%s needs a number, in decimal or 0x hex", type->name);
    case NUMBER_FRACTIONAL:
        return REFUSE(reader, item, "%s needs a whole number, not a fraction", type->name);
    case NUMBER_OUT_OF_RANGE:
        return refuse_range(reader, item, type);
    default:
        return diag_out_of_memory(reader->diag);
    }
}

static uint64_t count_children(const cJSON *node) {
    uint64_t count = 0;
    for (const cJSON *child = node->child; child; child = child->next) {
        count++;
    }
    return count;
}

static bool read_value(Reader *reader, const Item *item, const IrType *type);

// The members of `record`, or if that is NULL any number of `element`.
static bool read_children(Reader *reader, const Item *item, const IrType *record,
                          const IrType *element) {
    Item child = {item->node->child, item->key ? item->key->first : NULL, item, record, 0};
    for (; child.node; child.node = child.node->next, child.index++) {
        if (!read_value(reader, &child, record ? record->members[child.index] : element)) {
            return false;
        }
        child.key = record && child.key ? child.key->next : child.key;
    }
    return true;
}

static bool read_aggregate(Reader *reader, const Item *item, const IrType *type) {
    const IrType *record = type->kind == IR_TYPE_STRUCT ? type : NULL;
    const char *parts = record ? "member" : "element";
    const char *plural = type->count == 1 ? "" : "s";
    if (!cJSON_IsArray(item->node)) {
        return REFUSE(reader, item, "%s needs a JSON array of %" PRIu64 " %s%s", type->name,
                      type->count, parts, plural);
    }
    uint64_t keys = 0;
    for (const Key *key = item->key && record ? item->key->first : NULL; key; key = key->next) {
        keys++;
    }
    if (keys && keys != type->count) {
        return REFUSE(reader, item, "%s has %" PRIu64 " member%s, but the key lists %" PRIu64,
                      type->name, type->count, plural, keys);
    }
    uint64_t count = count_children(item->node);
    if (count != type->count) {
        return REFUSE(reader, item, "%s has %" PRIu64 " %s%s, but the input has %" PRIu64,
                      type->name, type->count, parts, plural, count);
    }
    return read_children(reader, item, record, type->element);
}

// The array that a struct such as std::array wraps, unless the key asks for the struct itself.
static const IrType *unwrap(const IrType *type, const Key *key) {
    const IrType *inner = type;
    while (inner->kind == IR_TYPE_STRUCT && inner->count == 1) {
        inner = inner->members[0];
    }
    return inner->kind == IR_TYPE_ARRAY && (!key || key->kind == KEY_ARRAY) ? inner : type;
}

static KeyKind key_for(const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_FIELD:
        return KEY_FIELD;
    case IR_TYPE_FLOAT:
        return KEY_FLOAT;
    case IR_TYPE_ARRAY:
        return KEY_ARRAY;
    case IR_TYPE_VECTOR:
        return KEY_VECTOR;
    case IR_TYPE_STRUCT:
        return KEY_STRUCT;
    default:
        return KEY_INT;
    }
}

static bool check_key(const Reader *reader, const Item *item, const IrType *type) {
    const Key *key = item->key;
    if (key && key->kind != key_for(unwrap(type, key))) {
        return REFUSE(reader, item, "%s needs the key \"%s\", not \"%s\"", type->name,
                      key_kind_name(key_for(unwrap(type, NULL))), key_kind_name(key->kind));
    }
    if (key && key->kind == KEY_FIELD && !key_allows_field(key, type)) {
        return REFUSE(reader, item, "the key names another field than %s", type->name);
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
                      "unknown key; use int, field, float, string, array, vector, struct, or a "
                      "typed key such as array<int>");
    }
    item->node = value;
    item->key = key;
    return true;
}

static bool read_bare(Reader *reader, const Item *item, const IrType *type) {
    type = unwrap(type, item->key);
    bool is_leaf =
        type->kind == IR_TYPE_INTEGER || type->kind == IR_TYPE_FIELD || type->kind == IR_TYPE_FLOAT;
    return is_leaf ? read_leaf(reader, item, type) : read_aggregate(reader, item, type);
}

static bool read_value(Reader *reader, const Item *item, const IrType *type) {
    if (type->kind == IR_TYPE_POINTER || type->kind == IR_TYPE_UNSUPPORTED ||
        (type->kind == IR_TYPE_FLOAT && type->bits != 32 && type->bits != 64)) {
        report(reader, ASSIGNER_UNSUPPORTED, item, "an input cannot %s %s",
               item->parent ? "hold a" : "have the type",
               type->kind == IR_TYPE_POINTER ? "pointer" : type->name);
        return false;
    }
    if (!check_key(reader, item, type)) {
        return false;
    }
    if (!cJSON_IsObject(item->node)) {
        return read_bare(reader, item, type);
    }
    Item inner = *item;
    Key key;
    Arena arena = {0};
    bool ok = open_entry(reader, &inner, &key, &arena) && check_key(reader, &inner, type) &&
              read_bare(reader, &inner, type);
    arena_free(&arena);
    return ok;
}

static bool read_string(Reader *reader, InputArgument *argument, const Item *item) {
    const IrType *declared = reader->entry->parameters[reader->parameter].pointee;
    if (declared && (declared->kind != IR_TYPE_INTEGER || declared->bits != 8)) {
        return REFUSE(reader, item, "a pointer to %s needs the key \"array\", not \"string\"",
                      declared->name);
    }
    argument->type = reader->module->byte_type;
    Span text = json_text(reader->json, item->node);
    for (bool is_last = false; !is_last; argument->count++) {
        InputLeaf *leaf = add_leaf(reader, argument->type);
        if (!leaf) {
            return false;
        }
        is_last = text.start == text.end;
        mpz_set_ui(leaf->value, is_last ? 0 : json_next_byte(&text));
    }
    return true;
}

static bool read_pointed_to(Reader *reader, InputArgument *argument, const Item *item) {
    if (cJSON_IsString(item->node) && (!item->key || item->key->kind == KEY_STRING)) {
        return read_string(reader, argument, item);
    }
    if (!cJSON_IsArray(item->node) || (item->key && item->key->kind != KEY_ARRAY)) {
        return REFUSE(reader, item, "a pointer needs {\"string\": \"...\"} or {\"array\": [...]}");
    }
    const IrType *pointee = ir_pointee(reader->module, reader->entry, reader->parameter);
    argument->count = count_children(item->node);
    argument->type = pointee ? pointee : reader->module->byte_type;
    if (!pointee && argument->count) {
        return REFUSE(reader, item,
                      "the program does not show what this pointer points to; compile it with -g, "
                      "or pass an array by value");
    }
    return read_children(reader, item, NULL, argument->type);
}

bool read_argument(Reader *reader, InputArgument *argument, const cJSON *node) {
    const IrParameter *parameter = &reader->entry->parameters[reader->parameter];
    Item item = {.node = node};
    if (parameter->byval || parameter->type->kind != IR_TYPE_POINTER) {
        argument->type = parameter->byval ? parameter->byval : parameter->type;
        argument->count = 1;
        return read_value(reader, &item, argument->type);
    }
    Key key;
    Arena arena = {0};
    bool ok = (!cJSON_IsObject(node) || open_entry(reader, &item, &key, &arena)) &&
              read_pointed_to(reader, argument, &item);
    arena_free(&arena);
    return ok;
}
