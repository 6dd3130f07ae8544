// The heap, the stack, blocks of bytes, and variadic arguments.
#include <string.h>

#include "intrinsics/intrinsics.h"
#include "trace/word.h"

// A process on x86-64 has no more addresses, so a larger request fails natively too.
enum { ADDRESS_BITS = 47 };

static Term is_impossible(Trace *trace, Term size) {
    return trace_not(trace, trace_is_zero(trace, trace_halves(trace, size, ADDRESS_BITS).high));
}

// The variable comes from the run-time library, and only if the program uses errno.
static void report_no_memory(Machine *machine, Term condition) {
    enum { LINUX_ENOMEM = 12, ERRNO_BYTES = 4 };
    for (uint32_t i = 0; !num_is(condition, 0) && i < machine->module->global_count; i++) {
        machine_spend(machine, 1);
        if (strcmp(machine->module->globals[i].name, "__assigner_errno") == 0) {
            machine_store_bytes(machine, condition, allocation_address(global_number(i)),
                                ERRNO_BYTES, 1, (Value){num_small(LINUX_ENOMEM), NUM_ZERO});
        }
    }
}

static void allocate_or_null(Call *call, Term size) {
    Trace *trace = call->trace;
    Term refused = is_impossible(trace, size);
    report_no_memory(call->machine, refused);
    if (!num_is(refused, 1)) {
        size = trace_halves(trace, size, ADDRESS_BITS).low;
        Value pointer = machine_allocate(call->machine, ALLOCATION_HEAP,
                                         trace_select(trace, refused, NUM_ZERO, size));
        *call->result = value_merge(trace, refused, (Value){0}, pointer);
    }
}

// `variant` is the argument that holds the size. Every address is aligned to 4 GB.
static void run_malloc(Call *call) {
    allocate_or_null(call, call_bits(call, (uint32_t)call->variant));
}

static void run_calloc(Call *call) {
    allocate_or_null(call, trace_mul(call->trace, call_bits(call, 0), call_bits(call, 1)));
}

static void run_new(Call *call) {
    Term size = call_bits(call, 0);
    if (!machine_pin(call->machine, size, "the size of an allocation")) {
        machine_fail_if(call->machine, is_impossible(call->trace, size),
                        "'new' throws std::bad_alloc: the size is negative or too large");
        *call->result = machine_allocate(call->machine, ALLOCATION_HEAP, size);
    }
}

static void run_free(Call *call) {
    machine_deallocate(call->machine, *call_leaves(call, 0));
}

// The size of the allocation that the pointer came from, or zero.
static Term allocation_size(Machine *machine, Value pointer) {
    NumberList targets = {0};
    Term origin = guard_resolve(&machine->guards, machine->guard, pointer.origin);
    Term size = NUM_ZERO;
    machine_targets(machine, origin, &targets);
    for (size_t i = 0; i < targets.count; i++) {
        const Allocation *allocation = memory_find(&machine->memory, targets.items[i]);
        Term hit = trace_equal(machine->trace, origin, num_small(targets.items[i]));
        size = allocation ? trace_select(machine->trace, hit, allocation->size, size) : size;
    }
    VEC_FREE(&targets);
    return size;
}

static void run_allocation_size(Call *call) {
    call->result->bits = allocation_size(call->machine, *call_leaves(call, 0));
}

// A request that fails leaves the old block as it is. As in glibc, a size of zero frees the old
// block and gives no new one.
static void run_realloc(Call *call) {
    Machine *machine = call->machine;
    Trace *trace = call->trace;
    Value old = *call_leaves(call, 0);
    Term size = call_bits(call, 1);
    Term refused = is_impossible(trace, size);
    Term kept =
        word_extreme(trace, EXTREME_UMIN, allocation_size(machine, old), size, IR_POINTER_BITS);
    Term only_frees = trace_and(trace, trace_is_zero(trace, size),
                                trace_not(trace, trace_is_zero(trace, old.bits)));
    allocate_or_null(call, size);
    machine_copy(machine, *call->result, old, trace_select(trace, refused, NUM_ZERO, kept));
    *call->result = value_merge(trace, only_frees, (Value){0}, *call->result);
    if (machine_is_running(machine)) {
        machine_deallocate(machine, value_merge(trace, refused, (Value){0}, old));
    }
}

// The C functions return their first argument, and LLVM's return nothing.
static void run_copy(Call *call) {
    machine_copy(call->machine, *call_leaves(call, 0), *call_leaves(call, 1), call_bits(call, 2));
    if (call->instruction->type->leaves) {
        *call->result = *call_leaves(call, 0);
    }
}

static void run_fill(Call *call) {
    machine_fill(call->machine, *call_leaves(call, 0),
                 word_wrap(call->trace, call_bits(call, 1), 8), call_bits(call, 2));
    if (call->instruction->type->leaves) {
        *call->result = *call_leaves(call, 0);
    }
}

// The saved "pointer" is the number of the next allocation.
static void stack_save(Call *call) {
    call->result->bits = num_small(call->machine->memory.next_number);
}

static void stack_restore(Call *call) {
    Machine *machine = call->machine;
    Term saved = guard_resolve(&machine->guards, machine->guard, call_bits(call, 0));
    uint64_t number = num_low_u64(trace_range(call->trace, saved).high);
    size_t first = machine->stack.allocas.count;
    while (first > machine_frame(machine)->first_alloca &&
           machine->stack.allocas.items[first - 1] >= number) {
        first--;
    }
    machine_unwind_stack(machine, first, false);
}

static void mask_pointer(Call *call) {
    for (uint64_t i = 0; i < call->instruction->type->leaves; i++) {
        Value pointer = call_leaves(call, 0)[i];
        call->result[i] = (Value){
            trace_and(call->trace, pointer.bits, call_leaves(call, 1)[i].bits), pointer.origin};
    }
}

// The address in an entry of the form trunc(address - table), or NULL.
static const Value *relative_target(Machine *machine, uint32_t entry) {
    static const IrOpcode STEPS[] = {IR_TRUNC, IR_SUB};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        const IrInstruction *expression = machine->module->constants[entry].expression;
        if (!expression || expression->opcode != STEPS[i]) {
            return NULL;
        }
        entry = expression->operands[0].index;
    }
    return machine_constant(machine, entry);
}

// 32-bit distances cannot span our addresses, which are 4 GB apart, so this reads the expressions
// that the table was written with.
static void load_relative(Call *call) {
    Machine *machine = call->machine;
    const IrModule *module = machine->module;
    IrOperand table = call->instruction->operands[0];
    const IrConstant *entries = NULL;
    if (table.is_constant && module->constants[table.index].kind == IR_CONSTANT_GLOBAL) {
        const IrGlobal *global = &module->globals[module->constants[table.index].index];
        bool is_fixed = global->is_constant && global->initializer != IR_NONE;
        entries = is_fixed ? &module->constants[global->initializer] : NULL;
    }
    bool is_table =
        entries && entries->kind == IR_CONSTANT_AGGREGATE && entries->type->kind == IR_TYPE_ARRAY;
    Term missed = NUM_ONE;
    for (uint64_t i = 0; is_table && i < entries->type->count; i++) {
        machine_spend(machine, STEPS_PER_INSTRUCTION);
        const Value *target = relative_target(machine, entries->elements[i]);
        Num offset = num_small((int64_t)(i * entries->type->element->size));
        Term hit = trace_equal(call->trace, call_bits(call, 1), offset);
        is_table = target != NULL;
        *call->result = target ? value_merge(call->trace, hit, *target, *call->result) : (Value){0};
        missed = trace_and(call->trace, missed, trace_not(call->trace, hit));
    }
    if (!is_table) {
        machine_refuse(machine, "llvm.load.relative needs a constant table of addresses");
    }
    machine_fail_if(machine, missed, "memory access out of bounds");
}

static void start_list(Call *call) {
    variadic_start(call->machine, *call_leaves(call, 0));
}

static void copy_list(Call *call) {
    machine_copy(call->machine, *call_leaves(call, 0), *call_leaves(call, 1),
                 num_small(VA_LIST_BYTES));
}

const Intrinsic MEMORY_INTRINSICS[] = {
    {"malloc", "pi", run_malloc, 0},
    {"llvm.assigner.malloc.", "pi", run_malloc, 0},
    {"aligned_alloc", "pii", run_malloc, 1},
    {"calloc", "pii", run_calloc, 0},
    {"realloc", "ppi", run_realloc, 0},
    {"free", "vp", run_free, 0},
    {"llvm.assigner.free.", "vp", run_free, 0},
    {"_Znwm", "pi", run_new, 0},
    {"_Znam", "pi", run_new, 0},
    {"_ZnwmSt11align_val_t", "pii", run_new, 0},
    {"_ZnamSt11align_val_t", "pii", run_new, 0},
    {"_ZnwmRKSt9nothrow_t", "pip", run_malloc, 0},
    {"_ZnamRKSt9nothrow_t", "pip", run_malloc, 0},
    {"_ZnwmSt11align_val_tRKSt9nothrow_t", "piip", run_malloc, 0},
    {"_ZnamSt11align_val_tRKSt9nothrow_t", "piip", run_malloc, 0},
    {"_ZdlPv", "vp", run_free, 0},
    {"_ZdaPv", "vp", run_free, 0},
    {"_ZdlPvm", "vpi", run_free, 0},
    {"_ZdaPvm", "vpi", run_free, 0},
    {"_ZdlPvSt11align_val_t", "vpi", run_free, 0},
    {"_ZdaPvSt11align_val_t", "vpi", run_free, 0},
    {"_ZdlPvmSt11align_val_t", "vpii", run_free, 0},
    {"_ZdaPvmSt11align_val_t", "vpii", run_free, 0},
    {"_ZdlPvRKSt9nothrow_t", "vpp", run_free, 0},
    {"_ZdaPvRKSt9nothrow_t", "vpp", run_free, 0},
    {"_ZdlPvSt11align_val_tRKSt9nothrow_t", "vpip", run_free, 0},
    {"_ZdaPvSt11align_val_tRKSt9nothrow_t", "vpip", run_free, 0},
    {"memcpy", "pppi", run_copy, 0},
    {"memmove", "pppi", run_copy, 0},
    {"memset", "ppii", run_fill, 0},
    {"__assigner_move_short", "vppl", run_copy, 0},
    {"__assigner_fill_short", "vpil", run_fill, 0},
    {"__assigner_allocation_size", "lp", run_allocation_size, 0},
    {"llvm.memcpy.", NULL, run_copy, 0},
    {"llvm.memmove.", NULL, run_copy, 0},
    {"llvm.memset.", NULL, run_fill, 0},
    {"llvm.stacksave.", NULL, stack_save, 0},
    {"llvm.stackrestore.", NULL, stack_restore, 0},
    {"llvm.ptrmask.", NULL, mask_pointer, 0},
    {"llvm.load.relative.", NULL, load_relative, 0},
    {"llvm.va_start.", NULL, start_list, 0},
    {"llvm.va_copy.", NULL, copy_list, 0},
    {0},
};
