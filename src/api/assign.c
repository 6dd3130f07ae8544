// From a run's circuit to its plan, and to the assignment of that plan.
#include "api/handles.h"
#include "wasm/generator.h"

PlanSource run_plan_source(assigner_run *run) {
    const CompiledCircuit *circuit = &run->circuit;
    return (PlanSource){.field = run->field,
                        .numbers = &run->numbers,
                        .execution = &circuit->execution,
                        .printing = &circuit->printing,
                        .steps = &circuit->steps,
                        .units = &circuit->units,
                        .results = &circuit->results,
                        .provers = &circuit->provers,
                        .is_r1cs = !circuit->backend->makes_table};
}

// Opening it checks that what was made can be loaded.
static bool make_plan(assigner_plan **plan, assigner_run *run) {
    PlanSource source = run_plan_source(run);
    WordList file = {0};
    Diag refusal = {0};
    *plan = NULL;
    if (!plan_make(&file, &source)) {
        VEC_FREE(&file);
    } else if (plan_adopt(plan, "plan", file.items, file.count * sizeof *file.items, &refusal)) {
        if (refusal.status == ASSIGNER_BAD_INPUT) {
            diag_report(&run->diag, ASSIGNER_INTERNAL, NOWHERE, "the new plan does not load: %s",
                        diag_get(&refusal, 0).text);
        } else {
            run->diag = refusal;
        }
    }
    return *plan != NULL;
}

assigner_status assigner_plan_make(assigner_plan **plan, assigner_run *run, assigner_error *error) {
    if (run->plan) {
        const Plan *stored = &run->plan->stored;
        return assigner_plan_load_bytes(plan, NULL, stored->file, stored->size, error);
    }
    make_plan(plan, run);
    return run_take_error(run, error);
}

bool write_plan(Output *output, assigner_run *run) {
    if (!run->plan && !make_plan(&run->plan, run)) {
        return false;
    }
    output_write(output, run->plan->stored.file, run->plan->stored.size);
    return true;
}

bool write_wasm(Output *output, assigner_run *run) {
    return (run->plan || make_plan(&run->plan, run)) &&
           wasm_write_generator(output, run->outputs->wasm, &run->plan->stored, &run->diag);
}

bool run_assign(assigner_run *run) {
    if (!make_plan(&run->plan, run)) {
        return false;
    }
    Assignment *assignment = &run->assignment;
    assignment->plan = &run->plan->stored;
    assignment->threads = run->options.threads;
    if (assignment_run(assignment, (AssignmentInputs){.read = &run->inputs},
                       run->options.printer)) {
        return true;
    }
    run->diag = assignment->diag;
    return false;
}

// The plan's own field has only the kernels that it needs.
FileValues run_values(const assigner_run *run, size_t prover) {
    FileValues values = assignment_values(&run->assignment, prover);
    values.field = run->field;
    return values;
}

bool run_cut_inputs(assigner_run *run, NumList *values) {
    const Execution *execution = &run->circuit.execution;
    return inputs_cut(values, &run->inputs, execution->inputs.items, execution->inputs.count,
                      &run->numbers);
}
