// What the public handles hold.
#ifndef ASSIGNER_API_HANDLES_H
#define ASSIGNER_API_HANDLES_H

#include "api/outputs.h"
#include "assigner/plan.h"
#include "backend/backend.h"
#include "backend/plonk/layout/layout.h"
#include "backend/r1cs/build/build.h"
#include "plan/compile/make.h"
#include "plan/run/assignment_files.h"
#include "proof/lengths.h"

struct assigner_field {
    Field *field;
};

struct assigner_program {
    IrModule *module;
    const char **paths; // in the module's arena
    size_t path_count;
    Text reads; // see SourceLog
    double seconds;
    bool is_for_budget;
};

// What a program compiles to. No private value goes into it, and it is complete once built.
typedef struct {
    const Backend *backend;
    Execution execution; // without its trace
    Printing printing;
    UnitCircuitList units;
    Steps steps;
    WireList results;
    ProverList provers;
    CostList costs;
    WireList wire_sites;      // by wire, with keep_profile
    VEC(uint32_t) call_sites; // by call, likewise; see Instance
} CompiledCircuit;

struct assigner_plan {
    uint64_t *words;
    bool is_from_file;
    Plan stored;
};

struct assigner_assignment {
    Assignment state;
    Text sources; // see outputs.h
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

// A circuit, its plan, and one assignment of that plan.
struct assigner_run {
    Diag diag;
    Arena arena;
    const assigner_program *program;
    const Field *field;
    assigner_options options;
    const assigner_outputs *outputs; // while they are being written
    const IrFunction *entry;
    Text sources; // see outputs.h
    // For a verifier, whose run has `circuit_only`:
    bool needs_public_inputs;
    StatedLengths stated; // for the private inputs that are not given
    NumPool numbers;
    Inputs inputs;
    CompiledCircuit circuit;
    assigner_plan *plan;   // NULL until something needs it
    Assignment assignment; // {0} with `circuit_only`
    VEC(RunNote) notes;
    bool is_partial; // it grew too large, and its costs are those of a sample of the operations
    const char *activity; // of the stage in progress, or NULL
    double seconds[STAGE_COUNT];
};

double clock_seconds(void);

static inline void printer_write(assigner_printer printer, const Text *text) {
    if (printer.write && text->count) {
        printer.write(printer.context, text->items, text->count);
    }
}

// run.c

// A run that has found its entry function and done nothing else, or NULL.
assigner_run *run_open(const assigner_program *program, const assigner_field *field,
                       const assigner_options *options, assigner_error *error);

// Reads the inputs and builds the circuit, on a run that was just opened.
MUST_USE bool run_compile(assigner_run *run);

// Into the circuit's execution, with the options as they are.
MUST_USE bool run_interpret(assigner_run *run);

// Tells the progress callback, and returns the time for run_end_stage.
double run_begin_stage(assigner_run *run, Stage stage);

// Always true.
bool run_end_stage(assigner_run *run, Stage stage, double start);

// Moves the error out, so that a failed call leaves the run usable.
assigner_status run_take_error(assigner_run *run, assigner_error *error);

// Refuses a run with `circuit_only`, for what needs the values.
MUST_USE bool run_require_values(assigner_run *run, const char *path);

// run_inputs.c

static inline bool json_is_given(assigner_json json) {
    return json.name || json.text;
}

// Reads the file into `contents`, unless the text is given. With neither, `file` has no bytes.
MUST_USE bool open_json(InputFile *file, Text *contents, assigner_json json, Diag *diag);

MUST_USE bool run_read_inputs(assigner_run *run);
MUST_USE bool run_read_public_inputs(assigner_run *run);

// Reports, in place of any other error, that an input was pinned although none was given.
MUST_USE bool run_has_pinned_inputs(assigner_run *run);

// budget.c

// Checks the options' budget, if any, and reads it if it names a file.
MUST_USE bool run_take_budget(assigner_run *run);

// Whether a budget is yet to be fitted to the run's inputs, whose values then count.
bool run_fits_own_inputs(const assigner_run *run);

// run_interpret, after fitting the budget if that was asked for.
MUST_USE bool run_interpret_within_budget(assigner_run *run);

MUST_USE bool write_budget(Output *output, assigner_run *run);

// circuit.c

MUST_USE bool run_build_circuit(assigner_run *run);

void compiled_circuit_free(CompiledCircuit *circuit);

// Each is NULL for the other back end.
const Layout *run_layout(const assigner_run *run, size_t prover);
const R1csBuild *run_r1cs(const assigner_run *run);

// provers.c

// Refuses a private value that passes between provers, unless the options allow it, and tells the
// job what the back end must keep apart. It reads the trace before lowering.
MUST_USE bool run_keeps_provers_apart(assigner_run *run, BuildJob *job);
MUST_USE bool run_warn_of_ignored_tag(assigner_run *run);

// plan.c

// Takes over the words, even on failure.
assigner_status plan_adopt(assigner_plan **plan, const char *name, uint64_t *words, size_t size,
                           assigner_error *error);

// sizes.c

// Over all provers: the most columns, and the sum of anything else.
uint64_t run_total_size(const assigner_run *run, assigner_size size);

// assign.c

PlanSource run_plan_source(assigner_run *run);
MUST_USE bool run_assign(assigner_run *run);
MUST_USE bool write_plan(Output *output, assigner_run *run);
MUST_USE bool write_wasm(Output *output, assigner_run *run);

// One prover's table or witness, of a run that was assigned.
FileValues run_values(const assigner_run *run, size_t prover);

// The inputs of the trace, in the run's pool, for what looks behind the plan.
MUST_USE bool run_cut_inputs(assigner_run *run, NumList *values);

// files.c

// For a run that has ended with this error: writes the partial profile and report that the options
// ask for, and says so in a note.
void run_write_partial(assigner_run *run, assigner_error *error);

// describe.c

MUST_USE bool run_describe(assigner_run *run);

bool run_add_note(assigner_run *run, assigner_severity severity, Place place, const char *format,
                  ...) PRINTF_LIKE(4, 5);
void describe_parameter(Text *text, const IrFunction *function, uint32_t parameter);

// reports.c

MUST_USE bool write_trace(Output *output, assigner_run *run);
MUST_USE bool write_depfile(Output *output, assigner_run *run);
MUST_USE bool write_stats(Output *output, assigner_run *run);

// report.c

MUST_USE bool write_report(Output *output, assigner_run *run);

// symbols.c

MUST_USE bool write_symbols(Output *output, assigner_run *run);

// unit_costs.c. Both need a run that keeps sites.

// Adds the costs of all instances to the circuit's own.
MUST_USE bool run_charge_units(assigner_run *run);

// Where a site of the unit lies in the instance that has `call_site`.
uint32_t unit_site_in_call(CompiledCircuit *circuit, uint32_t unit, uint32_t site,
                           uint32_t call_site);

// profile.c

// What the sites share in proportion to their costs: rows, constraints, or operations so far.
uint64_t run_profile_size(const assigner_run *run);

MUST_USE bool describe_profile(assigner_run *run, Text *text);
MUST_USE bool write_profile(Output *output, assigner_run *run);

#endif
