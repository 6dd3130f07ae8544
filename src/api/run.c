// The stages of a run, in order.
#include <string.h>

#include "api/handles.h"
#include "gadgets/gadgets.h"
#include "intrinsics/intrinsics.h"
#include "trace/lower.h"

enum {
    MAX_INPUT_FILE_BYTES = 1 << 30,
    DEFAULT_MAX_ALLOCATION = 1 << 20,
    DEFAULT_MAX_INSTRUCTIONS = 100000000
};

static bool read_input_file(InputFile *file, Text *contents, const char *path, Diag *diag) {
    if (path && !file_read(contents, path, MAX_INPUT_FILE_BYTES, diag)) {
        return false;
    }
    *file = (InputFile){path, path ? text_string(contents) : NULL, contents->count};
    return true;
}

static bool read_inputs(assigner_run *run) {
    const IrModule *module = run->program->module;
    const IrFunction *entry = run->execution.job.entry =
        ir_find_entry(module, run->options.entry, &run->diag);
    Text contents[2] = {0};
    InputFile files[2];
    bool done = entry &&
                read_input_file(&files[0], &contents[0], run->options.public_inputs, &run->diag) &&
                read_input_file(&files[1], &contents[1], run->options.private_inputs, &run->diag) &&
                inputs_read(&run->inputs, module, entry, files[0], files[1], &run->diag);
    text_free(&contents[0]);
    text_free(&contents[1]);
    return done;
}

static bool split_inputs(assigner_run *run) {
    for (size_t i = 0; i < run->execution.inputs.count; i++) {
        InputPart part = run->execution.inputs.items[i];
        Num whole = num_from_mpz(&run->numbers, run->inputs.leaves.items[part.leaf].value);
        if (!VEC_PUSH(&run->input_values, num_bits(&run->numbers, whole, part.offset, part.bits))) {
            return diag_out_of_memory(&run->diag);
        }
    }
    return true;
}

// The interpreter is given the public values only.
static bool interpret(assigner_run *run) {
    const Inputs *inputs = &run->inputs;
    const assigner_options *options = &run->options;
    const IrFunction *entry = run->execution.job.entry;
    Argument *arguments = ARENA_NEW(&run->arena, Argument, inputs->arguments.count);
    Num *public_values = ARENA_NEW(&run->arena, Num, inputs->leaves.count);
    if (!arguments || !public_values) {
        return diag_out_of_memory(&run->diag);
    }
    for (size_t i = 0; i < inputs->arguments.count; i++) {
        arguments[i] =
            (Argument){inputs->arguments.items[i].type, inputs->arguments.items[i].count};
    }
    for (size_t i = 0; i < inputs->leaves.count; i++) {
        if (!entry->parameters[inputs->leaves.items[i].parameter].is_private) {
            public_values[i] = num_from_mpz(&run->numbers, inputs->leaves.items[i].value);
        }
    }
    InterpJob job = {
        .module = run->program->module,
        .entry = entry,
        .find_intrinsic = intrinsics_find,
        .arguments = arguments,
        .public_values = public_values,
        .leaf_count = inputs->leaves.count,
        .limits = {options->max_iterations,
                   options->max_allocation ? options->max_allocation : DEFAULT_MAX_ALLOCATION,
                   options->max_instructions ? options->max_instructions
                                             : DEFAULT_MAX_INSTRUCTIONS},
        .lacks_lookups = options->r1cs,
        .keeps_log = options->keep_trace,
        .keeps_sites = options->keep_profile};
    Num modulus = num_from_mpz(&run->numbers, run->field->modulus);
    return interp_run(&run->execution, &job, &run->numbers, modulus) && split_inputs(run) &&
           run_evaluate(run);
}

static bool end_stage(assigner_run *run, Stage stage, double *clock) {
    double now = clock_seconds();
    run->seconds[stage] = now - *clock;
    *clock = now;
    return true;
}

// Each stage's data is freed as soon as the next is done with it.
static bool build_circuit(assigner_run *run, double *clock) {
    Trace *trace = &run->execution.trace;
    Builder builder;
    builder_init(&builder, &run->numbers, trace->modulus, &run->plan);
    bool public_results = !run->options.private_output;
    builder.costs = run->options.keep_profile ? &run->costs : NULL;
    trace->lacks_lookups = run->options.r1cs;
    bool done = trace_lower(trace) && gadgets_build(&builder, trace);
    trace_free(trace);
    done = done && end_stage(run, STAGE_CONSTRAIN, clock) &&
           (run->options.r1cs ? r1cs_build(&run->r1cs, &builder, run->field, public_results)
                              : plonk_lay_out(&run->layout, &builder, run->field, public_results));
    run->result_wires = builder.results;
    builder.results = (WireList){0};
    builder_free(&builder);
    return done && plan_schedule(&run->plan, &run->diag) && end_stage(run, STAGE_LAYOUT, clock);
}

static bool keep_path(assigner_run *run, const char **path) {
    return !*path || (*path = arena_text(&run->arena, *path, strlen(*path))) ||
           diag_out_of_memory(&run->diag);
}

assigner_status assigner_run_program(assigner_run **run, const assigner_program *program,
                                     const assigner_field *field, const assigner_options *options,
                                     assigner_error *error) {
    assigner_run *self = *run = calloc(1, sizeof *self);
    *error = (assigner_error){0};
    if (!self) {
        diag_out_of_memory(error);
        return error->status;
    }
    double clock = clock_seconds();
    self->program = program;
    self->field = field->field;
    self->options = options ? *options : (assigner_options){0};
    self->seconds[STAGE_LOAD] = program->seconds;
    num_pool_init(&self->numbers, &self->diag);
    bool done = keep_path(self, &self->options.public_inputs) &&
                keep_path(self, &self->options.private_inputs) && read_inputs(self) &&
                end_stage(self, STAGE_INPUTS, &clock) && interpret(self) &&
                end_stage(self, STAGE_INTERPRET, &clock) && build_circuit(self, &clock) &&
                run_assign(self) && run_describe(self) && end_stage(self, STAGE_WITNESS, &clock);
    *error = self->diag;
    if (!done) {
        assigner_run_free(self);
        *run = NULL;
    }
    return error->status;
}

void assigner_run_free(assigner_run *run) {
    if (!run) {
        return;
    }
    inputs_free(&run->inputs);
    VEC_FREE(&run->input_values);
    execution_free(&run->execution);
    VEC_FREE(&run->node_values);
    plan_free(&run->plan);
    VEC_FREE(&run->result_wires);
    layout_free(&run->layout);
    r1cs_build_free(&run->r1cs);
    VEC_FREE(&run->costs);
    values_free(&run->values);
    VEC_FREE(&run->results);
    VEC_FREE(&run->notes);
    num_pool_free(&run->numbers);
    arena_free(&run->arena);
    free(run);
}
