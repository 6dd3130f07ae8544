// Inputs in zkLLVM's JSON, checked against the entry function's parameters.
#ifndef ASSIGNER_INPUTS_INPUTS_H
#define ASSIGNER_INPUTS_INPUTS_H

#include <gmp.h>

#include "assigner/assigner.h"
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
    bool is_string; // text behind a pointer of no declared length
    bool is_given;  // by an entry; otherwise it is blank
} InputArgument;

// Starts as {0}.
typedef struct {
    VEC(InputArgument) arguments; // one per parameter
    VEC(InputLeaf) leaves;        // depth first, in the order of the parameters
} Inputs;

MUST_USE bool inputs_read(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                          InputFile public_file, InputFile private_file, Diag *diag);

// The same, but an optional file with NULL `bytes` gives its parameters blank values: those of
// a template, and nothing behind a pointer of no declared length.
typedef struct {
    InputFile file;
    bool is_optional;
} InputChoice;

MUST_USE bool inputs_read_given(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                                InputChoice public_file, InputChoice private_file, Diag *diag);

// Which entries a single file must have. The public ones are always needed.
typedef enum { NEEDS_ALL, NEEDS_PRIVATE_LENGTHS, NEEDS_PUBLIC } InputNeeds;

// The same from one file: an object keyed by all the parameters' names, or by "public" and
// "private".
MUST_USE bool inputs_read_single(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                                 InputFile file, InputNeeds needs, Diag *diag);

static inline bool inputs_refuse_both_forms(Diag *diag) {
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                     "--inputs holds all the inputs, and does not go with -i or -p");
}

// Gives the printer a note that lists the public parameters, which such a file does not show.
void inputs_print_privacy(const IrFunction *entry, assigner_printer printer, Diag *diag);

void inputs_free(Inputs *inputs);

// Whether the parameter has an entry in the private or in the public file.
static inline bool inputs_has_entry(const IrParameter *parameter, bool is_private) {
    return !parameter->sret && parameter->is_private == is_private;
}

// Whether only its entry says how many elements the parameter points to.
static inline bool inputs_give_length(const IrParameter *parameter) {
    return parameter->type->kind == IR_TYPE_POINTER && !parameter->byval && !parameter->sret &&
           !(parameter->declared_count && parameter->pointee);
}

// Appends a valid private or public file, in which every number is 0 or an enumerator, and every
// point the identity.
MUST_USE bool inputs_write_template(Text *text, const IrModule *module, const IrFunction *entry,
                                    bool is_private, Diag *diag);

// The same for a single file.
MUST_USE bool inputs_write_single_template(Text *text, const IrModule *module,
                                           const IrFunction *entry, Diag *diag);

#endif
