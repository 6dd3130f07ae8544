// Which allocations a pointer may point into.
#include "interp/machine.h"
#include "trace/word.h"

Value pointer_add(Trace *trace, Value pointer, Term offset) {
    Term address = pointer.bits;
    if (num_is(offset, 0)) {
        return pointer;
    }
    // One wrap at the end serves a whole chain of offsets.
    if (trace_is(trace, address, OP_BITS) && num_is(trace_node(trace, address).b, 0) &&
        num_is(trace_node(trace, address).c, IR_POINTER_BITS) &&
        trace_width(trace, trace_node(trace, address).a) < 2 * IR_POINTER_BITS) {
        address = trace_node(trace, address).a;
    }
    return (Value){word_wrap(trace, trace_add(trace, address, offset), IR_POINTER_BITS),
                   pointer.origin};
}

Term machine_origin(Machine *machine, Value pointer) {
    return num_is(pointer.origin, 0) ? trace_bits(machine->trace, pointer.bits, OFFSET_BITS,
                                                  IR_POINTER_BITS - OFFSET_BITS)
                                     : pointer.origin;
}

static void add_all_within(Machine *machine, Range range, NumberList *targets) {
    uint64_t low = num_low_u64(range.low);
    uint64_t high = num_low_u64(range.high);
    for (size_t i = 0; i < machine->memory.allocations.count; i++) {
        const Allocation *allocation = machine->memory.allocations.items[i];
        if (allocation->number >= low && allocation->number <= high &&
            !allocation->needs_initializer) {
            (void)MACHINE_PUSH(machine, targets, allocation->number);
        }
    }
    for (uint32_t i = 0; i < machine->module->global_count; i++) {
        if (global_number(i) >= low && global_number(i) <= high &&
            machine->module->globals[i].initializer != IR_NONE) {
            (void)MACHINE_PUSH(machine, targets, global_number(i));
        }
    }
    for (uint32_t i = 0; i < machine->module->function_count; i++) {
        uint32_t number = function_number(machine->module, i);
        if (number >= low && number <= high && machine->module->functions[i].block_count) {
            (void)MACHINE_PUSH(machine, targets, number);
        }
    }
}

// An origin is made of selections and of arrays of origins, unless it was guessed from an address.
static void visit_origin(Machine *machine, Term origin, TermList *stack, NumberList *targets) {
    if (term_is_constant(origin)) {
        (void)(num_is(origin, 0) || MACHINE_PUSH(machine, targets, term_count(origin)));
        return;
    }
    if (machine->marks.items[term_index(origin)] == machine->mark) {
        return;
    }
    machine->marks.items[term_index(origin)] = machine->mark;
    Node node = trace_node(machine->trace, origin);
    if (node.op == OP_SELECT || node.op == OP_STORE || node.op == OP_LOAD) {
        (void)(MACHINE_PUSH(machine, stack, node.op == OP_SELECT ? node.b : node.a) &&
               MACHINE_PUSH(machine, stack, node.c));
    } else if (node.op != OP_ARRAY) {
        add_all_within(machine, node.range, targets);
    }
}

static int compare_numbers(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

void sort_numbers(NumberList *numbers) {
    if (numbers->count > 1) {
        qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
        size_t distinct = 1;
        for (size_t i = 1; i < numbers->count; i++) {
            if (numbers->items[i] != numbers->items[distinct - 1]) {
                numbers->items[distinct++] = numbers->items[i];
            }
        }
        numbers->count = distinct;
    }
}

void machine_targets(Machine *machine, Term origin, NumberList *targets) {
    TermList stack = {0};
    targets->count = 0;
    machine->mark++;
    if (VEC_RESIZE(&machine->marks, machine->trace->nodes.count) ||
        diag_out_of_memory(machine->diag)) {
        visit_origin(machine, origin, &stack, targets);
    }
    while (stack.count) {
        visit_origin(machine, stack.items[--stack.count], &stack, targets);
    }
    VEC_FREE(&stack);
    sort_numbers(targets);
}
