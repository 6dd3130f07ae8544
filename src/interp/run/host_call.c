#include "interp/run/host_call.h"
#include "interp/run/run.h"
#include "interp/values/leaves.h"
#include "support/sort.h"
#include "trace/advice.h"
#include "trace/modular.h"

// A search for the allocations that a call can reach, through pointers and through its own code.
typedef struct {
    Machine *machine;
    NumberList found;
    HashIndex index; // of allocation numbers, and of constants with their top bit set
    NumberList targets;
} Reach;

static bool is_new(Reach *reach, uint32_t key) {
    HashProbe probe = hash_probe(&reach->index, hash_mix(0, key));
    for (uint32_t id = 0; hash_next(&probe, &id);) {
        if (id == key) {
            return false;
        }
    }
    return hash_insert(&reach->index, hash_mix(0, key), key) ||
           diag_out_of_memory(reach->machine->diag);
}

static bool can_snapshot(Machine *machine, Term origin) {
    if (machine->segment && !machine->pooler->can_snapshot(machine, origin)) {
        machine_refuse(machine, "after a loop or recursion that the data steers, a hint can reach "
                                "only constants and variables that are set just before it; copy "
                                "its input to one");
        return false;
    }
    return true;
}

static void reach_number(Reach *reach, uint32_t number) {
    if (is_new(reach, number) && can_snapshot(reach->machine, num_small(number))) {
        MACHINE_PUSH(reach->machine, &reach->found, number);
    }
}

static void reach_origin(Reach *reach, Term origin) {
    if (!num_is(origin, 0) && can_snapshot(reach->machine, origin)) {
        machine_targets(reach->machine, origin, &reach->targets);
        for (size_t i = 0; i < reach->targets.count; i++) {
            reach_number(reach, reach->targets.items[i]);
        }
    }
}

static void reach_operands(Reach *reach, const IrInstruction *instruction);

static void reach_constant(Reach *reach, uint32_t index) {
    const IrModule *module = reach->machine->module;
    const IrConstant *constant = &module->constants[index];
    machine_spend(reach->machine, 1);
    if (constant->kind == IR_CONSTANT_GLOBAL) {
        reach_number(reach, global_number(constant->index));
    } else if (constant->kind == IR_CONSTANT_FUNCTION) {
        reach_number(reach, function_number(module, constant->index));
    } else if (constant->kind == IR_CONSTANT_EXPRESSION && is_new(reach, index | 1U << 31)) {
        reach_operands(reach, constant->expression);
    } else if (constant->kind == IR_CONSTANT_AGGREGATE && is_new(reach, index | 1U << 31)) {
        for (uint64_t i = 0; i < constant->type->count; i++) {
            reach_constant(reach, constant->elements[i]);
        }
    }
}

static void reach_operands(Reach *reach, const IrInstruction *instruction) {
    machine_spend(reach->machine, 1);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (instruction->operands[i].is_constant) {
            reach_constant(reach, instruction->operands[i].index);
        }
    }
}

static void save_pair(Machine *machine, HostCall *call, Term first, Term second) {
    MACHINE_PUSH(machine, &call->terms, first);
    MACHINE_PUSH(machine, &call->terms, second);
}

// Given no call, follows the allocation's pointers; given one, saves its contents there.
static size_t scan_allocation(Reach *reach, Allocation *allocation, HostCall *call) {
    Machine *machine = reach->machine;
    size_t count = 0;
    for (uint64_t at = 0; diag_ok(machine->diag);) {
        uint64_t blank = memory_blank(allocation, at, allocation->capacity - at);
        uint64_t pages = blank / PAGE_BYTES < allocation->pages.count ? blank / PAGE_BYTES
                                                                      : allocation->pages.count;
        machine_spend(machine, STEPS_PER_INSTRUCTION + pages / 2);
        at += blank;
        if (at >= allocation->capacity) {
            break;
        }
        SavedPiece piece = {
            at, memory_run(&machine->memory, allocation, at, allocation->capacity - at)};
        Value value = memory_read(&machine->memory, allocation, machine->guard, at, piece.size);
        at += piece.size;
        if (!call) {
            reach_origin(reach, value.origin);
        } else if (!num_is(value.bits, 0) && MACHINE_PUSH(machine, &call->pieces, piece)) {
            save_pair(machine, call, value.bits, value.origin);
            count++;
        }
    }
    return count;
}

// The replay can run an initializer for itself.
static bool is_pristine(const Allocation *allocation) {
    return allocation->kind <= ALLOCATION_GLOBAL && !allocation->is_written;
}

static void follow(Reach *reach, uint32_t number) {
    const IrModule *module = reach->machine->module;
    const IrFunction *function = numbered_function(module, number);
    Allocation *allocation = memory_find(&reach->machine->memory, number);
    for (uint32_t i = 0; function && i < function->instruction_count; i++) {
        reach_operands(reach, &function->instructions[i]);
    }
    if (allocation && !is_pristine(allocation)) {
        scan_allocation(reach, allocation, NULL);
    } else if (allocation && module->globals[number - global_number(0)].initializer != IR_NONE) {
        reach_constant(reach, module->globals[number - global_number(0)].initializer);
    }
}

static void save_memory(Reach *reach, HostCall *call) {
    Machine *machine = reach->machine;
    for (size_t i = 0; i < reach->found.count; i++) {
        follow(reach, reach->found.items[i]);
    }
    reach->found.count = sort_distinct(reach->found.items, reach->found.count);
    for (size_t i = 0; reach->found.items && i < reach->found.count; i++) {
        Allocation *allocation = memory_find(&machine->memory, reach->found.items[i]);
        if (allocation && !is_pristine(allocation)) {
            save_pair(machine, call, allocation->size, allocation->is_alive);
            SavedAllocation saved = {allocation->number, allocation->kind, allocation->capacity,
                                     scan_allocation(reach, allocation, call)};
            MACHINE_PUSH(machine, &call->allocations, saved);
        }
    }
}

// Completes and keeps a call whose function or printer is set. False on error.
static bool record(Machine *machine, HostCall draft, const Value *arguments) {
    Execution *execution = machine->execution;
    HostCall *call = arena_copy(&execution->arena, &draft, 1, sizeof draft);
    if (!call || !VEC_PUSH(&execution->host_calls, call)) {
        return diag_out_of_memory(machine->diag);
    }
    call->instruction = machine->instruction;
    call->site = machine_site(machine);
    // A hint in a unit or a segment serves all its runs, so it has no place among the failures.
    call->failures_before = machine->recorder || machine->segment
                                ? FAILURE_INTERNAL
                                : (uint32_t)execution->failures.count;
    call->next_number = machine->memory.next_number;
    Reach reach = {.machine = machine};
    MACHINE_PUSH(machine, &call->terms, machine_guard(machine));
    for (size_t i = 0; i < call->argument_count; i++) {
        save_pair(machine, call, arguments[i].bits, arguments[i].origin);
        reach_origin(&reach, arguments[i].origin);
    }
    if (call->function) {
        uint32_t index = (uint32_t)(call->function - machine->module->functions);
        reach_number(&reach, function_number(machine->module, index));
    }
    save_memory(&reach, call);
    machine->budget.recorded_bytes += sizeof *call + call->terms.capacity * sizeof(Term) +
                                      call->pieces.capacity * sizeof(SavedPiece) +
                                      call->allocations.capacity * sizeof(SavedAllocation);
    machine_spend(machine, (4 + reach.found.count) * STEPS_PER_INSTRUCTION);
    VEC_FREE(&reach.found);
    VEC_FREE(&reach.targets);
    hash_free(&reach.index);
    return diag_ok(machine->diag);
}

static Term record_hint(Machine *machine, HostCall draft, const Value *arguments) {
    Execution *execution = machine->execution;
    bool is_own = !machine_frame(machine)->flow->function->is_runtime;
    if (is_own && machine->segment && !execution->job.trusts_hints) {
        machine_refuse(machine, "after a loop or recursion that the data steers, it cannot be "
                                "told whether a hint's output is asserted; call the hint earlier, "
                                "or allow that with --trust-hints");
        return NUM_ZERO;
    }
    if (is_own && machine->recorder) {
        machine->wants_restart = true;
        return NUM_ZERO;
    }
    execution->has_own_hints |= is_own;
    if (!record(machine, draft, arguments)) {
        return NUM_ZERO;
    }
    const TermList *terms = &VEC_LAST(&execution->host_calls)->terms;
    return trace_advice(machine->trace, ADVICE_HINT,
                        trace_list(machine->trace, terms->items, terms->count),
                        (uint32_t)execution->host_calls.count - 1);
}

static void receive_output(Machine *machine, Term advice, Value output, uint64_t size) {
    for (uint64_t at = 0; at < size && machine_is_running(machine); at += HINT_WORD_BYTES) {
        uint32_t length = (uint32_t)(size - at < HINT_WORD_BYTES ? size - at : HINT_WORD_BYTES);
        Term word =
            trace_pick(machine->trace, advice, (uint32_t)(at / HINT_WORD_BYTES), 0, 8 * length);
        machine_store_bytes(machine, NUM_ONE,
                            pointer_add(machine->trace, output, num_small((int64_t)at)), length, 1,
                            (Value){word, NUM_ZERO});
    }
}

void host_hint(Machine *machine, const IrFunction *function, Value input, Value output,
               uint64_t size) {
    HostCall draft = {
        .function = function, .argument_count = 2, .output_argument = 1, .output_size = size};
    receive_output(machine, record_hint(machine, draft, (Value[]){input, output}), output, size);
}

void host_hint_call(Machine *machine, const IrFunction *function, const ValueList *arguments,
                    Value *result) {
    const IrType *sret = function->parameter_count ? function->parameters[0].sret : NULL;
    HostCall draft = {.function = function,
                      .argument_count = arguments->count,
                      .output_size = sret ? sret->size : 0};
    if (function->is_variadic) {
        machine_refuse(machine, "a hint cannot take a variable number of arguments");
    }
    Term advice = record_hint(machine, draft, arguments->items);
    if (sret) {
        receive_output(machine, advice, arguments->items[0], sret->size);
    }
    for (uint32_t i = 0; i < machine->instruction->type->leaves && diag_ok(machine->diag); i++) {
        const IrType *leaf = type_leaf(function->result, i);
        Term bits = trace_pick(machine->trace, advice, i, 0, leaf->bits);
        result[i] =
            (Value){leaf->kind == IR_TYPE_FIELD
                        ? trace_mod_reduce(machine->trace, bits, machine_modulus(machine, leaf))
                        : bits,
                    NUM_ZERO};
        if (leaf->kind == IR_TYPE_POINTER) {
            machine_refuse(machine, "a hint cannot return a pointer; return an index instead");
        }
    }
}

void host_print(Call *call, Printer *print) {
    Machine *machine = call->machine;
    ValueList arguments = {0};
    if (machine->recorder) {
        machine->wants_restart = true;
    } else if (machine->segment) {
        PoolSurvey *survey = &machine->execution->survey;
        survey->unprinted = survey->unprinted ? survey->unprinted : call->instruction;
    } else if (calls_gather_arguments(machine, call->instruction, &arguments)) {
        HostCall draft = {.print = print,
                          .name = call->callee->name,
                          .variant = call->variant,
                          .argument_count = arguments.count};
        if (machine_is_replay(machine)) {
            print(machine, call->instruction, arguments.items, call->variant);
        } else {
            record(machine, draft, arguments.items);
        }
    }
    VEC_FREE(&arguments);
}

size_t host_call_term_count(const HostCall *call) {
    return 1 + 2 * (call->argument_count + call->allocations.count + call->pieces.count);
}

void host_call_free(HostCall *call) {
    VEC_FREE(&call->allocations);
    VEC_FREE(&call->pieces);
    VEC_FREE(&call->terms);
}
