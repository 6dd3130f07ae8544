// Each access becomes one number: from the top, its index, its time, whether it stores, and its
// value. A network of switches permutes these, and neighbours are then compared.
//
// One answer: the fields are range-checked and do not overlap, and a switch only exchanges, so the
// same records come out whatever the prover sets. Their (index, time) keys are distinct and must
// increase, which leaves one order. In it, a load follows the latest earlier access to its index,
// whose value it must repeat; the first access to an index, if a load, must give zero.
#include "trace/passes/memory_argument.h"

#include "trace/advice.h"
#include "trace/node.h"
#include "trace/waksman.h"

// Each piece of advice takes the previous one as an argument, which keeps them in order.
static void advise_access(Trace *trace, MemoryArgument *argument, Term index, const Term *stored) {
    Term arguments[] = {argument->last_advice, index, stored ? *stored : NUM_ZERO};
    argument->last_advice = trace_advice(
        trace, ADVICE_ACCESS, trace_list(trace, arguments, stored ? 3 : 2), argument->array);
}

static void record(Trace *trace, MemoryArgument *argument, ArrayAccess access) {
    if (!VEC_PUSH(&argument->accesses, access)) {
        diag_out_of_memory(trace->diag);
    }
}

void memory_argument_store(Trace *trace, MemoryArgument *argument, Term index, Term value) {
    advise_access(trace, argument, index, &value);
    record(trace, argument, (ArrayAccess){index, value, true});
}

Term memory_argument_load(Trace *trace, MemoryArgument *argument, Term index, uint32_t bits) {
    advise_access(trace, argument, index, NULL);
    Term value = trace_pick(trace, argument->last_advice, 0, 0, bits);
    record(trace, argument, (ArrayAccess){index, value, false});
    return value;
}

typedef struct {
    Trace *trace;
    Term settings;
    uint32_t switches;
} Network;

static void add_switch(void *context, Term *first, Term *second) {
    Network *network = context;
    Term crossed = trace_pick(network->trace, network->settings, network->switches++, 0, 1);
    Term upper = trace_merge(network->trace, crossed, *second, *first);
    *second = trace_merge(network->trace, crossed, *first, *second);
    *first = upper;
}

static void require_consistent(Trace *trace, const TermList *sorted, uint32_t value_bits,
                               uint32_t time_bits) {
    Term last_index = NUM_ZERO;
    Term last_key = num_small(-1);
    Term last_value = NUM_ZERO;
    for (size_t i = 0; i < sorted->count; i++) {
        Term whole = sorted->items[i];
        uint32_t width = trace_width(trace, whole);
        Term value = trace_bits(trace, whole, 0, value_bits);
        Term is_load = trace_not(trace, trace_bits(trace, whole, value_bits, 1));
        Term key = trace_bits(trace, whole, value_bits + 1, width);
        Term index = trace_bits(trace, whole, value_bits + 1 + time_bits, width);
        Term held =
            trace_select(trace, trace_equal(trace, index, last_index), last_value, NUM_ZERO);
        trace_require(trace, trace_less(trace, last_key, key), NUM_ONE, FAILURE_INTERNAL);
        trace_require(trace, trace_mul(trace, is_load, trace_sub(trace, value, held)), NUM_ZERO,
                      FAILURE_INTERNAL);
        last_index = index;
        last_key = key;
        last_value = value;
    }
}

void memory_argument_close(Trace *trace, MemoryArgument *argument) {
    size_t count = argument->accesses.count;
    uint32_t time_bits = num_width(num_small((int64_t)count));
    TermList records = {0};
    bool done = VEC_RESIZE(&records, count);
    for (size_t time = 0; done && time < count; time++) {
        ArrayAccess access = argument->accesses.items[time];
        Term stamp = num_small((int64_t)(2 * time + access.is_store));
        Term head = trace_concat(trace, stamp, time_bits + 1, access.index);
        records.items[time] = trace_concat(trace, access.value, argument->value_bits, head);
    }
    if (done && count) {
        trace->site = trace_site(trace, argument->last_advice);
        trace->region = trace_region(trace, argument->last_advice);
        Term list = trace_list(trace, records.items, count);
        Network network = {trace, trace_advice(trace, ADVICE_ROUTE, list, 0), 0};
        done = waksman_apply(records.items, count, add_switch, &network);
        require_consistent(trace, &records, argument->value_bits, time_bits);
    }
    if (!done) {
        diag_out_of_memory(trace->diag);
    }
    VEC_FREE(&records);
    VEC_FREE(&argument->accesses);
}

void memory_argument_restart(Trace *trace, MemoryArgument *argument, uint32_t array) {
    MemoryArgument next = {.array = array, .value_bits = argument->value_bits};
    for (size_t i = 0; i < argument->accesses.count; i++) {
        ArrayAccess access = argument->accesses.items[i];
        if (access.is_store) {
            memory_argument_store(trace, &next, access.index, access.value);
        }
    }
    uint32_t site = trace->site;
    uint32_t region = trace->region;
    memory_argument_close(trace, argument);
    trace->site = site;
    trace->region = region;
    *argument = next;
}
