// The state of one attempt at a run, and what instructions and intrinsics may do with it.
//
// Nothing here returns an error. An error goes to `diag`, and a certain failure ends the current
// thread; either way machine_is_running turns false, and values that are returned mean nothing.
#ifndef ASSIGNER_INTERP_MACHINE_H
#define ASSIGNER_INTERP_MACHINE_H

#include "interp/interp.h"
#include "interp/memory/candidates.h"
#include "interp/memory/memory.h"
#include "support/text.h"

// What has decided, in one round of a loop or one level of a recursion, whether it goes on.
typedef struct {
    uint64_t constants; // a hash of the constants that its exits compared
    bool has_constant_test;
    const IrInstruction *public_test; // the first test that depended on public inputs only
} Steering;

typedef struct {
    const FlowLoop *loop;
    Guard guard; // at the start of this round
    uint64_t rounds;
    uint64_t unknown_rounds; // from the first in which some threads left and others stayed
    uint64_t stalled_rounds; // the latest of those, in a row, in which no constants advanced
    Steering steering;
    uint64_t earlier_constants;
    bool advances;              // its exits compare constants that changed in the last round
    TermList public_conditions; // of `steering.public_test`, in each round
} ActiveLoop;

typedef struct {
    const Flow *flow;
    const IrInstruction *next;
    const IrInstruction *call; // the one in progress
    uint32_t position;         // of the current block
    uint32_t cursor;           // where the search for the next block goes on
    uint32_t doomed_waiting;
    uint32_t site; // of the call that made it, once a failure has needed one
    size_t first_register;
    size_t first_waiting;
    size_t first_loop;
    size_t first_alloca;
    Guard entry;
    Guard returned;
    Value variadic;              // points to the further arguments
    uint8_t register_offsets[2]; // where those in integer and in vector registers start
    // An indirect call runs one target after another.
    Guard call_untried;
    Guard call_finished;
    uint32_t call_target;
    // For recursion.
    uint32_t outer; // the previous frame of this function, plus one
    uint64_t unknown_depth;
    Steering steering;
    Term public_condition;
} Frame;

typedef struct {
    const IrType *type; // NULL for a prime that the program gave as a number
    Num prime;
} KnownField;

typedef struct {
    Execution *execution;
    const IrModule *module;
    Trace *trace;
    Diag *diag;
    Guards guards;
    Memory memory;
    Guard guard; // of the current thread, or NO_GUARD between threads
    const IrInstruction *instruction;
    VEC(Frame) frames;
    ValueList registers;
    VEC(Guard) waiting; // for each block of each frame, the thread that has arrived there
    VEC(ActiveLoop) loops;
    VEC(uint32_t) allocas;
    uint32_t *innermost; // by function: its newest frame, plus one
    Value **constants;   // by constant, as far as needed
    Arena arena;
    ValueList result;    // of the outermost call
    VEC(uint32_t) marks; // by trace node, for searches
    uint32_t mark;
    Candidates candidates;
    VEC(KnownField) fields;
    Limits limits;
    uint64_t instructions;
    uint32_t unchecked;          // counts towards the next check of the limits
    uint64_t extra_instructions; // what the slow ones count for besides
    uint64_t earlier_limbs;      // the pool's counts when the machine started
    uint64_t earlier_number_bytes;
    uint64_t last_comparison; // a hash of the last two constants compared
    bool has_made_up_pointer; // from an integer that came from no allocation
    bool is_over_limit;
    bool wants_restart;
    uint32_t outer_site; // of the call that this machine replays, or IR_NONE
    Text *printed;       // only outside the circuit, where all values are constants
} Machine;

MUST_USE bool machine_init(Machine *machine, Execution *execution, Trace *trace);
void machine_free(Machine *machine);

// Calls a function from outside any frame, and runs until it returns.
void machine_run(Machine *machine, const IrFunction *function, const Value *arguments);

static inline bool machine_is_running(const Machine *machine) {
    return machine->guard != NO_GUARD && diag_ok(machine->diag) && !machine->wants_restart;
}

static inline Frame *machine_frame(const Machine *machine) {
    return &VEC_LAST(&machine->frames);
}

static inline Term machine_guard(const Machine *machine) {
    return guard_term(&machine->guards, machine->guard);
}

#define MACHINE_PUSH(machine, vec, ...)                                                            \
    (VEC_PUSH(vec, __VA_ARGS__) || diag_out_of_memory((machine)->diag))

// limits.c

Limits limits_with_defaults(Limits limits);

// If not, refuses the program.
bool machine_within_limits(Machine *machine);

// failure.c

// The program fails if it gets here with the bit set. The cause must outlive the execution.
void machine_fail_if(Machine *machine, Term bit, const char *cause);
void machine_fail_as(Machine *machine, Term bit, assigner_status status, const char *cause);

// Ends the run with an error at the current instruction.
void machine_refuse(Machine *machine, const char *format, ...) PRINTF_LIKE(2, 3);

// Whether it is from the run-time library or from a header of ours or the system's.
bool function_is_library(const IrFunction *function);

// The site of the current instruction.
uint32_t machine_site(Machine *machine);

// Text that lives as long as the execution.
const char *machine_format(Machine *machine, const char *format, ...) PRINTF_LIKE(2, 3);

// assertions.c

// The current block's terminator has split the thread so.
void assertions_note_branch(Machine *machine, GuardPair sides);

// The current thread fails if the bit is set.
void assertions_note_failure(Machine *machine, Failure failure, Term bit);

// registers.c

// The leaves of an operand, valid until the next call of a function.
const Value *machine_operand(Machine *machine, IrOperand operand);
Value *machine_slots(const Machine *machine, uint32_t slot);

// Completes an instruction whose result, if it has one, is in its register.
void machine_commit(Machine *machine, const IrInstruction *instruction);

// Whether we can compute with the type; if not, refuses it.
bool machine_accepts(Machine *machine, const IrType *type);

// constants.c

const Value *machine_constant(Machine *machine, uint32_t index);

// The allocation with this number, initialised, or NULL if there is none.
Allocation *machine_allocation(Machine *machine, uint64_t number);

static inline uint32_t global_number(uint32_t global) {
    return 1 + global;
}

static inline uint32_t function_number(const IrModule *module, uint32_t function) {
    return 1 + module->global_count + function;
}

// The function with this allocation number, or NULL.
static inline const IrFunction *numbered_function(const IrModule *module, uint64_t number) {
    uint64_t index = number - function_number(module, 0);
    return index < module->function_count ? &module->functions[index] : NULL;
}

// operations.c and vectors.c: instructions that only compute a value.

void machine_compute(Machine *machine, const IrInstruction *instruction, Value *result);
void machine_rearrange(Machine *machine, const IrInstruction *instruction, Value *result);

// pointer.c

typedef VEC(uint32_t) NumberList;

// Gives an integer without an origin the one that its address suggests.
Value pointer_from_integer(Machine *machine, Value integer);

// A bit that is clear where the thread has named an allocation of a branch that was not taken.
Term machine_has_allocated(const Machine *machine, const Allocation *allocation);

// The allocation numbers that an origin may have, in increasing order and without 0.
void machine_targets(Machine *machine, Term origin, NumberList *targets);

// At least the number of bytes from the pointer to the end of its allocation.
uint64_t machine_extent(Machine *machine, Value pointer);

// a - b with a small range, if both are known to be near the start of the same allocation.
bool pointer_distance(Machine *machine, Value a, Value b, Term *distance);

Value pointer_add(Trace *trace, Value pointer, Term offset);

// access.c

// These happen, and can fail, only where `condition` is set.
Value machine_load_bytes(Machine *machine, Term condition, Value pointer, uint32_t size,
                         uint64_t alignment);
void machine_store_bytes(Machine *machine, Term condition, Value pointer, uint32_t size,
                         uint64_t alignment, Value value);

// The allocation and offset of a constant pointer to `size` bytes, checked; otherwise NULL.
Allocation *machine_locate(Machine *machine, Value pointer, uint64_t size, bool writes,
                           uint64_t *offset);

// transfer.c

void machine_load(Machine *machine, Value pointer, const IrType *type, uint64_t alignment,
                  Value *leaves);
void machine_store(Machine *machine, Value pointer, const IrType *type, uint64_t alignment,
                   const Value *leaves);

// Appends a string whose bytes are constants, without its final zero. False if one is not.
bool machine_read_string(Machine *machine, Value pointer, size_t most, Text *text);

// blocks.c

// The two may overlap.
void machine_copy(Machine *machine, Value to, Value from, Term size);
void machine_fill(Machine *machine, Value to, Term byte, Term size);

// lifetime.c

Value machine_allocate(Machine *machine, AllocationKind kind, Term size);
void machine_deallocate(Machine *machine, Value pointer);

// The variable's block is entered, which clears it, or is left.
void machine_mark_scope(Machine *machine, Value pointer, bool is_entered);

// Frees the allocas from this one on, for the current thread or for all.
void machine_unwind_stack(Machine *machine, size_t first_alloca, bool for_all);

// control.c

// Finds the frame's next thread and block. False if none is left.
bool control_next_block(Machine *machine);
void control_terminator(Machine *machine, const IrInstruction *instruction);

// Adds the current thread to those that wait in `guard`, with its values merged into theirs.
void control_merge(Machine *machine, Guard *guard, Value *merged, const Value *values,
                   uint64_t count);

// calls.c

void calls_begin(Machine *machine, const IrInstruction *instruction);
void calls_return(Machine *machine);

// Appends the leaves of all the arguments.
bool calls_gather_arguments(Machine *machine, const IrInstruction *call, ValueList *arguments);

// Starts a defined function; `arguments` has the leaves of all its parameters.
void calls_enter(Machine *machine, const IrFunction *function, const Value *arguments);

// bounds.c: how far loops and recursion unroll.

void bounds_observe(Machine *machine, const IrInstruction *branch);
void bounds_next_round(Machine *machine, ActiveLoop *active);
void bounds_enter(Machine *machine, Frame *frame);

// Running off the end of an array does not bound a loop: that is done as for an endless one.
void bounds_overrun(Machine *machine);

// After an error: if a loop or recursion of unknown length may have caused it, bounds that instead.
void bounds_recover(Machine *machine);

// pin.c

// Makes a term constant in the next attempt, if it depends on public inputs only.
bool machine_pin(Machine *machine, Term term, const char *reason);

// entry.c

void entry_run(Machine *machine);

#endif
