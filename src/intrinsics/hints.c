// __assigner_hint(function, input, output, size): the trampoline behind
// guest/include/assigner/hint.h.
#include "intrinsics/intrinsics.h"

const IrFunction *function_of_pointers(Machine *machine, Term address, uint32_t count) {
    const IrFunction *function =
        term_is_constant(address) && trace_zeros(machine->trace, address) >= OFFSET_BITS
            ? numbered_function(machine->module, num_low_u64(address) >> OFFSET_BITS)
            : NULL;
    bool suits = function && function->block_count && function->parameter_count == count;
    for (uint32_t i = 0; suits && i < count; i++) {
        suits = function->parameters[i].type->kind == IR_TYPE_POINTER;
    }
    return suits ? function : NULL;
}

static const IrFunction *hint_function(const Call *call) {
    Machine *machine = call->machine;
    Term address = guard_resolve(&machine->guards, machine->guard, call_bits(call, 0));
    const IrFunction *function = function_of_pointers(machine, address, 2);
    if (!function) {
        machine_refuse(machine, "a hint must name a defined function that takes two pointers");
    }
    return function;
}

// Without a size, the output runs to the end of its allocation.
static Term output_size(const Call *call) {
    Machine *machine = call->machine;
    if (call->argument_count > 3) {
        return guard_resolve(&machine->guards, machine->guard, call_bits(call, 3));
    }
    uint64_t offset = 0;
    const Allocation *allocation = machine_locate(machine, *call_leaves(call, 2), 0, true, &offset);
    return allocation ? trace_sub(call->trace, allocation->size, num_small((int64_t)offset))
                      : num_small(-1);
}

static void run_hint(Call *call) {
    Machine *machine = call->machine;
    const IrFunction *function = hint_function(call);
    Value arguments[] = {*call_leaves(call, 1), *call_leaves(call, 2)};
    if (function && machine_is_replay(machine)) {
        calls_enter(machine, function, arguments);
        return;
    }
    Term size = output_size(call);
    if (!function || !machine_is_running(machine) ||
        machine_pin(machine, size, "the size of a hint")) {
        return;
    }
    if (term_is_node(size) || !trace_fits(call->trace, size, OFFSET_BITS)) {
        machine_refuse(machine, "a hint's output must have a known size, below 4 GB");
        return;
    }
    host_hint(machine, function, arguments[0], arguments[1], num_low_u64(size));
}

const Intrinsic HINT_INTRINSICS[] = {
    {"__assigner_hint", "vppp*", run_hint, 0},
    {0},
};
