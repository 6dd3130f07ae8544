// Deals the entries of the two files out to the parameters.
#include "inputs/reader.h"

typedef struct {
    Json json;
    bool is_private;
    bool is_given;
    const cJSON *next; // entry
} Source;

static const char *privacy_name(const Source *source) {
    return source->is_private ? "private" : "public";
}

static bool takes_from(const IrParameter *parameter, const Source *source) {
    return !parameter->sret && parameter->is_private == source->is_private;
}

static bool report_missing(const Source *source, const IrFunction *entry, uint32_t parameter,
                           Diag *diag) {
    Text name = {0};
    name_parameter(&name, entry, parameter);
    if (source->is_given) {
        diag_report(diag, ASSIGNER_BAD_INPUT, json_place(&source->json, source->json.root),
                    "too few %s inputs: there is no entry for %s of '%s'", privacy_name(source),
                    text_string(&name), entry->source_name);
    } else {
        diag_report(diag, ASSIGNER_BAD_INPUT, entry->place,
                    "%s of '%s' needs a %s input; give a file with %s", text_string(&name),
                    entry->source_name, privacy_name(source), source->is_private ? "-p" : "-i");
    }
    text_free(&name);
    return false;
}

// A wrong count comes first: it would make any other complaint about an entry misleading.
static bool check_count(const Source *source, const IrFunction *entry, Diag *diag) {
    const cJSON *node = source->next;
    uint32_t count = 0;
    uint32_t last = 0;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        if (takes_from(&entry->parameters[i], source)) {
            if (!node) {
                return report_missing(source, entry, i, diag);
            }
            node = node->next;
            last = i;
            count++;
        }
    }
    if (!node) {
        return true;
    }
    Text name = {0};
    if (count) {
        text_printf(&name, ", and the last is for ");
        name_parameter(&name, entry, last);
    }
    diag_report(diag, ASSIGNER_BAD_INPUT, json_place(&source->json, node),
                "too many %s inputs: '%s' takes %u%s", privacy_name(source), entry->source_name,
                count, text_string(&name));
    text_free(&name);
    return false;
}

static bool open_source(Source *source, InputFile file, const IrFunction *entry, Diag *diag) {
    source->is_given = file.bytes != NULL;
    if (!json_parse(&source->json, file, diag)) {
        return false;
    }
    if (!cJSON_IsArray(source->json.root)) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, json_place(&source->json, source->json.root),
                         "the inputs must be a JSON array, with an entry per %s parameter",
                         privacy_name(source));
    }
    source->next = source->json.root->child;
    return check_count(source, entry, diag);
}

static bool read_arguments(Reader *reader, Source *public_source, Source *private_source) {
    Inputs *inputs = reader->inputs;
    if (!VEC_RESIZE(&inputs->arguments, reader->entry->parameter_count)) {
        return diag_out_of_memory(reader->diag);
    }
    for (uint32_t i = 0; i < reader->entry->parameter_count; i++) {
        const IrParameter *parameter = &reader->entry->parameters[i];
        Source *source = parameter->is_private ? private_source : public_source;
        inputs->arguments.items[i] = (InputArgument){parameter->sret, 0, inputs->leaves.count};
        if (parameter->sret) {
            continue;
        }
        reader->parameter = i;
        reader->json = &source->json;
        if (!read_argument(reader, &inputs->arguments.items[i], source->next)) {
            return false;
        }
        source->next = source->next->next;
    }
    return true;
}

bool inputs_read(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                 InputFile public_file, InputFile private_file, Diag *diag) {
    Source public_source = {.is_private = false};
    Source private_source = {.is_private = true};
    Reader reader = {.inputs = inputs, .module = module, .entry = entry, .diag = diag};
    bool ok = open_source(&public_source, public_file, entry, diag) &&
              open_source(&private_source, private_file, entry, diag) &&
              read_arguments(&reader, &public_source, &private_source);
    text_free(&reader.buffer);
    json_free(&public_source.json);
    json_free(&private_source.json);
    return ok;
}

void inputs_free(Inputs *inputs) {
    for (size_t i = 0; i < inputs->leaves.count; i++) {
        mpz_clear(inputs->leaves.items[i].value);
    }
    VEC_FREE(&inputs->leaves);
    VEC_FREE(&inputs->arguments);
}
