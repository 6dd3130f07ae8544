// Lays out a circuit for each prover, unless that would publish what is private.
#include "api/provers.h"

#include "backend/plonk/parts/crossing.h"
#include "backend/plonk/parts/cut.h"
#include "backend/plonk/parts/exposure.h"

static bool warn_of_ignored_tag(assigner_run *run) {
    IgnoredTag tag = run->execution.ignored_tag;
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

static bool refuse_sharing(assigner_run *run, uint32_t site, uint32_t input) {
    const Execution *execution = &run->execution;
    Text name = {0};
    describe_parameter(&name, execution->job.entry, execution->inputs.items[input].parameter);
    diag_report(&run->diag, ASSIGNER_UNSUPPORTED, place_of(execution, site),
                "a value here depends on the private input '%s' and passes between provers, which "
                "can make it public; move the provers' tags, or give --publish-shared if anyone "
                "may see all that they pass on",
                text_string(&name));
    text_free(&name);
    return false;
}

bool run_keeps_provers_apart(assigner_run *run) {
    const assigner_options *options = &run->options;
    const Trace *trace = &run->execution.trace;
    if (options->max_provers <= 1 || options->publish_shared) {
        return true;
    }
    run->input_owners = ARENA_NEW(&run->arena, uint32_t, trace->inputs.count);
    if (!run->input_owners) {
        return diag_out_of_memory(&run->diag);
    }
    Crossing crossing = {0};
    if (crossing_find(&crossing, run->input_owners, trace, !options->private_output) &&
        crossing.exists) {
        refuse_sharing(run, crossing.owner_site, crossing.input);
        diag_note(&run->diag, place_of(&run->execution, crossing.reader_site),
                  "it is prover %u's, and prover %u reads it here", crossing.owner,
                  crossing.reader);
    }
    return diag_ok(&run->diag);
}

// Whether the wires, which this prover sees, are free of the others' secrets. Those that ANY_PROVER
// sees must be free of all.
static bool may_see(assigner_run *run, const Cut *cut, uint32_t prover, const WireList *wires) {
    const Execution *execution = &run->execution;
    const IrFunction *entry = execution->job.entry;
    bool *is_secret = calloc(execution->inputs.count + 1, sizeof *is_secret);
    if (!is_secret) {
        return diag_out_of_memory(&run->diag);
    }
    for (size_t i = 0; i < execution->inputs.count; i++) {
        uint32_t owner = run->input_owners[i];
        is_secret[i] = entry->parameters[execution->inputs.items[i].parameter].is_private &&
                       (prover == ANY_PROVER || (owner != ANY_PROVER && owner != prover));
    }
    Exposure exposure = {0};
    const WireList *published = cut->public_results ? &cut->builder->results : NULL;
    if (exposure_find(&exposure, &run->steps, is_secret, published, wires, &run->diag) &&
        exposure.wires) {
        refuse_sharing(run, builder_wire_site(cut->builder, exposure.wire), exposure.input);
    }
    free(is_secret);
    return diag_ok(&run->diag);
}

// What the circuit really shares, and what each table really holds, since lowering adds wires of
// its own and moves work.
static bool keeps_secrets(assigner_run *run, const Cut *cut) {
    WireList held = {0};
    bool done = may_see(run, cut, ANY_PROVER, &cut->shared);
    for (uint32_t i = 0; done && i < run->layouts.count; i++) {
        done = cut_list_wires(cut, i, &held) && may_see(run, cut, i, &held);
    }
    VEC_FREE(&held);
    return done;
}

static LayoutOptions layout_options(const assigner_options *options) {
    assigner_columns most = options->columns ? *options->columns : (assigner_columns){0};
    return (LayoutOptions){.public_results = !options->private_output,
                           .limits_columns = options->columns != NULL,
                           .most_columns = {most.witness, most.public_input, most.gate_constant,
                                            most.lookup_constant, most.gate_selector,
                                            most.lookup_selector},
                           .max_lookup_rows = options->max_lookup_rows};
}

static bool lay_out_parts(assigner_run *run, Builder *builder, LayoutOptions options) {
    Cut cut;
    bool done = cut_init(&cut, builder, options.public_results, run->input_owners) &&
                (run->options.publish_shared || keeps_secrets(run, &cut));
    options.shared = &cut.shared;
    for (uint32_t i = 0; done && i < run->layouts.count; i++) {
        done = cut_select(&cut, i) &&
               layout_build(&run->layouts.items[i], builder, run->field, &options);
    }
    cut_free(&cut);
    return done;
}

bool run_lay_out(assigner_run *run, Builder *builder) {
    LayoutOptions options = layout_options(&run->options);
    return warn_of_ignored_tag(run) &&
           (VEC_RESIZE(&run->layouts, provers_count(builder)) || diag_out_of_memory(&run->diag)) &&
           (run->layouts.count > 1
                ? lay_out_parts(run, builder, options)
                : layout_build(run->layouts.items, builder, run->field, &options));
}
