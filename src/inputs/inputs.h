// Inputs in zkLLVM's JSON, checked against the entry function's parameters.
#ifndef ASSIGNER_INPUTS_INPUTS_H
#define ASSIGNER_INPUTS_INPUTS_H

#include <gmp.h>

#include "ir/ir.h"
#include "support/vec.h"

// The second counts the JSON values of a file, and the leaves of all the inputs; a leaf counts once
// for each 256 bits of its type, or part of them.
enum { INPUT_MAX_FILE_BYTES = 1 << 28, INPUT_MAX_VALUES = 1 << 24 };

// A JSON document. NULL `bytes` counts as `[]`; `name` is for messages.
typedef struct {
    const char *name;
    const char *bytes;
    size_t size;
} InputFile;

// One integer or field element. An integer is its unsigned value.
typedef struct {
    const IrType *type;
    uint32_t parameter;
    mpz_t value;
} InputLeaf;

// A parameter's value: `count` items of `type`. Only a plain pointer has a count other than 1,
// and an sret parameter has 0. A string is its bytes and a final zero.
typedef struct {
    const IrType *type;
    uint64_t count;
    size_t first_leaf;
} InputArgument;

// Starts as {0}.
typedef struct {
    VEC(InputArgument) arguments; // one per parameter
    VEC(InputLeaf) leaves;        // depth first, in the order of the parameters
} Inputs;

MUST_USE bool inputs_read(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                          InputFile public_file, InputFile private_file, Diag *diag);

// The same, but an optional file with NULL `bytes` gives its parameters blank values: zeros,
// identities, and no bytes behind a pointer.
typedef struct {
    InputFile file;
    bool is_optional;
} InputChoice;

MUST_USE bool inputs_read_given(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                                InputChoice public_file, InputChoice private_file, Diag *diag);

void inputs_free(Inputs *inputs);

// Whether the parameter has an entry in the private or in the public file.
static inline bool inputs_has_entry(const IrParameter *parameter, bool is_private) {
    return !parameter->sret && parameter->is_private == is_private;
}

// Appends a valid private or public file, in which every number is 0 and every point the identity.
MUST_USE bool inputs_write_template(Text *text, const IrModule *module, const IrFunction *entry,
                                    bool is_private, Diag *diag);

#endif
