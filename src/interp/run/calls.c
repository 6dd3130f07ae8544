// Frames, and the calls that make them.
#include <string.h>

#include "interp/run/host_call.h"
#include "interp/run/intrinsic.h"
#include "interp/run/sweep.h"
#include "interp/values/leaves.h"

enum { HINT_ADDRESS_SPACE = 259 };

static const Flow *flow_of(Machine *machine, const IrFunction *function) {
    Execution *execution = machine->execution;
    const Flow **known = &execution->flows[function - machine->module->functions];
    *known = *known ? *known : flow_analyse(function, &execution->arena, machine->diag);
    return *known;
}

// The callee owns a copy of each `byval` argument.
static void bind_parameters(Machine *machine, const IrFunction *function, const Value *arguments) {
    Value *slots = machine_slots(machine, 0);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const IrParameter *parameter = &function->parameters[i];
        memcpy(slots, arguments, parameter->type->leaves * sizeof *slots);
        if (parameter->byval) {
            Term size = num_from_u64(machine->trace->numbers, parameter->byval->size);
            *slots = machine_allocate(machine, ALLOCATION_STACK, size);
            machine_copy(machine, *slots, *arguments, size);
        }
        slots += parameter->type->leaves;
        arguments += parameter->type->leaves;
    }
}

bool calls_push_frame(Machine *machine, const IrFunction *function) {
    const Flow *flow = machine_is_running(machine) ? flow_of(machine, function) : NULL;
    uint32_t *innermost = &machine->stack.innermost[function - machine->module->functions];
    machine_spend(machine, flow ? (flow->slot_count + flow->count) / SCANNED_PER_STEP : 0);
    Frame frame = {.flow = flow,
                   .site = machine->stack.frames.count ? IR_NONE : machine->outer_site,
                   .since = machine_progress(machine),
                   .first_register = machine->stack.registers.count,
                   .first_waiting = machine->stack.waiting.count,
                   .first_loop = machine->stack.loops.count,
                   .first_alloca = machine->stack.allocas.count,
                   .entry = machine->guard,
                   .outer = *innermost};
    if (flow && frame.outer) {
        bounds_enter(machine, &frame);
    }
    if (flow && machine_is_running(machine)) {
        growth_enter(machine, &frame);
    }
    if (!flow || !machine_is_running(machine)) {
        return false;
    }
    frame.position = flow->positions[0];
    frame.cursor = frame.position < flow->doomed_count ? flow->count : frame.position + 1;
    frame.next = function->instructions + function->blocks[0].first;
    if (!VEC_RESIZE(&machine->stack.registers, frame.first_register + flow->slot_count + 1) ||
        !VEC_RESIZE(&machine->stack.waiting, frame.first_waiting + flow->count) ||
        !VEC_PUSH(&machine->stack.frames, frame)) {
        return diag_out_of_memory(machine->diag);
    }
    *innermost = (uint32_t)machine->stack.frames.count;
    return true;
}

void calls_enter(Machine *machine, const IrFunction *function, const Value *arguments) {
    if (calls_push_frame(machine, function)) {
        bind_parameters(machine, function, arguments);
    }
}

static Value *result_slots(const Machine *machine, const IrInstruction *call, bool staging) {
    const FlowRegister *registers = machine_frame(machine)->flow->registers;
    if (call->result == IR_NONE) {
        return machine_slots(machine, 0);
    }
    return machine_slots(machine,
                         staging ? registers[call->result].staging : registers[call->result].slot);
}

// The result is in its register. An indirect call comes back for its next target, if it has one.
static void finish_call(Machine *machine) {
    Frame *frame = machine_frame(machine);
    const IrInstruction *call = machine->instruction = frame->call;
    if (frame->call_untried || frame->call_finished) {
        if (machine->guard) {
            control_merge(machine, &frame->call_finished, result_slots(machine, call, true),
                          result_slots(machine, call, false), call->type->leaves);
        }
        if (frame->call_untried) {
            machine->guard = frame->call_untried;
            frame->call_untried = NO_GUARD;
            frame->next = call;
            return;
        }
        machine->guard = guard_settle(&machine->guards, frame->call_finished);
        frame->call_finished = NO_GUARD;
        memmove(result_slots(machine, call, false), result_slots(machine, call, true),
                call->type->leaves * sizeof(Value));
    }
    frame->call_target = 0;
    machine_commit(machine, call);
}

// A thread that has departed still needs them, unless it is from a segment: there it took along
// all that it needs.
static void release_variables(Machine *machine) {
    const Frame *frame = machine_frame(machine);
    if (machine->segment) {
        machine->pooler->leave(machine);
    }
    if (machine->segment || !frame->has_departures) {
        machine_unwind_stack(machine, frame->first_alloca, true);
        return;
    }
    machine->guard = guard_settle(&machine->guards, frame->returned);
    if (machine->guard) {
        machine_unwind_stack(machine, frame->first_alloca, false);
    }
    machine->stack.allocas.count = frame->first_alloca;
}

void calls_return(Machine *machine) {
    Frame frame = *machine_frame(machine);
    const IrFunction *function = frame.flow->function;
    const Value *result = machine_slots(machine, frame.flow->result_slot);
    if (machine->repeater) {
        machine->repeater->note_return(machine, &frame);
    }
    release_variables(machine);
    machine->stack.innermost[function - machine->module->functions] = frame.outer;
    machine->guard = guard_settle(&machine->guards, frame.returned);
    machine->stack.frames.count--;
    if (machine->stack.frames.count) {
        const IrInstruction *call = machine_frame(machine)->call;
        uint64_t leaves = call->type->leaves < function->result->leaves ? call->type->leaves
                                                                        : function->result->leaves;
        memcpy(result_slots(machine, call, false), result, leaves * sizeof *result);
        finish_call(machine);
    } else if (VEC_RESIZE(&machine->stack.result, function->result->leaves + 1)) {
        memcpy(machine->stack.result.items, result, function->result->leaves * sizeof *result);
    } else {
        diag_out_of_memory(machine->diag);
    }
    machine->stack.registers.count = frame.first_register;
    machine->stack.waiting.count = frame.first_waiting;
}

static bool same_scalar(const IrType *a, const IrType *b) {
    return a == b || (a->leaves == b->leaves && a->bits == b->bits && a->size == b->size &&
                      a->kind <= IR_TYPE_POINTER && b->kind <= IR_TYPE_POINTER);
}

static bool is_pair(const IrType *type) {
    return (type->kind == IR_TYPE_STRUCT || type->kind == IR_TYPE_ARRAY) && type->leaves == 2;
}

// Two registers are a struct in IR for x86-64, and an array in IR for AArch64 or RISC-V.
static bool same_layout(const IrType *a, const IrType *b) {
    return same_scalar(a, b) ||
           (is_pair(a) && is_pair(b) && same_scalar(type_leaf(a, 0), type_leaf(b, 0)) &&
            same_scalar(type_leaf(a, 1), type_leaf(b, 1)));
}

bool calls_suits(const IrFunction *function, const IrInstruction *call) {
    uint32_t count = call->operand_count - 1;
    bool suits = (function->is_variadic ? count >= function->parameter_count
                                        : count == function->parameter_count) &&
                 (call->type->kind == IR_TYPE_VOID || same_layout(call->type, function->result));
    for (uint32_t i = 0; suits && i < function->parameter_count; i++) {
        suits = same_layout(call->operands[i].type, function->parameters[i].type);
    }
    return suits;
}

// The run-time library is compiled for x86-64. With one possible callee, the caller's ABI is
// likelier to be at fault than the program.
static void reject_call(Machine *machine, const IrFunction *function) {
    const Frame *frame = machine_frame(machine);
    if (function->is_runtime && !frame->call_untried && !frame->call_finished) {
        machine_refuse(machine,
                       "'%s' is called with other types than it has on x86-64; compile with "
                       "--target=x86_64-pc-linux-gnu",
                       function->source_name);
    } else {
        machine_fail_if(machine, NUM_ONE, "call of a function through another type than its own");
    }
}

static void call_defined(Machine *machine, const IrFunction *function, const IrInstruction *call) {
    ValueList arguments = {0};
    size_t depth = machine->stack.frames.count;
    if (!calls_suits(function, call)) {
        reject_call(machine, function);
    } else if (calls_gather_arguments(machine, call, &arguments)) {
        if (call->operands[call->operand_count - 1].type->address_space == HINT_ADDRESS_SPACE &&
            !machine_is_replay(machine)) {
            host_hint_call(machine, function, &arguments, result_slots(machine, call, false));
        } else if ((machine->scan && (sweep_enter_call(machine, call, function) ||
                                      cursors_may_concern(machine, function))) ||
                   !machine->repeater ||
                   !machine->repeater->call(machine, function, &arguments,
                                            result_slots(machine, call, false))) {
            calls_enter(machine, function, arguments.items);
        }
    }
    if (function->is_variadic && machine->stack.frames.count > depth) {
        variadic_receive(machine, call, arguments.items);
    }
    VEC_FREE(&arguments);
}

bool calls_gather_arguments(Machine *machine, const IrInstruction *call, ValueList *arguments) {
    bool done = VEC_RESERVE(arguments, 1) || diag_out_of_memory(machine->diag);
    for (uint32_t i = 0; done && i + 1 < call->operand_count; i++) {
        done = machine_accepts(machine, call->operands[i].type);
        machine_spend(machine, done ? call->operands[i].type->leaves : 0);
        const Value *leaves = done ? machine_operand(machine, call->operands[i]) : NULL;
        for (uint64_t k = 0; done && k < call->operands[i].type->leaves; k++) {
            done = MACHINE_PUSH(machine, arguments, leaves[k]);
        }
    }
    return done;
}

// Narrows the thread to the next function that the pointer may hold. NULL if there is none.
static const IrFunction *next_target(Machine *machine, Value callee) {
    Frame *frame = machine_frame(machine);
    const IrFunction *function = NULL;
    NumberList targets = {0};
    callee = value_resolve(&machine->guards, machine->guard, callee);
    if (!machine->segment || !machine->pooler->find_callees(machine, callee.origin, &targets)) {
        machine_targets(machine, callee.origin, &targets);
    }
    for (size_t i = 0; !function && i < targets.count; i++) {
        uint32_t number = targets.items[i];
        if (number > frame->call_target && numbered_function(machine->module, number)) {
            Term hit = trace_equal(machine->trace, callee.bits, allocation_address(number).bits);
            GuardPair sides = guard_split(&machine->guards, machine->guard, hit);
            function = sides.if_set ? numbered_function(machine->module, number) : NULL;
            machine->guard = function ? sides.if_set : machine->guard;
            frame->call_untried = function ? sides.if_clear : NO_GUARD;
            frame->call_target = number;
        }
    }
    VEC_FREE(&targets);
    return function;
}

void calls_begin(Machine *machine, const IrInstruction *instruction) {
    IrOperand callee = instruction->operands[instruction->operand_count - 1];
    size_t depth = machine->stack.frames.count;
    machine_frame(machine)->call = instruction;
    const IrFunction *function = ir_direct_callee(machine->module, instruction);
    function = function ? function : next_target(machine, *machine_operand(machine, callee));
    if (!function) {
        machine_fail_if(machine, NUM_ONE, "call through a null or invalid function pointer");
    } else if (function->block_count) {
        call_defined(machine, function, instruction);
    } else if (intrinsic_for(machine, function)) {
        Value *result = result_slots(machine, instruction, false);
        if (!machine->segment || !machine->pooler->call(machine, function, result)) {
            intrinsic_run(machine, intrinsic_for(machine, function), function, instruction, result);
        }
    } else {
        missing_refuse(machine, function);
    }
    if (machine->stack.frames.count == depth) {
        finish_call(machine);
    }
}
