#include "plan/format/cells.h"

#include "field/portable.h"

enum { MARK_SPACING = 256, WAITING_LIMBS = 1 << 10, MOST_WAITING = 256 };

static uint64_t run_address(CellRun run) {
    return (uint64_t)run.word * 64 + run.shift;
}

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

bool cells_index(Cells *cells, uint64_t memory_size, Diag *diag) {
    uint64_t count = 0;
    uint64_t next_mark = 0;
    for (size_t i = 0; i < cells->run_count; i++) {
        CellRun run = run_unpack(cells->runs[i]);
        if (!is_within(run, cells->field->limbs, memory_size)) {
            return false;
        }
        for (; next_mark < count + run.count; next_mark += MARK_SPACING) {
            if (!VEC_PUSH(&cells->marks, (CellMark){i, count})) {
                return diag_out_of_memory(diag);
            }
        }
        count += run.count;
    }
    cells->count = count;
    return true;
}

void cells_free(Cells *cells) {
    VEC_FREE(&cells->marks);
}

// Elements in Montgomery form wait here, so that the array kernel converts them together.
typedef struct {
    const Field *field;
    size_t count;
    size_t capacity;
    Limb *targets[MOST_WAITING];
    Limb elements[WAITING_LIMBS];
} Waiting;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void convert_waiting(Waiting *waiting, size_t limbs) {
    field_from_montgomery(waiting->field, waiting->elements, waiting->count);
    for (size_t i = 0; i < waiting->count; i++) {
        memcpy(waiting->targets[i], waiting->elements + i * limbs, limbs * sizeof(Limb));
    }
    waiting->count = 0;
}

ALWAYS_INLINE void read_elements(CellRun run, const uint64_t *from, size_t limbs, Waiting *waiting,
                                 Limb *element, const Limb *end) {
    for (; element < end; element += limbs, from += run.detail) {
        if (run.kind == CELLS_PLAIN) {
            memcpy(element, from, limbs * sizeof(Limb));
            continue;
        }
        memcpy(waiting->elements + waiting->count * limbs, from, limbs * sizeof(Limb));
        waiting->targets[waiting->count++] = element;
        if (waiting->count == waiting->capacity) {
            convert_waiting(waiting, limbs);
        }
    }
}

// The run's cells after the first `skipped`, into elements that start as zero.
ALWAYS_INLINE void read_run(CellRun run, uint64_t skipped, const uint64_t *memory, size_t limbs,
                            Waiting *waiting, Limb *element, const Limb *end) {
    uint32_t step = run.detail / STEP_UNIT;
    uint64_t mask = low_mask(run.detail % STEP_UNIT);
    uint64_t address = run_address(run);
    if (run.kind == CELLS_DIGITS) {
        for (address += skipped * step; element < end; element += limbs, address += step) {
            *element = memory_bits(memory, address) & mask;
        }
    } else if (run.kind == CELLS_TAILS) {
        uint64_t tail = (memory_bits(memory, address) & mask) >> skipped * step;
        for (; element < end; element += limbs, tail >>= step) {
            *element = tail;
        }
    } else if (run.kind == CELLS_NUMBERS) {
        uint64_t number = run.word + skipped * run.detail;
        for (; (run.word | run.detail) && element < end; element += limbs, number += run.detail) {
            *element = number;
        }
    } else if (run.kind == CELLS_WIDE) {
        for (; element < end; element += limbs) {
            slice_load(memory, (Slice){run.word, (uint16_t)run.detail, (uint8_t)run.shift, 0},
                       element);
        }
    } else {
        read_elements(run, memory + run.word + skipped * run.detail, limbs, waiting, element, end);
    }
}

ALWAYS_INLINE void read_cells(const Cells *cells, const uint64_t *memory, uint64_t first,
                              uint32_t count, size_t limbs, Limb *element) {
    CellMark mark = cells->marks.items[first / MARK_SPACING];
    const uint64_t *next = cells->runs + mark.run;
    uint64_t skipped = first - mark.first_cell;
    while (skipped >= run_unpack(*next).count) {
        skipped -= run_unpack(*next++).count;
    }
    Waiting waiting;
    waiting.field = cells->field;
    waiting.count = 0;
    waiting.capacity = WAITING_LIMBS / limbs < MOST_WAITING ? WAITING_LIMBS / limbs : MOST_WAITING;
    memset(element, 0, count * limbs * sizeof *element);
    for (; count; skipped = 0) {
        CellRun run = run_unpack(*next++);
        uint32_t taken = run.count - skipped < count ? run.count - (uint32_t)skipped : count;
        read_run(run, skipped, memory, limbs, &waiting, element, element + taken * limbs);
        element += taken * limbs;
        count -= taken;
    }
    if (waiting.count) {
        convert_waiting(&waiting, limbs);
    }
}

// Most fields have four limbs, and their copy of the loops moves elements without a call.
void cells_read(const Cells *cells, const uint64_t *memory, uint64_t first, uint32_t count,
                Limb *elements) {
    if (count && cells->field->limbs == 4) {
        read_cells(cells, memory, first, count, 4, elements);
    } else if (count) {
        read_cells(cells, memory, first, count, cells->field->limbs, elements);
    }
}
