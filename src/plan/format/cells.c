#include "plan/format/cells.h"

// Far beyond any disk, and far from overflow.
#define MOST_CELLS ((uint64_t)1 << 44)

static bool is_within(CellRun run, uint64_t limbs, uint64_t memory_size) {
    uint32_t width = run.detail % STEP_UNIT;
    uint64_t advance = (uint64_t)(run.count - 1) * (run.detail / STEP_UNIT);
    switch (run.kind) {
    case CELLS_NUMBERS:
        return true;
    case CELLS_DIGITS:
        return width - 1 < 64 && run_address(run) + advance + width <= 64 * memory_size;
    case CELLS_TAILS:
        return width <= 64 && advance < width && run_address(run) + width <= 64 * memory_size;
    case CELLS_WIDE:
        return run.detail <= 64 * limbs && run_address(run) + run.detail <= 64 * memory_size;
    case CELLS_PLAIN:
    case CELLS_MONTGOMERY:
        return run.word + (uint64_t)(run.count - 1) * run.detail + limbs <= memory_size;
    default:
        return false;
    }
}

uint64_t runs_length(const uint64_t *runs, size_t count) {
    uint64_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += run_unpack(runs[i]).count;
    }
    return length;
}

// An item of CELLS_DIGITS is a part of one word, and perhaps an empty one. Most cells are such, so
// reading them seldom takes another branch.
static Slice item_of(CellRun run, uint32_t index) {
    uint32_t advance = index * (run.detail / STEP_UNIT);
    uint64_t address = run_address(run) + advance;
    uint32_t width = run.detail % STEP_UNIT - (run.kind == CELLS_TAILS ? advance : 0);
    uint32_t word = run.word + index * run.detail;
    if (run.kind == CELLS_NUMBERS && !word) {
        return (Slice){.kind = CELLS_DIGITS};
    }
    switch (run.kind) {
    case CELLS_DIGITS:
    case CELLS_TAILS:
        return (Slice){(uint32_t)(address / 64), (uint16_t)width, address % 64,
                       width < 64 && address % 64 + width <= 64 ? CELLS_DIGITS : CELLS_WIDE};
    case CELLS_WIDE:
        return (Slice){run.word, (uint16_t)run.detail, (uint8_t)run.shift, CELLS_WIDE};
    default:
        return (Slice){.word = word, .kind = (uint8_t)run.kind};
    }
}

static bool unpack_array(Cells *cells, CellArray *array, const uint64_t *runs, Diag *diag) {
    const Code *code = cells->code;
    uint64_t length = runs_length(runs, array->run_count);
    if (array->unit_plus_one > code->unit_count || !length || length > UINT32_MAX ||
        length > (uint64_t)LONGEST_ARRAY_RUN * array->run_count) {
        return false;
    }
    uint64_t memory_size =
        array->unit_plus_one ? code->units[array->unit_plus_one - 1].kept.size : code->result_size;
    array->length = (uint32_t)length;
    array->first_item = cells->items.count;
    if (!VEC_RESERVE(&cells->items, cells->items.count + length)) {
        return diag_out_of_memory(diag);
    }
    for (size_t i = 0; i < array->run_count; i++) {
        CellRun run = run_unpack(runs[i]);
        if (!is_within(run, code->field->limbs, memory_size)) {
            return false;
        }
        for (uint32_t k = 0; k < run.count; k++) {
            cells->items.items[cells->items.count++] = item_of(run, k);
        }
    }
    return true;
}

static bool mark_runs(Cells *cells, size_t first, uint64_t *length, Diag *diag) {
    uint64_t count = 0;
    uint64_t next_mark = 0;
    for (size_t i = first; i < cells->run_count; i++) {
        CellRun run = run_unpack(cells->runs[i]);
        if (!is_within(run, cells->code->field->limbs, cells->code->result_size)) {
            return false;
        }
        for (; next_mark < count + run.count; next_mark += MARK_SPACING) {
            if (!VEC_PUSH(&cells->marks, (CellMark){i, count})) {
                return diag_out_of_memory(diag);
            }
        }
        count += run.count;
    }
    *length = count;
    return true;
}

// No place that a walk reaches overflows, nor does the square of a group's size.
static bool is_walk(const Cells *cells, const StoredSpan *span) {
    CellWalk walk = span->walk;
    uint64_t group = (uint64_t)walk.take + walk.gap;
    return span->array < cells->arrays.count && group && group <= UINT32_MAX &&
           walk.first <= MOST_CELLS && (uint64_t)walk.take * walk.step <= MOST_CELLS &&
           (!walk.stride || (span->count - 1) / group <= MOST_CELLS / walk.stride);
}

static bool place_spans(Cells *cells, uint64_t top_length) {
    uint64_t taken = 0;
    for (size_t i = 0; i < cells->spans.count; i++) {
        StoredSpan *span = &cells->spans.items[i];
        if (!span->count || span->count > MOST_CELLS - cells->count ||
            (span->kind == SPAN_WALK && !is_walk(cells, span))) {
            return false;
        }
        if (span->kind == SPAN_RUNS) {
            span->walk.first = taken;
            taken += span->count;
        }
        span->first = cells->count;
        cells->count += span->count;
    }
    return taken == top_length;
}

bool cells_index(Cells *cells, Diag *diag) {
    size_t next = 0;
    for (size_t i = 0; i < cells->arrays.count; i++) {
        CellArray *array = &cells->arrays.items[i];
        if (array->run_count > cells->run_count - next ||
            !unpack_array(cells, array, cells->runs + next, diag)) {
            return false;
        }
        next += array->run_count;
    }
    uint64_t top_length = 0;
    return mark_runs(cells, next, &top_length, diag) && place_spans(cells, top_length);
}

void cells_free(Cells *cells) {
    VEC_FREE(&cells->marks);
    VEC_FREE(&cells->items);
}
