// Making and ending allocations.
#include "interp/access/heap.h"

// Returns false if the thread cannot go on.
static bool choose_capacity(Machine *machine, Term size, uint64_t *capacity) {
    Trace *trace = machine->trace;
    uint64_t limit = machine->execution->job.limits.max_allocation;
    if (term_is_node(size) && machine_pin(machine, size, "the size of an allocation")) {
        return false;
    }
    Num most = num_all_ones(trace->numbers, OFFSET_BITS);
    most = term_is_node(size) ? num_min(most, num_from_u64(trace->numbers, limit)) : most;
    if (term_is_node(size)) {
        machine->has_capped = true;
        machine_fail_if(machine, trace_less(trace, most, size),
                        machine_format(machine,
                                       "an allocation of unknown size needs more than %llu bytes; "
                                       "raise the limit with --max-allocation",
                                       (unsigned long long)num_low_u64(most)));
    } else {
        machine_fail_as(machine, trace_less(trace, most, size), ASSIGNER_UNSUPPORTED,
                        "an allocation is larger than the limit of 4 GB");
    }
    *capacity = num_low_u64(num_min(most, machine_range(machine, NUM_ONE, size).high));
    // A growing vector asks for one of a few small sizes, or for one that has just been refused.
    NumList sizes = {0};
    candidates_of(&machine->caches.candidates, trace, size, &sizes);
    most = num_small((int64_t)*capacity);
    for (size_t i = 0; i < sizes.count && num_compare(sizes.items[i], most) <= 0; i++) {
        *capacity = num_low_u64(sizes.items[i]);
    }
    VEC_FREE(&sizes);
    return machine_is_running(machine);
}

Value machine_allocate(Machine *machine, AllocationKind kind, Term size) {
    uint64_t capacity = 0;
    Value pointer = {0};
    if (!machine_is_running(machine) ||
        (machine->segment && machine->pooler->allocate(machine, kind, size, &pointer))) {
        return pointer;
    }
    size = guard_resolve(&machine->guards, machine->guard, size);
    Allocation *allocation = choose_capacity(machine, size, &capacity)
                                 ? memory_allocate(&machine->memory, kind, machine->guard, capacity)
                                 : NULL;
    if (!allocation || (kind == ALLOCATION_STACK &&
                        !MACHINE_PUSH(machine, &machine->stack.allocas, allocation->number))) {
        return (Value){0};
    }
    allocation->size = size;
    growth_allocate(machine, allocation);
    return allocation_address(allocation->number);
}

void machine_end_life(Machine *machine, Allocation *allocation, Term condition) {
    Term was_alive = guard_resolve(&machine->guards, machine->guard, allocation->is_alive);
    Term is_alive = trace_and(machine->trace, was_alive, trace_not(machine->trace, condition));
    allocation->is_alive = guard_assign(&machine->guards, machine->guard, allocation->birth,
                                        is_alive, allocation->is_alive);
    if (num_is(allocation->is_alive, 0)) {
        memory_release(&machine->memory, allocation);
    }
}

static void free_each_target(Machine *machine, Value pointer) {
    Trace *trace = machine->trace;
    NumberList targets = {0};
    machine_targets(machine, pointer.origin, &targets);
    Term missed = trace_not(trace, trace_is_zero(trace, pointer.bits));
    for (size_t i = 0; i < targets.count && machine_is_running(machine); i++) {
        Allocation *allocation = memory_find(&machine->memory, targets.items[i]);
        if (allocation && allocation->kind == ALLOCATION_HEAP) {
            Term hit =
                trace_equal(trace, pointer.bits, allocation_address(allocation->number).bits);
            hit = trace_and(trace, hit, machine_has_allocated(machine, allocation));
            Term was_alive = guard_resolve(&machine->guards, machine->guard, allocation->is_alive);
            missed = trace_and(trace, missed, trace_not(trace, hit));
            machine_fail_if(machine, trace_and(trace, hit, trace_not(trace, was_alive)),
                            "double free");
            if (machine_is_running(machine)) {
                machine_end_life(machine, allocation, hit);
            }
        }
    }
    machine_fail_if(machine, missed, "free of a pointer that no allocation returned");
    VEC_FREE(&targets);
}

void machine_deallocate(Machine *machine, Value pointer) {
    Trace *trace = machine->trace;
    Reach reach;
    pointer = value_resolve(&machine->guards, machine->guard, pointer);
    if (machine->segment && machine->pooler->deallocate(machine, pointer)) {
        return;
    }
    if (heap_reach(machine, pointer, 0, &reach)) {
        Term is_given = trace_not(trace, trace_is_zero(trace, pointer.bits));
        heap_release(&reach, is_given);
        machine_fail_if(machine, trace_and(trace, is_given, trace_not(trace, reach.is_on_heap)),
                        "free of a pointer that no allocation returned");
    } else if (machine_is_running(machine)) {
        free_each_target(machine, pointer);
    }
    reach_free(&reach);
}

void machine_unwind_stack(Machine *machine, size_t first_alloca, bool for_all) {
    machine_spend(machine, (machine->stack.allocas.count - first_alloca) * STEPS_PER_NODE);
    for (size_t i = machine->stack.allocas.count; i-- > first_alloca;) {
        Allocation *allocation = memory_find(&machine->memory, machine->stack.allocas.items[i]);
        if (allocation && for_all) {
            memory_release(&machine->memory, allocation);
        } else if (allocation) {
            machine_end_life(machine, allocation, NUM_ONE);
        }
        if (i + 1 == machine->stack.allocas.count) {
            allocation = memory_find(&machine->memory, machine->stack.allocas.items[i]);
            machine->stack.allocas.count -= !allocation || num_is(allocation->is_alive, 0);
        }
    }
}

// Other threads may still be in the block, so both the contents and the mark follow the guard.
void machine_mark_scope(Machine *machine, Value pointer, bool is_entered) {
    pointer = value_resolve(&machine->guards, machine->guard, pointer);
    Allocation *variable = term_is_constant(pointer.origin)
                               ? memory_find(&machine->memory, term_count(pointer.origin))
                               : NULL;
    if (!variable || variable->kind != ALLOCATION_STACK) {
        return;
    }
    variable->is_measured = true;
    Term has_left = is_entered ? NUM_ZERO : NUM_ONE;
    if (!num_equal(has_left, variable->is_out_of_scope)) {
        variable->is_out_of_scope = guard_assign(&machine->guards, machine->guard, variable->birth,
                                                 has_left, variable->is_out_of_scope);
    }
    if (is_entered && variable->is_written) {
        machine_fill(machine, allocation_address(variable->number), NUM_ZERO, variable->size);
    }
}
