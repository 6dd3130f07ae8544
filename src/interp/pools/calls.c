// The built-in functions that work otherwise in a segment.
#include "interp/pools/state.h"

#include "interp/run/intrinsic.h"
#include "ir/causes.h"
#include "trace/node.h"
#include "trace/word.h"

static bool is_named(const IrFunction *function, const char *name) {
    size_t length = strlen(name);
    return name[length - 1] == '.' ? strncmp(function->name, name, length) == 0
                                   : strcmp(function->name, name) == 0;
}

static Value argument(Machine *machine, uint32_t index) {
    return value_resolve(&machine->guards, machine->guard,
                         *machine_operand(machine, machine->instruction->operands[index]));
}

// Whether the call has these arguments: 'p' a pointer, 'i' an integer. It may have more.
static bool takes(const IrInstruction *call, const char *letters) {
    bool suits = call->operand_count > strlen(letters);
    for (uint32_t i = 0; suits && letters[i]; i++) {
        suits =
            call->operands[i].type->kind == (letters[i] == 'p' ? IR_TYPE_POINTER : IR_TYPE_INTEGER);
    }
    return suits;
}

// Its loop then takes the rounds that it needs from the budget.
static void call_library(Machine *machine, const char *name, uint32_t count) {
    enum { MOST_ARGUMENTS = 3 };
    Value arguments[MOST_ARGUMENTS];
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = argument(machine, i);
    }
    for (uint32_t i = 0; i < machine->module->function_count; i++) {
        const IrFunction *function = &machine->module->functions[i];
        if (function->is_runtime && function->parameter_count == count &&
            is_named(function, name)) {
            machine_spend(machine, i);
            calls_enter(machine, function, arguments);
            return;
        }
    }
    machine_refuse(machine, "a budget needs a program that was loaded for one");
}

static void move_short(SegmentRun *run, bool is_fill) {
    enum { LENGTH_BITS = 4 };
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    Term size = argument(machine, 2).bits;
    Term length = run_guess(run, size, LENGTH_BITS, GUESS_PLAIN, run_guard_set(run, NUM_ONE));
    Term excess = trace_add(trace, trace_mul(trace, trace_sub(trace, size, length), num_small(2)),
                            trace_less(trace, num_small(CELL_BYTES), length));
    run_require_zero(run, NUM_ONE, excess, "a short block is longer than 8 bytes");
    Value value = {0};
    if (is_fill) {
        Term byte = word_wrap(trace, argument(machine, 1).bits, 8);
        for (uint32_t at = 0; at < CELL_BYTES; at++) {
            value.bits = trace_concat(trace, value.bits, 8 * at, byte);
        }
    } else {
        ram_access_short(run, argument(machine, 1), length, false, &value);
    }
    ram_access_short(run, argument(machine, 0), length, true, &value);
}

typedef struct {
    uint64_t offset;
    uint32_t size;
    Value value;
} Piece;

bool pooled_move(Machine *machine, Value to, const Value *from, Term byte, Term size) {
    if (term_is_node(size) ||
        (pointer_is_local(machine, to) && (!from || pointer_is_local(machine, *from)))) {
        return false;
    }
    Trace *trace = machine->trace;
    uint64_t alignment = machine->instruction->alignment ? machine->instruction->alignment : 1;
    uint64_t length = num_width(size) <= OFFSET_BITS ? num_low_u64(size) : 0;
    VEC(Piece) pieces = {0}; // all are read before any is written, since the blocks may overlap
    machine_fail_if(machine, num_small(!length), "memory access out of bounds");
    for (uint64_t at = 0; at < length && machine_is_running(machine);) {
        Piece piece = {.offset = at, .size = CELL_BYTES};
        while (piece.size > length - at) {
            piece.size /= 2;
        }
        for (uint32_t i = 0; !from && i < piece.size; i++) {
            piece.value.bits = trace_concat(trace, piece.value.bits, 8 * i, byte);
        }
        if (from) {
            piece.value = machine_load_bytes(machine, NUM_ONE,
                                             pointer_add(trace, *from, num_small((int64_t)at)),
                                             piece.size, (alignment | at) & -(alignment | at));
        }
        machine_spend(machine, STEPS_PER_INSTRUCTION);
        MACHINE_PUSH(machine, &pieces, piece);
        at += piece.size;
    }
    for (size_t i = 0; i < pieces.count; i++) {
        Piece piece = pieces.items[i];
        uint64_t both = alignment | piece.offset;
        machine_store_bytes(machine, NUM_ONE,
                            pointer_add(trace, to, num_small((int64_t)piece.offset)), piece.size,
                            both & -both, piece.value);
    }
    VEC_FREE(&pieces);
    return true;
}

static bool mark_scope(SegmentRun *run) {
    Machine *machine = &run->machine;
    const Flow *flow = machine_frame(machine)->flow;
    bool starts = false;
    uint32_t variable = marked_variable(machine->module, flow, machine->instruction, &starts);
    Value pointer = argument(machine, 0);
    if (pointer_is_local(machine, pointer)) {
        return false;
    }
    if (variable != IR_NONE) {
        const IrInstruction *site = flow->registers[variable].definition;
        uint64_t size =
            site->allocated->size * num_low_u64(machine_operand(machine, site->operands[0])->bits);
        ram_mark_scope(run, site, pointer, starts ? size : 0);
        // Cells are cleared whole, which its alignment would not allow.
        for (uint64_t at = 0; starts && at < size && machine_is_running(machine);
             at += CELL_BYTES) {
            machine_store_bytes(machine, NUM_ONE,
                                pointer_add(machine->trace, pointer, num_small((int64_t)at)),
                                size - at < CELL_BYTES ? (uint32_t)(size - at) : CELL_BYTES,
                                CELL_BYTES, (Value){0});
        }
    }
    return true;
}

static bool move_unknown_size(SegmentRun *run, const IrFunction *function) {
    Machine *machine = &run->machine;
    bool is_fill = is_named(function, "memset") || is_named(function, "llvm.memset.");
    bool is_copy = is_named(function, "memcpy") || is_named(function, "memmove") ||
                   is_named(function, "llvm.memcpy.") || is_named(function, "llvm.memmove.");
    if (!(is_fill || is_copy) || !takes(machine->instruction, is_fill ? "pii" : "ppi") ||
        term_is_constant(argument(machine, 2).bits)) {
        return false;
    }
    call_library(machine, is_fill ? "__assigner_pooled_memset" : "__assigner_pooled_memmove", 3);
    return true;
}

// One answer: where the thread is real the guess equals the index, and is at most the last one.
// The result is that guess, or zero if it is too large, so its bounds keep an access in its bank.
static bool check_index(SegmentRun *run, Value *result) {
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    Term index = argument(machine, 0).bits;
    Term limit = argument(machine, 1).bits;
    if (term_is_constant(index) || term_is_node(limit) || num_is(limit, 0) ||
        num_compare(trace_range(trace, index).high, limit) < 0) {
        return false;
    }
    Num last = trace_sub(trace, limit, NUM_ONE);
    Term guess = run_guess(run, index, num_width(last), GUESS_PLAIN, run_guard_set(run, NUM_ONE));
    Term is_beyond = trace_less(trace, last, guess);
    Term error =
        trace_sub(trace, word_congruent(trace, index, machine->instruction->type->bits), guess);
    run_require_zero(run, NUM_ONE, trace_concat(trace, is_beyond, 1, error), CAUSE_INDEX);
    *result = (Value){node_keep_bounds(trace, trace_select(trace, is_beyond, NUM_ZERO, guess),
                                       (Range){NUM_ZERO, last}),
                      NUM_ZERO};
    return true;
}

// The frame's variables are older than a mark from the flat run, though they have been made again.
static bool restore_flat_stack(SegmentRun *run) {
    Machine *machine = &run->machine;
    Num saved = trace_range(machine->trace, argument(machine, 0).bits).high;
    ram_end_flat_arrays(run, argument(machine, 0).bits);
    if (machine->stack.frames.count > 1 || num_compare(saved, num_small(FIRST_LOCAL)) >= 0) {
        return false;
    }
    if (machine->stack.allocas.count > run->variable_count) {
        machine_unwind_stack(machine, run->variable_count, false);
    }
    return true;
}

bool pooled_call(Machine *machine, const IrFunction *function, Value *result) {
    SegmentRun *run = machine->segment;
    const IrInstruction *call = machine->instruction;
    bool gives_number = call->type->kind == IR_TYPE_INTEGER && call->type->bits == IR_POINTER_BITS;
    if (is_named(function, "__assigner_move_short") && takes(call, "ppi")) {
        move_short(run, false);
    } else if (is_named(function, "__assigner_fill_short") && takes(call, "pii")) {
        move_short(run, true);
    } else if (is_named(function, "__assigner_check_index.") && takes(call, "ii") &&
               call->type == call->operands[0].type) {
        return check_index(run, result);
    } else if (is_named(function, "realloc") && takes(call, "pi")) {
        call_library(machine, "__assigner_pooled_realloc", 2);
    } else if (is_named(function, "__assigner_allocation_size") && takes(call, "p") &&
               gives_number) {
        *result = (Value){header_size(run, argument(machine, 0)), NUM_ZERO};
    } else if (is_named(function, "__assigner_extent") && takes(call, "p") && gives_number &&
               !pointer_is_local(machine, argument(machine, 0))) {
        *result = (Value){num_small(UINT32_MAX), NUM_ZERO};
    } else if ((is_named(function, "__assigner_scope_start") ||
                is_named(function, "__assigner_scope_end")) &&
               takes(call, "p")) {
        return mark_scope(run);
    } else if (is_named(function, "llvm.stackrestore.") && takes(call, "p")) {
        return restore_flat_stack(run);
    } else if (is_named(function, "llvm.va_start.") &&
               num_is(machine_frame(machine)->variadic.origin, 0)) {
        machine_refuse(machine,
                       "under a budget, va_start cannot follow a loop that the data steers");
    } else {
        return move_unknown_size(run, function);
    }
    return true;
}

static void note_address(const IrModule *module, uint32_t constant, bool *is_taken) {
    if (module->constants[constant].kind == IR_CONSTANT_FUNCTION) {
        is_taken[module->constants[constant].index] = true;
    }
}

static void note_operands(const IrModule *module, const IrInstruction *instruction,
                          bool *is_taken) {
    for (uint32_t i = 0; i < instruction->operand_count - (instruction->opcode == IR_CALL); i++) {
        if (instruction->operands[i].is_constant) {
            note_address(module, instruction->operands[i].index, is_taken);
        }
    }
}

static void find_taken_addresses(const IrModule *module, bool *is_taken) {
    for (uint32_t i = 0; i < module->function_count; i++) {
        for (uint32_t k = 0; k < module->functions[i].instruction_count; k++) {
            note_operands(module, &module->functions[i].instructions[k], is_taken);
        }
    }
    for (uint32_t i = 0; i < module->global_count; i++) {
        if (module->globals[i].initializer != IR_NONE) {
            note_address(module, module->globals[i].initializer, is_taken);
        }
    }
    for (uint32_t i = 0; i < module->constant_count; i++) {
        const IrConstant *constant = &module->constants[i];
        for (uint64_t k = 0; constant->kind == IR_CONSTANT_AGGREGATE && k < constant->type->count;
             k++) {
            note_address(module, constant->elements[k], is_taken);
        }
        if (constant->kind == IR_CONSTANT_EXPRESSION) {
            note_operands(module, constant->expression, is_taken);
        }
    }
}

// A pointer of unknown origin may name any function of its type whose address the program takes.
bool pooled_callees(Machine *machine, Term origin, NumberList *targets) {
    const IrModule *module = machine->module;
    Pools *pools = machine->pools;
    Origins origins = origins_of(machine, origin);
    VEC_FREE(&origins.numbers);
    if (!origins.may_be_unknown) {
        return false;
    }
    if (!pools->is_address_taken) {
        pools->is_address_taken = ARENA_NEW(&pools->arena, bool, module->function_count);
        if (!machine_got_memory(machine, pools->is_address_taken)) {
            return true;
        }
        find_taken_addresses(module, pools->is_address_taken);
    }
    machine_spend(machine, module->function_count);
    for (uint32_t i = 0; i < module->function_count; i++) {
        const IrFunction *function = &module->functions[i];
        if (pools->is_address_taken[i] && calls_suits(function, machine->instruction) &&
            (function->block_count || intrinsic_for(machine, function))) {
            MACHINE_PUSH(machine, targets, function_number(module, i));
        }
    }
    return true;
}

// The frame's variables that have outlasted a segment end with it.
void pooled_return(Machine *machine) {
    SegmentRun *run = machine->segment;
    const Frame *frame = machine_frame(machine);
    const IrFunction *function = frame->flow->function;
    machine->guard = guard_settle(&machine->guards, frame->returned);
    machine_spend(machine, function->parameter_count + function->blocks[0].count);
    for (uint32_t i = 0;
         i < function->parameter_count + function->blocks[0].count && machine_is_running(machine);
         i++) {
        bool is_parameter = i < function->parameter_count;
        const IrInstruction *site =
            is_parameter
                ? NULL
                : &function
                       ->instructions[function->blocks[0].first + i - function->parameter_count];
        if (is_parameter ? !function->parameters[i].byval
                         : !instruction_is_variable(function, site)) {
            continue;
        }
        Value pointer =
            *machine_slots(machine, frame->flow->registers[site ? site->result : i].slot);
        if (!pointer_is_local(machine, pointer)) {
            ram_mark_scope(run, site, pointer, 0);
        }
    }
}
