// What the handles of plans hold.
#ifndef ASSIGNER_API_PLAN_HANDLES_H
#define ASSIGNER_API_PLAN_HANDLES_H

#include "assigner/plan.h"
#include "plan/run/assignment.h"
#include "support/file.h"

struct assigner_plan {
    uint64_t *loaded; // the bytes of a file
    uint64_t *words;  // otherwise
    StoredPlan stored;
};

struct assigner_assignment {
    Assignment state;
    unsigned threads;
    const char *sources[3]; // the files that no output may replace, or NULL
};

// Takes over the words, even on failure.
assigner_status plan_adopt(assigner_plan **plan, const char *name, uint64_t *words, size_t size,
                           assigner_error *error);

#endif
