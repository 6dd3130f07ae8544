// A record is an index, a time and a value, and its kind is the array. Each cell offers one at time
// 0. To take a record is to count it -1. trace/tally.h argues that the counts cancel.
//
// In a lookup, each load takes a record, and a cell offers its own as often as the prover says. One
// answer: a record that no cell offers has a count from -1 to minus the number of loads, which is
// not zero in the field.
//
// Otherwise access number t takes a record of an earlier time, and offers what it leaves, with time
// t. A guessed bit says whether an offer counts. One answer: no two offers have the same index and
// time, so each is taken at most once. The first access to an index can only take the cell's. That
// leaves the second only what the first offers, and so on. The earlier time is t - 1 - age, with a
// range-checked age, so no load reads a later store and no two vouch for each other.
//
// The prover names the cells of a sparse array. Each index is the last plus one plus a
// range-checked gap, so no cell starts as zero twice.
//
// With blanks, a second bit says whether an offer is for a load. If not, its value is zero, and
// only a store can take it.
//
// A guessed value is bounded by its own range check alone, so the tally's packing holds for wrong
// guesses too.
#include "trace/passes/memory_tally.h"

#include "trace/advice.h"
#include "trace/history.h"
#include "trace/node.h"
#include "trace/wide.h"

enum { CHUNK_BITS = 128 }; // of a value that does not fit the field

static void push(const Trace *trace, TermList *list, Term term) {
    if (!VEC_PUSH(list, term)) {
        diag_out_of_memory(trace->diag);
    }
}

// Each piece of advice takes the previous one as an argument, which keeps them in order.
static void advise_access(Trace *trace, MemoryTally *memory, Term index, const Term *stored) {
    Term arguments[] = {memory->last_advice, index, stored ? *stored : NUM_ZERO};
    memory->last_advice = trace_advice(trace, ADVICE_ACCESS,
                                       trace_list(trace, arguments, stored ? 3 : 2), memory->array);
}

static void note_value(const Trace *trace, MemoryTally *memory, Term value) {
    memory->high = num_max(memory->high, trace_range(trace, value).high);
}

void memory_tally_start(Trace *trace, MemoryTally *memory, const Term *cells) {
    memory->cells = cells;
    for (uint32_t index = memory->begin; index < memory->end; index++) {
        if (!num_is(cells[index], 0)) {
            advise_access(trace, memory, num_small(index), &cells[index]);
            note_value(trace, memory, cells[index]);
        }
    }
}

static Term guess_value(Trace *trace, MemoryTally *memory) {
    uint32_t bits = num_width(memory->high);
    Term value = NUM_ZERO;
    if (bits <= trace_capacity(trace)) {
        value = trace_pick(trace, memory->last_advice, 0, 0, bits);
    } else if (trace_is_residue(trace, memory->high)) {
        value = trace_pick_element(trace, memory->last_advice, 0);
    } else {
        for (uint32_t at = 0; at < bits; at += CHUNK_BITS) {
            Term chunk =
                trace_pick(trace, memory->last_advice, 0, at, smaller(CHUNK_BITS, bits - at));
            value = trace_concat(trace, value, at, chunk);
        }
    }
    note_value(trace, memory, value);
    return value;
}

static void add_access(Trace *trace, MemoryTally *memory, TalliedAccess access) {
    if (!VEC_PUSH(&memory->accesses, access)) {
        diag_out_of_memory(trace->diag);
    }
}

void memory_tally_store(Trace *trace, MemoryTally *memory, Term index, Term value) {
    advise_access(trace, memory, index, &value);
    Term found = memory->blanks ? NUM_ZERO : guess_value(trace, memory);
    note_value(trace, memory, value);
    add_access(trace, memory, (TalliedAccess){index, found, value, true, trace->site});
}

Term memory_tally_load(Trace *trace, MemoryTally *memory, Term index) {
    advise_access(trace, memory, index, NULL);
    Term value = guess_value(trace, memory);
    add_access(trace, memory, (TalliedAccess){index, value, value, false, trace->site});
    return value;
}

enum { FIELD_INDEX, FIELD_TIME, FIELD_IS_SHOWN, FIELD_VALUE };

typedef struct {
    Tally *tally;
    Trace *trace;
    const MemoryTally *memory;
    TermList indices; // of the cells, and then of the accesses
    size_t cell_count;
    VEC(Range) ranges;
    TermList fields;
} Closer;

// One answer: each index is above the one before, so no cell is named twice.
static void name_cells(Closer *closer) {
    Trace *trace = closer->trace;
    const MemoryTally *memory = closer->memory;
    Num end = num_small(memory->end);
    Num last = end;
    TermList beyond = {0};
    for (size_t i = 0; i < memory->accesses.count; i++) {
        Term index = memory->accesses.items[i].index;
        if (num_compare(trace_range(trace, index).high, end) >= 0) {
            last = num_max(last, trace_range(trace, index).high);
            push(trace, &beyond, index);
        }
    }
    Term gaps = trace_advice(trace, ADVICE_GAPS, trace_list(trace, beyond.items, beyond.count),
                             memory->end);
    uint32_t bits = num_width(num_sub(trace->numbers, last, end));
    Term next = end;
    for (uint32_t i = 0; i < beyond.count; i++) {
        Term gap = trace_pick(trace, gaps, i, 0, bits);
        Term index = trace_add(trace, next, gap);
        tally_commit(closer->tally, gap);
        push(trace, &closer->indices, index);
        next = trace_add(trace, index, NUM_ONE);
    }
    VEC_FREE(&beyond);
}

static void list_indices(Closer *closer) {
    const MemoryTally *memory = closer->memory;
    for (uint32_t index = memory->begin; index < memory->end; index++) {
        push(closer->trace, &closer->indices, num_small(index));
    }
    name_cells(closer);
    closer->cell_count = closer->indices.count;
    for (size_t i = 0; i < memory->accesses.count; i++) {
        push(closer->trace, &closer->indices, memory->accesses.items[i].index);
    }
}

// A guessed age may reach back before the start, where nothing is offered.
static bool lay_out_records(Closer *closer) {
    Trace *trace = closer->trace;
    const MemoryTally *memory = closer->memory;
    bool is_whole = trace_is_residue(trace, memory->high);
    size_t chunks = is_whole ? 1 : (num_width(memory->high) + CHUNK_BITS - 1) / CHUNK_BITS;
    if (!VEC_RESIZE(&closer->ranges, FIELD_VALUE + chunks) ||
        !VEC_RESIZE(&closer->fields, FIELD_VALUE + chunks)) {
        return diag_out_of_memory(trace->diag);
    }
    Range *ranges = closer->ranges.items;
    for (size_t i = 0; i < closer->indices.count; i++) {
        Num high = trace_range(trace, closer->indices.items[i]).high;
        ranges[FIELD_INDEX].high = num_max(ranges[FIELD_INDEX].high, high);
    }
    int64_t times = memory->is_lookup ? 0 : (int64_t)memory->accesses.count;
    ranges[FIELD_TIME] = (Range){num_small(-times), num_small(times)};
    ranges[FIELD_IS_SHOWN] = (Range){num_small(!memory->blanks), NUM_ONE};
    for (size_t i = 0; i < chunks; i++) {
        ranges[FIELD_VALUE + i].high =
            is_whole ? memory->high : num_all_ones(trace->numbers, CHUNK_BITS);
    }
    return true;
}

typedef struct {
    Term index;
    Term time;
    Term is_shown;
    Term value;
} Entry;

static void add_record(Closer *closer, Term count, Entry entry) {
    Trace *trace = closer->trace;
    Term *fields = closer->fields.items;
    uint32_t chunks = (uint32_t)closer->fields.count - FIELD_VALUE;
    fields[FIELD_INDEX] = entry.index;
    fields[FIELD_TIME] = entry.time;
    fields[FIELD_IS_SHOWN] = entry.is_shown;
    for (uint32_t i = 0; i < chunks; i++) {
        Term chunk =
            chunks > 1 ? wide_bits(trace, entry.value, i * CHUNK_BITS, CHUNK_BITS) : entry.value;
        tally_commit(closer->tally, chunk);
        fields[FIELD_VALUE + i] = trace_select(trace, entry.is_shown, chunk, NUM_ZERO);
    }
    tally_add(closer->tally, count,
              (Record){closer->memory->array, closer->fields.count, closer->ranges.items, fields});
}

static Entry cell_entry(const Closer *closer, size_t cell) {
    const MemoryTally *memory = closer->memory;
    size_t index = memory->begin + cell;
    return (Entry){closer->indices.items[cell], NUM_ZERO, NUM_ONE,
                   index < memory->end ? memory->cells[index] : NUM_ZERO};
}

static void close_lookup(Closer *closer) {
    Trace *trace = closer->trace;
    const MemoryTally *memory = closer->memory;
    Term list = trace_list(trace, closer->indices.items, closer->indices.count);
    Term counts = trace_advice(trace, ADVICE_COUNT, list, (uint32_t)closer->cell_count);
    uint32_t bits = num_width(num_small((int64_t)memory->accesses.count));
    for (uint32_t i = 0; i < closer->cell_count; i++) {
        add_record(closer, trace_pick(trace, counts, i, 0, bits), cell_entry(closer, i));
    }
    for (size_t i = 0; i < memory->accesses.count; i++) {
        TalliedAccess load = memory->accesses.items[i];
        trace->site = load.site;
        add_record(closer, num_small(-1), (Entry){load.index, NUM_ZERO, NUM_ONE, load.found});
    }
}

static Term advise_chain(const Closer *closer) {
    Trace *trace = closer->trace;
    TermList arguments = {0};
    for (size_t i = 0; i < closer->indices.count; i++) {
        bool is_load = i >= closer->cell_count &&
                       !closer->memory->accesses.items[i - closer->cell_count].is_store;
        push(trace, &arguments, closer->indices.items[i]);
        push(trace, &arguments, num_small(is_load));
    }
    Term list = trace_list(trace, arguments.items, arguments.count);
    VEC_FREE(&arguments);
    return trace_advice(trace, ADVICE_CHAIN, list, (uint32_t)closer->cell_count);
}

static void offer(Closer *closer, Term chain, size_t place, Entry entry) {
    Trace *trace = closer->trace;
    uint32_t link = (uint32_t)place * LINK_OUTPUTS;
    if (closer->memory->blanks) {
        entry.is_shown = trace_pick(trace, chain, link + LINK_IS_LOADED, 0, 1);
    }
    add_record(closer, trace_pick(trace, chain, link + LINK_IS_TAKEN, 0, 1), entry);
}

static void close_chain(Closer *closer) {
    Trace *trace = closer->trace;
    const MemoryTally *memory = closer->memory;
    Term chain = advise_chain(closer);
    for (size_t i = 0; i < closer->cell_count; i++) {
        offer(closer, chain, i, cell_entry(closer, i));
    }
    for (uint32_t i = 0; i < memory->accesses.count; i++) {
        TalliedAccess access = memory->accesses.items[i];
        uint32_t place = (uint32_t)closer->cell_count + i;
        trace->site = access.site;
        Term age =
            trace_pick(trace, chain, place * LINK_OUTPUTS + LINK_AGE, 0, num_width(num_small(i)));
        Term is_shown = num_small(!memory->blanks || !access.is_store);
        tally_commit(closer->tally, age);
        add_record(
            closer, num_small(-1),
            (Entry){access.index, trace_sub(trace, num_small(i), age), is_shown, access.found});
        // Nothing follows the last.
        if (i + 1 < memory->accesses.count) {
            offer(closer, chain, place,
                  (Entry){access.index, num_small(i + 1), NUM_ONE, access.left});
        }
    }
}

void memory_tally_close(Tally *tally, MemoryTally *memory) {
    Trace *trace = tally->trace;
    Closer closer = {.tally = tally, .trace = trace, .memory = memory};
    if (memory->accesses.count && diag_ok(trace->diag)) {
        trace->site = memory->accesses.items[0].site;
        trace->region = 0;
        list_indices(&closer);
        if (diag_ok(trace->diag) && lay_out_records(&closer)) {
            (memory->is_lookup ? close_lookup : close_chain)(&closer);
        }
    }
    VEC_FREE(&closer.indices);
    VEC_FREE(&closer.ranges);
    VEC_FREE(&closer.fields);
    VEC_FREE(&memory->accesses);
}
