// Writes an input file for a user to fill in. Its keys show the names and the types.
#include "inputs/names.h"
#include "inputs/reader.h"

enum { INDENT = 2 };

typedef struct {
    Reader reader; // for messages
    Text *text;
    int depth;
} Writer;

// Whether one typed key can name all that is in the type.
static bool is_uniform(const IrType *type) {
    type = type_unwrapped(type);
    return type_is_number(type) || (type->element && is_uniform(type->element));
}

static void write_key(Text *text, const IrType *type) {
    type = type_unwrapped(type);
    bool is_double = type->kind == IR_TYPE_FLOAT && type->bits == 64;
    text_printf(text, "%s", is_double ? "double" : key_kind_name(key_for(type)));
    if (type->curve || type->kind == IR_TYPE_FIELD) {
        text_printf(text, "<%s>", key_name_for(type));
    } else if (type->element) {
        text_printf(text, "<");
        write_key(text, type->element);
        text_printf(text, ">");
    }
}

static bool check_size(const Writer *writer) {
    if (writer->text->count > INPUT_MAX_FILE_BYTES) {
        report(&writer->reader, ASSIGNER_UNSUPPORTED, &(Item){0},
               "its entry would make the file larger than the limit of %d bytes",
               INPUT_MAX_FILE_BYTES);
        return false;
    }
    return !writer->text->failed || diag_out_of_memory(writer->reader.diag);
}

// Wide numbers are quoted, since other programs that read JSON would round them.
static const char *blank_number(const IrType *type) {
    enum { EXACT_BITS = 64 };
    if (type->kind == IR_TYPE_FLOAT) {
        return "0.0";
    }
    if (type->bits == 1) {
        return "false";
    }
    return type->bits > EXACT_BITS ? "\"0\"" : "0";
}

static bool write_bare(Writer *writer, const Item *item, const IrType *type) {
    type = type_unwrapped(type);
    if (type->curve || type_is_number(type)) {
        text_printf(writer->text, "%s", type->curve ? "[\"0\", \"1\"]" : blank_number(type));
        return check_supported(&writer->reader, item, type);
    }
    bool ok = true;
    text_printf(writer->text, "[");
    for (uint64_t i = 0; ok && i < type->count; i++) {
        text_append(writer->text, ", ", i ? 2 : 0);
        ok = write_bare(writer, &(Item){.parent = item, .index = i}, type->element) &&
             check_size(writer);
    }
    text_printf(writer->text, "]");
    return ok;
}

static void open_list(Writer *writer, bool is_named) {
    text_printf(writer->text, is_named ? "{" : "[");
    writer->depth++;
}

static void start_line(const Writer *writer, bool is_first, const char *name) {
    text_printf(writer->text, "%s\n%*s%s", is_first ? "" : ",", writer->depth * INDENT, "",
                name ? "\"" : "");
    for (const char *at = name; at && *at; at++) {
        bool is_plain = (unsigned char)*at >= ' ' && *at != '"' && *at != '\\';
        text_printf(writer->text, is_plain ? "%c" : "\\u%04x", *at);
    }
    text_printf(writer->text, "%s", name ? "\": " : "");
}

static void close_list(Writer *writer, bool is_named, bool is_empty) {
    writer->depth--;
    if (!is_empty) {
        start_line(writer, true, NULL);
    }
    text_printf(writer->text, is_named ? "}" : "]");
}

static bool write_entry(Writer *writer, const Item *item, const IrType *type) {
    if (is_uniform(type)) {
        text_printf(writer->text, "{\"");
        write_key(writer->text, type);
        text_printf(writer->text, "\": ");
        bool ok = write_bare(writer, item, type);
        text_printf(writer->text, "}");
        return ok;
    }
    type = type_unwrapped(type);
    Names names = member_names(type);
    bool is_named = names.count && names_are_distinct(names);
    bool ok = check_supported(&writer->reader, item, type);
    open_list(writer, is_named);
    for (uint64_t i = 0; ok && i < type->count; i++) {
        start_line(writer, i == 0, is_named ? names.items[i] : NULL);
        Item part = {.parent = item, .whole = type, .index = i};
        ok = write_entry(writer, &part, type_part(type, i)) && check_size(writer);
    }
    close_list(writer, is_named, type->count == 0);
    return ok;
}

static uint64_t capped(uint64_t count) {
    return count > INPUT_MAX_VALUES ? INPUT_MAX_VALUES + 1 : count;
}

// The JSON values of a bare entry, counted only as far as the limit.
static uint64_t count_values(const IrType *type) {
    if (type->element) {
        return 1 + capped(type->count) * capped(count_values(type->element));
    }
    uint64_t count = 1;
    for (uint64_t i = 0; i < type->count && count <= INPUT_MAX_VALUES; i++) {
        count += capped(count_values(type->members[i]));
    }
    return count;
}

// A pointer takes any number of elements, of which the template shows one.
static bool write_parameter(Writer *writer, uint32_t index) {
    const Reader *reader = &writer->reader;
    const IrType *type = value_type(&reader->entry->parameters[index]);
    writer->reader.parameter = index;
    if (type && count_values(type) > INPUT_MAX_VALUES) {
        report(reader, ASSIGNER_UNSUPPORTED, &(Item){0},
               "it holds more than %d values, which is the limit", INPUT_MAX_VALUES);
        return false;
    }
    if (type) {
        return write_entry(writer, &(Item){0}, type);
    }
    const IrType *pointee = ir_pointee(reader->module, reader->entry, index);
    if (!pointee || (pointee->kind == IR_TYPE_INTEGER && pointee->bits == 8)) {
        text_printf(writer->text, "{\"string\": \"\"}");
        return true;
    }
    IrType array = {.kind = IR_TYPE_ARRAY, .count = 1, .element = pointee};
    return write_entry(writer, &(Item){0}, &array);
}

static bool write_parameters(Writer *writer, const uint32_t *parameters, Names names) {
    bool is_named = names.count && names_are_distinct(names);
    bool ok = true;
    open_list(writer, is_named);
    for (size_t i = 0; ok && i < names.count; i++) {
        start_line(writer, i == 0, is_named ? names.items[i] : NULL);
        ok = write_parameter(writer, parameters[i]);
    }
    close_list(writer, is_named, names.count == 0);
    text_printf(writer->text, "\n");
    return ok && check_size(writer);
}

bool inputs_write_template(Text *text, const IrModule *module, const IrFunction *entry,
                           bool is_private, Diag *diag) {
    Writer writer = {{.module = module, .entry = entry, .diag = diag}, text, 0};
    Arena arena = {0};
    uint32_t *parameters = ARENA_NEW(&arena, uint32_t, entry->parameter_count + 1);
    const char **names = ARENA_NEW(&arena, const char *, entry->parameter_count + 1);
    bool ok = (parameters && names) || diag_out_of_memory(diag);
    size_t count = 0;
    for (uint32_t i = 0; ok && i < entry->parameter_count; i++) {
        if (inputs_has_entry(&entry->parameters[i], is_private)) {
            parameters[count] = i;
            names[count++] = entry->parameters[i].name;
        }
    }
    ok = ok && write_parameters(&writer, parameters, (Names){names, count});
    arena_free(&arena);
    return ok;
}
