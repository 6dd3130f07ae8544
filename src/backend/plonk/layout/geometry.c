#include "backend/plonk/layout/geometry.h"

#include <inttypes.h>

enum { LANE_ROTATIONS = 2 };

bool columns_fit(const LayoutOptions *options, ColumnLimit limit, uint64_t needed, Diag *diag) {
    static const char *const NAMES[COLUMN_LIMITS] = {"witness",       "public input",
                                                     "gate constant", "lookup constant",
                                                     "gate selector", "lookup selector"};
    return needed <= column_limit(options, limit) ||
           DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                     "the circuit needs %" PRIu64
                     " %s column%s but may have %u; raise number %d of "
                     "--column-sizes%s",
                     needed, NAMES[limit], needed == 1 ? "" : "s", column_limit(options, limit),
                     limit + 1,
                     limit == LIMIT_LOOKUP_CONSTANTS && options->max_lookup_rows
                         ? ", or --max-lookup-rows"
                         : "");
}

// The shared and the results' columns are not counted.
static bool fewest_columns_fit(const Builder *builder, const Templates *templates,
                               const LayoutOptions *options) {
    uint64_t needed[COLUMN_LIMITS] = {[LIMIT_PUBLIC] = builder->public_inputs.count != 0,
                                      [LIMIT_GATE_CONSTANTS] = builder->constants.count != 0,
                                      [LIMIT_GATE_SELECTORS] = templates->count};
    for (StripKind kind = 0; kind < STRIP_KINDS; kind++) {
        bool is_used = check_total(builder, kind);
        needed[LIMIT_WITNESS] += is_used ? lane_columns(kind) : 0;
        needed[LIMIT_LOOKUP_SELECTORS] += is_used && kind != STRIP_GATES ? 2 : 0;
    }
    bool fits = true;
    for (ColumnLimit limit = 0; fits && limit < COLUMN_LIMITS; limit++) {
        fits = columns_fit(options, limit, needed[limit], builder->diag);
    }
    return fits;
}

typedef struct {
    const StripChoices *choices;
    const Builder *builder;
    const Templates *templates;
    const LayoutOptions *options;
} Problem;

static uint64_t listed_rows(const Builder *builder, const LayoutOptions *options) {
    uint64_t rows = larger_count(rules_of_all_provers().fewest_rows, builder->public_inputs.count);
    rows = larger_count(rows, options->shared ? options->shared->count : 0);
    rows = larger_count(rows, options->public_results ? builder->results.count : 0);
    uint32_t columns = column_limit(options, LIMIT_GATE_CONSTANTS);
    return larger_count(rows, columns ? divide_up(builder->constants.count, columns) : 0);
}

// Gives each kind of lookup the fewest lanes with which it fits in `rows`. Returns their columns.
static uint64_t fit_lookups(const StripChoices *choices, uint64_t rows, Geometry *geometry) {
    uint64_t columns = 0;
    for (StripKind kind = STRIP_RANGES; kind < STRIP_KINDS; kind++) {
        uint32_t lanes = 0;
        while (lanes < choices->most_lanes && choices->strips[kind][lanes].rows > rows) {
            lanes++;
        }
        geometry->strips[kind] = choices->strips[kind][lanes];
        if (geometry->strips[kind].rows > rows) {
            return IMPOSSIBLE;
        }
        columns += (uint64_t)lanes * lane_columns(kind);
    }
    return columns;
}

static ProvingWork work_of(const Problem *problem, const Geometry *geometry,
                           uint64_t constant_columns) {
    const Strip *strips = geometry->strips;
    const LayoutOptions *options = problem->options;
    uint64_t public_columns = 1U + (options->shared != NULL) + options->public_results;
    ProvingWork work = {.padded_rows = geometry->padded_rows,
                        .columns = problem->templates->count,
                        .copied_columns = constant_columns + public_columns,
                        .terms = strips[STRIP_GATES].terms};
    for (StripKind kind = 0; kind < STRIP_KINDS; kind++) {
        work.copied_columns += (uint64_t)strips[kind].lanes * lane_columns(kind);
        if (strips[kind].entries) {
            work.lookups += strips[kind].lanes;
            work.columns += 2 + lane_columns(kind); // a selector, the steps and the table
        }
    }
    work.columns += work.copied_columns;
    for (size_t i = 0; i < problem->templates->count; i++) {
        work.degree = (uint32_t)larger_count(work.degree, problem->templates->items[i].degree);
    }
    return work;
}

// Completes a geometry that has its height and its gates, and keeps it if it is the cheapest yet.
// False if it does not fit.
static bool consider(const Problem *problem, Geometry trial, Geometry *best) {
    Strip gates = trial.strips[STRIP_GATES];
    uint64_t rows = larger_count(gates.rows, listed_rows(problem->builder, problem->options));
    uint64_t reserved = rows_reserved((uint32_t)larger_count(gates.tallest, LANE_ROTATIONS));
    if (rows + reserved > trial.padded_rows) {
        return false;
    }
    uint64_t room = trial.padded_rows - reserved;
    if (fit_lookups(problem->choices, room, &trial) > problem->choices->most_lanes - gates.lanes) {
        return false;
    }
    uint64_t constants = problem->builder->constants.count;
    uint64_t constant_columns = divide_up(constants, room);
    rows = larger_count(rows, constants ? divide_up(constants, constant_columns) : 0);
    for (StripKind kind = STRIP_RANGES; kind < STRIP_KINDS; kind++) {
        rows = larger_count(rows, trial.strips[kind].rows);
    }
    trial.rows = (uint32_t)rows;
    trial.cost = proving_cost(work_of(problem, &trial, constant_columns));
    *best = trial.cost < best->cost ? trial : *best;
    return true;
}

// Finds the fewest columns for the gates, once with them packed tightly and once with fewer terms.
static void consider_height(const Problem *problem, uint32_t padded_rows, Geometry *best) {
    const Templates *templates = problem->templates;
    Geometry trial = {.padded_rows = padded_rows};
    uint64_t cells = 0;
    for (size_t i = 0; i < templates->count; i++) {
        cells += templates->items[i].instances * templates->items[i].cell_count;
    }
    uint64_t lookups = fit_lookups(problem->choices, padded_rows, &trial);
    uint64_t most = problem->choices->most_lanes;
    if (lookups > most || listed_rows(problem->builder, problem->options) >= padded_rows) {
        return;
    }
    const uint64_t term_prices[] = {0, row_prices().term * padded_rows};
    for (size_t i = 0; i < COUNT_OF(term_prices); i++) {
        bool fits = false;
        for (uint64_t lanes = divide_up(cells, padded_rows); !fits && lanes + lookups <= most;
             lanes++) {
            trial.strips[STRIP_GATES] = gate_strip(templates, (uint32_t)lanes, term_prices[i]);
            fits = consider(problem, trial, best);
        }
    }
}

static Geometry cheapest(const Problem *problem) {
    Geometry best = {.cost = IMPOSSIBLE};
    for (uint32_t rows = 1;
         rows <= 1 << MOST_ROW_BITS && proving_cost((ProvingWork){.padded_rows = rows}) < best.cost;
         rows *= 2) {
        consider_height(problem, rows, &best);
    }
    return best;
}

uint64_t geometry_cost(const StripChoices *choices, const Builder *builder,
                       const Templates *templates, const LayoutOptions *options) {
    return cheapest(&(Problem){choices, builder, templates, options}).cost;
}

bool geometry_choose(Geometry *geometry, const StripChoices *choices, const Builder *builder,
                     const Templates *templates, const LayoutOptions *options) {
    if (!fewest_columns_fit(builder, templates, options)) {
        return false;
    }
    *geometry = cheapest(&(Problem){choices, builder, templates, options});
    return geometry->cost != IMPOSSIBLE ||
           DIAG_FAIL_CODE(builder->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                          "the circuit needs more than 2^%d rows, which is the limit",
                          MOST_ROW_BITS);
}
