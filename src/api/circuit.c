// From the trace to a circuit for each prover.
#include "api/handles.h"
#include "circuit/gadgets/gadgets.h"
#include "trace/passes/lower.h"

// A limit that only the printed values meet is no reason to refuse the circuit.
static bool build_printing(assigner_run *run) {
    if (printing_build(&run->circuit.printing, &run->circuit.execution)) {
        return true;
    }
    if (run->diag.status != ASSIGNER_UNSUPPORTED) {
        return false;
    }
    Diag refusal = run->diag;
    run->diag = (Diag){0};
    return run_add_note(run, ASSIGNER_SEVERITY_WARNING, run->entry->place,
                        "nothing is printed: with the printed values, %s",
                        diag_get(&refusal, 0).text);
}

// Lowering shows better what each line costs, even if it fails; a failure before it leaves only
// part of the trace.
static bool lower(Execution *execution) {
    if (!trace_settle_units(&execution->trace, &execution->units, execution->job.units,
                            execution_site_mover(execution))) {
        return false;
    }
    bool done = trace_lower(&execution->trace, &execution->units);
    execution_sample_trace(execution);
    return done;
}

// Each stage's data is freed as soon as the next is done with it.
bool run_build_circuit(assigner_run *run) {
    CompiledCircuit *circuit = &run->circuit;
    const Backend *backend = circuit->backend;
    Execution *execution = &circuit->execution;
    Trace *trace = &execution->trace;
    BuildJob job = {.field = run->field, .options = &run->options};
    trace->has_provers = run->options.max_provers > 1;
    Builder builder;
    builder_init(&builder, &run->numbers, trace->modulus, &circuit->steps);
    builder.costs = execution->job.keeps_sites ? &circuit->costs : NULL;
    double start = run_begin_stage(run, STAGE_CONSTRAIN);
    execution_sample_trace(execution);
    bool done = build_printing(run) && run_keeps_provers_apart(run, &job) && lower(execution) &&
                gadgets_build(&builder, trace, &execution->units, &circuit->units) &&
                run_end_stage(run, STAGE_CONSTRAIN, start);
    trace_free(trace);
    units_free(&execution->units);
    start = done ? run_begin_stage(run, STAGE_LAYOUT) : start;
    done = done && (!backend->makes_table || run_warn_of_ignored_tag(run)) &&
           backend->build(&circuit->provers, &builder, &job);
    circuit->results = builder.results;
    builder.results = (WireList){0};
    circuit->wire_sites =
        (WireList){builder.wire_sites.items, builder.wire_sites.count, builder.wire_sites.capacity};
    builder.wire_sites.items = NULL;
    for (size_t i = 0; done && builder.costs && i < builder.instances.count; i++) {
        done = VEC_PUSH(&circuit->call_sites, builder.instances.items[i].site) ||
               diag_out_of_memory(&run->diag);
    }
    builder_free(&builder);
    done = done && (!circuit->call_sites.count || run_charge_units(run));
    for (size_t i = 0; done && i < circuit->units.count; i++) {
        done = steps_schedule(&circuit->units.items[i].steps, &run->diag);
    }
    return done && steps_schedule(&circuit->steps, &run->diag) &&
           run_end_stage(run, STAGE_LAYOUT, start);
}

void compiled_circuit_free(CompiledCircuit *circuit) {
    execution_free(&circuit->execution);
    printing_free(&circuit->printing);
    unit_circuits_free(&circuit->units);
    steps_free(&circuit->steps);
    VEC_FREE(&circuit->results);
    for (size_t i = 0; i < circuit->provers.count; i++) {
        circuit->backend->free(circuit->provers.items[i].constraints);
    }
    VEC_FREE(&circuit->provers);
    VEC_FREE(&circuit->costs);
    VEC_FREE(&circuit->wire_sites);
    VEC_FREE(&circuit->call_sites);
}

const Layout *run_layout(const assigner_run *run, size_t prover) {
    const CompiledCircuit *circuit = &run->circuit;
    return circuit->backend == &PLONK_BACKEND ? circuit->provers.items[prover].constraints : NULL;
}

const R1csBuild *run_r1cs(const assigner_run *run) {
    const CompiledCircuit *circuit = &run->circuit;
    return circuit->backend == &R1CS_BACKEND ? circuit->provers.items[0].constraints : NULL;
}
