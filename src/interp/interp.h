// Walks a function symbolically and records its trace. It never sees a private value, so the trace
// depends only on the program, the limits, the inputs' lengths and the public inputs that it pins.
//
// Its parts, each of which uses only those before it:
//
//   control  the order of a function's blocks, and the guards of threads
//   memory   the bytes of allocations
//   machine  the state of one attempt; limits, failures, and reasons to start again
//   values   registers, constants, and instructions that only compute
//   access   checked loads and stores, and the lives of allocations
//   run      the main loop, threads and calls
//   units    recording the calls and loops that repeat, and playing them back
//   pools    code that the data steers, under a budget
//   hints    replaying host calls, and the check that hints are asserted
#ifndef ASSIGNER_INTERP_INTERP_H
#define ASSIGNER_INTERP_INTERP_H

#include "interp/machine/execution.h"

// The execution is the caller's to free in any case.
MUST_USE bool interp_run(Execution *execution, const InterpJob *job, NumPool *numbers, Num modulus);
void execution_free(Execution *execution);

#endif
