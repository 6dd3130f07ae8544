// One run of a stored plan.
#ifndef ASSIGNER_PLAN_RUN_ASSIGNMENT_H
#define ASSIGNER_PLAN_RUN_ASSIGNMENT_H

#include "inputs/inputs.h"
#include "plan/format/stored.h"
#include "plan/results.h"

// Set the first two members and zero the rest. It must not move. Errors go to its `diag`.
typedef struct {
    const Plan *plan;
    unsigned threads; // 0 for all cores
    Diag diag;
    Arena arena;
    NumPool numbers;
    NumList inputs; // by part
    uint64_t *memory;
    ResultList results;
} Assignment;

// The single file, if it has bytes, takes the place of the other two.
typedef struct {
    InputFile public_file;
    InputFile private_file;
    InputFile single_file;
    const Inputs *read; // in place of any file: those that the plan was made with
} AssignmentInputs;

MUST_USE bool assignment_run(Assignment *assignment, AssignmentInputs files,
                             assigner_printer printer);

// The same for inputs that suit the plan. It needs no reader of JSON, and leaves `results` empty.
MUST_USE bool assignment_run_on(Assignment *assignment, const Inputs *inputs,
                                assigner_printer printer);
void assignment_free(Assignment *assignment);

// assignment_inputs.c

MUST_USE bool assignment_read_inputs(Assignment *assignment, AssignmentInputs files);
MUST_USE bool assignment_take_inputs(Assignment *assignment, const Inputs *inputs);

// Whether they have the lengths and the pinned values that the plan was made for.
MUST_USE bool assignment_accepts(Assignment *assignment, const Inputs *inputs);

// Replaces `values` with a number for each part, in the pool.
MUST_USE bool inputs_cut(NumList *values, const Inputs *inputs, const InputPart *parts,
                         size_t count, NumPool *numbers);

#endif
