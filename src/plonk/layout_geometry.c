#include "plonk/layout_geometry.h"

#include <inttypes.h>

enum { FEWEST_ROWS = 7 };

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

// What no height can make up for. The shared and the results' columns are not counted.
static bool fewest_columns_fit(const Builder *builder, const Templates *templates,
                               const LayoutOptions *options) {
    bool is_used[STRIP_KINDS] = {templates->count, builder->ranges.count, builder->ands.count,
                                 builder->table_checks.count};
    uint64_t needed[COLUMN_LIMITS] = {[LIMIT_PUBLIC] = builder->public_inputs.count != 0,
                                      [LIMIT_GATE_CONSTANTS] = builder->constants.count != 0,
                                      [LIMIT_GATE_SELECTORS] = templates->count};
    for (StripKind kind = 0; kind < STRIP_KINDS; kind++) {
        needed[LIMIT_WITNESS] += is_used[kind] ? lane_columns(kind) : 0;
        needed[LIMIT_LOOKUP_SELECTORS] += is_used[kind] && kind != STRIP_GATES ? 2 : 0;
    }
    bool fits = true;
    for (ColumnLimit limit = 0; fits && limit < COLUMN_LIMITS; limit++) {
        fits = columns_fit(options, limit, needed[limit], builder->diag);
    }
    return fits;
}

// Gives each strip the fewest lanes with which it fits in `rows`. Returns their columns.
static uint64_t fit(const StripChoices *choices, uint64_t rows, Geometry *geometry) {
    uint64_t columns = 0;
    for (StripKind kind = 0; kind < STRIP_KINDS; kind++) {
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

// The strips must fit in `high` rows of these columns.
static uint64_t fewest_rows(const StripChoices *choices, uint64_t columns, uint64_t low,
                            uint64_t high) {
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        Geometry trial;
        if (fit(choices, middle, &trial) <= columns) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static uint64_t listed_rows(const Builder *builder, const LayoutOptions *options) {
    uint64_t rows = larger_count(FEWEST_ROWS, builder->public_inputs.count);
    rows = larger_count(rows, options->shared ? options->shared->count : 0);
    rows = larger_count(rows, options->public_results ? builder->results.count : 0);
    uint32_t columns = column_limit(options, LIMIT_GATE_CONSTANTS);
    return larger_count(rows, columns ? divide_up(builder->constants.count, columns) : 0);
}

// The fewest padded rows win, then the fewest columns, then the fewest rows in use.
static bool choose_among(Geometry *geometry, const StripChoices *choices, const Builder *builder,
                         uint64_t low, uint64_t spare) {
    uint64_t padded = 1;
    while (padded < low + spare || fit(choices, padded - spare, geometry) > choices->most_lanes) {
        padded *= 2;
        if (padded > 1 << MOST_ROW_BITS) {
            return DIAG_FAIL(builder->diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                             "the circuit needs more than 2^%d rows, which is the limit",
                             MOST_ROW_BITS);
        }
    }
    uint64_t high = padded - spare;
    uint64_t columns = divide_up(builder->constants.count, larger_count(high, FEWEST_ROWS));
    low = larger_count(low, columns ? divide_up(builder->constants.count, columns) : 0);
    geometry->rows = (uint32_t)fewest_rows(choices, fit(choices, high, geometry), low, high);
    geometry->padded_rows = (uint32_t)padded;
    fit(choices, geometry->rows, geometry);
    return true;
}

bool geometry_choose(Geometry *geometry, const Builder *builder, const Templates *templates,
                     const LayoutOptions *options) {
    uint64_t spare = 1;
    StripChoices *choices = malloc(sizeof *choices);
    bool done = (choices || diag_out_of_memory(builder->diag)) &&
                fewest_columns_fit(builder, templates, options) &&
                strips_list(choices, builder, templates, options) &&
                choose_among(geometry, choices, builder, listed_rows(builder, options), spare);
    free(choices);
    return done;
}
