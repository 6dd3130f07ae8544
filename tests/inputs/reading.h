// Shorthands for tests of the input reader.
#ifndef ASSIGNER_TESTS_INPUTS_READING_H
#define ASSIGNER_TESTS_INPUTS_READING_H

#include "inputs/inputs.h"
#include "testing.h"

#define PALLAS "__zkllvm_field_pallas_base"

// A function with these parameters and instructions.
IrModule *program(const char *parameters, const char *body);

// In the JSON, ' stands for ". The files are "in.json" and "secret.json"; NULL leaves one out.
// Sets `outcome` to the leaves in decimal, each followed by a space, or to the message.
assigner_status read_leaves(Text *outcome, const IrModule *module, const char *public_json,
                            const char *private_json);

void expect_leaves(const IrModule *module, const char *json, const char *leaves);

// The message must contain `expected`.
void expect_error(const IrModule *module, const char *json, const char *expected);

#endif
