// A result as JSON, in the shape of its type and in a spelling that an input may have.
#include <string.h>

#include "inputs/names.h"
#include "inputs/types.h"
#include "plan/results.h"
#include "support/utf8.h"

// A JavaScript number holds this many bits exactly.
enum { EXACT_BITS = 53, MOST_BYTES = 1 << 30 };

// JSON has no infinity or NaN. A decimal point keeps the sign of -0 in readers that have integers.
static void write_float(Text *text, const char *decimal) {
    if (decimal[decimal[0] == '-'] > '9') {
        text_printf(text, "\"%s\"", decimal);
    } else {
        text_printf(text, "%s%s", decimal, strpbrk(decimal, ".e") ? "" : ".0");
    }
}

// False unless the number is an enumerator with a name, or a char.
static bool write_word(Text *text, const IrType *type, const char *decimal) {
    uint64_t value = strtoull(decimal, NULL, 10);
    const char *name = type->enumerator_names
                           ? type_enumerator_name(type, value & UINT64_MAX >> (64 - type->bits))
                           : NULL;
    bool is_char = type->form == IR_FORM_UNICODE && unicode_is_scalar(value);
    char bytes[UTF8_MOST_BYTES];
    if (name) {
        json_write_string(text, (Span){name, strchr(name, '\0')});
    } else if (is_char) {
        json_write_string(text, (Span){bytes, bytes + utf8_encode(bytes, (uint32_t)value)});
    }
    return name || is_char;
}

static void write_leaf(ResultWriter *writer, const IrType *type) {
    ResultText leaf = *writer->next++;
    if (type->form && write_word(writer->text, type, leaf.decimal)) {
        return;
    }
    bool is_negative = leaf.decimal[0] == '-';
    if (type->kind == IR_TYPE_FLOAT && (type->bits == 32 || type->bits == 64)) {
        write_float(writer->text, leaf.decimal);
    } else if (type_is_flag(type) && !type->enumerator_count && !is_negative) {
        text_printf(writer->text, "%s", leaf.decimal[0] == '0' ? "false" : "true");
    } else if (writer->base == ASSIGNER_HEX) {
        text_printf(writer->text, "\"%s0x%s\"", is_negative ? "-" : "", leaf.hex + is_negative);
    } else {
        bool is_exact = type->kind == IR_TYPE_INTEGER && type->bits <= EXACT_BITS;
        text_printf(writer->text, is_exact ? "%s" : "\"%s\"", leaf.decimal);
    }
}

// Only where a string loses nothing: UTF-8, and then zeros to the end. A str may hold zeros.
static bool write_as_text(ResultWriter *writer, uint64_t count, bool is_str) {
    Text bytes = {0};
    for (uint64_t i = 0; i < count; i++) {
        char byte = (char)strtol(writer->next[i].decimal, NULL, 10);
        text_append(&bytes, &byte, 1);
    }
    const char *start = text_string(&bytes);
    Span text = {start, is_str ? start + bytes.count : strchr(start, '\0')};
    bool is_text = json_is_utf8(text);
    for (const char *at = text.end; at < start + bytes.count; at++) {
        is_text = is_text && !*at;
    }
    if (is_text) {
        json_write_string(writer->text, text);
        writer->next += count;
    }
    writer->text->failed = writer->text->failed || bytes.failed;
    text_free(&bytes);
    return is_text;
}

// The member of a std::array has a name that is reserved, and that the programmer never sees.
static bool is_only_a_wrapper(const IrType *type) {
    if (type->kind != IR_TYPE_STRUCT || type_unwrapped(type) == type) {
        return false;
    }
    const char *name = type->member_names ? type->member_names[0] : NULL;
    return !name || (name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z')));
}

static void write_key(Text *text, const char *name) {
    json_write_string(text, (Span){name, strchr(name, '\0')});
    text_printf(text, ": ");
}

// As its own type, rather than that of the member that it shares.
static void write_alternative(ResultWriter *writer, const IrType *type, const IrAlternative *live) {
    for (uint64_t i = 0; i < live->member; i++) {
        writer->next += type->members[i]->leaves;
    }
    results_write_value(writer, live->type);
}

// As serde spells an enum or an Option.
static void write_variant(ResultWriter *writer, const IrType *type) {
    const ResultText *selector = writer->next + type->leaves - 1;
    uint64_t index = strtoull(selector->decimal, NULL, 10);
    const IrAlternative *live = type_alternative(type, index);
    if (live && type->form == IR_FORM_OPTION) {
        write_alternative(writer, type, live);
    } else if (live) {
        text_printf(writer->text, "{");
        write_key(writer->text, live->name);
        write_alternative(writer, type, live);
        text_printf(writer->text, "}");
    } else if (type->form == IR_FORM_OPTION && index == OPTION_NONE) {
        text_printf(writer->text, "null");
    } else {
        writer->next = selector;
        write_leaf(writer, type->members[type->count - 1]);
    }
    writer->next = selector + 1;
}

// Only the live alternative.
static void write_choice(ResultWriter *writer, const IrType *type) {
    const ResultText *selector = writer->next + type->leaves - 1;
    const IrAlternative *live = type_alternative(type, strtoull(selector->decimal, NULL, 10));
    text_printf(writer->text, "{");
    if (live) {
        write_key(writer->text, live->name);
        write_alternative(writer, type, live);
        text_printf(writer->text, ", ");
    }
    writer->next = selector;
    write_key(writer->text, type->member_names[type->count - 1]);
    write_leaf(writer, type->members[type->count - 1]);
    text_printf(writer->text, "}");
}

void results_write_value(ResultWriter *writer, const IrType *type) {
    Text *text = writer->text;
    if (is_only_a_wrapper(type)) {
        results_write_value(writer, type->members[0]);
        return;
    }
    if (type->kind == IR_TYPE_VOID || type->kind == IR_TYPE_UNSUPPORTED ||
        type->form == IR_FORM_UNIT) {
        text_printf(text, "null");
        return;
    }
    if (!type->element && type->kind != IR_TYPE_STRUCT) {
        write_leaf(writer, type);
        return;
    }
    if (type->kind == IR_TYPE_ARRAY && type->element->is_character &&
        write_as_text(writer, type->count, type->element->form == IR_FORM_UTF8)) {
        return;
    }
    if (type_has_variants(type)) {
        write_variant(writer, type);
        return;
    }
    if (type->alternative_count) {
        write_choice(writer, type);
        return;
    }
    Names names = member_names(type);
    bool is_named = names.count && names_are_distinct(names);
    text_printf(text, is_named ? "{" : "[");
    for (uint64_t i = 0; i < type->count && text->count <= MOST_BYTES && !text->failed; i++) {
        text_append(text, ", ", i ? 2 : 0);
        if (is_named) {
            write_key(text, names.items[i]);
        }
        results_write_value(writer, type_part(type, i));
    }
    text_printf(text, is_named ? "}" : "]");
}

const IrType *result_type(const IrFunction *entry) {
    const IrType *type = entry->result;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        type = entry->parameters[i].sret ? entry->parameters[i].sret : type;
    }
    return type;
}

bool results_print_line(Text *text, const IrFunction *entry, assigner_printer printer, Diag *diag) {
    text_printf(text, "\n");
    if (text->failed) {
        diag_out_of_memory(diag);
    } else if (text->count > MOST_BYTES) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, entry->place,
                    "as JSON, the result is larger than the limit of %d bytes", MOST_BYTES);
    } else if (printer.write) {
        printer.write(printer.context, text->items, text->count);
    }
    return diag_ok(diag);
}

bool results_print_json(const ResultList *results, const IrFunction *entry, assigner_base base,
                        assigner_printer printer, Diag *diag) {
    const IrType *type = result_type(entry);
    if (type->leaves != results->count) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, entry->place,
                         "the results do not suit the type of '%s'; is the plan damaged?",
                         entry->source_name);
    }
    Text text = {0};
    results_write_value(&(ResultWriter){&text, results->items, base}, type);
    bool done = results_print_line(&text, entry, printer, diag);
    text_free(&text);
    return done;
}
