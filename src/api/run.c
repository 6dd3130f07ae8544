// The stages of a run, in order.
#include <string.h>

#include "api/handles.h"
#include "intrinsics/intrinsics.h"

enum { DEFAULT_MAX_ALLOCATION = 1 << 20 };

// A circuit is cut for several provers wire by wire.
static UnitChoice choose_units(const assigner_options *options) {
    if (options->units == ASSIGNER_UNITS_NEVER || options->max_provers > 1) {
        return KEEP_NONE;
    }
    return options->units == ASSIGNER_UNITS_ALWAYS ? KEEP_ALL : KEEP_WORTHWHILE;
}

// The interpreter is given the public values only.
bool run_interpret(assigner_run *run) {
    const Inputs *inputs = &run->inputs;
    const assigner_options *options = &run->options;
    const IrFunction *entry = run->entry;
    Argument *arguments = ARENA_NEW(&run->arena, Argument, inputs->arguments.count);
    Num *public_values = ARENA_NEW(&run->arena, Num, inputs->leaves.count);
    if (!arguments || !public_values) {
        return diag_out_of_memory(&run->diag);
    }
    for (size_t i = 0; i < inputs->arguments.count; i++) {
        InputArgument given = inputs->arguments.items[i];
        arguments[i] = (Argument){given.type, given.count, given.is_string};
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
                   options->max_instructions, options->max_provers, options->max_call_depth,
                   options->max_memory, options->max_operations},
        .has_lookups = run->circuit.backend->has_lookups,
        .lacks_public_values = !options->public_inputs && !options->public_text,
        .trusts_hints = options->trust_hints,
        .units = choose_units(options),
        .budget = run->options.budget,
        .keeps_sites = options->keep_profile || options->keep_report || options->max_provers > 1};
    Num modulus = num_from_mpz(&run->numbers, run->field->modulus);
    bool done = interp_run(&run->circuit.execution, &job, &run->numbers, modulus);
    return run_has_pinned_inputs(run) && done;
}

double run_begin_stage(assigner_run *run, Stage stage) {
    static const char *const ACTIVITIES[STAGE_COUNT] = {
        "compiling",  "reading inputs", "interpreting", "making constraints",
        "laying out", "assigning",      "checking",     "writing"};
    run->activity = ACTIVITIES[stage];
    if (run->options.progress.begin) {
        run->options.progress.begin(run->options.progress.context, ACTIVITIES[stage]);
    }
    return clock_seconds();
}

bool run_end_stage(assigner_run *run, Stage stage, double start) {
    run->seconds[stage] = clock_seconds() - start;
    run->activity = NULL;
    return true;
}

// After a stage that may have failed.
static void explain_size(assigner_run *run) {
    if (run->activity) {
        execution_explain_size(&run->circuit.execution, run->entry, run->activity, &run->diag);
    }
    run->activity = NULL;
}

static bool run_stage(assigner_run *run, Stage stage, bool (*work)(assigner_run *)) {
    double start = run_begin_stage(run, stage);
    return work(run) && run_end_stage(run, stage, start);
}

assigner_status run_take_error(assigner_run *run, assigner_error *error) {
    explain_size(run);
    *error = run->diag;
    run->diag = (Diag){0};
    return error->status;
}

bool run_require_values(assigner_run *run, const char *path) {
    return !run->options.circuit_only ||
           DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                     "this needs an assignment, and the run built only the circuit");
}

static bool keep_path(assigner_run *run, const char **path) {
    return !*path || (*path = arena_text(&run->arena, *path, strlen(*path))) ||
           diag_out_of_memory(&run->diag);
}

assigner_run *run_open(const assigner_program *program, const assigner_field *field,
                       const assigner_options *options, assigner_error *error) {
    assigner_run *run = calloc(1, sizeof *run);
    *error = (assigner_error){0};
    if (!run) {
        diag_out_of_memory(error);
        return NULL;
    }
    run->program = program;
    run->field = field->field;
    run->options = options ? *options : (assigner_options){0};
    run->circuit.backend = run->options.r1cs ? &R1CS_BACKEND : &PLONK_BACKEND;
    text_append(&run->sources, text_string(&program->reads), program->reads.count);
    sources_add(&run->sources, run->options.public_inputs);
    sources_add(&run->sources, run->options.private_inputs);
    sources_add(&run->sources, run->options.inputs);
    run->seconds[STAGE_LOAD] = program->seconds;
    num_pool_init(&run->numbers, &run->diag);
    if (keep_path(run, &run->options.public_inputs) &&
        keep_path(run, &run->options.private_inputs) && keep_path(run, &run->options.budget)) {
        run->entry = ir_find_entry(program->module, run->options.entry, &run->diag);
    }
    if (run_take_error(run, error) != ASSIGNER_OK) {
        assigner_run_free(run);
        return NULL;
    }
    return run;
}

static bool options_agree(assigner_run *run) {
    const assigner_options *options = &run->options;
    bool shapes_table = options->max_provers > 1 || options->columns || options->max_lookup_rows;
    return run->circuit.backend->makes_table || !shapes_table ||
           DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                     "--column-sizes, --max-lookup-rows and --max-num-provers shape a "
                     "table, and do not go with an R1CS");
}

bool run_compile(assigner_run *run) {
    bool done = options_agree(run) && run_take_budget(run) &&
                run_stage(run, STAGE_INPUTS, run_read_inputs) &&
                run_stage(run, STAGE_INTERPRET, run_interpret_within_budget) &&
                run_build_circuit(run);
    explain_size(run);
    return done;
}

static bool assign(assigner_run *run) {
    return (run->options.circuit_only || run_assign(run)) && run_describe(run);
}

assigner_status assigner_run_program(assigner_run **run, const assigner_program *program,
                                     const assigner_field *field, const assigner_options *options,
                                     assigner_error *error) {
    assigner_run *self = *run = run_open(program, field, options, error);
    if (!self) {
        return error->status;
    }
    bool done = run_compile(self) && run_stage(self, STAGE_WITNESS, assign);
    run_take_error(self, error);
    if (!done) {
        run_write_partial(self, error);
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
    assignment_free(&run->assignment);
    assigner_plan_free(run->plan);
    compiled_circuit_free(&run->circuit);
    text_free(&run->sources);
    VEC_FREE(&run->notes);
    num_pool_free(&run->numbers);
    arena_free(&run->arena);
    free(run);
}
