// The heap, the stack, blocks of bytes, and variadic arguments.
#include "intrinsics/intrinsics.h"
#include "trace/word.h"

// No object can be larger than PTRDIFF_MAX, so such a request fails natively too.
static Term is_impossible(Trace *trace, Term size) {
    return trace_not(trace,
                     trace_is_zero(trace, trace_halves(trace, size, IR_POINTER_BITS - 1).high));
}

static void allocate_or_null(Call *call, Term size) {
    Trace *trace = call->trace;
    Term refused = is_impossible(trace, size);
    if (!num_is(refused, 1)) {
        size = trace_halves(trace, size, IR_POINTER_BITS - 1).low;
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

// A request that fails leaves the old block as it is.
static void run_realloc(Call *call) {
    Machine *machine = call->machine;
    Trace *trace = call->trace;
    Value old = *call_leaves(call, 0);
    Term size = call_bits(call, 1);
    Term refused = is_impossible(trace, size);
    Term kept =
        word_extreme(trace, EXTREME_UMIN, allocation_size(machine, old), size, IR_POINTER_BITS);
    allocate_or_null(call, size);
    machine_copy(machine, *call->result, old, trace_select(trace, refused, NUM_ZERO, kept));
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
    size_t first = machine->allocas.count;
    while (first > machine_frame(machine)->first_alloca &&
           machine->allocas.items[first - 1] >= number) {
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

// x86-64's va_list: two offsets into saved registers, then a pointer to the stack. Offsets at their
// ends say that all arguments are on the stack.
enum { VA_LIST_BYTES = 24, LAST_INTEGER_OFFSET = 48, LAST_FLOAT_OFFSET = 176 };

static void variadic_start(Call *call) {
    Machine *machine = call->machine;
    Value list = *call_leaves(call, 0);
    Value offsets = {num_small((int64_t)LAST_FLOAT_OFFSET << 32 | LAST_INTEGER_OFFSET), NUM_ZERO};
    machine_store_bytes(machine, NUM_ONE, list, 8, 1, offsets);
    machine_store_bytes(machine, NUM_ONE, pointer_add(call->trace, list, num_small(8)), 8, 1,
                        machine_frame(machine)->variadic);
}

static void variadic_copy(Call *call) {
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
    {"memcpy", "pppi", run_copy, 0},
    {"memmove", "pppi", run_copy, 0},
    {"memset", "ppii", run_fill, 0},
    {"llvm.memcpy.", NULL, run_copy, 0},
    {"llvm.memmove.", NULL, run_copy, 0},
    {"llvm.memset.", NULL, run_fill, 0},
    {"llvm.stacksave.", NULL, stack_save, 0},
    {"llvm.stackrestore.", NULL, stack_restore, 0},
    {"llvm.ptrmask.", NULL, mask_pointer, 0},
    {"llvm.load.relative.", NULL, load_relative, 0},
    {"llvm.va_start.", NULL, variadic_start, 0},
    {"llvm.va_copy.", NULL, variadic_copy, 0},
    {0},
};
