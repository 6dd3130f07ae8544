// Merging by cursor.
//
// Unrolled as usual, a nest of loops that share a cursor into a private array holds each inner loop
// in full in each outer round, and reads at unknown addresses. A *sweep* runs the nest in the
// order of the cursor instead. Threads wait with their own copy of the variables, the one whose
// cursor is least goes on, and two merge only if their cursors are equal. So every address is a
// constant, and the nest becomes one pass over the array: an automaton.
//
// Any order of threads gives the same results, so what is taken for a cursor decides only the size.
//
//   sweep_choice.c  measures both forms of a loop, and keeps the smaller
//   cursors.c       learns from the run which variables, loops and calls move the cursor
//   sweep.c         the threads and their order
//   sweep_state.c   what a thread takes along while it waits
#ifndef ASSIGNER_INTERP_RUN_SWEEP_H
#define ASSIGNER_INTERP_RUN_SWEEP_H

#include "interp/control/knowledge.h"
#include "interp/run/run.h"

// Where a thread can be: at the start of a block, or within a call, in one chain of calls.
typedef struct Point {
    const struct Point *call;  // NULL in the frame of the swept loop
    const IrInstruction *next; // the block's first instruction, or the one after the call
    const Flow *flow;
    uint32_t position;
    uint32_t depth;
    uint32_t *registers; // the block's phis, and then the others that are live
    uint32_t register_count;
    uint32_t phi_count;
    size_t first_value; // the callers' registers have this many leaves
    size_t value_count; // and with its own, this many
} Point;

typedef struct {
    const Point *call;
    const IrInstruction *instruction;
    Point *point;
} KnownPoint;

// A variable of a swept call. All calls from one point share it, so that their threads can merge.
typedef struct {
    const Point *call;
    const IrInstruction *alloca;
    uint64_t allocation;
} Local;

// A scalar in memory that each thread has its own copy of. Memory holds the running thread's.
typedef struct {
    uint32_t allocation;
    uint32_t size; // 0 stands for the allocation's `is_out_of_scope`
    uint64_t offset;
    Value common;      // from before it was a cell, for every thread
    const Point *call; // whose local it is, or NULL
    bool is_cursor;
} Cell;

// Threads run in the order of these members.
typedef struct {
    int64_t stage; // its cursor at the latest start of a round
    uint32_t pass; // rounds since that moved
    const Point *point;
    int64_t cursor;
    uint64_t constants; // a hash of its other constants, if those keep threads apart
} Turn;

typedef struct {
    Turn turn;
    Guard guard;
    ValueList values; // the registers of its point, and then the cells that there were
    Knowledge knowledge;
} Thread;

typedef struct {
    Guard guard;
    Knowledge knowledge;
} GuardKnowledge;

typedef struct {
    const FlowLoop *loop;
    size_t loop_index;  // on the machine's stack
    size_t frame_index; // likewise
    Guard entry;
    uint32_t first_allocation; // that was made within it
    ValueList entry_registers;
    Arena arena;
    INTERNED(KnownPoint) points;
    INTERNED(Local) locals;
    VEC(Cell) cells;
    VEC(Thread *) waiting; // the next to run last
    VEC(size_t) cursors;   // scratch: which of a thread's values may be its cursor
    bool has_split_cursor;
    size_t turns_in_stage;
    // Of the running thread.
    Turn turn;
    const Point *call;
    ValueList caller_values;
    VEC(GuardKnowledge) knowledge; // its own, and then that of its parts
} Sweep;

// Adds up what the nodes since some moment are likely to cost, in constraints.
typedef struct {
    size_t nodes;
    uint64_t placed;
    uint64_t cost;
} Meter;

enum { CURSOR_ADDRESSES = 32 };

// A machine has one while a loop is swept, or its usual form is measured.
struct Scan {
    Sweep *sweep;
    Meter sweep_meter;
    bool is_measuring;
    size_t measured_index; // of that loop, on the machine's stack
    uint64_t first_round;  // in which it was measured
    Meter plain_meter;
    uint32_t array;  // the allocation that is scanned, or 0 until that is read
    uint64_t length; // its capacity
    uint64_t cursor_addresses[CURSOR_ADDRESSES]; // the latest that a cursor was loaded from
    size_t address_count;
    uint64_t learned_at; // the instruction at which the sweep first learned something, or 0
};

// sweep_choice.c

// A load has given this value from this unknown address.
void scan_note_load(Machine *machine, Value pointer, Value loaded);

// Of the innermost loop. It may begin as a sweep, which takes the thread.
void scan_enter_loop(Machine *machine);
void scan_next_round(Machine *machine);
void scan_end_loop(Machine *machine);

// Before each instruction, while the machine has a scan.
void scan_inspect(Machine *machine, const IrInstruction *instruction);

// A round may move no cursor, again and again.
void scan_note_stall(Machine *machine);

// The run starts again: with what has been learned, or else without this sweep.
void scan_abandon_sweep(Machine *machine);

// An error in one form of a loop is a reason to try the other. Frees the scan.
void scan_end_attempt(Machine *machine);

// cursors.c

// NULL on error.
CursorNotes *cursors_of(Machine *machine, const Flow *flow);

// The allocation that an origin names, or 0. A variable that was set in a loop may seem to be null
// too.
uint32_t cursors_likely_origin(const Trace *trace, Term origin);

// The current instruction reads an array that may be scanned.
void cursors_note_reader(Machine *machine);

// Unless it has been seen to leave the cursor and the array alone. A unit would hide what it does.
bool cursors_may_concern(const Machine *machine, const IrFunction *function);

// True if a loop or a call has turned out to move the cursor, which a sweep must know beforehand.
bool cursors_learn(Machine *machine, const IrInstruction *instruction);

// sweep.c

static inline Sweep *machine_sweep(const Machine *machine) {
    return machine->scan ? machine->scan->sweep : NULL;
}

// The sweep, if the current frame is its loop's or that of a call that it has taken.
static inline Sweep *frame_sweep(const Machine *machine) {
    Sweep *sweep = machine_sweep(machine);
    return sweep && machine->stack.frames.count ==
                        sweep->frame_index + 1 + (sweep->call ? sweep->call->depth + 1 : 0)
               ? sweep
               : NULL;
}

// For the innermost loop, at whose first block the thread is.
void sweep_begin(Machine *machine);
void sweep_free(Sweep *sweep);

// Whether threads at this position of the current frame wait in the sweep. In a loop that moves no
// cursor they do not.
bool sweep_orders(const Machine *machine, uint32_t position);

// Takes the current thread, which has jumped to this position.
void sweep_arrive(Machine *machine, uint32_t position);

// Like guard_split, but also drops a side that the thread's knowledge rules out.
GuardPair sweep_split(Machine *machine, Guard guard, Term condition);

// Like control_next_block, when no other thread is left in the frame.
bool sweep_next_block(Machine *machine);

// sweep_state.c

// The start of a block of the current frame. NULL on error.
const Point *sweep_point(Machine *machine, uint32_t position);

// Saves the current thread's values. It has jumped to the point, or is there already.
void sweep_save(Machine *machine, Thread *thread, bool has_jumped);

// Gives the thread the cells that have been added since it was saved.
void sweep_complete(Machine *machine, Thread *thread);

// Puts back the thread's frames, registers and cells.
void sweep_restore(Machine *machine, const Thread *thread);

// Undoes all restoring. After that, each thread that has left the loop is handed back.
void sweep_restore_common(Machine *machine);
void sweep_hand_back(Machine *machine, const Thread *thread);

// The cell at this address, which is made if it can be. Otherwise NULL.
Cell *sweep_cell(Machine *machine, Value pointer, const IrType *type);
void sweep_add_scope_cell(Machine *machine, uint32_t allocation, const Point *call);

// Whether the sweep goes on into the function, whose frame the caller must then push.
bool sweep_enter_call(Machine *machine, const IrInstruction *call, const IrFunction *function);
void sweep_leave_call(Machine *machine);

// For an alloca in such a function.
Value sweep_local(Machine *machine, const IrInstruction *alloca, Term size);

#endif
