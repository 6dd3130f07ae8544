// What the public handles hold.
#ifndef ASSIGNER_API_HANDLES_H
#define ASSIGNER_API_HANDLES_H

#include "assigner/assigner.h"
#include "inputs/inputs.h"
#include "interp/interp.h"
#include "plonk/layout.h"
#include "r1cs/build.h"
#include "support/file.h"
#include "witness/witness.h"

struct assigner_field {
    Field *field;
};

struct assigner_program {
    IrModule *module;
    const char **paths; // in the module's arena
    size_t path_count;
    double seconds;
};

typedef enum {
    STAGE_LOAD,
    STAGE_INPUTS,
    STAGE_INTERPRET,
    STAGE_CONSTRAIN,
    STAGE_LAYOUT,
    STAGE_WITNESS,
    STAGE_CHECK,
    STAGE_WRITE,
    STAGE_COUNT
} Stage;

typedef struct {
    const char *decimal;
    const char *hex;
} ResultText;

struct assigner_run {
    Diag diag;
    Arena arena;
    const assigner_program *program;
    const Field *field;
    assigner_options options;
    NumPool numbers;
    Inputs inputs;
    NumList input_values; // by input of the trace
    Execution execution;
    NumList node_values; // only for a trace file or for printing
    Plan plan;
    WireList result_wires;
    Layout layout;
    R1csBuild r1cs;
    CostList costs;
    Values values;
    VEC(ResultText) results;
    VEC(const char *) notes;
    double seconds[STAGE_COUNT];
};

double clock_seconds(void);

static inline void printer_write(assigner_printer printer, const Text *text) {
    if (printer.write && text->count) {
        printer.write(printer.context, text->items, text->count);
    }
}

// assign.c

// Evaluates the trace if a trace file or the program's printing needs that.
MUST_USE bool run_evaluate(assigner_run *run);
MUST_USE bool run_assign(assigner_run *run);

// describe.c

MUST_USE bool run_describe(assigner_run *run);
void describe_leaf(Text *text, NumPool *numbers, const IrType *type, Num value, bool is_signed,
                   assigner_base base);
void describe_parameter(Text *text, const IrFunction *function, uint32_t parameter);

// reports.c

MUST_USE bool write_trace(Output *output, assigner_run *run);
MUST_USE bool write_stats(Output *output, assigner_run *run);

// symbols.c

MUST_USE bool write_symbols(Output *output, assigner_run *run);

// profile.c

MUST_USE bool describe_profile(assigner_run *run, Text *text);
MUST_USE bool write_profile(Output *output, assigner_run *run);

#endif
