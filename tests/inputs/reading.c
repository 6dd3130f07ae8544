#include "reading.h"
#include "front/load.h"

#include <string.h>

IrModule *program(const char *parameters, const char *body) {
    Text text = {0};
    Diag diag = {0};
    text_printf(&text, "define void @f(%s) { %s\n ret void }", parameters, body);
    IrModule *module =
        ir_link(&(IrSource){.path = "t.ll", .bytes = text.items, .size = text.count}, 1, &diag);
    assert_string_equal(diag.message, "");
    text_free(&text);
    return module;
}

static InputFile file_of(Text *storage, const char *name, const char *json) {
    if (!json) {
        return (InputFile){0};
    }
    text_printf(storage, "%s", json);
    for (char *at = storage->items; (at = strchr(at, '\''));) {
        *at = '"';
    }
    return (InputFile){name, storage->items, storage->count};
}

assigner_status read_leaves(Text *outcome, const IrModule *module, const char *public_json,
                            const char *private_json) {
    Text public_text = {0};
    Text private_text = {0};
    Inputs inputs = {0};
    Diag diag = {0};
    bool ok = inputs_read(&inputs, module, &module->functions[0],
                          file_of(&public_text, "in.json", public_json),
                          file_of(&private_text, "secret.json", private_json), &diag);
    assert_int_equal(ok, diag_ok(&diag));
    outcome->count = 0;
    text_printf(outcome, "%s", diag.message);
    for (size_t i = 0; ok && i < inputs.leaves.count; i++) {
        char *digits = mpz_get_str(NULL, 10, inputs.leaves.items[i].value);
        text_printf(outcome, "%s ", digits);
        free(digits);
    }
    inputs_free(&inputs);
    text_free(&public_text);
    text_free(&private_text);
    return diag.status;
}

void expect_leaves(const IrModule *module, const char *json, const char *leaves) {
    Text outcome = {0};
    read_leaves(&outcome, module, json, NULL);
    assert_string_equal(outcome.items, leaves);
    text_free(&outcome);
}

void expect_error(const IrModule *module, const char *json, const char *expected) {
    Text outcome = {0};
    if (read_leaves(&outcome, module, json, NULL) != ASSIGNER_BAD_INPUT ||
        !strstr(outcome.items, expected)) {
        fail_msg("wanted \"%s\", got \"%s\"", expected, outcome.items);
    }
    text_free(&outcome);
}
