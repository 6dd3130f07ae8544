// Shorthands for tests of the loader. All but try_parse fail the test rather than return NULL.
#ifndef ASSIGNER_TESTS_LOADER_LOADING_H
#define ASSIGNER_TESTS_LOADER_LOADING_H

#include "ir/ir.h"
#include "testing.h"

#define PALLAS "__zkllvm_field_pallas_base"

IrModule *try_parse(const char *path, const char *bytes, size_t size, Diag *diag);

// As the file "t.ll".
IrModule *parse(const char *text);
IrModule *load(const char *path);

// The message must contain `expected`.
void expect_message(const Diag *diag, assigner_status status, const char *expected);
void expect_refusal(const char *text, assigner_status status, const char *expected);

const IrFunction *function_named(const IrModule *module, const char *name);
const IrConstant *constant_of(const IrModule *module, IrOperand operand);
const IrConstant *initializer_of(const IrModule *module, const char *global);

// A number's value, in hex without 0x.
void expect_number(const IrConstant *constant, const char *hex);

#endif
