// How many rows the gates and each kind of lookup take, for every number of lanes.
#include "backend/plonk/layout/geometry.h"

// Under --max-lookup-rows, wider chunks are not worth more groups of columns than this.
enum { MOST_FOLDS = 4 };

typedef struct {
    const Builder *builder;
    uint32_t capacity;
    uint64_t most_table_rows;
    uint32_t most_folds;
    uint64_t totals[STRIP_KINDS];
    VEC(uint64_t) counts[STRIP_KINDS]; // checks of each width
} Search;

uint64_t check_total(const Builder *top, StripKind kind) {
    uint64_t total = 0;
    for (size_t i = 0; i < body_count(top); i++) {
        Body body = body_at(top, i);
        total += body.instances * check_count(body.builder, kind);
    }
    return total;
}

Packing template_packing(const Template *template, uint32_t columns, uint64_t term_price) {
    enum { EXTRA_ROWS = 2 }; // each further rotation costs the prover an opening per column
    uint64_t tallest = divide_up(template->cell_count, columns) + EXTRA_ROWS;
    uint64_t row_price = columns * row_prices().gate_cell;
    Packing best = {0};
    uint64_t least = IMPOSSIBLE;
    for (uint32_t instances = 1; instances <= template->instances; instances++) {
        uint64_t height = divide_up((uint64_t)instances * template->cell_count, columns);
        if (height > tallest) {
            break;
        }
        uint64_t gates = divide_up(template->instances, instances);
        uint64_t price = gates * height * row_price + instances * template->terms * term_price;
        if (price < least) {
            least = price;
            best = (Packing){(uint32_t)height, instances, gates};
        }
    }
    return best;
}

Strip gate_strip(const Templates *templates, uint32_t lanes, uint64_t term_price) {
    Strip strip = {.lanes = lanes, .term_price = term_price};
    for (size_t i = 0; i < templates->count; i++) {
        Packing packing = template_packing(&templates->items[i], lanes, term_price);
        strip.rows += packing.gates * packing.height;
        strip.terms += packing.instances * templates->items[i].terms;
        strip.tallest = (uint32_t)larger_count(strip.tallest, packing.height);
    }
    return strip;
}

// Whether chunks of this size can never add up past the modulus; see lanes.c.
static bool is_sound_chunk(const Search *search, StripKind kind, uint32_t chunk_bits) {
    uint64_t widest = search->counts[kind].count - 1;
    return kind == STRIP_RANGES ? chunk_bits == 1 || 2 * chunk_bits <= search->capacity
                                : divide_up(widest, chunk_bits) * chunk_bits <= search->capacity;
}

static Strip with_table(const Search *search, Strip strip, uint64_t entries) {
    strip.entries = entries;
    strip.table_rows = entries < search->most_table_rows ? entries : search->most_table_rows;
    strip.rows =
        larger_count(strip.rows, rules_of_all_provers().first_table_row + strip.table_rows);
    return strip;
}

// A lane's last row looks at one more.
static Strip best_chunks(const Search *search, StripKind kind, uint32_t lanes) {
    uint32_t operands = kind == STRIP_ANDS ? 2 : 1;
    Strip best = {.lanes = lanes, .rows = IMPOSSIBLE};
    for (uint32_t chunk = 1; operands * chunk < MOST_ROW_BITS; chunk++) {
        uint64_t entries = (uint64_t)1 << (operands * chunk);
        if (chunk > 1 && (entries > search->most_table_rows * search->most_folds ||
                          (entries > best.rows && best.rows < search->most_table_rows))) {
            break;
        }
        Strip strip = {.lanes = lanes, .chunk_bits = chunk, .rows = 1};
        for (uint32_t bits = 1; bits < search->counts[kind].count; bits++) {
            uint64_t count = search->counts[kind].items[bits];
            strip.rows += count ? divide_up(count, lanes) * lane_rows(kind, bits, chunk) : 0;
        }
        strip = with_table(search, strip, entries);
        if (strip.rows < best.rows && is_sound_chunk(search, kind, chunk)) {
            best = strip;
        }
    }
    return best;
}

static Strip best_strip(const Search *search, StripKind kind, uint32_t lanes) {
    const Builder *builder = search->builder;
    const uint64_t *work = search->totals;
    Strip strip = {.lanes = lanes};
    if (!work[kind] || !lanes) {
        strip.rows = work[kind] ? IMPOSSIBLE : 0;
    } else if (kind == STRIP_TABLE) {
        strip.rows = divide_up(work[kind], lanes);
        strip = with_table(search, strip, builder_table(builder)->count);
    } else {
        strip = best_chunks(search, kind, lanes);
    }
    return strip;
}

static bool count_width(Search *search, StripKind kind, uint32_t bits, uint32_t times) {
    if (bits >= search->counts[kind].count &&
        !VEC_RESIZE(&search->counts[kind], (size_t)bits + 1)) {
        return false;
    }
    search->counts[kind].items[bits] += times;
    return true;
}

static bool count_widths(Search *search, Body body) {
    const Builder *builder = body.builder;
    bool done = true;
    for (size_t i = 0; done && i < builder->ranges.count; i++) {
        done = count_width(search, STRIP_RANGES, builder->ranges.items[i].bits, body.instances);
    }
    for (size_t i = 0; done && i < builder->ands.count; i++) {
        done = count_width(search, STRIP_ANDS, builder->ands.items[i].bits, body.instances);
    }
    return done || diag_out_of_memory(builder->diag);
}

// Returns the most constant columns that any choice of them takes.
static uint64_t list_strips(StripChoices *choices, const Search *search) {
    uint64_t total = 0;
    for (StripKind kind = STRIP_RANGES; kind < STRIP_KINDS; kind++) {
        uint64_t most = 0;
        for (uint32_t lanes = 0; lanes <= choices->most_lanes; lanes++) {
            Strip strip = choices->strips[kind][lanes] = best_strip(search, kind, lanes);
            if (strip.entries) {
                uint64_t table = lane_columns(kind) * divide_up(strip.entries, strip.table_rows);
                most = larger_count(most, table + (kind != STRIP_TABLE));
            }
        }
        total += most;
    }
    return total;
}

bool strips_list(StripChoices *choices, const Builder *builder, const LayoutOptions *options) {
    Search search = {.builder = builder,
                     .capacity = num_width(builder->modulus) - 1,
                     .most_table_rows =
                         options->max_lookup_rows ? options->max_lookup_rows : UINT32_MAX,
                     .most_folds = MOST_FOLDS};
    uint32_t widest = column_limit(options, LIMIT_WITNESS);
    choices->most_lanes = widest < WIDEST_TABLE ? widest : WIDEST_TABLE;
    for (StripKind kind = STRIP_RANGES; kind < STRIP_KINDS; kind++) {
        search.totals[kind] = check_total(builder, kind);
    }
    bool done = true;
    for (size_t i = 0; done && i < body_count(builder); i++) {
        Body body = body_at(builder, i);
        done = !body.instances || count_widths(&search, body);
    }
    uint64_t constants = done ? list_strips(choices, &search) : 0;
    while (constants > column_limit(options, LIMIT_LOOKUP_CONSTANTS) && search.most_folds > 1) {
        search.most_folds /= 2;
        constants = list_strips(choices, &search);
    }
    for (StripKind kind = 0; kind < STRIP_KINDS; kind++) {
        VEC_FREE(&search.counts[kind]);
    }
    return done && columns_fit(options, LIMIT_LOOKUP_CONSTANTS, constants, builder->diag);
}
