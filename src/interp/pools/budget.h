// A budget says how many instances each pool has. docs/budgets.md gives its spellings.
#ifndef ASSIGNER_INTERP_POOLS_BUDGET_H
#define ASSIGNER_INTERP_POOLS_BUDGET_H

#include "interp/machine/execution.h"
#include "support/text.h"

typedef struct {
    uint32_t instances;
    bool is_wide; // its pointers may be any 64 bits
} Share;

typedef struct {
    uint32_t each; // if not 0: the instances of every pool, and nothing else is given
    uint32_t checksum;
    uint32_t size_bits; // of the largest allocation
    uint32_t blank_cells;
    VEC(Share) shares;
} PoolBudget;

static inline bool budget_is_to_fit(const char *text) {
    return text && strcmp(text, "fit") == 0;
}

// The budget is the caller's to free in any case.
MUST_USE bool budget_parse(PoolBudget *budget, const char *text, Diag *diag);

static inline void budget_free(PoolBudget *budget) {
    VEC_FREE(&budget->shares);
}

// The most that any sample has needed. Starts as {0}.
typedef struct {
    uint64_t runs;
    uint64_t sizes;    // ORed together
    uint64_t pointers; // likewise
} PoolNeeds;

typedef struct {
    uint64_t hash; // of a sample's runs
} Pattern;

typedef struct {
    INTERNED(Pattern) patterns;
    uint64_t blank_cells;
    VEC(PoolNeeds) pools;
} Needs;

static inline void needs_free(Needs *needs) {
    INTERN_FREE(&needs->patterns);
    VEC_FREE(&needs->pools);
}

// Adds a sample. The execution was made with the budget "fit", and `values` are those of its trace.
MUST_USE bool needs_add(Needs *needs, const Execution *execution, const NumList *values);

// Appends a budget that covers the needs, with room to spare.
MUST_USE bool budget_fit(Text *text, const Needs *needs, const Execution *execution);

// What the clock reaches at most, or UINT64_MAX if the budget has too many instances.
uint64_t budget_count_ticks(const PoolBudget *budget, const PoolSurvey *survey);

// The bits that hold the number of any allocation.
uint32_t budget_number_bits(uint64_t ticks, const PoolSurvey *survey);

#endif
