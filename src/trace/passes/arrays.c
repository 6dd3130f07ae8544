// Gives each array that is indexed by unknown values the form that array_forms.c chooses.
#include "trace/passes/array_forms.h"
#include "trace/passes/memory_argument.h"
#include "trace/passes/memory_tally.h"
#include "trace/passes/pass.h"

typedef struct {
    const ArrayUse *use;
    ArrayPlan plan;
    TermList elements; // the plan's cells
    size_t table_start;
    bool is_started; // in the table or the tally
    uint32_t last_reader;
    MemoryArgument argument;
    MemoryTally memory;
} Array;

typedef struct {
    Array *arrays;
    ArrayUse *uses;
    ArrayPlan *plans;
    uint32_t *array_of;   // by node
    uint32_t next_number; // for an argument that starts anew
} Arrays;

static bool prepare(Array *array, uint32_t number, const ArrayUse *use, ArrayPlan plan) {
    *array = (Array){.use = use, .plan = plan};
    array->argument = (MemoryArgument){.array = number, .value_bits = use->value_bits};
    // Without cells, the filling is stores like the others, and may lie before `begin`.
    uint64_t begin = use->begin < plan.cells ? use->begin : plan.cells;
    array->memory = (MemoryTally){.array = number,
                                  .begin = (uint32_t)begin,
                                  .end = (uint32_t)plan.cells,
                                  .is_lookup = plan.form == FORM_LOOKUP,
                                  .blanks = plan.blanks};
    return VEC_RESIZE(&array->elements, plan.cells);
}

static bool survey(const Pass *pass, const Arrays *all, bool may_tally) {
    Trace *trace = pass->trace;
    uint64_t live = 0;
    for (size_t i = 0; i < pass->count; i++) {
        Node node = trace->nodes.items[i];
        live += pass->uses[i] != 0;
        if (node.op == OP_ARRAY) {
            all->array_of[i] = term_count(node.a);
        } else if (pass->uses[i] && (node.op == OP_STORE || node.op == OP_LOAD)) {
            all->array_of[i] = all->array_of[term_index(node.a)];
            array_note_access(trace, &all->uses[all->array_of[i]], node);
        }
    }
    arrays_choose_forms(trace, all->uses, live, may_tally, all->plans);
    for (uint32_t i = 0; i < trace->array_count; i++) {
        if (!prepare(&all->arrays[i], i, &all->uses[i], all->plans[i])) {
            return diag_out_of_memory(trace->diag);
        }
    }
    return true;
}

static Term element_at(const Array *array, uint64_t index) {
    return index < array->elements.count ? array->elements.items[index] : NUM_ZERO;
}

// The constant among the 2^bits from `first` that the low bits of the index name, as a polynomial
// in those bits. All such sums share its products.
static Term interpolate(Trace *trace, const Array *array, Term index, uint64_t first,
                        uint32_t bits) {
    Num factors[1 << MOST_POLYNOMIAL_BITS];
    Term products[1 << MOST_POLYNOMIAL_BITS] = {NUM_ONE};
    uint32_t count = 1U << bits;
    Range bounds = {element_at(array, first), element_at(array, first)};
    for (uint32_t i = 0; i < count; i++) {
        factors[i] = element_at(array, first + i);
        bounds = (Range){num_min(bounds.low, factors[i]), num_max(bounds.high, factors[i])};
    }
    for (uint32_t bit = 0, step = 1; bit < bits; bit++, step *= 2) {
        for (uint32_t i = 0; i < count; i++) {
            if (i & step) {
                factors[i] = num_sub(trace->numbers, factors[i], factors[i - step]);
            }
        }
        for (uint32_t i = 0; i < step; i++) {
            products[step + i] = trace_mul(trace, products[i], trace_bits(trace, index, bit, 1));
        }
    }
    Term sum = NUM_ZERO;
    for (uint32_t i = count; i-- > 0;) {
        sum = trace_add(trace, sum, trace_mul(trace, products[i], factors[i]));
    }
    return node_keep_bounds(trace, sum, bounds);
}

// Chooses among the 2^bits elements from `first` by the low bits of the index.
static Term multiplex(Trace *trace, const Array *array, Term index, uint64_t first, uint32_t bits) {
    if (bits == 0) {
        return element_at(array, first);
    }
    if (bits == array_polynomial_bits(trace, array->use, index)) {
        return interpolate(trace, array, index, first, bits);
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
    if (!array->is_started) {
        array->is_started = true;
        array->table_start = trace->table.count;
        for (size_t i = 0; i < array->elements.count; i++) {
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
    if (array_is_constant(array->use) && has_loads && trace_prover(trace) != array->last_reader) {
        memory_argument_restart(trace, argument, all->next_number++);
    }
    array->last_reader = trace_prover(trace);
    return memory_argument_load(trace, argument, load.b, num_width(load.range.high));
}

// The cells take the filling, and a lookup's stay as they are.
static Term access_by_tally(Trace *trace, Array *array, Node access) {
    bool are_cells_current = array->memory.is_lookup || !array->is_started;
    if (are_cells_current && term_is_constant(access.b) &&
        num_low_u64(access.b) < array->plan.cells) {
        Term *cell = &array->elements.items[num_low_u64(access.b)];
        *cell = access.op == OP_STORE ? access.c : *cell;
        return *cell;
    }
    if (!array->is_started) {
        array->is_started = true;
        memory_tally_start(trace, &array->memory, array->elements.items);
    }
    if (access.op == OP_STORE) {
        memory_tally_store(trace, &array->memory, access.b, access.c);
        return NUM_ZERO;
    }
    return memory_tally_load(trace, &array->memory, access.b);
}

static Term rewrite_access(Pass *pass, Term old, Node node) {
    Trace *trace = pass->trace;
    if (node.op != OP_LOAD && node.op != OP_STORE) {
        return node.op == OP_ARRAY ? NUM_ZERO : pass_keep(pass, old, node);
    }
    Arrays *all = pass->context;
    Array *array = &all->arrays[all->array_of[term_index(old)]];
    ArrayForm form = array->plan.form;
    if (form == FORM_LOOKUP || form == FORM_CHAIN) {
        Term value = access_by_tally(trace, array, node);
        return node.op == OP_LOAD ? value : NUM_ZERO;
    }
    if (node.op == OP_STORE) {
        if (form == FORM_NETWORK) {
            memory_argument_store(trace, &array->argument, node.b, node.c);
        } else {
            store_multiplexed(trace, array, node.b, node.c);
        }
        return NUM_ZERO;
    }
    if (form == FORM_NETWORK) {
        return load_by_argument(trace, all, array, node);
    }
    return form == FORM_TABLE ? load_from_table(trace, array, node)
                              : multiplex(trace, array, node.b, 0, trace_width(trace, node.b));
}

bool expand_arrays(Trace *trace, UnitList *units) {
    Arrays all = {.next_number = trace->array_count};
    Pass pass = {.trace = trace, .context = &all, .rewrite = rewrite_access};
    if (!pass_begin(&pass)) {
        return diag_ok(trace->diag);
    }
    all.arrays = calloc(trace->array_count, sizeof *all.arrays);
    all.uses = calloc(trace->array_count, sizeof *all.uses);
    all.plans = calloc(trace->array_count, sizeof *all.plans);
    all.array_of = calloc(pass.count + 1, sizeof *all.array_of);
    if (!all.arrays || !all.uses || !all.plans || !all.array_of) {
        diag_out_of_memory(trace->diag);
    } else if (survey(&pass, &all, units != NULL)) {
        pass_run(&pass);
    }
    Tally tally = {.trace = trace, .units = units};
    for (uint32_t i = 0; all.arrays && i < trace->array_count; i++) {
        memory_argument_close(trace, &all.arrays[i].argument);
        memory_tally_close(&tally, &all.arrays[i].memory);
        VEC_FREE(&all.arrays[i].elements);
    }
    tally_close(&tally, NUM_ZERO);
    free(all.arrays);
    free(all.uses);
    free(all.plans);
    free(all.array_of);
    return pass_end(&pass);
}
