// From the trace to an R1CS, or to a PLONKish circuit for each prover.
#include "api/provers.h"
#include "circuit/gadgets/gadgets.h"
#include "trace/passes/lower.h"

// Each stage's data is freed as soon as the next is done with it.
bool run_build_circuit(assigner_run *run) {
    Trace *trace = &run->execution.trace;
    Builder builder;
    builder_init(&builder, &run->numbers, trace->modulus, &run->steps);
    builder.costs = run->execution.job.keeps_sites ? &run->costs : NULL;
    trace->lacks_lookups = run->options.r1cs;
    double start = run_begin_stage(run, STAGE_CONSTRAIN);
    bool done = run_keeps_provers_apart(run) && trace_lower(trace) &&
                gadgets_build(&builder, trace) && run_end_stage(run, STAGE_CONSTRAIN, start);
    trace_free(trace);
    start = run_begin_stage(run, STAGE_LAYOUT);
    done = done && (run->options.r1cs
                        ? r1cs_build(&run->r1cs, &builder, run->field, !run->options.private_output)
                        : run_lay_out(run, &builder));
    run->result_wires = builder.results;
    builder.results = (WireList){0};
    run->wire_sites =
        (WireList){builder.wire_sites.items, builder.wire_sites.count, builder.wire_sites.capacity};
    builder.wire_sites.items = NULL;
    builder_free(&builder);
    return done && steps_schedule(&run->steps, &run->diag) &&
           run_end_stage(run, STAGE_LAYOUT, start);
}
