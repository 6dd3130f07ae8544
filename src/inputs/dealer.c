#include "inputs/dealer.h"

#include <string.h>

#include "inputs/names.h"
#include "inputs/reader.h"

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
    if (source->list) {
        bool needs_array = cJSON_IsObject(source->list) && !entry->parameters[parameter].name;
        diag_report(dealer->diag, ASSIGNER_BAD_INPUT, json_place(source->json, source->list),
                    "too few %s inputs: there is no entry for %s of '%s'%s",
                    privacy_name(source->is_private), text_string(&name), entry->source_name,
                    needs_array ? "; it has no name, so the inputs must be a JSON array" : "");
    } else {
        diag_report_code(dealer->diag, ASSIGNER_CODE_MISSING_INPUTS, entry->place,
                         "%s of '%s' needs a %s input; give a file with %s", text_string(&name),
                         entry->source_name, privacy_name(source->is_private),
                         file_flag(source->is_private));
    }
    text_free(&name);
    return false;
}

static void write_misplaced(Text *text, const Dealer *dealer, uint32_t parameter) {
    bool is_private = dealer->entry->parameters[parameter].is_private;
    name_parameter(text, dealer->entry, parameter);
    text_printf(text, " is %s, so its value belongs ", privacy_name(is_private));
    if (dealer->origin == FROM_TWO_FILES) {
        text_printf(text, "in the %s file", file_flag(is_private));
    } else {
        text_printf(text, "under \"%s\"", privacy_name(is_private));
    }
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
        write_misplaced(&rest, dealer, other);
    }
    diag_report(dealer->diag, ASSIGNER_BAD_INPUT, json_place(source->json, node),
                "too many %s inputs: '%s' takes %u%s", privacy_name(source->is_private),
                entry->source_name, count, text_string(&rest));
    text_free(&rest);
    return false;
}

static bool deal_in_order(Dealer *dealer, const Source *source) {
    const cJSON *node = source->list->child;
    for (uint32_t i = 0; node && i < dealer->entry->parameter_count; i++) {
        if (inputs_has_entry(&dealer->entry->parameters[i], source->is_private)) {
            dealer->entries[i] = node;
            node = node->next;
        }
    }
    return !node || refuse_surplus(dealer, source, node);
}

// Only this source's parameters have names here. No items means out of memory.
static Names parameter_names(Dealer *dealer, bool is_private) {
    const IrFunction *entry = dealer->entry;
    const char **names = ARENA_NEW(&dealer->arena, const char *, entry->parameter_count + 1);
    for (uint32_t i = 0; names && i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        bool is_own = dealer->origin == FROM_ONE_OBJECT || parameter->is_private == is_private;
        names[i] = is_own && !parameter->sret ? parameter->name : NULL;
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
        write_misplaced(&cause, dealer, (uint32_t)other);
        if (dealer->origin == FROM_TWO_FILES) {
            text_printf(&cause, "; give a file that holds both kinds with --inputs");
        }
    } else if (dealer->origin == FROM_ONE_OBJECT && strcmp(node->string, "return") == 0) {
        text_printf(&cause, "the result is computed, and is no input; remove the key \"return\"");
    } else if (dealer->origin == FROM_ONE_OBJECT) {
        text_printf(&cause, "unknown key; the keys must be the parameters of '%s', which ",
                    entry->source_name);
        text_printf(&cause, list.count ? "are %s" : "has none with a name%s", text_string(&list));
    } else {
        text_printf(&cause,
                    "unknown key; the inputs must be a JSON array, or an object keyed by "
                    "the %s parameters of '%s', which ",
                    privacy_name(source->is_private), entry->source_name);
        text_printf(&cause, list.count ? "are %s" : "has none with a name%s", text_string(&list));
    }
    diag_report(dealer->diag, ASSIGNER_BAD_INPUT, json_place(source->json, node), "%s",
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
    const cJSON *stray = names_match(names, source->list, dealer->entries);
    return !stray || refuse_key(dealer, source, names, stray);
}

bool deal(Dealer *dealer, const Source *source) {
    if (cJSON_IsObject(source->list)) {
        return deal_by_name(dealer, source);
    }
    if (cJSON_IsArray(source->list)) {
        return deal_in_order(dealer, source);
    }
    return DIAG_FAIL(dealer->diag, ASSIGNER_BAD_INPUT, json_place(source->json, source->list),
                     "the inputs must be a JSON array or object, with an entry per %s parameter",
                     privacy_name(source->is_private));
}

static const Source *source_of(const Dealer *dealer, uint32_t parameter) {
    return &dealer->sources[dealer->entry->parameters[parameter].is_private];
}

// This comes before any entry is read: with one missing, other complaints would mislead.
static bool check_complete(const Dealer *dealer) {
    for (uint32_t i = 0; i < dealer->entry->parameter_count; i++) {
        const Source *source = source_of(dealer, i);
        const IrParameter *parameter = &dealer->entry->parameters[i];
        bool is_excused =
            source->is_optional && !(dealer->needs_lengths && inputs_give_length(parameter));
        if (!dealer->entries[i] && !parameter->sret && !is_excused) {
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
        *argument = (InputArgument){.type = reader->entry->parameters[i].sret,
                                    .first_leaf = inputs->leaves.count};
        reader->parameter = i;
        reader->json = source_of(dealer, i)->json;
        if (dealer->entries[i]) {
            ok = read_argument(reader, argument, dealer->entries[i]);
            argument->is_given = true;
        } else if (!argument->type) {
            ok = add_blank_argument(reader, argument);
        }
    }
    return ok;
}

bool dealer_start(Dealer *dealer) {
    dealer->entries = ARENA_NEW(&dealer->arena, const cJSON *, dealer->entry->parameter_count + 1);
    return (dealer->entries || diag_out_of_memory(dealer->diag)) &&
           check_containers(dealer->entry, dealer->diag);
}

bool dealer_read(const Dealer *dealer, Inputs *inputs) {
    Reader reader = {
        .inputs = inputs, .module = dealer->module, .entry = dealer->entry, .diag = dealer->diag};
    bool ok = check_complete(dealer) && read_arguments(&reader, dealer);
    text_free(&reader.buffer);
    return ok;
}
