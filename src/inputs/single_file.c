// All inputs in one file: keyed by the parameters' names, or under "public" and "private".
#include <string.h>

#include "inputs/dealer.h"
#include "inputs/names.h"
#include "inputs/reader.h"

static const char *const SIDE_KEYS[] = {"public", "private"};
static const Names SIDES = {SIDE_KEYS, COUNT_OF(SIDE_KEYS)};

static bool is_parameter(const IrFunction *entry, const char *key) {
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        if (!parameter->sret && parameter->name && strcmp(parameter->name, key) == 0) {
            return true;
        }
    }
    return false;
}

// An array holds the public inputs alone.
static bool deal_sides(Dealer *dealer, const Json *json) {
    const cJSON *lists[2] = {cJSON_IsObject(json->root) ? NULL : json->root};
    const cJSON *stray = lists[0] ? NULL : names_match(SIDES, json->root, lists);
    if (stray) {
        return DIAG_FAIL(dealer->diag, ASSIGNER_BAD_INPUT, json_key_place(json, stray),
                         "expected the key \"public\" or \"private\", each at most once; or key "
                         "every input by its parameter's name");
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        dealer->sources[i].list = lists[i] ? lists[i] : json->root;
        if (lists[i] && !deal(dealer, &dealer->sources[i])) {
            return false;
        }
    }
    return true;
}

static bool read_as(Origin origin, Dealer dealer, Inputs *inputs) {
    const Source *first = dealer.sources;
    dealer.origin = origin;
    bool ok =
        dealer_start(&dealer) &&
        (origin == FROM_ONE_OBJECT ? deal(&dealer, first) : deal_sides(&dealer, first->json)) &&
        dealer_read(&dealer, inputs);
    dealer_free(&dealer);
    return ok;
}

// A list of entries nests one level deeper than an entry, so the types leave one reading.
static bool read_either(Dealer dealer, Inputs *inputs) {
    Diag *diag = dealer.diag;
    Diag as_sides = {0};
    dealer.diag = &as_sides;
    if (read_as(FROM_TWO_KEYS, dealer, inputs)) {
        return true;
    }
    inputs_free(inputs);
    dealer.diag = diag;
    if (read_as(FROM_ONE_OBJECT, dealer, inputs)) {
        return true;
    }
    const Source *first = dealer.sources;
    diag_note(diag, json_place(first->json, first->list),
              "if the keys are not names, but hold all the public and the private inputs: %s",
              diag_get(&as_sides, 0).text);
    return false;
}

// C lets a parameter be called "public" or "private".
static bool read_document(Dealer dealer, const Json *json, Inputs *inputs) {
    if (cJSON_IsArray(json->root)) {
        return read_as(FROM_TWO_KEYS, dealer, inputs);
    }
    if (!cJSON_IsObject(json->root)) {
        return DIAG_FAIL(dealer.diag, ASSIGNER_BAD_INPUT, json_place(json, json->root),
                         "the inputs must be a JSON object, keyed by the parameters' names");
    }
    bool may_be_sides = json->root->child != NULL;
    for (const cJSON *node = json->root->child; node; node = node->next) {
        bool is_side = names_find(SIDES, node->string, 0) < SIDES.count;
        if (is_side && !is_parameter(dealer.entry, node->string)) {
            return read_as(FROM_TWO_KEYS, dealer, inputs);
        }
        may_be_sides = may_be_sides && is_side;
    }
    return may_be_sides ? read_either(dealer, inputs) : read_as(FROM_ONE_OBJECT, dealer, inputs);
}

bool inputs_read_single(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                        InputFile file, InputNeeds needs, Diag *diag) {
    Json json = {0};
    bool ok = json_parse(&json, file, diag);
    Dealer dealer = {
        .module = module,
        .entry = entry,
        .diag = diag,
        .sources = {{&json, json.root, false, false}, {&json, json.root, true, needs != NEEDS_ALL}},
        .needs_lengths = needs == NEEDS_PRIVATE_LENGTHS};
    ok = ok && read_document(dealer, &json, inputs);
    json_free(&json);
    return ok;
}

static void write_privacy(Text *text, const IrFunction *entry) {
    Diag heading = {0};
    diag_note(&heading, entry->place,
              "the public parameters of '%s', which a verifier sees: ", entry->source_name);
    text_printf(text, "%s", heading.message);
    size_t start = text->count;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        if (inputs_has_entry(&entry->parameters[i], false)) {
            text_printf(text, "%s", text->count > start ? ", " : "");
            label_parameter(text, entry, i);
        }
    }
    // The names may come from anyone's plan, and go to a terminal.
    for (size_t i = start; i < text->count; i++) {
        if ((unsigned char)text->items[i] < ' ' || text->items[i] == 0x7f) {
            text->items[i] = '?';
        }
    }
    text_printf(text, text->count > start ? "; %s hides one" : "none",
                entry->is_rust_entry ? "#[private_input]" : "[[private_input]]");
}

void inputs_print_privacy(const IrFunction *entry, assigner_printer printer, Diag *diag) {
    Text text = {0};
    write_privacy(&text, entry);
    text_printf(&text, "\n");
    if (text.failed) {
        diag_out_of_memory(diag);
    } else if (printer.write) {
        printer.write(printer.context, text.items, text.count);
    }
    text_free(&text);
}
