#include "plonk/layout_geometry.h"

enum { FEWEST_ROW_BITS = 3, MOST_ROW_BITS = 26 };

#define IMPOSSIBLE UINT64_MAX

typedef struct {
    const Builder *builder;
    const Templates *templates;
    uint32_t capacity;
    VEC(uint64_t) counts[STRIP_KINDS];                    // checks of each width
    Strip options[STRIP_KINDS][MAX_WITNESS_COLUMNS + 1]; // the best for each number of lanes
} Search;

Packing template_packing(const Template *template, uint32_t columns) {
    enum { EXTRA_ROWS = 2 }; // each further rotation costs the prover an opening per column
    uint64_t count = template->instances;
    uint32_t lowest = (uint32_t)divide_up(template->cell_count, columns);
    Packing best = {0};
    for (uint32_t height = lowest; height <= lowest + EXTRA_ROWS; height++) {
        uint64_t fitting = (uint64_t)height * columns / template->cell_count;
        uint32_t instances = (uint32_t)(fitting < count ? fitting : count);
        Packing packing = {height, instances, divide_up(count, instances ? instances : 1)};
        if (height == lowest || packing.gates * height < best.gates * best.height) {
            best = packing;
        }
    }
    return best;
}

static uint64_t larger_count(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

// Whether chunks of this size can never add up past the modulus; see layout_lanes.c.
static bool is_sound_chunk(const Search *search, StripKind kind, uint32_t chunk_bits) {
    uint64_t widest = search->counts[kind].count - 1;
    return kind == STRIP_RANGES ? chunk_bits == 1 || 2 * chunk_bits <= search->capacity
                                 : divide_up(widest, chunk_bits) * chunk_bits <= search->capacity;
}

// A lookup table cannot use row 0, and a lane's last row looks at one more.
static Strip best_chunks(const Search *search, StripKind kind, uint32_t lanes) {
    uint32_t operands = kind == STRIP_ANDS ? 2 : 1;
    Strip best = {lanes, 0, IMPOSSIBLE};
    for (uint32_t chunk = 1; operands * chunk < MOST_ROW_BITS; chunk++) {
        uint64_t table_rows = ((uint64_t)1 << (operands * chunk)) + 1;
        uint64_t rows = 1;
        for (uint32_t bits = 1; table_rows < best.rows && bits < search->counts[kind].count;
             bits++) {
            rows +=
                divide_up(search->counts[kind].items[bits], lanes) * lane_rows(kind, bits, chunk);
        }
        rows = larger_count(rows, table_rows);
        if (rows < best.rows && is_sound_chunk(search, kind, chunk)) {
            best = (Strip){lanes, chunk, rows};
        }
    }
    return best;
}

static Strip best_strip(const Search *search, StripKind kind, uint32_t lanes) {
    const Builder *builder = search->builder;
    size_t work[] = {search->templates->count, builder->ranges.count, builder->ands.count,
                     builder->table_checks.count};
    Strip strip = {lanes, 0, 0};
    if (!work[kind] || !lanes) {
        strip.rows = work[kind] ? IMPOSSIBLE : 0;
    } else if (kind == STRIP_TABLE) {
        strip.rows = larger_count(divide_up(work[kind], lanes), builder->plan->table.count + 1);
    } else if (kind != STRIP_GATES) {
        strip = best_chunks(search, kind, lanes);
    } else {
        for (size_t i = 0; i < search->templates->count; i++) {
            Packing packing = template_packing(&search->templates->items[i], lanes);
            strip.rows += packing.gates * packing.height;
        }
    }
    return strip;
}

// Gives each strip the fewest lanes with which it fits in `rows`, if the columns allow that.
static bool fit(const Search *search, uint64_t rows, Geometry *geometry) {
    uint32_t columns = 0;
    for (StripKind kind = 0; kind < STRIP_KINDS; kind++) {
        uint32_t lanes = 0;
        while (lanes < MAX_WITNESS_COLUMNS && search->options[kind][lanes].rows > rows) {
            lanes++;
        }
        geometry->strips[kind] = search->options[kind][lanes];
        columns += lanes * lane_columns(kind);
        if (geometry->strips[kind].rows > rows) {
            return false;
        }
    }
    return columns <= MAX_WITNESS_COLUMNS;
}

static bool count_width(Search *search, StripKind kind, uint32_t bits) {
    if (bits >= search->counts[kind].count &&
        !VEC_RESIZE(&search->counts[kind], (size_t)bits + 1)) {
        return false;
    }
    search->counts[kind].items[bits]++;
    return true;
}

static bool list_options(Search *search) {
    const Builder *builder = search->builder;
    bool done = true;
    for (size_t i = 0; done && i < builder->ranges.count; i++) {
        done = count_width(search, STRIP_RANGES, builder->ranges.items[i].bits);
    }
    for (size_t i = 0; done && i < builder->ands.count; i++) {
        done = count_width(search, STRIP_ANDS, builder->ands.items[i].bits);
    }
    for (StripKind kind = 0; kind < STRIP_KINDS; kind++) {
        for (uint32_t lanes = 0; done && lanes <= MAX_WITNESS_COLUMNS; lanes++) {
            search->options[kind][lanes] = best_strip(search, kind, lanes);
        }
        VEC_FREE(&search->counts[kind]);
    }
    return done || diag_out_of_memory(builder->diag);
}

// The fewest rows win, and among those the fewest columns.
bool geometry_choose(Geometry *geometry, const Builder *builder, const Templates *templates,
                     size_t public_rows) {
    Search search = {
        .builder = builder, .templates = templates, .capacity = num_width(builder->modulus) - 1};
    if (!list_options(&search)) {
        return false;
    }
    uint64_t low = larger_count(public_rows, (1 << FEWEST_ROW_BITS) - 1);
    uint64_t high = (1 << MOST_ROW_BITS) - 1;
    if (low > high || !fit(&search, high, geometry)) {
        return DIAG_FAIL(builder->diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                         "the circuit needs more than 2^%d rows, which is the limit",
                         MOST_ROW_BITS);
    }
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (fit(&search, middle, geometry)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    geometry->rows = (uint32_t)low;
    geometry->padded_rows = 1U << num_width(num_small((int64_t)low));
    return fit(&search, low, geometry);
}
