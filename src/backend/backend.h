// What a proof system supplies, as one table of functions.
#ifndef ASSIGNER_BACKEND_BACKEND_H
#define ASSIGNER_BACKEND_BACKEND_H

#include "assigner/assigner.h"
#include "circuit/builder.h"
#include "circuit/file_cells.h"
#include "support/file.h"

// What one prover gets.
typedef struct {
    void *constraints;      // in the back end's own form
    const FileCells *cells; // of its table or witness
} ProverCircuit;

typedef VEC(ProverCircuit) ProverList;

typedef struct {
    const Field *field;
    const assigner_options *options;
    // By input, and only if provers must keep their secrets; see crossing.h.
    const uint32_t *input_owners;
    const bool *is_private;
    size_t input_count;
    // Reports that the value made at a site depends on that input, and would reach another prover.
    void (*refuse_sharing)(void *context, uint32_t site, uint32_t input);
    void *context;
} BuildJob;

typedef struct {
    bool has_lookups;
    bool makes_table; // which options can shape, provers can share, and halo2 can prove
    // The sizes that its circuits have. Profiles count in the first.
    assigner_size first_size;
    assigner_size last_size;
    // May add to the builder. Errors go to its `diag`. Each prover's constraints are the caller's
    // to free in any case.
    bool (*build)(ProverList *provers, Builder *builder, const BuildJob *job);
    void (*free)(void *constraints);
    uint64_t (*size)(const void *constraints, assigner_size size);
    // Errors of a file itself surface in output_commit. 0 threads stands for all cores.
    bool (*write_constraints)(Output *output, const void *constraints, unsigned threads,
                              Diag *diag);
    bool (*write_values)(Output *output, const FileValues *values, unsigned threads, Diag *diag);
    // Fails with ASSIGNER_FAILED for the first violation.
    bool (*check)(const void *constraints, const FileValues *values, unsigned threads, Place place,
                  Diag *diag);
} Backend;

extern const Backend PLONK_BACKEND; // its constraints are a Layout
extern const Backend R1CS_BACKEND;  // its constraints are an R1csBuild

#endif
