// What a user is told about the provers' tags, and about secrets that would pass between provers.
#include "api/handles.h"

#include "backend/plonk/parts/crossing.h"

bool run_warn_of_ignored_tag(assigner_run *run) {
    IgnoredTag tag = run->circuit.execution.ignored_tag;
    if (!tag.instruction) {
        return true;
    }
    if (tag.prover == tag.current + 1) {
        return run_add_note(run, ASSIGNER_SEVERITY_WARNING, tag.instruction->place,
                            "the tag for prover %u is ignored; raise --max-num-provers",
                            tag.prover);
    }
    return run_add_note(run, ASSIGNER_SEVERITY_WARNING, tag.instruction->place,
                        "the tag for prover %u is ignored: only prover %u can follow prover %u",
                        tag.prover, tag.current + 1, tag.current);
}

static Place place_of(const Execution *execution, uint32_t site) {
    Place place = site ? execution_place(execution, site - 1) : NOWHERE;
    return place.line ? place : execution->job.entry->place;
}

static void refuse_sharing(void *context, uint32_t site, uint32_t input) {
    assigner_run *run = context;
    const Execution *execution = &run->circuit.execution;
    Text name = {0};
    describe_parameter(&name, execution->job.entry, execution->inputs.items[input].parameter);
    diag_report(&run->diag, ASSIGNER_UNSUPPORTED, place_of(execution, site),
                "a value here depends on the private input '%s' and passes between provers, which "
                "can make it public; move the provers' tags, or give --publish-shared if anyone "
                "may see all that they pass on",
                text_string(&name));
    text_free(&name);
}

bool run_keeps_provers_apart(assigner_run *run, BuildJob *job) {
    const assigner_options *options = &run->options;
    const Trace *trace = &run->circuit.execution.trace;
    if (options->max_provers <= 1 || options->publish_shared) {
        return true;
    }
    const Execution *execution = &run->circuit.execution;
    uint32_t *owners = ARENA_NEW(&run->arena, uint32_t, trace->inputs.count);
    bool *is_private = ARENA_NEW(&run->arena, bool, execution->inputs.count);
    if (!owners || !is_private) {
        return diag_out_of_memory(&run->diag);
    }
    for (size_t i = 0; i < execution->inputs.count; i++) {
        is_private[i] = run->entry->parameters[execution->inputs.items[i].parameter].is_private;
    }
    *job = (BuildJob){job->field,     options, owners, is_private, execution->inputs.count,
                      refuse_sharing, run};
    Crossing crossing = {0};
    if (crossing_find(&crossing, owners, trace, !options->private_output) && crossing.exists) {
        refuse_sharing(run, crossing.owner_site, crossing.input);
        diag_note(&run->diag, place_of(execution, crossing.reader_site),
                  "it is prover %u's, and prover %u reads it here", crossing.owner,
                  crossing.reader);
    }
    return diag_ok(&run->diag);
}
