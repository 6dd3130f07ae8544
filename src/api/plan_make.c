// Making a plan from a run.
#include "api/handles.h"
#include "api/plan_handles.h"
#include "plan/compile/make.h"

// Opening it checks that what was made can be loaded.
static bool make_plan(assigner_plan **plan, assigner_run *run) {
    PlanSource source = {.field = run->field,
                         .numbers = &run->numbers,
                         .execution = &run->execution,
                         .printing = &run->printing,
                         .steps = &run->steps,
                         .results = &run->result_wires,
                         .r1cs_wires = run->options.r1cs ? &run->r1cs.wires : NULL,
                         .layouts = run->layouts.items,
                         .layout_count = run->layouts.count};
    WordList file = {0};
    Diag refusal = {0};
    *plan = NULL;
    if (!plan_make(&file, &source)) {
        VEC_FREE(&file);
    } else if (plan_adopt(plan, "plan", file.items, file.count * sizeof *file.items, &refusal)) {
        diag_report(&run->diag,
                    refusal.status == ASSIGNER_BAD_INPUT ? ASSIGNER_INTERNAL : refusal.status,
                    NOWHERE, "the new plan does not load (%s)", refusal.message);
    }
    return *plan != NULL;
}

assigner_status assigner_plan_make(assigner_plan **plan, assigner_run *run, assigner_error *error) {
    make_plan(plan, run);
    return run_take_error(run, error);
}

bool write_plan(Output *output, assigner_run *run) {
    assigner_plan *plan = NULL;
    if (!make_plan(&plan, run)) {
        return false;
    }
    output_write(output, plan->stored.file, plan->stored.size);
    assigner_plan_free(plan);
    return true;
}
