// Messages about an entry.
#include <inttypes.h>
#include <stdio.h>

#include "inputs/names.h"
#include "inputs/reader.h"

void label_parameter(Text *text, const IrFunction *entry, uint32_t parameter) {
    if (entry->parameters[parameter].name) {
        text_printf(text, "'%s'", entry->parameters[parameter].name);
        return;
    }
    uint32_t number = 1;
    for (uint32_t i = 0; i < parameter; i++) {
        number += !entry->parameters[i].sret;
    }
    text_printf(text, "%u", number);
}

void name_parameter(Text *text, const IrFunction *entry, uint32_t parameter) {
    text_printf(text, "parameter ");
    label_parameter(text, entry, parameter);
}

static void write_path(Text *text, const Item *item) {
    if (!item->parent) {
        return;
    }
    write_path(text, item->parent);
    if (item->whole && item->whole->form == IR_FORM_OPTION) {
        return;
    }
    Names names = item->whole ? member_names(item->whole) : (Names){0};
    if (item->index < names.count && names.items[item->index]) {
        text_printf(text, ".%s", names.items[item->index]);
    } else {
        bool is_member = item->whole && item->whole->kind == IR_TYPE_STRUCT;
        text_printf(text, is_member ? ".%" PRIu64 : "[%" PRIu64 "]", item->index);
    }
}

// The outermost Rust enum in whose data the item lies, or NULL.
static const Item *enum_around(const Item *item) {
    const Item *found = NULL;
    for (; item->parent; item = item->parent) {
        found = item->whole && item->whole->form == IR_FORM_ENUM ? item->parent : found;
    }
    return found;
}

void report(const Reader *reader, assigner_status status, const Item *item, const char *format,
            ...) {
    char cause[ASSIGNER_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    Place place = item->node ? json_place(reader->json, item->node) : reader->entry->place;
    // The way and the cause would both give a private variant away.
    if (item->node && reader->entry->parameters[reader->parameter].is_private &&
        enum_around(item)) {
        item = enum_around(item);
        (void)snprintf(cause, sizeof cause, "the data here does not suit its variant");
    }
    Text subject = {0};
    name_parameter(&subject, reader->entry, reader->parameter);
    Text path = {0};
    write_path(&path, item);
    text_printf(&subject, "%s%s", path.count ? ", at " : "", text_string(&path));
    text_free(&path);
    diag_report(reader->diag, status, place, "%s: %s", text_string(&subject), cause);
    text_free(&subject);
}

bool check_supported(const Reader *reader, const Item *item, const IrType *type) {
    if (type->kind == IR_TYPE_POINTER || type->kind == IR_TYPE_UNSUPPORTED ||
        (type->kind == IR_TYPE_FLOAT && type->bits != 32 && type->bits != 64)) {
        report(reader, ASSIGNER_UNSUPPORTED, item, "an input cannot %s %s%s",
               item->parent ? "hold a" : "have the type",
               type->kind == IR_TYPE_POINTER ? "pointer" : type->name,
               type->kind == IR_TYPE_POINTER
                   ? "; hold the elements in an array, or make the pointer a parameter of its own"
                   : "");
        return false;
    }
    return true;
}
