// The state of one attempt at a run, and the ways in which it ends.
//
// Nothing here returns an error. An error goes to `diag`, and a certain failure ends the current
// thread; either way machine_is_running turns false, and values that are returned mean nothing.
#ifndef ASSIGNER_INTERP_MACHINE_MACHINE_H
#define ASSIGNER_INTERP_MACHINE_MACHINE_H

#include "interp/machine/execution.h"
#include "interp/machine/stack.h"
#include "interp/memory/candidates.h"
#include "support/text.h"

// The work that has been done, and may be.
typedef struct {
    Limits limits;
    uint64_t instructions;
    uint64_t steps;          // what the slow ones count for besides
    uint64_t written_off;    // instructions' worth of work, in recordings that were not played
    uint64_t recorded_bytes; // of host calls and of the causes of failures
    uint64_t placed;         // nodes that its calls of units stand for
    Usage allowed;           // the limits, or what the earlier attempts have left of them
    uint64_t earlier_limbs;  // the pool's counts when the machine started
    uint64_t earlier_number_bytes;
    bool is_exceeded;
} Budget;

typedef struct {
    const IrType *type; // NULL for a prime that the program gave as a number
    Num prime;
} KnownField;

// An address is number * 2^32 + offset, modulo 2^64.
typedef struct {
    Term number;
    Term offset;
} AddressParts;

typedef struct {
    Term address;
    AddressParts parts;
} KnownAddress;

typedef struct {
    uint32_t number;
    Value value;
} HeapElement;

// The bytes at one offset of many allocations, as arrays by their numbers; see access/heap.c.
typedef struct {
    uint32_t offset;
    uint32_t size;
    Term origins;
    Term remainders;
    INTERNED(HeapElement) elements; // what the arrays hold, where that is not zero
    uint64_t choices;               // among cells, since the arrays were last used instead
} HeapColumn;

// What could be worked out again.
typedef struct {
    Value **constants; // by constant, as far as needed
    Candidates candidates;
    INTERNED(KnownAddress) addresses;
    INTERNED(HeapColumn) columns;
    VEC(KnownField) fields;
    VEC(bool) is_hinted; // by trace node, as far as needed: depends on a hint of the program's
    VEC(uint32_t) marks; // by trace node, for searches
    uint32_t mark;
} Caches;

typedef VEC(uint32_t) NumberList;

typedef struct Machine Machine;
typedef struct Recorder Recorder;
typedef struct Scan Scan;

// How units/ takes part in a run.
typedef struct {
    // True if the call has been made, and its result set.
    bool (*call)(Machine *machine, const IrFunction *function, const ValueList *arguments,
                 Value *result);
    void (*note_return)(Machine *machine, const Frame *frame);
    // May do rounds of the loop, from the start of this one.
    void (*start_round)(Machine *machine, ActiveLoop *active);
    // Before each instruction of a machine that records.
    void (*inspect)(Machine *machine, const IrInstruction *instruction);
} Repeater;

typedef struct Pools Pools;
typedef struct SegmentRun SegmentRun;

// How pools/ takes part in a run. Each of these is true if it has done the work, and all but the
// first are for a machine that runs a segment.
typedef struct {
    bool (*departs)(Machine *machine, const IrInstruction *instruction);
    bool (*access)(Machine *machine, Term condition, Value pointer, uint32_t size,
                   uint64_t alignment, bool writes, Value *value);
    bool (*move)(Machine *machine, Value to, const Value *from, Term byte, Term size);
    bool (*allocate)(Machine *machine, AllocationKind kind, Term size, Value *pointer);
    bool (*deallocate)(Machine *machine, Value pointer);
    bool (*call)(Machine *machine, const IrFunction *intrinsic, Value *result);
    bool (*find_callees)(Machine *machine, Term origin, NumberList *targets);
    Term (*find_origin)(Machine *machine, Value integer);
    bool (*can_snapshot)(Machine *machine, Term origin); // all that it may name, for a hint
    void (*share)(Machine *machine, Term origin);        // so that an integer can lead to it
    void (*keep)(Machine *machine, uint32_t allocation);
    void (*leave)(Machine *machine); // the newest frame
} Pooler;

struct Machine {
    Execution *execution;
    const IrModule *module;
    Trace *trace;
    Diag *diag;
    Arena arena;
    Guards guards;
    Guard guard; // of the current thread, or NO_GUARD between threads
    const IrInstruction *instruction;
    CallStack stack;
    Memory memory;
    Budget budget;
    Caches caches;
    uint32_t outer_site; // of the call that it replays or records, or IR_NONE
    Text *printed;       // only if it replays a host call, in which all values are constants
    Repeater *repeater;  // NULL for a run without units
    Scan *scan;          // see run/sweep.h
    // Only if it records. It then gives up where another would start again.
    Recorder *recorder;
    Machine *caller;
    // Only under a budget.
    const Pooler *pooler;
    Pools *pools;
    SegmentRun *segment;      // if it runs one
    uint64_t last_comparison; // a hash of the last two constants compared
    bool has_capped;          // a loop, a recursion or an allocation, for want of a constant
    bool wants_restart;
    bool is_trial; // it wants that to try another form of a loop
};

MUST_USE bool machine_init(Machine *machine, Execution *execution, Trace *trace);
void machine_free(Machine *machine);

static inline bool machine_is_running(const Machine *machine) {
    return machine->guard != NO_GUARD && diag_ok(machine->diag) && !machine->wants_restart;
}

static inline Frame *machine_frame(const Machine *machine) {
    return &VEC_LAST(&machine->stack.frames);
}

static inline Term machine_guard(const Machine *machine) {
    return guard_term(&machine->guards, machine->guard);
}

// The values that a term can have for the current thread, where the bit `condition` is set.
static inline Range machine_range(Machine *machine, Term condition, Term term) {
    return guard_range(&machine->guards, machine->guard, condition, term);
}

static inline bool machine_is_replay(const Machine *machine) {
    return machine->printed != NULL;
}

// Passes on whether an allocation of ours succeeded, and ends the run if not.
static inline bool machine_got_memory(const Machine *machine, bool succeeded) {
    return succeeded || diag_out_of_memory(machine->diag);
}

#define MACHINE_PUSH(machine, vec, ...) machine_got_memory(machine, VEC_PUSH(vec, __VA_ARGS__))

// Globals and then functions have the first allocation numbers.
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

// limits.c

Budget budget_for_attempt(const Execution *execution, const NumPool *numbers);

// If not, refuses the program.
bool machine_within_limits(Machine *machine);

// Counts work that an instruction does besides, and refuses the program if that was too much.
static inline void machine_spend(Machine *machine, uint64_t steps) {
    enum { UNCHECKED_BITS = 12 };
    uint64_t before = machine->budget.steps;
    machine->budget.steps += steps;
    if ((before ^ machine->budget.steps) >> UNCHECKED_BITS) {
        machine_within_limits(machine);
    }
}

// Grows with the time that the attempt has taken.
uint64_t machine_effort(const Machine *machine);

static inline Progress machine_progress(const Machine *machine) {
    return (Progress){machine->trace->nodes.count, machine->budget.instructions,
                      machine->trace->float_cost};
}

static inline Progress machine_progress_since(const Machine *machine, Progress since) {
    Progress now = machine_progress(machine);
    return (Progress){now.nodes - since.nodes, now.instructions - since.instructions,
                      now.float_cost - since.float_cost};
}

// What the limit on instructions counts.
uint64_t machine_work(const Machine *machine);

// A machine that records gets the memory that its caller has left, and its work counts for that
// too.
void limits_inherit(Machine *machine);
void limits_charge_caller(const Machine *machine);

// Recordings that are not played must not bring a program over the limit, so they have an allowance
// of their own. This moves the work beyond `earlier` to that.
void limits_write_off(Machine *machine, uint64_t earlier);
uint64_t limits_left_for_recordings(const Execution *execution);

// The attempt is to be followed by another, which gets only what it has left.
void limits_discard_attempt(const Machine *machine);

// growth.c

// For a frame that is about to be pushed.
void growth_enter(Machine *machine, Frame *frame);

// Before the terminator of a block.
void growth_branch(Machine *machine, const IrInstruction *branch);

void growth_allocate(Machine *machine, const Allocation *allocation);
void growth_weigh_globals(Machine *machine); // that the attempt has used

// too_large.c

// As execution_explain_size, with the loops and recursions in which the machine has stopped.
void machine_explain_size(Machine *machine);

// failure.c

// The program fails if it gets here with the bit set. The cause must outlive the execution.
void machine_fail_if(Machine *machine, Term bit, const char *cause);
void machine_fail_as(Machine *machine, Term bit, assigner_status status, const char *cause);

// Ends the run with an error at the current instruction.
void machine_refuse(Machine *machine, const char *format, ...) PRINTF_LIKE(2, 3);

// Whether it is from the run-time library or from a header of ours or the system's.
bool function_is_library(const IrFunction *function);

// The site of the current instruction, and that of the call that made its frame.
uint32_t machine_site(Machine *machine);
uint32_t machine_frame_site(Machine *machine);

// Text that lives as long as the execution.
const char *machine_format(Machine *machine, const char *format, ...) PRINTF_LIKE(2, 3);

// assertions.c

// The current block's terminator has split the thread so.
void assertions_note_branch(Machine *machine, GuardPair sides);

// The current thread fails if the bit is set.
void assertions_note_failure(Machine *machine, Failure failure, Term bit);

// The program has loaded these bits as one number. That shows where the values in a hint's output
// begin and end.
void assertions_note_load(Machine *machine, Term bits, const IrType *type);

// bounds.c: how far loops and recursion unroll.

Spent bounds_spent(const Machine *machine);
void bounds_next_round(Machine *machine, ActiveLoop *active);
void bounds_end_loop(Machine *machine); // the innermost
void bounds_enter(Machine *machine, Frame *frame);

// Of each load and store, while any loop is watched.
void bounds_note_access(Machine *machine, Value pointer);

// A loop that runs off an array is capped or pinned if it can be. Otherwise that failure ends it.
void bounds_overrun(Machine *machine);

// Constants may keep a loop going for ever, on a path that no input takes. Only a budget ends that.
bool bounds_seems_endless(const Machine *machine, const ActiveLoop *active);

// After an error: if a loop or recursion of unknown length may have caused it, bounds that instead.
void bounds_recover(Machine *machine);

// pin.c

// Makes a term constant in the next attempt, if it depends on public inputs only.
bool machine_pin(Machine *machine, Term term, const char *reason);

#endif
