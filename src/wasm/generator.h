// A witness generator with circom's interface: a plan, joined with the plan's own runner, which the
// build has compiled to WebAssembly (runtime/).
#ifndef ASSIGNER_WASM_GENERATOR_H
#define ASSIGNER_WASM_GENERATOR_H

#include "plan/format/stored.h"
#include "support/file.h"

// The plan is an R1CS's. `path` is for messages.
MUST_USE bool wasm_write_generator(Output *output, const char *path, const Plan *plan, Diag *diag);

#endif
