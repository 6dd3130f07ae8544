// The PLONKish back end: a circuit for each prover, unless that would publish what is private.
#include "backend/backend.h"

#include "backend/plonk/check/check.h"
#include "backend/plonk/files/files.h"
#include "backend/plonk/layout/layout.h"
#include "backend/plonk/parts/crossing.h"
#include "backend/plonk/parts/cut.h"
#include "circuit/exposure.h"

// Whether the wires, which this prover sees, are free of the others' secrets. Those that ANY_PROVER
// sees must be free of all.
static bool may_see(const BuildJob *job, const Cut *cut, uint32_t prover, const WireList *wires) {
    const Builder *builder = cut->builder;
    bool *is_secret = calloc(job->input_count + 1, sizeof *is_secret);
    if (!is_secret) {
        return diag_out_of_memory(builder->diag);
    }
    for (size_t i = 0; i < job->input_count; i++) {
        uint32_t owner = job->input_owners[i];
        is_secret[i] = job->is_private[i] &&
                       (prover == ANY_PROVER || (owner != ANY_PROVER && owner != prover));
    }
    Exposure exposure = {0};
    const WireList *published = cut->public_results ? &builder->results : NULL;
    if (exposure_find(&exposure, builder, is_secret, published, wires) && exposure.wires) {
        job->refuse_sharing(job->context, builder_wire_site(builder, exposure.wire),
                            exposure.input);
    }
    free(is_secret);
    return diag_ok(builder->diag);
}

// What the circuit really shares, and what each table really holds, since lowering adds wires of
// its own and moves work.
static bool keeps_secrets(const BuildJob *job, const Cut *cut, uint32_t provers) {
    WireList wires = {0};
    bool done = may_see(job, cut, ANY_PROVER, &cut->shared);
    for (uint32_t i = 0; done && i < provers; i++) {
        done = cut_list_wires(cut, i, &wires) && may_see(job, cut, i, &wires);
    }
    VEC_FREE(&wires);
    return done;
}

// Instances cost little until their copy constraints are listed, which takes 2 GB at this limit.
static uint64_t most_copies(const assigner_options *options) {
    enum { USUAL = 1 << 27 };
    uint64_t operations =
        options->max_operations < UINT32_MAX ? options->max_operations : UINT32_MAX;
    return operations * COPIES_PER_OPERATION > USUAL ? operations * COPIES_PER_OPERATION : USUAL;
}

static bool add_prover(ProverList *provers, Builder *builder, const BuildJob *job,
                       const WireList *shared) {
    Layout *layout = calloc(1, sizeof *layout);
    if (!layout || !VEC_PUSH(provers, (ProverCircuit){layout, &layout->cells})) {
        free(layout);
        return diag_out_of_memory(builder->diag);
    }
    const assigner_options *chosen = job->options;
    assigner_columns most = chosen->columns ? *chosen->columns : (assigner_columns){0};
    LayoutOptions options = {.public_results = !chosen->private_output,
                             .limits_columns = chosen->columns != NULL,
                             .most_columns = {most.witness, most.public_input, most.gate_constant,
                                              most.lookup_constant, most.gate_selector,
                                              most.lookup_selector},
                             .max_lookup_rows = chosen->max_lookup_rows,
                             .most_copies = most_copies(chosen),
                             .shared = shared};
    return layout_build(layout, builder, job->field, &options);
}

static bool build(ProverList *provers, Builder *builder, const BuildJob *job) {
    uint32_t count = provers_count(builder);
    if (count <= 1) {
        return add_prover(provers, builder, job, NULL);
    }
    Cut cut;
    bool done = cut_init(&cut, builder, !job->options->private_output, job->input_owners) &&
                (job->options->publish_shared || keeps_secrets(job, &cut, count));
    for (uint32_t i = 0; done && i < count; i++) {
        done = cut_select(&cut, i) && add_prover(provers, builder, job, &cut.shared);
    }
    cut_free(&cut);
    return done;
}

static void free_layout(void *constraints) {
    layout_free(constraints);
    free(constraints);
}

static uint64_t layout_size(const void *constraints, assigner_size size) {
    const Layout *layout = constraints;
    const FileShape *shape = &layout->cells.shape;
    const uint64_t sizes[] = {shape->rows,
                              shape->padded_rows,
                              shape->columns[COLUMN_WITNESS],
                              shape->columns[COLUMN_PUBLIC],
                              shape->columns[COLUMN_CONSTANT],
                              shape->columns[COLUMN_SELECTOR],
                              layout->circuit.gates.count,
                              layout->circuit.lookups.count,
                              layout->circuit.copies.count};
    return (size_t)size < COUNT_OF(sizes) ? sizes[size] : 0;
}

static bool write_circuit(Output *output, const void *constraints, unsigned threads, Diag *diag) {
    (void)threads;
    const Layout *layout = constraints;
    return plonk_write_circuit(output, &layout->circuit, diag);
}

static bool write_table(Output *output, const FileValues *values, unsigned threads, Diag *diag) {
    Table table = plonk_table(values);
    return plonk_write_table(output, &table, threads, diag);
}

static bool check(const void *constraints, const FileValues *values, unsigned threads, Place place,
                  Diag *diag) {
    const Layout *layout = constraints;
    Table table = plonk_table(values);
    return plonk_check(threads, &layout->circuit, &table, place, diag);
}

const Backend PLONK_BACKEND = {.has_lookups = true,
                               .makes_table = true,
                               .first_size = ASSIGNER_SIZE_ROWS,
                               .last_size = ASSIGNER_SIZE_COPY_CONSTRAINTS,
                               .build = build,
                               .free = free_layout,
                               .size = layout_size,
                               .write_constraints = write_circuit,
                               .write_values = write_table,
                               .check = check};
