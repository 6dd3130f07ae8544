// Reads what serde writes for an enum, an Option, a unit and a char.
#include "inputs/names.h"
#include "inputs/reader.h"
#include "support/utf8.h"

static bool add_number(Reader *reader, const Item *item, const IrType *type, uint64_t value) {
    InputLeaf *leaf = add_leaf(reader, type);
    if (leaf) {
        mpz_set_ui(leaf->value, value);
    }
    return leaf && check_value(reader, item, leaf);
}

static bool find_variant(const Reader *reader, const Item *item, const IrType *type,
                         const char *name, uint64_t *value) {
    Names names = {type->enumerator_names, type->enumerator_names ? type->enumerator_count : 0};
    size_t at = name ? names_find(names, name, 0) : names.count;
    if (at < names.count) {
        *value = type->enumerators[at];
        return true;
    }
    Text list = {0};
    names_write(&list, names);
    report(reader, ASSIGNER_BAD_INPUT, item, "%s; the variants of %s are %s",
           name ? "unknown variant" : "an enum needs \"Variant\" or {\"Variant\": data}",
           type->name, text_string(&list));
    text_free(&list);
    return false;
}

// The other variants are blank. `data` is NULL if none is given.
static bool add_variant(Reader *reader, const Item *item, const IrType *type, uint64_t selector,
                        const cJSON *data) {
    const IrAlternative *live = type_alternative(type, selector);
    bool is_option = type->form == IR_FORM_OPTION;
    if (live ? !data : data && !cJSON_IsNull(data)) {
        return REFUSE(reader, item,
                      "a variant with data is written {\"Variant\": data}, and one without "
                      "\"Variant\"");
    }
    for (uint64_t i = 0; i + 1 < type->count; i++) {
        bool is_live = live && live->member == i;
        Item part = {is_live ? data : item->node, is_option ? item->key : NULL, item, type, i};
        if (!(is_live ? read_value : add_blank)(reader, &part, type->members[i])) {
            return false;
        }
    }
    return add_number(reader, item, type->members[type->count - 1], selector);
}

static bool read_enum(Reader *reader, const Item *item, const IrType *type) {
    const cJSON *node = item->node;
    const cJSON *data =
        cJSON_IsObject(node) && node->child && !node->child->next ? node->child : NULL;
    const char *name = data ? data->string : cJSON_GetStringValue(node);
    name = cJSON_IsNull(node) ? "None" : name; // of an Option that needs its variants' names
    uint64_t selector = 0;
    return find_variant(reader, item, type->members[type->count - 1], name, &selector) &&
           add_variant(reader, item, type, selector, data);
}

static bool read_char(Reader *reader, const Item *item, const IrType *type) {
    Span rest = json_text(reader->json, item->node);
    char bytes[UTF8_MOST_BYTES];
    size_t count = 0;
    while (count < sizeof bytes && rest.start != rest.end) {
        bytes[count++] = (char)json_next_byte(&rest);
    }
    uint32_t value = 0;
    if (!count || rest.start != rest.end || utf8_decode(bytes, count, &value) != count) {
        return REFUSE(reader, item, "a char needs a string of one code point, or its number");
    }
    return add_number(reader, item, type, value);
}

// With the key "int", a string is a number. So is one that starts as no name can.
bool has_rust_form(const Item *item, const IrType *type) {
    const char *text = item->key ? NULL : cJSON_GetStringValue(item->node);
    if (type->form == IR_FORM_NAMED) {
        return text && *text != '-' && (*text < '0' || *text > '9');
    }
    return type->form == IR_FORM_UNICODE ? text != NULL : type->form >= IR_FORM_UNIT;
}

bool read_rust_form(Reader *reader, const Item *item, const IrType *type) {
    const cJSON *node = item->node;
    uint64_t value = 0;
    switch (type->form) {
    case IR_FORM_NAMED:
        return find_variant(reader, item, type, node->valuestring, &value) &&
               add_number(reader, item, type, value);
    case IR_FORM_UNICODE:
        return read_char(reader, item, type);
    case IR_FORM_ENUM:
        return read_enum(reader, item, type);
    case IR_FORM_OPTION:
        return add_variant(reader, item, type, cJSON_IsNull(node) ? OPTION_NONE : OPTION_SOME,
                           node);
    default: // debug information does not tell `struct A;` from `struct A {}` or `struct A()`
        return cJSON_IsNull(node) ||
               ((cJSON_IsObject(node) || cJSON_IsArray(node)) && !node->child) ||
               REFUSE(reader, item, "%s has no data, and needs null", type->name);
    }
}

bool check_utf8(Reader *reader, const Item *item, const InputArgument *argument) {
    if (argument->type->form != IR_FORM_UTF8) {
        return true;
    }
    Text bytes = {0};
    for (size_t i = argument->first_leaf; i < reader->inputs->leaves.count; i++) {
        text_append(&bytes, &(char){(char)mpz_get_ui(reader->inputs->leaves.items[i].value)}, 1);
    }
    Span text = {text_string(&bytes), text_string(&bytes) + bytes.count};
    bool ok = bytes.failed ? diag_out_of_memory(reader->diag)
                           : json_is_utf8(text) || REFUSE(reader, item, "a str must be UTF-8");
    text_free(&bytes);
    return ok;
}
