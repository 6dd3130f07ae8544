// A plan from a file's bytes, checked and ready to run. Running it never changes it.
#ifndef ASSIGNER_PLAN_FORMAT_STORED_H
#define ASSIGNER_PLAN_FORMAT_STORED_H

#include "plan/format/cells.h"
#include "plan/format/description.h"

// Starts as {0}, and must not move.
typedef struct {
    const char *name; // for messages
    const uint64_t *file;
    size_t size; // in bytes
    uint64_t checksum;
    Diag diag; // while it opens
    Arena arena;
    NumPool numbers;
    Field *field;
    Description description;
    Code code;
    Code printing;                // see HostCalls
    Cells cells;                  // the results' parts, and then each file, column by column
    uint64_t *first_cells;        // by file
    const Intrinsic **intrinsics; // by function
} Plan;

// The bytes must be aligned for words, and outlive the plan. The plan is the caller's to close in
// any case.
MUST_USE bool stored_open(Plan *plan, const char *name, const void *bytes, size_t size, Diag *diag);
void stored_close(Plan *plan);

#endif
