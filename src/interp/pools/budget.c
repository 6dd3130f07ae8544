// A fitted budget reads CHECKSUM:SIZE_BITS:BLANK_CELLS:N,N,... with the instances of each pool, and
// a `w` after those of a wide one. The checksum, in hex, is of the segments.
#include "interp/pools/budget.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

#include "interp/memory/memory.h"
#include "interp/pools/shapes.h"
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
    return number ? 64 - (uint32_t)__builtin_clzll(number) : 0;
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
    Pattern pattern = {0};
    if (measure) {
        needs->blank_cells =
            most_of(needs->blank_cells, num_low_u64(term_value(values, *measure++)));
    }
    for (size_t i = 0; measure && i < survey->pools.count; i++) {
        PoolNeeds *pool = &needs->pools.items[i];
        uint64_t runs = num_low_u64(term_value(values, *measure++));
        pattern.hash = hash_mix(pattern.hash, runs);
        pool->runs = most_of(pool->runs, runs);
        pool->sizes |= num_low_u64(term_value(values, *measure++));
        pool->pointers |= num_low_u64(term_value(values, *measure++));
    }
    return INTERN(&needs->patterns, &pattern, hash, hash) ||
           diag_out_of_memory(execution->trace.diag);
}

// Counts vary by about their square roots from one input to the next.
static uint32_t with_headroom(uint64_t count, double extra, uint32_t most) {
    static const double DEVIATIONS = 5;
    static const double MARGIN = 1.0 / 16;
    double wanted = (double)count * (1 + MARGIN) + DEVIATIONS * sqrt((double)count) + extra + 1;
    most = most < MOST_INSTANCES ? most : MOST_INSTANCES;
    return wanted < most ? (uint32_t)wanted : most;
}

// Another input may take a path that the samples seldom or never took. That is likelier where
// much has run a few steps earlier, and a loop there may then run several rounds.
static void weigh_pools(const Needs *needs, const PoolSurvey *survey, double *weights) {
    enum { STEPS = 8, ROUNDS = 12 };
    static const double FADING = 7.0 / 8;
    static const double BUSY = 8;
    static const double LEAST_CHANCE = 1.0 / 16;
    size_t count = survey->pools.count;
    double *traffic = weights + count;
    for (size_t i = 0; i < count; i++) {
        weights[i] = (double)needs->pools.items[i].runs;
    }
    for (int step = 0; step < STEPS; step++) {
        memcpy(traffic, weights, count * sizeof *traffic);
        for (size_t i = 0; i < survey->edges.count; i++) {
            PoolEdge edge = survey->edges.items[i];
            double passed = traffic[edge.from] * FADING;
            weights[edge.to] = fmax(passed, weights[edge.to]);
        }
    }
    for (size_t i = 0; i < survey->edges.count; i++) {
        PoolEdge edge = survey->edges.items[i];
        weights[edge.to] *= edge.from == edge.to ? ROUNDS : 1;
    }
    for (size_t i = 0; i < count; i++) {
        PoolFacts pool = survey->pools.items[i];
        double chance = LEAST_CHANCE + fmin(weights[i] / BUSY, 1);
        weights[i] = pool.most_runs > 1 ? chance * sqrt((double)pool.cost + 1) : 0;
    }
}

// For other paths there are spare constraints: the more pools, the more, but fewer for each.
static bool choose_shares(PoolBudget *budget, const Needs *needs, const PoolSurvey *survey) {
    static const double SPARE_FOR_MANY = 68000;
    static const double SPARE_FOR_FEW = 2500;
    static const double FEW_BLANKS = 32;
    double *weights = calloc(2 * survey->pools.count, sizeof *weights);
    double total = 0;
    double repeated = 0;
    uint64_t most_runs = 0;
    uint64_t sizes = 0;
    if (!weights || !VEC_RESIZE(&budget->shares, survey->pools.count)) {
        free(weights);
        return false;
    }
    weigh_pools(needs, survey, weights);
    for (size_t i = 0; i < survey->pools.count; i++) {
        total += weights[i];
        repeated += survey->pools.items[i].most_runs > 1;
        most_runs = most_of(most_runs, needs->pools.items[i].runs);
        sizes |= needs->pools.items[i].sizes;
    }
    double spare = fmin(SPARE_FOR_MANY * sqrt(repeated), SPARE_FOR_FEW * repeated * repeated);
    // Samples that differ leave fewer paths unseen. By steps, so one more seldom changes the
    // budget.
    for (uint64_t left = needs->patterns.count; left >= 4; left /= 4) {
        spare /= 2;
    }
    for (size_t i = 0; i < survey->pools.count; i++) {
        PoolFacts pool = survey->pools.items[i];
        double extra = total > 0 ? spare * weights[i] / total / (double)(pool.cost + 1) : 0;
        extra = fmin(extra, 2 * (double)most_runs);
        budget->shares.items[i].instances =
            with_headroom(needs->pools.items[i].runs, extra, pool.most_runs);
    }
    free(weights);
    budget->size_bits =
        (uint32_t)most_of(survey->size_bits, width_of(sizes) + (survey->has_sparse ? 2 : 0));
    budget->size_bits = budget->size_bits < MOST_SIZE_BITS ? budget->size_bits : MOST_SIZE_BITS;
    budget->blank_cells =
        survey->has_sparse ? with_headroom(2 * needs->blank_cells, FEW_BLANKS, UINT32_MAX) : 0;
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
