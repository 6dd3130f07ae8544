// Gives each array that is indexed by unknown values its cheapest form: multiplexers, a lookup
// table, or a memory argument.
#include "trace/passes/memory_argument.h"
#include "trace/passes/pass.h"

typedef enum { FORM_MULTIPLEXERS, FORM_TABLE, FORM_ARGUMENT } Form;

typedef struct {
    Form form;
    uint64_t size; // all indices are below it
    uint64_t loads;
    uint64_t stores;
    uint64_t multiplexed; // elements that multiplexers would touch
    bool is_variable;     // not just constants stored at constant places before any load
    uint32_t readers;     // provers that load from it
    uint32_t last_reader;
    TermList elements; // for multiplexers and tables
    size_t table_start;
    bool is_in_table;
    MemoryArgument argument;
} Array;

typedef struct {
    Array *arrays;
    uint32_t *array_of;   // by node
    uint32_t next_number; // for an argument that starts anew
} Arrays;

static uint64_t span(const Trace *trace, Term index) {
    Range range = trace_range(trace, index);
    uint64_t width = num_low_u64(range.high) - num_low_u64(range.low);
    return width ? (width >> trace_zeros(trace, index)) + 1 : 0;
}

static void survey_access(const Trace *trace, Array *array, Node node) {
    uint64_t end = num_low_u64(trace_range(trace, node.b).high) + 1;
    array->size = array->size > end ? array->size : end;
    array->multiplexed += span(trace, node.b) * (node.op == OP_STORE ? 2 : 1);
    uint32_t prover = region_at(&trace->regions, node.region).prover;
    if (node.op == OP_LOAD && (!array->loads || prover != array->last_reader)) {
        array->readers++;
        array->last_reader = prover;
    }
    array->loads += node.op == OP_LOAD;
    array->stores += node.op == OP_STORE;
    array->is_variable =
        array->is_variable ||
        (node.op == OP_STORE && (array->loads || term_is_node(node.b) || term_is_node(node.c)));
}

// Costs are in table cells, measured roughly; only their order matters.
static Form choose_form(const Trace *trace, const Array *array, uint32_t value_bits,
                        uint64_t live) {
    enum { SELECT = 4, SWITCH = 6, RECORD = 40, TABLE_LOAD = 4, LARGEST_DENSE = 1 << 22 };
    enum { WORD_BITS = 64, CHUNK_BITS = 8 };
    uint64_t records = array->loads + array->stores * (array->is_variable ? 1 : array->readers);
    uint64_t argument = records * (RECORD + SWITCH * num_width(num_small((int64_t)records)));
    // A guessed element is range-checked, which a selected one is not.
    if (value_bits > WORD_BITS) {
        argument += records * (trace->has_lookups ? value_bits / CHUNK_BITS : value_bits * SELECT);
    }
    uint64_t multiplexers = array->multiplexed * SELECT;
    // A table adds columns to every row, and needs a row per element.
    uint64_t table = array->loads * TABLE_LOAD + (live > 4 * array->size ? live : 4 * array->size);
    if (array->size > LARGEST_DENSE) {
        return FORM_ARGUMENT;
    }
    bool suits_table =
        trace->has_lookups && !array->is_variable && value_bits <= trace_capacity(trace) &&
        num_width(num_small((int64_t)trace->array_count * LARGEST_DENSE)) < trace_capacity(trace);
    if (suits_table && table < multiplexers && table < argument) {
        return FORM_TABLE;
    }
    return multiplexers <= argument ? FORM_MULTIPLEXERS : FORM_ARGUMENT;
}

static bool survey(const Pass *pass, const Arrays *all) {
    Trace *trace = pass->trace;
    uint64_t live = 0;
    for (size_t i = 0; i < pass->count; i++) {
        Node node = trace->nodes.items[i];
        live += pass->uses[i] != 0;
        if (node.op == OP_ARRAY) {
            all->array_of[i] = term_count(node.a);
        } else if (pass->uses[i] && (node.op == OP_STORE || node.op == OP_LOAD)) {
            all->array_of[i] = all->array_of[term_index(node.a)];
            Array *array = &all->arrays[all->array_of[i]];
            survey_access(trace, array, node);
            array->argument.value_bits =
                larger(array->argument.value_bits, num_width(node.range.high));
        }
    }
    for (uint32_t i = 0; i < trace->array_count; i++) {
        Array *array = &all->arrays[i];
        array->form = choose_form(trace, array, array->argument.value_bits, live);
        array->argument.array = i;
        if (array->form != FORM_ARGUMENT && !VEC_RESIZE(&array->elements, array->size)) {
            return diag_out_of_memory(trace->diag);
        }
    }
    return true;
}

// Chooses among the 2^bits elements from `first` by the low bits of the index.
static Term multiplex(Trace *trace, const Array *array, Term index, uint64_t first, uint32_t bits) {
    if (bits == 0) {
        return first < array->size ? array->elements.items[first] : NUM_ZERO;
    }
    Range range = trace_range(trace, index);
    uint64_t middle = first + ((uint64_t)1 << (bits - 1));
    bool may_be_low = num_low_u64(range.low) < middle;
    bool may_be_high = num_low_u64(range.high) >= middle && trace_zeros(trace, index) < bits;
    if (!may_be_low || !may_be_high) {
        return multiplex(trace, array, index, may_be_low ? first : middle, bits - 1);
    }
    Term low = multiplex(trace, array, index, first, bits - 1);
    Term high = multiplex(trace, array, index, middle, bits - 1);
    return trace_select(trace, trace_bits(trace, index, bits - 1, 1), high, low);
}

static void store_multiplexed(Trace *trace, const Array *array, Term index, Term value) {
    Range range = trace_range(trace, index);
    for (uint64_t at = num_low_u64(range.low); at <= num_low_u64(range.high); at++) {
        Term hit = trace_equal(trace, index, num_small((int64_t)at));
        array->elements.items[at] = trace_select(trace, hit, value, array->elements.items[at]);
    }
}

// The index's own range keeps the lookup among this array's entries.
static Term load_from_table(Trace *trace, Array *array, Node load) {
    if (term_is_constant(load.b)) {
        return array->elements.items[term_count(load.b)];
    }
    if (!array->is_in_table) {
        array->is_in_table = true;
        array->table_start = trace->table.count;
        for (size_t i = 0; i < array->size; i++) {
            if (!VEC_PUSH(&trace->table, array->elements.items[i])) {
                diag_out_of_memory(trace->diag);
            }
        }
    }
    Term entry = trace_add(trace, load.b, num_small((int64_t)array->table_start));
    return node_add(trace, (Node){.op = OP_TABLE, .a = entry, .range = load.range});
}

// Whoever closes an argument learns all its indices, so each prover gets its own copy of constants.
static Term load_by_argument(Trace *trace, Arrays *all, Array *array, Node load) {
    MemoryArgument *argument = &array->argument;
    bool has_loads = argument->accesses.count && !VEC_LAST(&argument->accesses).is_store;
    if (!array->is_variable && has_loads && trace_prover(trace) != array->last_reader) {
        memory_argument_restart(trace, argument, all->next_number++);
    }
    array->last_reader = trace_prover(trace);
    return memory_argument_load(trace, argument, load.b, num_width(load.range.high));
}

static Term rewrite_access(Pass *pass, Term old, Node node) {
    Trace *trace = pass->trace;
    if (node.op != OP_LOAD && node.op != OP_STORE) {
        return node.op == OP_ARRAY ? NUM_ZERO : pass_keep(pass, old, node);
    }
    Arrays *all = pass->context;
    Array *array = &all->arrays[all->array_of[term_index(old)]];
    if (node.op == OP_STORE) {
        if (array->form == FORM_ARGUMENT) {
            memory_argument_store(trace, &array->argument, node.b, node.c);
        } else {
            store_multiplexed(trace, array, node.b, node.c);
        }
        return NUM_ZERO;
    }
    if (array->form == FORM_ARGUMENT) {
        return load_by_argument(trace, all, array, node);
    }
    return array->form == FORM_TABLE
               ? load_from_table(trace, array, node)
               : multiplex(trace, array, node.b, 0, trace_width(trace, node.b));
}

bool expand_arrays(Trace *trace) {
    Arrays all = {.next_number = trace->array_count};
    Pass pass = {.trace = trace, .context = &all, .rewrite = rewrite_access};
    if (!pass_begin(&pass)) {
        return diag_ok(trace->diag);
    }
    all.arrays = calloc(trace->array_count, sizeof *all.arrays);
    all.array_of = calloc(pass.count + 1, sizeof *all.array_of);
    if (!all.arrays || !all.array_of) {
        diag_out_of_memory(trace->diag);
    } else if (survey(&pass, &all)) {
        pass_run(&pass);
    }
    for (uint32_t i = 0; all.arrays && i < trace->array_count; i++) {
        memory_argument_close(trace, &all.arrays[i].argument);
        VEC_FREE(&all.arrays[i].elements);
    }
    free(all.arrays);
    free(all.array_of);
    return pass_end(&pass);
}
