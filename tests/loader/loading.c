#include "loading.h"

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

#include "front/load.h"
#include "support/file.h"

IrModule *try_parse(const char *path, const char *bytes, size_t size, Diag *diag) {
    return ir_link(&(IrSource){.path = path, .bytes = bytes, .size = size}, 1, diag);
}

static IrModule *loaded(IrModule *module, const Diag *diag) {
    if (!module) {
        fail_msg("%s", diag->message);
        abort();
    }
    return module;
}

IrModule *parse(const char *text) {
    Diag diag = {0};
    return loaded(try_parse("t.ll", text, strlen(text), &diag), &diag);
}

IrModule *load(const char *path) {
    Diag diag = {0};
    Text contents = {0};
    assert_true(file_read(&contents, path, IR_MAX_FILE_SIZE, &diag));
    IrModule *module = try_parse(path, text_string(&contents), contents.count, &diag);
    text_free(&contents);
    return loaded(module, &diag);
}

void expect_message(const Diag *diag, assigner_status status, const char *expected) {
    if (diag->status != status || !strstr(diag->message, expected)) {
        fail_msg("wanted status %d and \"%s\", got %d and \"%s\"", status, expected, diag->status,
                 diag->message);
    }
}

void expect_refusal(const char *text, assigner_status status, const char *expected) {
    Diag diag = {0};
    ir_free(try_parse("t.ll", text, strlen(text), &diag));
    expect_message(&diag, status, expected);
}

const IrFunction *function_named(const IrModule *module, const char *name) {
    for (uint32_t i = 0; i < module->function_count; i++) {
        if (strcmp(module->functions[i].name, name) == 0) {
            return &module->functions[i];
        }
    }
    fail_msg("no function %s", name);
    abort();
}

const IrConstant *constant_of(const IrModule *module, IrOperand operand) {
    assert_true(operand.is_constant);
    return &module->constants[operand.index];
}

const IrConstant *initializer_of(const IrModule *module, const char *global) {
    for (uint32_t i = 0; i < module->global_count; i++) {
        if (strcmp(module->globals[i].name, global) == 0) {
            return &module->constants[module->globals[i].initializer];
        }
    }
    fail_msg("no global %s", global);
    abort();
}

void expect_number(const IrConstant *constant, const char *hex) {
    assert_int_equal(constant->kind, IR_CONSTANT_NUMBER);
    mpz_t value;
    mpz_init(value);
    mpz_import(value, constant->type->store_size, -1, 1, 0, 0, constant->bytes);
    char *printed = mpz_get_str(NULL, 16, value);
    assert_string_equal(printed, hex);
    free(printed);
    mpz_clear(value);
}
