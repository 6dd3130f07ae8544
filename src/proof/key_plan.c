// A plan's code computes its large constants too. So a verifier, who has no inputs for it, runs it
// on zeros and without hints or calls: it fails, but the fixed columns are those of every run.
#include "plan/run/assignment_files.h"
#include "proof/key.h"

static bool advise_nothing(void *advisor, uint32_t kind, uint32_t parameter,
                           const NumList *arguments, NumList *outputs) {
    (void)advisor;
    (void)kind;
    (void)parameter;
    (void)arguments;
    (void)outputs;
    return true;
}

static bool run_on_zeros(Assignment *blank, Diag *diag) {
    const Code *code = &blank->plan->code;
    num_pool_init(&blank->numbers, diag);
    blank->memory = calloc(code->memory_size, sizeof *blank->memory);
    if (!blank->memory || !VEC_RESIZE(&blank->inputs, code->input_count)) {
        return diag_out_of_memory(diag);
    }
    CodeRun run = {.inputs = blank->inputs.items, .memory = blank->memory, .skips_calls = true};
    advising_init(&run.advising, &blank->numbers, advise_nothing, NULL);
    bool done = code_run(code, &run);
    advising_free(&run.advising);
    return done;
}

bool key_make_from_plan(ProofKey *key, const Plan *plan, const Circuit *circuit, const char *name,
                        Diag *diag) {
    Assignment blank = {.plan = plan};
    bool done = run_on_zeros(&blank, diag);
    if (done) {
        FileValues values = assignment_values(&blank, 0);
        Table table = plonk_table(&values);
        done = key_make(key, (KeySource){circuit, &table, &plan->description, name}, diag);
    }
    assignment_free(&blank);
    return done;
}
