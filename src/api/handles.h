// What the public handles hold.
#ifndef ASSIGNER_API_HANDLES_H
#define ASSIGNER_API_HANDLES_H

#include "assigner/assigner.h"
#include "audit/witness.h"
#include "backend/plonk/layout/layout.h"
#include "backend/r1cs/build.h"
#include "inputs/inputs.h"
#include "interp/hints/outside_run.h"
#include "plan/results.h"
#include "proof/lengths.h"
#include "support/file.h"

struct assigner_field {
    Field *field;
};

struct assigner_program {
    IrModule *module;
    const char **paths; // in the module's arena
    size_t path_count;
    Text reads; // see SourceLog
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
    assigner_diagnostic diagnostic;
    const char *message;
} RunNote;

struct assigner_run {
    Diag diag;
    Arena arena;
    const assigner_program *program;
    const Field *field;
    assigner_options options;
    bool skips_values; // the caller runs the plan
    // For a verifier, whose run has `circuit_only`:
    bool needs_public_inputs;
    StatedLengths stated; // for the private inputs that are not given
    NumPool numbers;
    Inputs inputs;
    NumList input_values; // by input of the trace
    Execution execution;
    NumList node_values; // only for a trace file or for printing
    Printing printing;
    Steps steps;
    uint32_t *input_owners; // by input, if provers must keep their secrets; see crossing.h
    WireList result_wires;
    VEC(Layout) layouts; // by prover; none for an R1CS
    R1csBuild r1cs;
    CostList costs;
    WireList wire_sites; // by wire, with keep_profile
    Values values;
    ResultList results;
    VEC(RunNote) notes;
    double seconds[STAGE_COUNT];
};

double clock_seconds(void);

static inline void printer_write(assigner_printer printer, const Text *text) {
    if (printer.write && text->count) {
        printer.write(printer.context, text->items, text->count);
    }
}

// program.c

// Whether the file is one that the program was made from.
bool program_reads(const assigner_program *program, const char *path);

// run.c

// A run that has found its entry function and done nothing else, or NULL.
assigner_run *run_open(const assigner_program *program, const assigner_field *field,
                       const assigner_options *options, assigner_error *error);

// All the stages, on a run that was just opened.
MUST_USE bool run_stages(assigner_run *run);

// Tells the progress callback, and returns the time for run_end_stage.
double run_begin_stage(const assigner_run *run, Stage stage);

// Always true.
bool run_end_stage(assigner_run *run, Stage stage, double start);

// Moves the error out, so that a failed call leaves the run usable.
assigner_status run_take_error(assigner_run *run, assigner_error *error);

// Refuses a run with `circuit_only`, for what needs the values.
MUST_USE bool run_require_values(assigner_run *run, const char *path);

// run_inputs.c

MUST_USE bool run_read_inputs(assigner_run *run);
MUST_USE bool run_read_public_inputs(assigner_run *run);

// Reports, in place of any other error, that an input was pinned although none was given.
MUST_USE bool run_has_pinned_inputs(assigner_run *run);

// circuit.c

MUST_USE bool run_build_circuit(assigner_run *run);

// provers.c

MUST_USE bool run_lay_out(assigner_run *run, Builder *builder);

// files.c

// Refuses a path that is also one of the run's inputs.
MUST_USE bool run_open_output(assigner_run *run, Output *output, const char *path,
                              OutputPrivacy privacy);

// sizes.c

// Over all provers: the most columns, and the sum of anything else.
uint64_t run_total_size(const assigner_run *run, assigner_size size);

// assign.c

// Keeps what printing needs of the trace, and evaluates it if a trace file or the program's
// printing needs that.
MUST_USE bool run_evaluate(assigner_run *run);
MUST_USE bool run_assign(assigner_run *run);

// describe.c

MUST_USE bool run_describe(assigner_run *run);

bool run_add_note(assigner_run *run, assigner_severity severity, Place place, const char *format,
                  ...) PRINTF_LIKE(4, 5);
void describe_parameter(Text *text, const IrFunction *function, uint32_t parameter);

// plan_make.c

MUST_USE bool write_plan(Output *output, assigner_run *run);

// reports.c

MUST_USE bool write_trace(Output *output, assigner_run *run);
MUST_USE bool write_stats(Output *output, assigner_run *run);

// report.c

MUST_USE bool write_report(Output *output, assigner_run *run);

// symbols.c

MUST_USE bool write_symbols(Output *output, assigner_run *run);

// profile.c

MUST_USE bool describe_profile(assigner_run *run, Text *text);
MUST_USE bool write_profile(Output *output, assigner_run *run);

#endif
