// From the trace to a circuit for each prover.
#include "api/handles.h"
#include "circuit/gadgets/gadgets.h"
#include "trace/passes/lower.h"

// What people read is computed from the trace as the interpreter left it.
static bool keep_nodes(assigner_run *run) {
    CompiledCircuit *circuit = &run->circuit;
    const Trace *trace = &circuit->execution.trace;
    for (size_t i = 0; run->options.keep_trace && i < trace->nodes.count; i++) {
        if (!VEC_PUSH(&circuit->logged, trace->nodes.items[i])) {
            return diag_out_of_memory(&run->diag);
        }
    }
    return printing_keep(&circuit->printing, &circuit->execution);
}

// Each stage's data is freed as soon as the next is done with it.
bool run_build_circuit(assigner_run *run) {
    CompiledCircuit *circuit = &run->circuit;
    const Backend *backend = circuit->backend;
    Trace *trace = &circuit->execution.trace;
    BuildJob job = {.field = run->field, .options = &run->options};
    Builder builder;
    builder_init(&builder, &run->numbers, trace->modulus, &circuit->steps);
    builder.costs = circuit->execution.job.keeps_sites ? &circuit->costs : NULL;
    double start = run_begin_stage(run, STAGE_CONSTRAIN);
    bool done = keep_nodes(run) && run_keeps_provers_apart(run, &job) && trace_lower(trace) &&
                gadgets_build(&builder, trace) && run_end_stage(run, STAGE_CONSTRAIN, start);
    trace_free(trace);
    start = run_begin_stage(run, STAGE_LAYOUT);
    done = done && (!backend->makes_table || run_warn_of_ignored_tag(run)) &&
           backend->build(&circuit->provers, &builder, &job);
    circuit->results = builder.results;
    builder.results = (WireList){0};
    circuit->wire_sites =
        (WireList){builder.wire_sites.items, builder.wire_sites.count, builder.wire_sites.capacity};
    builder.wire_sites.items = NULL;
    builder_free(&builder);
    return done && steps_schedule(&circuit->steps, &run->diag) &&
           run_end_stage(run, STAGE_LAYOUT, start);
}

void compiled_circuit_free(CompiledCircuit *circuit) {
    execution_free(&circuit->execution);
    printing_free(&circuit->printing);
    VEC_FREE(&circuit->logged);
    steps_free(&circuit->steps);
    VEC_FREE(&circuit->results);
    for (size_t i = 0; i < circuit->provers.count; i++) {
        circuit->backend->free(circuit->provers.items[i].constraints);
    }
    VEC_FREE(&circuit->provers);
    VEC_FREE(&circuit->costs);
    VEC_FREE(&circuit->wire_sites);
}

const Layout *run_layout(const assigner_run *run, size_t prover) {
    const CompiledCircuit *circuit = &run->circuit;
    return circuit->backend == &PLONK_BACKEND ? circuit->provers.items[prover].constraints : NULL;
}

const R1csBuild *run_r1cs(const assigner_run *run) {
    const CompiledCircuit *circuit = &run->circuit;
    return circuit->backend == &R1CS_BACKEND ? circuit->provers.items[0].constraints : NULL;
}
