// Deals the entries of the two files out to the parameters.
#include "inputs/names.h"
#include "inputs/reader.h"

typedef struct {
    Json json;
    InputFile file;
    bool is_optional;
    bool is_private;
} Source;

typedef struct {
    const IrFunction *entry;
    const cJSON **entries; // by parameter
    Source public_source;
    Source private_source;
    Arena arena;
    Diag *diag;
} Dealer;

static const char *privacy_name(bool is_private) {
    return is_private ? "private" : "public";
}

static const char *file_flag(bool is_private) {
    return is_private ? "-p" : "-i";
}

static bool refuse_missing(const Dealer *dealer, const Source *source, uint32_t parameter) {
    const IrFunction *entry = dealer->entry;
    Text name = {0};
    name_parameter(&name, entry, parameter);
    if (source->file.bytes) {
        bool needs_array = cJSON_IsObject(source->json.root) && !entry->parameters[parameter].name;
        diag_report(dealer->diag, ASSIGNER_BAD_INPUT, json_place(&source->json, source->json.root),
                    "too few %s inputs: there is no entry for %s of '%s'%s",
                    privacy_name(source->is_private), text_string(&name), entry->source_name,
                    needs_array ? "; it has no name, so the inputs must be a JSON array" : "");
    } else {
        diag_report(dealer->diag, ASSIGNER_BAD_INPUT, entry->place,
                    "%s of '%s' needs a %s input; give a file with %s", text_string(&name),
                    entry->source_name, privacy_name(source->is_private),
                    file_flag(source->is_private));
    }
    text_free(&name);
    return false;
}

static void write_misplaced(Text *text, const IrFunction *entry, uint32_t parameter) {
    bool is_private = entry->parameters[parameter].is_private;
    name_parameter(text, entry, parameter);
    text_printf(text, " is %s, so its value belongs in the %s file", privacy_name(is_private),
                file_flag(is_private));
}

static bool refuse_surplus(const Dealer *dealer, const Source *source, const cJSON *node) {
    const IrFunction *entry = dealer->entry;
    uint32_t count = 0;
    uint32_t last = 0;
    uint32_t other = IR_NONE; // the first parameter of the other file
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        if (inputs_has_entry(&entry->parameters[i], source->is_private)) {
            last = i;
            count++;
        } else if (other == IR_NONE && !entry->parameters[i].sret) {
            other = i;
        }
    }
    Text rest = {0};
    if (count) {
        text_printf(&rest, ", and the last is for ");
        name_parameter(&rest, entry, last);
    }
    if (other != IR_NONE) {
        text_printf(&rest, "; ");
        write_misplaced(&rest, entry, other);
    }
    diag_report(dealer->diag, ASSIGNER_BAD_INPUT, json_place(&source->json, node),
                "too many %s inputs: '%s' takes %u%s", privacy_name(source->is_private),
                entry->source_name, count, text_string(&rest));
    text_free(&rest);
    return false;
}

static bool deal_in_order(Dealer *dealer, const Source *source) {
    const cJSON *node = source->json.root->child;
    for (uint32_t i = 0; node && i < dealer->entry->parameter_count; i++) {
        if (inputs_has_entry(&dealer->entry->parameters[i], source->is_private)) {
            dealer->entries[i] = node;
            node = node->next;
        }
    }
    return !node || refuse_surplus(dealer, source, node);
}

// Only this file's parameters have names here. No items means out of memory.
static Names parameter_names(Dealer *dealer, bool is_private) {
    const IrFunction *entry = dealer->entry;
    const char **names = ARENA_NEW(&dealer->arena, const char *, entry->parameter_count + 1);
    for (uint32_t i = 0; names && i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        names[i] = inputs_has_entry(parameter, is_private) ? parameter->name : NULL;
    }
    return (Names){names, names ? entry->parameter_count : 0};
}

static bool refuse_key(Dealer *dealer, const Source *source, Names names, const cJSON *node) {
    const IrFunction *entry = dealer->entry;
    size_t own = names_find(names, node->string, 0);
    Names others = parameter_names(dealer, !source->is_private);
    size_t other = names_find(others, node->string, 0);
    Text cause = {0};
    Text list = {0};
    names_write(&list, names);
    if (own < names.count) {
        text_printf(&cause, "duplicate key: parameter '%s' is given twice", names.items[own]);
    } else if (other < others.count) {
        write_misplaced(&cause, entry, (uint32_t)other);
    } else {
        text_printf(&cause,
                    "unknown key; the inputs must be a JSON array, or an object keyed by "
                    "the %s parameters of '%s', which ",
                    privacy_name(source->is_private), entry->source_name);
        text_printf(&cause, list.count ? "are %s" : "has none with a name%s", text_string(&list));
    }
    diag_report(dealer->diag, ASSIGNER_BAD_INPUT, json_place(&source->json, node), "%s",
                text_string(&cause));
    text_free(&cause);
    text_free(&list);
    return false;
}

static bool deal_by_name(Dealer *dealer, const Source *source) {
    Names names = parameter_names(dealer, source->is_private);
    if (!names.items) {
        return diag_out_of_memory(dealer->diag);
    }
    const cJSON *stray = names_match(names, source->json.root, dealer->entries);
    return !stray || refuse_key(dealer, source, names, stray);
}

static bool deal(Dealer *dealer, Source *source) {
    if (!json_parse(&source->json, source->file, dealer->diag)) {
        return false;
    }
    if (cJSON_IsObject(source->json.root)) {
        return deal_by_name(dealer, source);
    }
    if (cJSON_IsArray(source->json.root)) {
        return deal_in_order(dealer, source);
    }
    return DIAG_FAIL(dealer->diag, ASSIGNER_BAD_INPUT, json_place(&source->json, source->json.root),
                     "the inputs must be a JSON array or object, with an entry per %s parameter",
                     privacy_name(source->is_private));
}

static const Source *source_of(const Dealer *dealer, uint32_t parameter) {
    return dealer->entry->parameters[parameter].is_private ? &dealer->private_source
                                                           : &dealer->public_source;
}

// This comes before any entry is read: with one missing, other complaints would mislead.
static bool check_complete(const Dealer *dealer) {
    for (uint32_t i = 0; i < dealer->entry->parameter_count; i++) {
        const Source *source = source_of(dealer, i);
        bool is_excused = source->is_optional && !source->file.bytes;
        if (!dealer->entries[i] && !dealer->entry->parameters[i].sret && !is_excused) {
            return refuse_missing(dealer, source, i);
        }
    }
    return true;
}

static bool read_arguments(Reader *reader, const Dealer *dealer) {
    Inputs *inputs = reader->inputs;
    bool ok = VEC_RESIZE(&inputs->arguments, reader->entry->parameter_count) ||
              diag_out_of_memory(reader->diag);
    for (uint32_t i = 0; ok && i < reader->entry->parameter_count; i++) {
        InputArgument *argument = &inputs->arguments.items[i];
        *argument = (InputArgument){reader->entry->parameters[i].sret, 0, inputs->leaves.count};
        reader->parameter = i;
        reader->json = &source_of(dealer, i)->json;
        if (dealer->entries[i]) {
            ok = read_argument(reader, argument, dealer->entries[i]);
        } else if (!argument->type) {
            ok = add_blank_argument(reader, argument);
        }
    }
    return ok;
}

bool inputs_read_given(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                       InputChoice public_file, InputChoice private_file, Diag *diag) {
    Dealer dealer = {.entry = entry,
                     .public_source = {{0}, public_file.file, public_file.is_optional, false},
                     .private_source = {{0}, private_file.file, private_file.is_optional, true},
                     .diag = diag};
    Reader reader = {.inputs = inputs, .module = module, .entry = entry, .diag = diag};
    dealer.entries = ARENA_NEW(&dealer.arena, const cJSON *, entry->parameter_count + 1);
    bool ok = (dealer.entries || diag_out_of_memory(diag)) &&
              deal(&dealer, &dealer.public_source) && deal(&dealer, &dealer.private_source) &&
              check_complete(&dealer) && read_arguments(&reader, &dealer);
    text_free(&reader.buffer);
    json_free(&dealer.public_source.json);
    json_free(&dealer.private_source.json);
    arena_free(&dealer.arena);
    return ok;
}

bool inputs_read(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                 InputFile public_file, InputFile private_file, Diag *diag) {
    return inputs_read_given(inputs, module, entry, (InputChoice){public_file, false},
                             (InputChoice){private_file, false}, diag);
}

void inputs_free(Inputs *inputs) {
    for (size_t i = 0; i < inputs->leaves.count; i++) {
        mpz_clear(inputs->leaves.items[i].value);
    }
    VEC_FREE(&inputs->leaves);
    VEC_FREE(&inputs->arguments);
}
