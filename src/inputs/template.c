// Writes an input file for a user to fill in. Its keys show the names and the types.
#include <string.h>

#include "inputs/names.h"
#include "inputs/number.h"
#include "inputs/reader.h"

enum { INDENT = 2 };

typedef struct {
    Reader reader; // for messages
    Text *text;
    int depth;
} Writer;

static bool is_text(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY && type->element->is_character;
}

// Whether its values are strings: a char, or an enumerator's name.
static bool is_word(const IrType *type) {
    return type->form == IR_FORM_UNICODE || type->enumerator_names;
}

// Whether one typed key can name all that is in the type.
static bool is_uniform(const IrType *type) {
    type = type_unwrapped(type);
    return (type_is_number(type) && !is_word(type)) || (type->element && is_uniform(type->element));
}

static void write_key(Text *text, const IrType *type) {
    type = type_unwrapped(type);
    if (is_text(type)) {
        text_printf(text, "%s", key_kind_name(KEY_STRING));
        return;
    }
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
    if (type_is_flag(type)) {
        return "false";
    }
    return type->bits > EXACT_BITS ? "\"0\"" : "0";
}

static bool write_bare(Writer *writer, const Item *item, const IrType *type) {
    type = type_unwrapped(type);
    if (is_text(type)) {
        text_printf(writer->text, "\"\"");
        return true;
    }
    if (type->form == IR_FORM_NONZERO) {
        text_printf(writer->text, "1");
        return true;
    }
    if (type_blank(type)) {
        number_write_small(writer->text, type, type_blank(type));
        return true;
    }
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
    text_printf(writer->text, "%s\n%*s", is_first ? "" : ",", writer->depth * INDENT, "");
    if (name) {
        json_write_string(writer->text, (Span){name, name + strlen(name)});
        text_printf(writer->text, ": ");
    }
}

static void close_list(Writer *writer, bool is_named, bool is_empty) {
    writer->depth--;
    if (!is_empty) {
        start_line(writer, true, NULL);
    }
    text_printf(writer->text, is_named ? "}" : "]");
}

static void write_word(Text *text, const IrType *type) {
    const char *word = type->enumerator_names ? type->enumerator_names[0] : "a";
    json_write_string(text, (Span){word, strchr(word, '\0')});
}

static bool write_entry(Writer *writer, const Item *item, const IrType *type);

// The first variant that has data, which shows more than one that has none.
static bool write_variant(Writer *writer, const Item *item, const IrType *type) {
    const IrType *selector = type->members[type->count - 1];
    if (!type->alternative_count) {
        write_word(writer->text, selector);
        return true;
    }
    IrAlternative shown = type->alternatives[0];
    Item part = {.parent = item, .whole = type, .index = shown.member};
    if (type->form == IR_FORM_OPTION) {
        return write_entry(writer, &part, shown.type);
    }
    open_list(writer, true);
    start_line(writer, true, shown.name);
    bool ok = write_entry(writer, &part, shown.type);
    close_list(writer, true, false);
    return ok;
}

static bool write_entry(Writer *writer, const Item *item, const IrType *type) {
    if (type_has_variants(type)) {
        return write_variant(writer, item, type);
    }
    if (is_word(type)) {
        write_word(writer->text, type);
        return true;
    }
    if (type->form == IR_FORM_UNIT) {
        text_printf(writer->text, "null");
        return true;
    }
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

// A pointer of no declared length takes any number of elements, of which the template shows one.
static bool write_parameter(Writer *writer, uint32_t index) {
    const Reader *reader = &writer->reader;
    DeclaredArray declared;
    writer->reader.parameter = index;
    const IrType *type = fixed_type(reader, &declared, &(InputArgument){0});
    if (type && count_values(type) > INPUT_MAX_VALUES) {
        report(reader, ASSIGNER_UNSUPPORTED, &(Item){0},
               "it holds more than %d values, which is the limit", INPUT_MAX_VALUES);
        return false;
    }
    if (type) {
        return write_entry(writer, &(Item){0}, type);
    }
    const IrType *pointee = ir_pointee(reader->module, reader->entry, index);
    if (!pointee ||
        (type_is_byte(pointee) && !pointee->enumerator_count && pointee->form != IR_FORM_NONZERO)) {
        text_printf(writer->text, "{\"string\": \"\"}");
        return true;
    }
    IrType array = {.kind = IR_TYPE_ARRAY, .count = 1, .element = pointee};
    return write_entry(writer, &(Item){0}, &array);
}

typedef struct {
    uint32_t *indices;
    Names names;
} Parameters;

static bool choose(Parameters *chosen, const IrFunction *entry, bool takes_public,
                   bool takes_private, Arena *arena) {
    uint32_t *indices = ARENA_NEW(arena, uint32_t, entry->parameter_count + 1);
    const char **names = ARENA_NEW(arena, const char *, entry->parameter_count + 1);
    size_t count = 0;
    for (uint32_t i = 0; indices && names && i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        if (!parameter->sret && (parameter->is_private ? takes_private : takes_public)) {
            indices[count] = i;
            names[count++] = parameter->name;
        }
    }
    *chosen = (Parameters){indices, {names, count}};
    return indices && names;
}

static bool write_parameters(Writer *writer, Parameters parameters) {
    Names names = parameters.names;
    bool is_named = names.count && names_are_distinct(names);
    bool ok = true;
    open_list(writer, is_named);
    for (size_t i = 0; ok && i < names.count; i++) {
        start_line(writer, i == 0, is_named ? names.items[i] : NULL);
        ok = write_parameter(writer, parameters.indices[i]);
    }
    close_list(writer, is_named, names.count == 0);
    return ok;
}

static bool write_side(Writer *writer, bool is_private, Arena *arena) {
    Parameters side;
    return choose(&side, writer->reader.entry, !is_private, is_private, arena)
               ? write_parameters(writer, side)
               : diag_out_of_memory(writer->reader.diag);
}

// Where names are missing, only the keys "public" and "private" can say what is what.
static bool write_both_sides(Writer *writer, Arena *arena) {
    Parameters all;
    if (!choose(&all, writer->reader.entry, true, true, arena)) {
        return diag_out_of_memory(writer->reader.diag);
    }
    if (names_are_distinct(all.names)) {
        return write_parameters(writer, all);
    }
    open_list(writer, true);
    start_line(writer, true, "public");
    bool ok = write_side(writer, false, arena);
    start_line(writer, false, "private");
    ok = ok && write_side(writer, true, arena);
    close_list(writer, true, false);
    return ok;
}

bool inputs_write_template(Text *text, const IrModule *module, const IrFunction *entry,
                           bool is_private, Diag *diag) {
    Writer writer = {{.module = module, .entry = entry, .diag = diag}, text, 0};
    Arena arena = {0};
    bool ok = check_containers(entry, diag) && write_side(&writer, is_private, &arena);
    arena_free(&arena);
    text_printf(text, "\n");
    return ok && check_size(&writer);
}

bool inputs_write_single_template(Text *text, const IrModule *module, const IrFunction *entry,
                                  Diag *diag) {
    Writer writer = {{.module = module, .entry = entry, .diag = diag}, text, 0};
    Arena arena = {0};
    bool ok = check_containers(entry, diag) && write_both_sides(&writer, &arena);
    arena_free(&arena);
    text_printf(text, "\n");
    return ok && check_size(&writer);
}
