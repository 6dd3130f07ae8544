#include "interp/pools/budget.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "interp/memory/memory.h"
#include "trace/evaluate.h"
#include "trace/scout.h"

static bool take(const char **text, char mark) {
    bool is_there = **text == mark;
    *text += is_there;
    return is_there;
}

static bool take_number(const char **text, int base, uint32_t most, uint32_t *number) {
    char *end = NULL;
    unsigned long value = isxdigit((unsigned char)**text) ? strtoul(*text, &end, base) : 0;
    bool is_there = end && end != *text && value <= most;
    *number = (uint32_t)value;
    *text = is_there ? end : *text;
    return is_there;
}

bool budget_parse(PoolBudget *budget, const char *text, Diag *diag) {
    enum { DECIMAL = 10, HEX = 16 };
    const char *at = text;
    *budget = (PoolBudget){0};
    bool is_valid = false;
    if (!strchr(text, ':')) {
        is_valid = take_number(&at, DECIMAL, MOST_INSTANCES, &budget->each) && budget->each;
    } else if (take_number(&at, HEX, UINT32_MAX, &budget->checksum) && take(&at, ':') &&
               take_number(&at, DECIMAL, OFFSET_BITS, &budget->size_bits) && budget->size_bits &&
               take(&at, ':') && take_number(&at, DECIMAL, MOST_INSTANCES, &budget->blank_cells) &&
               take(&at, ':')) {
        do {
            Share share = {0};
            is_valid = take_number(&at, DECIMAL, MOST_INSTANCES, &share.instances);
            share.is_wide = is_valid && take(&at, 'w');
            if (!VEC_PUSH(&budget->shares, share)) {
                return diag_out_of_memory(diag);
            }
        } while (is_valid && take(&at, ','));
    }
    return (is_valid && !*at) ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                     "--budget takes 'fit', what that has printed, or a number from 1 to %d; this "
                     "one goes wrong at character %zu",
                     MOST_INSTANCES, (size_t)(at - text) + 1);
}

uint64_t budget_count_ticks(const PoolBudget *budget, const PoolSurvey *survey) {
    uint64_t ticks = survey->first_tick;
    uint64_t instances = 0;
    for (size_t i = 0; i < budget->shares.count; i++) {
        ticks += (uint64_t)budget->shares.items[i].instances * survey->pools.items[i].ticks;
        instances += budget->shares.items[i].instances;
    }
    return instances <= MOST_INSTANCES ? ticks : UINT64_MAX;
}

static uint32_t width_of(uint64_t number) {
    return number ? 64 - (uint32_t)__builtin_clzl(number) : 0;
}

uint32_t budget_number_bits(uint64_t ticks, const PoolSurvey *survey) {
    return width_of(survey->first_inner + 2 * ticks + 1);
}

static uint64_t most_of(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

bool needs_add(Needs *needs, const Execution *execution, const NumList *values) {
    const PoolSurvey *survey = &execution->survey;
    const Term *measure = survey->measures.items;
    if (!VEC_RESIZE(&needs->pools, survey->pools.count)) {
        return diag_out_of_memory(execution->trace.diag);
    }
    if (measure) {
        needs->blank_cells =
            most_of(needs->blank_cells, num_low_u64(term_value(values, *measure++)));
    }
    for (size_t i = 0; measure && i < survey->pools.count; i++) {
        PoolNeeds *pool = &needs->pools.items[i];
        pool->runs = most_of(pool->runs, num_low_u64(term_value(values, *measure++)));
        pool->sizes |= num_low_u64(term_value(values, *measure++));
        pool->pointers |= num_low_u64(term_value(values, *measure++));
    }
    return true;
}

#define TUNE(name, usual) (getenv(name) ? atof(getenv(name)) : (usual))

static uint64_t square_root(uint64_t number) {
    uint64_t root = 0;
    while (root * root < number) {
        root++;
    }
    return root;
}

static uint32_t with_headroom(uint64_t runs, double extra, uint32_t most) {
    double wanted = TUNE("H_MUL", 1.15) * (double)runs +
                    TUNE("H_SQRT", 3) * (double)square_root(runs) + extra + TUNE("H_ADD", 2);
    most = most < MOST_INSTANCES ? most : MOST_INSTANCES;
    return wanted < most ? (uint32_t)wanted : most;
}

static bool choose_shares(PoolBudget *budget, const Needs *needs, const PoolSurvey *survey) {
    double total = 0;
    double open = 0;
    uint64_t sizes = 0;
    for (size_t i = 0; i < survey->pools.count; i++) {
        PoolFacts pool = survey->pools.items[i];
        total += pool.most_runs > 1 ? (double)needs->pools.items[i].runs * (double)pool.cost : 0;
        open += pool.most_runs > 1;
        sizes |= needs->pools.items[i].sizes;
    }
    for (size_t i = 0; i < survey->pools.count; i++) {
        PoolFacts pool = survey->pools.items[i];
        double extra = TUNE("H_SHARE", 0.4) * total / (open + 1) / (double)(pool.cost + 1);
        Share share = {with_headroom(needs->pools.items[i].runs, extra, pool.most_runs), false};
        if (getenv("POOLS")) {
            fprintf(stderr, "pool %3zu most %u runs %5lu gets %5u cost %6lu total %7lu %s %s:%u\n",
                    i, pool.most_runs < 999 ? pool.most_runs : 999, needs->pools.items[i].runs,
                    share.instances, pool.cost, pool.cost * share.instances, pool.name,
                    pool.place.file ? strrchr(pool.place.file, '/')
                                          ? strrchr(pool.place.file, '/') + 1
                                          : pool.place.file
                                    : "",
                    pool.place.line);
        }
        if (!VEC_PUSH(&budget->shares, share)) {
            return false;
        }
    }
    budget->size_bits = (uint32_t)most_of(
        survey->size_bits, survey->has_sparse ? width_of(sizes) + 2 : width_of(sizes));
    budget->size_bits = budget->size_bits < OFFSET_BITS ? budget->size_bits : OFFSET_BITS;
    budget->blank_cells =
        survey->has_sparse ? with_headroom(2 * needs->blank_cells, 32, UINT32_MAX) : 0;
    return true;
}

bool budget_fit(Text *text, const Needs *needs, const Execution *execution) {
    const PoolSurvey *survey = &execution->survey;
    PoolBudget budget = {0};
    if (!survey->pools.count) {
        text_printf(text, "1");
        return !text->failed || diag_out_of_memory(execution->trace.diag);
    }
    bool done = choose_shares(&budget, needs, survey);
    for (size_t i = 0; getenv("POOLS") && i < survey->edges.count; i++) {
        fprintf(stderr, "edge %u %u\n", survey->edges.items[i].from, survey->edges.items[i].to);
    }
    if (getenv("STOP")) {
        exit(0);
    }
    uint32_t number_bits = budget_number_bits(budget_count_ticks(&budget, survey), survey);
    text_printf(text, "%08" PRIx32 ":%u:%u:", survey->checksum, budget.size_bits,
                budget.blank_cells);
    for (size_t i = 0; done && i < budget.shares.count; i++) {
        uint64_t pointers = needs->pools.items[i].pointers;
        bool is_wide = width_of((uint32_t)pointers) > budget.size_bits ||
                       width_of(pointers >> OFFSET_BITS) > number_bits;
        text_printf(text, "%s%u%s", i ? "," : "", budget.shares.items[i].instances,
                    is_wide ? "w" : "");
    }
    budget_free(&budget);
    return (done && !text->failed) || diag_out_of_memory(execution->trace.diag);
}
