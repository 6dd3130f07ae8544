#include "interp/memory/indexed.h"

typedef struct {
    uint32_t fresh_at; // the bytes were right after this many unknown stores
    bool is_dirty;     // the bytes are newer than the array
} WordState;

// The bytes that some unknown stores may have changed: `size` of them from `first`, and from every
// `stride` further, up to `end`.
typedef struct {
    uint64_t first;
    uint64_t end;
    uint64_t stride;
    uint32_t size;
    uint32_t newest_store; // counting from 1
} Footprint;

enum { MOST_FOOTPRINTS = 16 };

struct Indexed {
    uint32_t word_bytes; // a power of two, or 48
    Term values;
    Term origins; // a second array, from the first pointer on
    uint32_t unknown_stores;
    uint32_t footprint_count;
    Footprint footprints[MOST_FOOTPRINTS];
    VEC(WordState) words;
    VEC(uint64_t) dirty;
};

void indexed_free(Indexed *indexed) {
    if (indexed) {
        VEC_FREE(&indexed->words);
        VEC_FREE(&indexed->dirty);
        free(indexed);
    }
}

static WordState *word_state(const Memory *memory, Indexed *indexed, uint64_t word) {
    if (word >= indexed->words.count && !VEC_RESIZE(&indexed->words, word + 1)) {
        diag_out_of_memory(memory->trace->diag);
        return NULL;
    }
    return &indexed->words.items[word];
}

static Value load_word(Trace *trace, const Indexed *indexed, Term index) {
    Term bits = trace_load(trace, indexed->values, index);
    return (Value){bits, term_is_node(indexed->origins) ? trace_load(trace, indexed->origins, index)
                                                        : NUM_ZERO};
}

static void store_word(Trace *trace, Indexed *indexed, Term index, Value value) {
    indexed->values = trace_store(trace, indexed->values, index, value.bits);
    if (!num_is(value.origin, 0) && !term_is_node(indexed->origins)) {
        indexed->origins = trace_array(trace);
    }
    if (term_is_node(indexed->origins)) {
        indexed->origins = trace_store(trace, indexed->origins, index, value.origin);
    }
}

// A bit for each byte of the word that an unknown store may have changed since it was fresh.
static uint64_t stale_bytes(const Indexed *indexed, uint64_t word, uint32_t fresh_at) {
    uint64_t stale = 0;
    for (uint32_t i = 0; i < indexed->footprint_count; i++) {
        const Footprint *footprint = &indexed->footprints[i];
        for (uint32_t byte = 0; footprint->newest_store > fresh_at && byte < indexed->word_bytes;
             byte++) {
            uint64_t at = word * indexed->word_bytes + byte;
            bool is_covered = at >= footprint->first && at < footprint->end &&
                              (at - footprint->first) % footprint->stride < footprint->size;
            stale |= (uint64_t)is_covered << byte;
        }
    }
    return stale;
}

static void refresh_word(Memory *memory, Allocation *allocation, uint64_t word, uint64_t stale) {
    uint32_t size = allocation->indexed->word_bytes;
    Value value = load_word(memory->trace, allocation->indexed, num_small((int64_t)word));
    while (stale) {
        uint32_t start = (uint32_t)__builtin_ctzll(stale);
        uint32_t length = (uint32_t)__builtin_ctzll(~(stale >> start));
        Value part = {trace_bits(memory->trace, value.bits, 8 * start, 8 * length), value.origin};
        memory_write_bytes(memory, allocation, word * size + start, length, part);
        stale &= UINT64_MAX << (start + length);
    }
}

void indexed_refresh(Memory *memory, Allocation *allocation, uint64_t offset, uint32_t size) {
    Indexed *indexed = allocation->indexed;
    for (uint64_t word = indexed ? offset / indexed->word_bytes : 0;
         indexed && word * indexed->word_bytes < offset + size; word++) {
        WordState *state = word_state(memory, indexed, word);
        if (state && state->fresh_at != indexed->unknown_stores) {
            uint64_t stale = stale_bytes(indexed, word, state->fresh_at);
            state->fresh_at = indexed->unknown_stores;
            if (stale) {
                refresh_word(memory, allocation, word, stale);
            }
        }
    }
}

void indexed_mark_written(Memory *memory, Allocation *allocation, uint64_t offset, uint32_t size) {
    Indexed *indexed = allocation->indexed;
    for (uint64_t word = indexed ? offset / indexed->word_bytes : 0;
         indexed && word * indexed->word_bytes < offset + size; word++) {
        WordState *state = word_state(memory, indexed, word);
        if (state && !state->is_dirty) {
            state->is_dirty =
                VEC_PUSH(&indexed->dirty, word) || diag_out_of_memory(memory->trace->diag);
        }
    }
}

static Value cached_word(Memory *memory, const Allocation *allocation, uint64_t word) {
    uint32_t size = allocation->indexed->word_bytes;
    return memory_read_bytes(memory, allocation, NO_GUARD, word * size, size);
}

// The first access decides the word size. Field elements stay whole.
static uint32_t choose_word_bytes(Offset offset, uint32_t size) {
    enum { FIELD_BYTES = 32, LARGE_FIELD_BYTES = 48, POINTER_BYTES = 8 };
    if (size == LARGE_FIELD_BYTES && offset.stride % size == 0 && offset.residue % size == 0) {
        return size;
    }
    uint64_t sizes =
        size | offset.stride | offset.residue | (size == FIELD_BYTES ? 0 : POINTER_BYTES);
    return (uint32_t)(sizes & -sizes);
}

static bool start_indexing(Memory *memory, Allocation *allocation, Offset offset, uint32_t size) {
    Indexed *indexed = allocation->indexed = malloc(sizeof *indexed);
    if (!indexed) {
        return diag_out_of_memory(memory->trace->diag);
    }
    *indexed = (Indexed){.word_bytes = choose_word_bytes(offset, size),
                         .values = trace_array(memory->trace)};
    uint64_t word = 0;
    for (size_t page = 0; page < allocation->pages.count; page++) {
        uint64_t first = page * PAGE_BYTES / indexed->word_bytes;
        for (;
             allocation->pages.items[page] && word * indexed->word_bytes < (page + 1) * PAGE_BYTES;
             word++) {
            word = word < first ? first : word;
            Value value = cached_word(memory, allocation, word);
            if (!num_is(value.bits, 0) || !num_is(value.origin, 0)) {
                store_word(memory->trace, indexed, num_small((int64_t)word), value);
            }
        }
    }
    return true;
}

static Halves divide_offset(Trace *trace, Term offset, uint32_t word_bytes) {
    Num divisor = num_small(word_bytes);
    return num_is_power_of_two(divisor)
               ? trace_halves(trace, offset, (uint32_t)__builtin_ctz(word_bytes))
               : (Halves){trace_remainder(trace, offset, divisor),
                          trace_quotient(trace, offset, divisor)};
}

// The words that an access may touch, and the byte positions in them at which it may start.
typedef struct {
    Term first_word;
    uint32_t words;
    Term position;
    uint32_t first_position;
    uint32_t step;
} Window;

static bool open_window(Memory *memory, Allocation *allocation, Offset offset, uint32_t size,
                        Window *window) {
    if (!allocation->indexed && !start_indexing(memory, allocation, offset, size)) {
        return false;
    }
    Indexed *indexed = allocation->indexed;
    for (size_t i = 0; i < indexed->dirty.count; i++) {
        uint64_t word = indexed->dirty.items[i];
        store_word(memory->trace, indexed, num_small((int64_t)word),
                   cached_word(memory, allocation, word));
        indexed->words.items[word].is_dirty = false;
    }
    indexed->dirty.count = 0;
    uint32_t word_bytes = indexed->word_bytes;
    uint64_t strides = offset.stride | word_bytes;
    uint64_t step = offset.stride % word_bytes ? strides & -strides : word_bytes;
    Halves halves = divide_offset(memory->trace, offset.term, word_bytes);
    *window = (Window){halves.high, 0, halves.low, 0, (uint32_t)step};
    window->first_position = (uint32_t)(offset.residue % window->step);
    uint32_t end = word_bytes - window->step + window->first_position + size;
    window->words = (end + word_bytes - 1) / word_bytes;
    return true;
}

static Value load_window(Trace *trace, const Indexed *indexed, const Window *window) {
    Value whole = {0};
    for (uint32_t i = 0; i < window->words; i++) {
        Value word = load_word(trace, indexed, trace_add(trace, window->first_word, num_small(i)));
        whole.bits = trace_concat(trace, whole.bits, 8 * i * indexed->word_bytes, word.bits);
        whole.origin = i ? whole.origin : word.origin;
    }
    return whole;
}

// The first position is the default, so an access with only one needs no test.
static Term at_position(Trace *trace, const Window *window, uint32_t position, Term here,
                        Term otherwise) {
    if (position == window->first_position) {
        return here;
    }
    return trace_select(trace, trace_equal(trace, window->position, num_small(position)), here,
                        otherwise);
}

Value indexed_read(Memory *memory, Allocation *allocation, Offset offset, uint32_t size) {
    Trace *trace = memory->trace;
    Window window;
    if (!open_window(memory, allocation, offset, size, &window)) {
        return (Value){0};
    }
    Value whole = load_window(trace, allocation->indexed, &window);
    Value result = {NUM_ZERO, whole.origin};
    for (uint32_t at = window.first_position; at < allocation->indexed->word_bytes;
         at += window.step) {
        Term here = trace_bits(trace, whole.bits, 8 * at, 8 * size);
        result.bits = at_position(trace, &window, at, here, result.bits);
    }
    return result;
}

// What the window holds once the value is written into it.
static Value overwrite(Trace *trace, const Indexed *indexed, const Window *window, uint32_t size,
                       Value value) {
    uint32_t window_bytes = window->words * indexed->word_bytes;
    if (window_bytes == size) {
        return value;
    }
    Value old = load_window(trace, indexed, window);
    Value result = {NUM_ZERO, num_is(value.origin, 0) ? old.origin : value.origin};
    for (uint32_t at = window->first_position; at < indexed->word_bytes; at += window->step) {
        Term above = trace_bits(trace, old.bits, 8 * (at + size), 8 * (window_bytes - at - size));
        Term upper = trace_concat(trace, value.bits, 8 * size, above);
        Term here = trace_concat(trace, trace_bits(trace, old.bits, 0, 8 * at), 8 * at, upper);
        result.bits = at_position(trace, window, at, here, result.bits);
    }
    return result;
}

// One that covers both.
static Footprint unite(Footprint a, Footprint b) {
    bool are_in_step =
        a.stride == b.stride && a.size == b.size && a.first % a.stride == b.first % b.stride;
    return (Footprint){a.first < b.first ? a.first : b.first, a.end > b.end ? a.end : b.end,
                       are_in_step ? a.stride : 1, b.size, b.newest_store};
}

// Stores into one member overlap, and share a footprint. So do all that find no room.
static void add_footprint(Indexed *indexed, Offset offset, uint32_t size) {
    uint64_t last = offset.last - (offset.last - offset.first) % offset.stride;
    Footprint added = {offset.first, last + size, offset.stride, size, ++indexed->unknown_stores};
    for (uint32_t i = 0; i < indexed->footprint_count; i++) {
        Footprint *old = &indexed->footprints[i];
        Footprint both = unite(*old, added);
        bool is_alike = both.stride == added.stride && both.stride == old->stride &&
                        old->first <= added.end && added.first <= old->end;
        if (is_alike || i + 1 == MOST_FOOTPRINTS) {
            *old = both;
            return;
        }
    }
    indexed->footprints[indexed->footprint_count++] = added;
}

void indexed_write(Memory *memory, Allocation *allocation, Term condition, Offset offset,
                   uint32_t size, Value value) {
    Trace *trace = memory->trace;
    Window window;
    if (!open_window(memory, allocation, offset, size, &window)) {
        return;
    }
    memory_note_store(memory, allocation, value);
    Indexed *indexed = allocation->indexed;
    uint32_t word_bits = 8 * indexed->word_bytes;
    // A store that does not happen goes to the word after the last.
    Num nowhere = num_small((int64_t)((allocation->capacity - 1) / indexed->word_bytes + 1));
    Value whole = overwrite(trace, indexed, &window, size, value);
    for (uint32_t i = 0; i < window.words; i++) {
        Term index = trace_add(trace, window.first_word, num_small(i));
        Value word = {trace_bits(trace, whole.bits, i * word_bits, word_bits), whole.origin};
        store_word(trace, indexed, trace_select(trace, condition, index, nowhere), word);
    }
    add_footprint(indexed, offset, size);
    allocation->is_written = true;
}
