#include "interp/hints/replay.h"

#include "interp/values/leaves.h"

// A saved plan may hand in any numbers, so each is cut to what its place can hold.
static Value next_pair(Machine *machine, const Num **values, uint64_t bits) {
    NumPool *numbers = machine->trace->numbers;
    *values += 2;
    return (Value){
        num_bits(numbers, (*values)[-2], 0, bits < UINT32_MAX ? (uint32_t)bits : UINT32_MAX),
        num_small((int64_t)(num_low_u64((*values)[-1]) % MAX_ALLOCATIONS))};
}

static void restore_arguments(Machine *machine, const HostCall *call, const Num **values,
                              Value *arguments) {
    for (size_t i = 0, done = 0; done < call->argument_count; i++) {
        const IrType *type = call->function ? call->function->parameters[i].type
                                            : call->instruction->operands[i].type;
        for (uint64_t k = 0; k < type->leaves; k++) {
            arguments[done++] = next_pair(machine, values, type_leaf(type, k)->bits);
        }
    }
}

static void restore_memory(Machine *machine, const HostCall *call, const Num *values) {
    Memory *memory = &machine->memory;
    const SavedPiece *piece = call->pieces.items;
    for (size_t i = 0; i < call->allocations.count; i++) {
        SavedAllocation saved = call->allocations.items[i];
        Allocation *allocation = memory_find(memory, saved.number);
        if (!allocation) {
            memory->next_number = saved.number;
            allocation = memory_allocate(memory, saved.kind, GUARD_ALWAYS, saved.capacity);
        }
        if (!allocation) {
            return;
        }
        Value state = next_pair(machine, &values, OFFSET_BITS);
        allocation->needs_initializer = false;
        allocation->size = num_min(state.bits, num_small((int64_t)allocation->capacity));
        allocation->is_alive = num_small(!num_is(state.origin, 0));
        for (size_t k = 0; k < saved.piece_count; k++, piece++) {
            memory_write_bytes(memory, allocation, piece->offset, piece->size,
                               next_pair(machine, &values, 8 * (uint64_t)piece->size));
        }
    }
    memory->next_number = call->next_number;
}

static void run_hint(Machine *machine, const HostCall *call, const Value *arguments,
                     NumList *outputs) {
    machine_run(machine, call->function, arguments);
    for (uint64_t at = 0; at < call->output_size && machine_is_running(machine);
         at += HINT_WORD_BYTES) {
        uint64_t left = call->output_size - at;
        Value pointer =
            pointer_add(machine->trace, arguments[call->output_argument], num_small((int64_t)at));
        Value word =
            machine_load_bytes(machine, NUM_ONE, pointer,
                               (uint32_t)(left < HINT_WORD_BYTES ? left : HINT_WORD_BYTES), 1);
        MACHINE_PUSH(machine, outputs, word.bits);
    }
    for (size_t i = 0; !call->output_size && i < machine->stack.result.count; i++) {
        MACHINE_PUSH(machine, outputs, machine->stack.result.items[i].bits);
    }
}

bool host_call_replay(Execution *execution, const HostCall *call, const Num *values,
                      NumList *outputs, Text *printed) {
    if (num_is(*values++, 0)) {
        return true;
    }
    Trace trace;
    Machine machine;
    trace_init(&trace, execution->trace.numbers, execution->trace.modulus);
    enum { READ_BY_ANY_PRINTER = 3 };
    Value *arguments = calloc(call->argument_count + READ_BY_ANY_PRINTER, sizeof *arguments);
    if (machine_init(&machine, execution, &trace) &&
        (arguments || diag_out_of_memory(trace.diag))) {
        machine.printed = printed;
        machine.outer_site = call->site;
        restore_arguments(&machine, call, &values, arguments);
        restore_memory(&machine, call, values);
        if (call->function) {
            run_hint(&machine, call, arguments, outputs);
        } else {
            call->print(&machine, call->instruction, arguments, call->variant);
        }
    }
    free(arguments);
    machine_free(&machine);
    trace_free(&trace);
    return diag_ok(trace.diag);
}
