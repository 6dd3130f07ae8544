// A statement as JSON.
#include "plan/statement.h"

#include <inttypes.h>
#include <string.h>

#include "inputs/names.h"
#include "inputs/types.h"

static void write_key(Text *text, const IrFunction *entry, uint32_t parameter) {
    const char *name = entry->parameters[parameter].name;
    Span span = {name, name ? strchr(name, '\0') : NULL};
    if (name && json_is_utf8(span)) {
        json_write_string(text, span);
    } else {
        text_printf(text, "\"%%%u\"", parameter);
    }
    text_printf(text, ": ");
}

static bool has_public_names(const IrFunction *entry, Arena *arena, Text *text) {
    const char **names = ARENA_NEW(arena, const char *, entry->parameter_count);
    size_t count = 0;
    text->failed = text->failed || !names;
    for (uint32_t i = 0; names && i < entry->parameter_count; i++) {
        if (inputs_has_entry(&entry->parameters[i], false)) {
            names[count++] = entry->parameters[i].name;
        }
    }
    return names_are_distinct((Names){names, count});
}

// Behind a pointer, the length is part of the value. So it is text only if the one zero is its last
// byte, as it would be in an input file.
static void write_elements(ResultWriter *writer, const IrParameter *parameter, Argument argument) {
    bool is_text = argument.is_string || argument.type->form == IR_FORM_UTF8;
    for (uint64_t i = 0; argument.is_string && is_text && i + 1 < argument.count; i++) {
        is_text = strcmp(writer->next[i].decimal, "0") != 0;
    }
    IrType element = *argument.type;
    element.is_character = inputs_give_length(parameter) ? is_text : element.is_character;
    results_write_value(
        writer, &(IrType){.kind = IR_TYPE_ARRAY, .count = argument.count, .element = &element});
}

static void write_inputs(ResultWriter *writer, const Interface *interface, Arena *arena) {
    const IrFunction *entry = interface->entry;
    bool is_named = has_public_names(entry, arena, writer->text);
    const char *separator = "";
    text_printf(writer->text, is_named ? "{" : "[");
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        if (!inputs_has_entry(parameter, false)) {
            continue;
        }
        text_printf(writer->text, "%s", separator);
        separator = ", ";
        if (is_named) {
            write_key(writer->text, entry, i);
        }
        if (value_type(parameter)) {
            results_write_value(writer, interface->arguments[i].type);
        } else {
            write_elements(writer, parameter, interface->arguments[i]);
        }
    }
    text_printf(writer->text, is_named ? "}" : "]");
}

static void write_lengths(Text *text, const Interface *interface) {
    const IrFunction *entry = interface->entry;
    const char *separator = "";
    text_printf(text, "{");
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        if (!entry->parameters[i].is_private || !inputs_give_length(&entry->parameters[i])) {
            continue;
        }
        text_printf(text, "%s", separator);
        separator = ", ";
        write_key(text, entry, i);
        if (interface->arguments[i].type) {
            text_printf(text, "%" PRIu64, interface->arguments[i].count);
        } else {
            text_printf(text, "null");
        }
    }
    text_printf(text, "}");
}

bool statement_print_json(const Statement *statement, const Interface *interface,
                          assigner_base base, assigner_printer printer, NumPool *numbers) {
    Arena arena = {0};
    ResultList leaves = {0};
    Text text = {0};
    bool done = statement_read_leaves(&leaves, statement, interface, numbers, &arena);
    if (done) {
        ResultWriter writer = {&text, leaves.items, base};
        text_printf(&text, "{\"public\": ");
        write_inputs(&writer, interface, &arena);
        if (!statement->hides_result) {
            text_printf(&text, ", \"result\": ");
            results_write_value(&writer, result_type(interface->entry));
        }
        text_printf(&text, ", \"lengths\": ");
        write_lengths(&text, interface);
        text_printf(&text, "}");
        done = results_print_line(&text, interface->entry, printer, numbers->diag);
    }
    text_free(&text);
    VEC_FREE(&leaves);
    arena_free(&arena);
    return done;
}
