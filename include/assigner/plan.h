// Plans: build a circuit once, then assign it on new inputs with no compiler and no LLVM.
//
// The conventions are those of assigner.h. A plan never changes, so any number of threads may
// assign it at once. An assignment belongs to one thread at a time.
#ifndef ASSIGNER_PLAN_H
#define ASSIGNER_PLAN_H

#include "assigner/assigner.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct assigner_plan assigner_plan;
typedef struct assigner_assignment assigner_assignment;

// The plan holds no private value, and may outlive the run, its program and its field. It does hold
// the program's constants, its source paths and the code of its hints. It holds no constraints, so
// it cannot check what it writes.
assigner_status assigner_plan_make(assigner_plan **plan, assigner_run *run, assigner_error *error);

// The file appears whole or not at all.
assigner_status assigner_plan_save(const assigner_plan *plan, const char *path,
                                   assigner_error *error);

// The file is read whole, so nothing that happens to it later changes the plan.
assigner_status assigner_plan_load(assigner_plan **plan, const char *path, assigner_error *error);

// The same from a copy of the bytes. `name` is for messages.
assigner_status assigner_plan_load_bytes(assigner_plan **plan, const char *name, const void *bytes,
                                         size_t size, assigner_error *error);

void assigner_plan_free(assigner_plan *plan);

// Whether the plan gives .wtns files. Otherwise it gives tables.
bool assigner_plan_is_r1cs(const assigner_plan *plan);

// How many files an assignment has: one for each prover.
size_t assigner_plan_file_count(const assigner_plan *plan);

// The size of one of them, in bytes.
uint64_t assigner_plan_file_size(const assigner_plan *plan, size_t file);

// The checksum of the plan's file, which tells plans apart.
uint64_t assigner_plan_checksum(const assigner_plan *plan);

// As assigner_program_privacy in inputs.h.
assigner_status assigner_plan_privacy(const assigner_plan *plan, assigner_printer printer,
                                      assigner_error *error);

// Zero or NULL selects the default of each member.
typedef struct assigner_assignment_options {
    assigner_json public_inputs;
    assigner_json private_inputs;
    unsigned threads;         // at most this many, for assigning and writing; by default all cores
    assigner_printer printer; // what the program prints, which may be private
    assigner_json inputs;     // in place of the first two, as in assigner_options
} assigner_assignment_options;

// Fails as a direct run on these inputs would. Inputs of another length than the plan's, or that
// contradict a pinned one, are ASSIGNER_BAD_INPUT. The plan must outlive the assignment.
assigner_status assigner_plan_assign(assigner_assignment **assignment, const assigner_plan *plan,
                                     const assigner_assignment_options *options,
                                     assigner_error *error);
void assigner_assignment_free(assigner_assignment *assignment);

// The leaves of the result, as text that lives as long as the assignment.
size_t assigner_assignment_result_count(const assigner_assignment *assignment);
const char *assigner_assignment_result(const assigner_assignment *assignment, size_t index,
                                       assigner_base base);

// As assigner_run_result_json.
assigner_status assigner_assignment_result_json(const assigner_assignment *assignment,
                                                assigner_base base, assigner_printer printer,
                                                assigner_error *error);

// Takes assigner_plan_file_count paths; NULL skips a file. No file is replaced until all are
// complete. A path that is also the plan or an input is refused. Tables that an earlier run wrote
// under these names for another number of provers are removed.
assigner_status assigner_assignment_write(assigner_assignment *assignment, const char *const *paths,
                                          assigner_error *error);

// The same for one file, into assigner_plan_file_size bytes of memory.
assigner_status assigner_assignment_copy(assigner_assignment *assignment, size_t file, void *bytes,
                                         assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
