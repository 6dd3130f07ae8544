// Turns the inputs into the entry function's arguments, and its result into outputs.
#include "interp/leaves.h"
#include "interp/machine.h"

// An integer that is too wide for the field takes limbs of 128 bits, or in a field too small for
// those, of the largest power of two that fits.
static uint32_t part_bits(const Trace *trace, const IrType *type) {
    enum { WIDEST_PART = 128 };
    uint32_t bits = WIDEST_PART;
    if (type->kind == IR_TYPE_FIELD || type->bits <= trace_capacity(trace)) {
        return type->bits;
    }
    while (bits > trace_capacity(trace)) {
        bits /= 2;
    }
    return bits;
}

static Term input_leaf(Machine *machine, uint32_t parameter, size_t leaf, const IrType *type) {
    Execution *execution = machine->execution;
    Trace *trace = machine->trace;
    bool is_private = execution->job.entry->parameters[parameter].is_private;
    uint32_t step = part_bits(trace, type);
    Term whole = NUM_ZERO;
    for (uint32_t offset = 0; offset < type->bits; offset += step) {
        uint32_t bits = type->bits - offset < step ? type->bits - offset : step;
        Term part = num_bits(trace->numbers, execution->job.public_values[leaf], offset, bits);
        if (execution->is_pinned[leaf]) {
            trace_pinned_input(trace, part);
        } else {
            part = trace_input(trace, type->kind == IR_TYPE_FIELD ? 0 : bits, is_private);
        }
        whole = trace_concat(trace, whole, offset, part);
        (void)MACHINE_PUSH(machine, &execution->inputs, (InputPart){parameter, leaf, offset, bits});
    }
    return whole;
}

static bool add_leaves(Machine *machine, uint32_t parameter, const IrType *type, size_t *leaf,
                       ValueList *values) {
    bool done = machine_accepts(machine, type);
    for (uint64_t i = 0; done && i < type->leaves; i++) {
        Term bits = input_leaf(machine, parameter, (*leaf)++, type_leaf(type, i));
        done = MACHINE_PUSH(machine, values, (Value){bits, NUM_ZERO});
    }
    return done;
}

static void add_argument(Machine *machine, uint32_t index, size_t *leaf, ValueList *arguments) {
    NumPool *numbers = machine->trace->numbers;
    const IrParameter *parameter = &machine->execution->job.entry->parameters[index];
    Argument argument = machine->execution->job.arguments[index];
    if (parameter->type->kind != IR_TYPE_POINTER) {
        add_leaves(machine, index, parameter->type, leaf, arguments);
        return;
    }
    Num stride =
        num_from_u64(numbers, parameter->sret ? parameter->sret->size : argument.type->size);
    Num size =
        parameter->sret ? stride : num_mul(numbers, stride, num_from_u64(numbers, argument.count));
    Value pointer = machine_allocate(machine, ALLOCATION_STACK, size);
    ValueList item = {0};
    for (uint64_t i = 0; i < argument.count && machine_is_running(machine); i++) {
        item.count = 0;
        if (add_leaves(machine, index, argument.type, leaf, &item) && item.count) {
            Num offset = num_mul(numbers, stride, num_from_u64(numbers, i));
            machine_store(machine, pointer_add(machine->trace, pointer, offset), argument.type, 1,
                          item.items);
        }
    }
    VEC_FREE(&item);
    (void)MACHINE_PUSH(machine, arguments, pointer);
}

static void add_outputs(Machine *machine, const IrType *type, const Value *leaves) {
    Execution *execution = machine->execution;
    const IrFunction *entry = execution->job.entry;
    Trace *trace = machine->trace;
    for (uint64_t i = 0; i < type->leaves && diag_ok(machine->diag); i++) {
        const IrType *leaf = type_leaf(type, i);
        ResultLeaf result = {leaf,
                             entry->result_leaf_is_signed ? entry->result_leaf_is_signed[i]
                                                          : entry->result_is_signed,
                             0, part_bits(trace, leaf)};
        if (leaf->kind == IR_TYPE_POINTER) {
            machine_refuse(machine,
                           "the result of '%s' holds a pointer, which means nothing outside "
                           "the circuit; return what it points to",
                           entry->source_name);
        }
        for (uint32_t offset = 0; offset < leaf->bits; offset += result.part_bits, result.parts++) {
            Term part = trace_bits(trace, leaves[i].bits, offset, result.part_bits);
            (void)MACHINE_PUSH(machine, &trace->outputs, part);
        }
        (void)MACHINE_PUSH(machine, &execution->results, result);
    }
}

static void add_result(Machine *machine, const ValueList *arguments) {
    const IrFunction *entry = machine->execution->job.entry;
    const IrType *type = entry->result;
    for (size_t i = 0, slot = 0; i < entry->parameter_count;
         slot += entry->parameters[i++].type->leaves) {
        const IrType *sret = entry->parameters[i].sret;
        if (sret && machine_accepts(machine, sret) &&
            (VEC_RESIZE(&machine->result, sret->leaves) || diag_out_of_memory(machine->diag))) {
            type = sret;
            machine_load(machine, arguments->items[slot], type, 1, machine->result.items);
        }
    }
    if (diag_ok(machine->diag)) {
        add_outputs(machine, type, machine->result.items);
    }
}

void entry_run(Machine *machine) {
    const IrModule *module = machine->module;
    const IrFunction *entry = machine->execution->job.entry;
    ValueList arguments = {0};
    size_t leaf = 0;
    bool ready = VEC_RESERVE(&arguments, 1) || diag_out_of_memory(machine->diag);
    for (uint32_t i = 0; ready && i < entry->parameter_count && diag_ok(machine->diag); i++) {
        add_argument(machine, i, &leaf, &arguments);
    }
    for (uint32_t i = 0; i < module->constructor_count && machine_is_running(machine); i++) {
        const IrFunction *constructor = &module->functions[module->constructors[i]];
        if (!constructor->block_count || constructor->parameter_count) {
            machine_refuse(machine, "the constructor '%s' is undefined or takes arguments",
                           constructor->source_name);
        }
        machine_run(machine, constructor, arguments.items);
    }
    if (machine_is_running(machine) && machine_accepts(machine, entry->result)) {
        machine_run(machine, entry, arguments.items);
    }
    // If every thread has failed there is no result, and no assignment either.
    if (machine_is_running(machine)) {
        add_result(machine, &arguments);
    }
    VEC_FREE(&arguments);
}
