// A recording is what some code did on a machine of its own: what it read, the unit that holds its
// operations, and what it left behind. Wherever the same reads would give values that look alike,
// running the code again would make the same unit, so the recording can be played instead.
//
// Values look alike if they are the same constant, or unknown with the same bounds. A pointer may
// lead elsewhere: the code saw it as the address of a *loan*, an allocation that stands in for the
// caller's, and a recording is given up if the code could have told the two apart.
#ifndef ASSIGNER_INTERP_UNITS_RECORDING_H
#define ASSIGNER_INTERP_UNITS_RECORDING_H

#include "interp/run/run.h"

#define NO_LOAN UINT32_MAX

// Offsets are those that the recording saw.
typedef struct {
    uint32_t global; // its allocation's number, if the code names it; otherwise it may be any
    AllocationKind kind;
    uint64_t capacity;
    bool is_measured; // the code saw where it ends, so it needs the same capacity and offsets
    bool was_out_of_scope;
    bool is_out_of_scope;
    ByteRange touched;
    ByteRange written;
} Loan;

typedef enum {
    PATTERN_CONSTANT, // `value`
    PATTERN_POINTER,  // into loan `index`, at `offset`; the first to name a loan says where it is
    PATTERN_PORT,     // port `index`; of a read, the first to name it gives it its term
    PATTERN_RESULT    // the unit's output `index`
} PatternKind;

typedef struct {
    PatternKind kind;
    uint32_t index;
    int64_t offset;
    Value value; // of a write of a port, what is added to it
} Pattern;

// Bytes of a loan; or without one, a value that is given or returned, by its place among those.
typedef struct {
    uint32_t loan;
    uint32_t size;
    uint64_t offset;
    Pattern pattern;
} Access;

typedef VEC(Access) AccessList;

typedef struct {
    Range range;
    uint32_t zeros;
    bool is_private;
    bool is_counter; // takes any constant in its range
} Port;

typedef struct {
    VEC(Loan) loans;
    AccessList reads; // in order, since one may say where the next is
    AccessList writes;
    VEC(Port) ports;
    bool compares_loans;      // so no two may be one allocation
    bool has_capped;          // as a machine's
    uint64_t last_comparison; // as a machine's, or 0: a loop around the code may end by it
    uint32_t unit;
    PortList arguments; // the ports that the unit reads
    VEC(Node) results;  // like the unit's outputs
    VEC(Failure) failures;
    uint32_t site; // to which those of the failures lead back, or IR_NONE
} Recording;

void recording_free(Recording *recording);

// Where the code is to run: what a call or a loop is given, and where its values go.
typedef struct {
    Machine *machine;
    ValueList given; // the thread's guard comes first
    ValueList returned;
    uint32_t site;
} Occasion;

// play.c

// The allocation that a loan stands in for, and what to add to the recording's offsets.
typedef struct {
    Allocation *allocation;
    int64_t shift;
} Binding;

typedef VEC(Binding) BindingList;

// Whether the code may take its loans for separate memory. Each has a scope of its own, so a
// variable whose block is entered or left can have only one.
bool loans_are_apart(const Recording *recording, const BindingList *bindings);

// NULL for a global that cannot be initialised. That is an error only if the code goes on to use
// it.
Allocation *allocation_to_lend(Machine *machine, uint32_t number);

// Whether a thread can use the allocation without any check but that of its bounds.
bool is_lendable(Machine *machine, const Allocation *allocation, bool *is_out_of_scope);

// Whether the value is a constant pointer, and where it points.
bool locate_pointer(Value value, uint32_t *number, int64_t *offset);

// Whether a unit may be given this node.
bool may_be_port(Machine *machine, Term term);

// Does what the code would, and fills `returned`, unless something that it reads looks different.
bool recording_play(const Recording *recording, Occasion *occasion);

// record.c

// A read of a constant that differs from one occasion to the next: by `step`, or if that is 0, in
// no known way.
typedef struct {
    size_t read;
    Num step;
} Counter;

typedef VEC(Counter) CounterList;

typedef struct {
    const IrFunction *function;
    const FlowLoop *loop;          // if set, rounds of this loop of the current frame
    const struct LoopPorts *ports; // then what they take from its registers
    uint64_t rounds;
    bool groups_pointers; // one loan for each allocation, and not for each pointer
    const CounterList *counters;
    uint64_t reach; // how many steps ahead the counters' ranges go
    uint32_t exact; // with counters: the unit that their constants gave
    uint64_t most_instructions;
} Script;

typedef enum {
    RECORD_DONE,
    RECORD_ALIASED, // it might be, with grouped pointers
    RECORD_FAILED
} RecordOutcome;

// Leaves the caller's memory and thread as they were. The recording's `unit` is for the caller to
// set, and both are its to free in any case.
RecordOutcome record(Recording *recording, Unit *unit, const Script *script, Occasion *occasion);

// These two are for a machine that records.

// Gives up if the instruction could tell a loan's address from the one that it stands in for.
void recorder_inspect(Machine *machine, const IrInstruction *instruction);

// True if this is the loop that is being recorded.
bool recorder_ends_round(Machine *machine, const ActiveLoop *active);

// loop_ports.c

typedef struct LoopPorts {
    // The phis of its first block, and then the registers that it reads and does not set.
    VEC(IrOperand) registers;
    size_t phi_count;
} LoopPorts;

// False if rounds of the loop cannot be recorded.
bool loop_ports_find(LoopPorts *ports, const IrModule *module, const Flow *flow,
                     const FlowLoop *loop);

// At the start of a round, these append the values of the first `count` registers, and set them.
void loop_ports_get(Machine *machine, const LoopPorts *ports, size_t count, ValueList *values);
void loop_ports_set(Machine *machine, const LoopPorts *ports, size_t count, const Value *values);

#endif
