// Running the calls of units, on as many threads as a batch is worth.
#ifndef ASSIGNER_PLAN_RUN_CALLS_H
#define ASSIGNER_PLAN_RUN_CALLS_H

#include "plan/format/code.h"

typedef struct {
    uint64_t *frame;
    uint64_t frame_size;
    // As in CodeRun, of the calls that it has run.
    uint32_t failure;
    uint32_t message;
} Worker;

// What the calls of one run share. Set the first two members and zero the rest.
typedef struct {
    const Code *code;
    CodeRun *run;
    VEC(Worker) workers;
} Caller;

// Runs a CODE_CALL, whose operands start `at`.
MUST_USE bool caller_run(Caller *caller, Head head, const uint64_t *at, uint64_t *result);
void caller_free(Caller *caller);

// code_run.c

// As code_run, for a unit. Its inputs are slices of the caller's memory.
MUST_USE bool code_run_instance(const Code *code, CodeRun *run, const uint64_t *caller_memory,
                                const uint64_t *arguments);

#endif
