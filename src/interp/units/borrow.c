// A loan starts empty. Bytes that are read before they are written come from the caller, and each
// such read joins the recording.
#include <string.h>

#include "interp/units/recorder.h"

enum { MOST_LOANS = 128, MOST_ACCESSES = 1 << 14 };

bool borrow_has_room(Recorder *recorder) {
    if (++recorder->accesses > MOST_ACCESSES) {
        recorder_give_up(recorder);
    }
    return !recorder->machine.wants_restart && diag_ok(recorder->machine.diag);
}

// The first that ends after the offset, or the count.
static size_t extent_after(const ByteRangeList *extents, uint64_t offset) {
    size_t low = 0;
    for (size_t high = extents->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (extents->items[middle].end > offset) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static ByteRange hull(ByteRange a, ByteRange b) {
    return a.start == a.end
               ? b
               : (ByteRange){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

static bool add_extent(ByteRangeList *extents, ByteRange extent) {
    size_t first = extent_after(extents, extent.start - (extent.start != 0));
    size_t end = first;
    for (; end < extents->count && extents->items[end].start <= extent.end; end++) {
        extent = hull(extent, extents->items[end]);
    }
    if (!VEC_RESERVE(extents, extents->count + 1)) {
        return false;
    }
    memmove(extents->items + first + 1, extents->items + end,
            (extents->count - end) * sizeof extent);
    extents->items[first] = extent;
    extents->count += first + 1 - end;
    return true;
}

// How many bytes from here, up to `most`, are all among the extents or all not.
static uint64_t stretch(const ByteRangeList *extents, uint64_t offset, uint64_t most,
                        bool *is_among) {
    size_t next = extent_after(extents, offset);
    *is_among = next < extents->count && extents->items[next].start <= offset;
    if (next == extents->count) {
        return most;
    }
    uint64_t length = (*is_among ? extents->items[next].end : extents->items[next].start) - offset;
    return length < most ? length : most;
}

// `stand_in` is NULL unless the code names the allocation.
static uint32_t add_loan(Recorder *recorder, uint32_t number, Allocation *stand_in,
                         int64_t anchor) {
    Machine *machine = &recorder->machine;
    if (!diag_ok(machine->diag)) {
        return NO_LOAN;
    }
    Allocation *real = allocation_to_lend(recorder->caller, number);
    Loan loan = {.global = stand_in ? number : 0};
    recorder->has_caller_error = !diag_ok(machine->diag);
    if (recorder->loans.count == MOST_LOANS ||
        !is_lendable(recorder->caller, real, &loan.was_out_of_scope)) {
        recorder_give_up(recorder);
        return NO_LOAN;
    }
    loan.kind = real->kind;
    loan.capacity = real->capacity;
    stand_in = stand_in
                   ? stand_in
                   : memory_allocate(&machine->memory, real->kind, recorder->entry, real->capacity);
    if (!stand_in || !MACHINE_PUSH(machine, &recorder->recording->loans, loan) ||
        !MACHINE_PUSH(machine, &recorder->bindings, (Binding){real, 0}) ||
        !MACHINE_PUSH(machine, &recorder->loans,
                      (OpenLoan){.number = stand_in->number, .anchor = anchor})) {
        return NO_LOAN;
    }
    stand_in->is_borrowed = true;
    stand_in->is_written = real->kind != ALLOCATION_CONSTANT;
    stand_in->is_out_of_scope = num_small(loan.was_out_of_scope);
    stand_in->loan = (uint32_t)recorder->loans.count;
    return stand_in->loan - 1;
}

uint32_t borrow_loan(Recorder *recorder, Allocation *allocation) {
    if (!allocation || !allocation->is_borrowed) {
        return NO_LOAN;
    }
    return allocation->loan ? allocation->loan - 1
                            : add_loan(recorder, allocation->number, allocation, 0);
}

// Functions and constants are where they are for good, and so is any global among grouped pointers.
static bool has_fixed_address(const Recorder *recorder, uint32_t number) {
    const IrModule *module = recorder->machine.module;
    if (number > module->global_count) {
        return numbered_function(module, number) != NULL;
    }
    return module->globals[number - global_number(0)].is_constant ||
           recorder->script->groups_pointers;
}

static Value borrow_pointer(Recorder *recorder, Pattern *pattern, Value value) {
    uint32_t number = 0;
    if (!locate_pointer(value, &number, &pattern->offset)) {
        recorder_give_up(recorder);
        return (Value){0};
    }
    if (has_fixed_address(recorder, number)) {
        return value;
    }
    uint32_t loan = 0;
    while (loan < recorder->loans.count &&
           (recorder->bindings.items[loan].allocation->number != number ||
            recorder->recording->loans.items[loan].global ||
            (!recorder->script->groups_pointers &&
             recorder->loans.items[loan].anchor != pattern->offset))) {
        loan++;
    }
    loan = loan < recorder->loans.count ? loan : add_loan(recorder, number, NULL, pattern->offset);
    if (loan == NO_LOAN) {
        return (Value){0};
    }
    pattern->kind = PATTERN_POINTER;
    pattern->index = loan;
    return pointer_add(recorder->machine.trace,
                       allocation_address(recorder->loans.items[loan].number),
                       num_small(pattern->offset));
}

static Value add_port(Recorder *recorder, Pattern *pattern, Port port) {
    pattern->kind = PATTERN_PORT;
    pattern->index = (uint32_t)recorder->recording->ports.count;
    MACHINE_PUSH(&recorder->machine, &recorder->recording->ports, port);
    Node like = {.is_private = port.is_private, .zeros = port.zeros, .range = port.range};
    return (Value){unit_add_port(recorder->unit, like), NUM_ZERO};
}

static Value borrow_node(Recorder *recorder, Pattern *pattern, Term term) {
    PortTerm wanted = {term, (uint32_t)recorder->recording->ports.count};
    const PortTerm *known = INTERN(&recorder->port_terms, &wanted, term, term);
    if (!known || !may_be_port(recorder->caller, term)) {
        recorder_give_up(recorder);
        return (Value){0};
    }
    if (known->port != wanted.port) {
        *pattern = (Pattern){.kind = PATTERN_PORT, .index = known->port};
        return (Value){recorder->machine.trace->inputs.items[known->port].term, NUM_ZERO};
    }
    Node node = trace_node(recorder->caller->trace, term);
    return add_port(recorder, pattern, (Port){node.range, node.zeros, node.is_private, false});
}

// All numbers of the narrowest usual type that holds this one.
static Range range_of_type(const Trace *trace, Num constant) {
    static const uint32_t WIDTHS[] = {1, 8, 16, 32, 64};
    for (size_t i = 0; i < COUNT_OF(WIDTHS); i++) {
        if (num_width(constant) <= WIDTHS[i]) {
            return (Range){NUM_ZERO, num_all_ones(trace->numbers, WIDTHS[i])};
        }
    }
    return (Range){NUM_ZERO, num_max(constant, trace->last_residue)};
}

static Port counter_port(const Recorder *recorder, Num constant, Num step) {
    const Trace *trace = recorder->machine.trace;
    NumPool *numbers = trace->numbers;
    if (num_is(step, 0)) {
        return (Port){.range = range_of_type(trace, constant), .is_counter = true};
    }
    Num distance = num_mul(numbers, step, num_from_u64(numbers, recorder->script->reach));
    Num last = num_add(numbers, constant, distance);
    return (Port){.range = {num_min(constant, last), num_max(constant, last)},
                  .zeros = num_trailing_zeros(num_or(numbers, constant, step)),
                  .is_counter = true};
}

// A counter is unknown to the code, but within a range. If all that the code asks of it holds for
// the whole range, one recording serves every value in it.
static Value borrow_constant(Recorder *recorder, Pattern *pattern, Num constant) {
    const CounterList *counters = recorder->script->counters;
    for (size_t i = 0; counters && i < counters->count; i++) {
        if (counters->items[i].read != recorder->recording->reads.count) {
            continue;
        }
        Port port = counter_port(recorder, constant, counters->items[i].step);
        if (num_sign(port.range.low) >= 0 &&
            num_compare(port.range.high, recorder->machine.trace->modulus) < 0) {
            return add_port(recorder, pattern, port);
        }
        recorder_give_up(recorder);
    }
    return (Value){constant, NUM_ZERO};
}

Value borrow_value(Recorder *recorder, Access read, Value value) {
    read.pattern = (Pattern){.kind = PATTERN_CONSTANT, .value = value};
    if (!borrow_has_room(recorder)) {
        return (Value){0};
    }
    if (!num_is(value.origin, 0)) {
        value = borrow_pointer(recorder, &read.pattern, value);
    } else {
        value = (term_is_node(value.bits) ? borrow_node : borrow_constant)(recorder, &read.pattern,
                                                                           value.bits);
    }
    MACHINE_PUSH(&recorder->machine, &recorder->recording->reads, read);
    return value;
}

// A caller that records may give up while it is read, and what it then hands over means nothing.
static void check_caller(Recorder *recorder) {
    recorder->has_caller_error = !diag_ok(recorder->caller->diag);
    if (recorder->caller->wants_restart) {
        recorder_give_up(recorder);
    }
}

static void fetch(Recorder *recorder, Allocation *stand_in, uint32_t loan, uint64_t offset,
                  uint32_t size) {
    Machine *caller = recorder->caller;
    if (!borrow_has_room(recorder)) {
        return;
    }
    Value value = memory_read(&caller->memory, recorder->bindings.items[loan].allocation,
                              caller->guard, offset, size);
    check_caller(recorder);
    if (!num_is(value.origin, 0) && size != IR_POINTER_BITS / 8) {
        recorder_give_up(recorder);
    }
    // A constant's bytes are the same on every occasion.
    if (stand_in->kind != ALLOCATION_CONSTANT) {
        value =
            borrow_value(recorder, (Access){.loan = loan, .size = size, .offset = offset}, value);
    }
    memory_write_bytes(&recorder->machine.memory, stand_in, offset, size, value);
}

static void touch(Lender *lender, Allocation *stand_in, ByteRange extent, Touch how) {
    Recorder *recorder = (Recorder *)lender;
    uint32_t index = borrow_loan(recorder, stand_in);
    if (index == NO_LOAN || extent.start == extent.end) {
        return;
    }
    bool is_known = how == TOUCH_OVERWRITE;
    for (uint64_t at = extent.start, length = 0; how != TOUCH_OVERWRITE && at < extent.end;
         at += length) {
        length = stretch(&recorder->loans.items[index].known, at, extent.end - at, &is_known);
        if (!is_known) {
            fetch(recorder, stand_in, index, at, (uint32_t)length);
        }
    }
    OpenLoan *open = &recorder->loans.items[index];
    Loan *loan = &recorder->recording->loans.items[index];
    loan->touched = hull(loan->touched, extent);
    loan->written = how == TOUCH_READ ? loan->written : hull(loan->written, extent);
    machine_got_memory(&recorder->machine,
                       add_extent(&open->known, extent) &&
                           (how == TOUCH_READ || add_extent(&open->written, extent)));
}

// Looking at how the caller's bytes are cut up reads none of them.
static bool find_run(Lender *lender, Allocation *stand_in, uint64_t offset, uint64_t *most) {
    Recorder *recorder = (Recorder *)lender;
    uint32_t loan = borrow_loan(recorder, stand_in);
    bool is_known = true;
    if (loan != NO_LOAN) {
        *most = stretch(&recorder->loans.items[loan].known, offset, *most, &is_known);
    }
    if (!is_known && diag_ok(recorder->caller->diag)) {
        *most = memory_run(&recorder->caller->memory, recorder->bindings.items[loan].allocation,
                           offset, *most);
        check_caller(recorder);
    }
    return !is_known;
}

void borrow_begin(Recorder *recorder) {
    Memory *memory = &recorder->machine.memory;
    recorder->lender = (Lender){touch, find_run};
    memory->lender = &recorder->lender;
    memory->next_number = recorder->caller->memory.next_number;
    for (size_t i = 0; i < memory->allocations.count; i++) {
        Allocation *global = memory->allocations.items[i];
        global->birth = recorder->entry;
        global->needs_initializer = false;
        global->is_borrowed = true;
        global->is_written = global->kind != ALLOCATION_CONSTANT;
    }
}
