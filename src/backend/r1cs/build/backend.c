// The R1CS back end.
#include "backend/backend.h"

#include "backend/r1cs/build/build.h"
#include "backend/r1cs/check.h"
#include "backend/r1cs/files/files.h"

static bool build(ProverList *provers, Builder *builder, const BuildJob *job) {
    R1csBuild *built = calloc(1, sizeof *built);
    if (!built || !VEC_PUSH(provers, (ProverCircuit){built, &built->cells})) {
        free(built);
        return diag_out_of_memory(builder->diag);
    }
    return r1cs_build(built, builder, job->field, !job->options->private_output);
}

static void free_build(void *constraints) {
    r1cs_build_free(constraints);
    free(constraints);
}

static const R1cs *system_of(const void *constraints) {
    const R1csBuild *built = constraints;
    return &built->system;
}

static uint64_t system_size(const void *constraints, assigner_size size) {
    const R1csSize whole = r1cs_size(system_of(constraints));
    const uint64_t sizes[] = {[ASSIGNER_SIZE_CONSTRAINTS] = whole.constraints,
                              [ASSIGNER_SIZE_WIRES] = whole.wires,
                              [ASSIGNER_SIZE_TERMS] = whole.terms};
    return (size_t)size < COUNT_OF(sizes) ? sizes[size] : 0;
}

static bool write_system(Output *output, const void *constraints, unsigned threads, Diag *diag) {
    return r1cs_write_system(output, system_of(constraints), threads, diag);
}

static bool write_witness(Output *output, const FileValues *values, unsigned threads, Diag *diag) {
    R1csWitness witness = r1cs_witness(values);
    Image image = r1cs_witness_image(&witness);
    return image_write(output, &image, threads, diag);
}

static bool check(const void *constraints, const FileValues *values, unsigned threads, Place place,
                  Diag *diag) {
    R1csWitness witness = r1cs_witness(values);
    return r1cs_check(threads, system_of(constraints), &witness, place, diag);
}

const Backend R1CS_BACKEND = {.first_size = ASSIGNER_SIZE_CONSTRAINTS,
                              .last_size = ASSIGNER_SIZE_TERMS,
                              .build = build,
                              .free = free_build,
                              .size = system_size,
                              .write_constraints = write_system,
                              .write_values = write_witness,
                              .check = check};
