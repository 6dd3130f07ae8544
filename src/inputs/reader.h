// Reads one parameter's entry.
#ifndef ASSIGNER_INPUTS_READER_H
#define ASSIGNER_INPUTS_READER_H

#include "inputs/json.h"

typedef struct {
    Inputs *inputs;
    const IrModule *module;
    const IrFunction *entry;
    uint32_t parameter;
    const Json *json;
    Text buffer;
    Diag *diag;
} Reader;

// Adds the leaves, and sets the argument's type and count. No message quotes a value.
MUST_USE bool read_argument(Reader *reader, InputArgument *argument, const cJSON *node);

// Appends "parameter 'total'", or "parameter 2" if it has no name.
void name_parameter(Text *text, const IrFunction *entry, uint32_t parameter);

#endif
