// Turns cells into elements. Writing a file spends its time here.
#include "field/portable.h"
#include "plan/format/cells.h"

enum { WAITING_LIMBS = 1 << 10, MOST_WAITING = 256 };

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

ALWAYS_INLINE void add_waiting(Waiting *waiting, const uint64_t *from, size_t limbs,
                               Limb *element) {
    memcpy(waiting->elements + waiting->count * limbs, from, limbs * sizeof(Limb));
    waiting->targets[waiting->count++] = element;
    if (waiting->count == waiting->capacity) {
        convert_waiting(waiting, limbs);
    }
}

ALWAYS_INLINE void read_elements(CellRun run, const uint64_t *from, size_t limbs, Waiting *waiting,
                                 Limb *element, const Limb *end) {
    for (; element < end; element += limbs, from += run.detail) {
        if (run.kind == CELLS_PLAIN) {
            memcpy(element, from, limbs * sizeof(Limb));
        } else {
            add_waiting(waiting, from, limbs, element);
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

ALWAYS_INLINE void read_runs(const Cells *cells, const uint64_t *memory, uint64_t first,
                             uint32_t count, size_t limbs, Waiting *waiting, Limb *element) {
    CellMark mark = cells->marks.items[first / MARK_SPACING];
    const uint64_t *next = cells->runs + mark.run;
    uint64_t skipped = first - mark.first_cell;
    while (skipped >= run_unpack(*next).count) {
        skipped -= run_unpack(*next++).count;
    }
    for (; count; skipped = 0) {
        CellRun run = run_unpack(*next++);
        uint32_t taken = run.count - skipped < count ? run.count - (uint32_t)skipped : count;
        read_run(run, skipped, memory, limbs, waiting, element, element + taken * limbs);
        element += taken * limbs;
        count -= taken;
    }
}

ALWAYS_INLINE void read_item(Slice item, const uint64_t *block, size_t limbs, Waiting *waiting,
                             Limb *element) {
    if (__builtin_expect(item.kind == CELLS_DIGITS, 1)) {
        *element = block[item.word] >> item.shift & ~(UINT64_MAX << item.width);
    } else if (item.kind == CELLS_NUMBERS) {
        *element = item.word;
    } else if (item.kind == CELLS_MONTGOMERY) {
        add_waiting(waiting, block + item.word, limbs, element);
    } else if (item.kind == CELLS_PLAIN) {
        memcpy(element, block + item.word, limbs * sizeof(Limb));
    } else {
        slice_load(block, item, element);
    }
}

// An array, laid end to end.
typedef struct {
    const Slice *items;
    uint64_t length;
    const uint64_t *blocks;
    uint64_t block_size;
    uint64_t instance_count;
} Stream;

static Stream stream_of(const Cells *cells, const CellArray *array, const uint64_t *memory) {
    Stream stream = {cells->items.items + array->first_item, array->length, memory, 0, UINT64_MAX};
    if (array->unit_plus_one) {
        const UnitCode *unit = &cells->code->units[array->unit_plus_one - 1];
        stream.blocks += unit->first_block;
        stream.block_size = unit->kept.size;
        stream.instance_count = unit->instance_count;
    }
    return stream;
}

// A place in a stream, or a distance. Moving on then takes no division.
typedef struct {
    uint64_t instance;
    uint64_t item;
} Position;

static inline Position position_of(const Stream *stream, uint64_t index) {
    return index < stream->length ? (Position){0, index}
                                  : (Position){index / stream->length, index % stream->length};
}

// `count` items that are `step` apart, into elements that are `spacing` limbs apart.
ALWAYS_INLINE void read_line(const Stream *stream, Position at, Position step, uint64_t count,
                             size_t spacing, size_t limbs, Waiting *waiting, Limb *element) {
    const Slice *items = stream->items;
    const uint64_t length = step.instance ? 0 : stream->length; // a long step leaves the block
    while (count && at.instance < stream->instance_count) {
        const uint64_t *block = stream->blocks + at.instance * stream->block_size;
        read_item(items[at.item], block, limbs, waiting, element);
        for (at.item += step.item; --count && at.item < length; at.item += step.item) {
            element += spacing;
            read_item(items[at.item], block, limbs, waiting, element);
        }
        element += count ? spacing : 0;
        bool carries = at.item >= stream->length;
        at.instance += step.instance + carries;
        at.item -= carries ? stream->length : 0;
    }
}

// Each line is a group, or where groups are short, the same member of every group.
ALWAYS_INLINE void read_walk(const Stream *stream, CellWalk walk, uint64_t first, uint32_t count,
                             size_t limbs, Waiting *waiting, Limb *element) {
    const uint64_t size = (uint64_t)walk.take + walk.gap;
    const bool is_across = size * size < count;
    const Position step = position_of(stream, is_across ? walk.stride : walk.step);
    uint64_t group = first / size;
    uint64_t member = first % size;
    for (uint64_t done = 0; done < (is_across ? size : count);) {
        if (member < walk.take) {
            uint64_t left = count - done;
            uint64_t in_group = walk.take - member < left ? walk.take - member : left;
            read_line(stream,
                      position_of(stream, walk.first + group * walk.stride + member * walk.step),
                      step, is_across ? (left + size - 1) / size : in_group,
                      is_across ? size * limbs : limbs, limbs, waiting, element + done * limbs);
        }
        uint64_t passed = is_across ? 1 : size - member;
        done += passed;
        member += passed;
        if (member == size) {
            member = 0;
            group++;
        }
    }
}

static const StoredSpan *find_span(const StoredSpanList *spans, uint64_t cell) {
    size_t low = 0;
    for (size_t high = spans->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (spans->items[middle].first <= cell) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return spans->items + low;
}

ALWAYS_INLINE void read_cells(const Cells *cells, const uint64_t *memory, uint64_t first,
                              uint32_t count, size_t limbs, Limb *element) {
    Waiting waiting;
    waiting.field = cells->code->field;
    waiting.count = 0;
    waiting.capacity = WAITING_LIMBS / limbs < MOST_WAITING ? WAITING_LIMBS / limbs : MOST_WAITING;
    memset(element, 0, count * limbs * sizeof *element);
    const StoredSpan *span = find_span(&cells->spans, first);
    for (uint64_t skipped = first - span->first; count; skipped = 0, span++) {
        uint32_t taken = span->count - skipped < count ? (uint32_t)(span->count - skipped) : count;
        if (span->kind == SPAN_RUNS) {
            read_runs(cells, memory, span->walk.first + skipped, taken, limbs, &waiting, element);
        } else if (span->kind == SPAN_WALK) {
            Stream stream = stream_of(cells, &cells->arrays.items[span->array], memory);
            read_walk(&stream, span->walk, skipped, taken, limbs, &waiting, element);
        }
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
    size_t limbs = cells->code->field->limbs;
    if (count && limbs == 4) {
        read_cells(cells, memory, first, count, 4, elements);
    } else if (count) {
        read_cells(cells, memory, first, count, limbs, elements);
    }
}
