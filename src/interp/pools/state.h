// What the files of this folder share.
//
// The segments are found by running them again and again, until what is known of the values that
// pass between them no longer changes. That knowledge only ever widens. None of it depends on the
// budget, so one that was fitted names the same segments when it is used.
#ifndef ASSIGNER_INTERP_POOLS_STATE_H
#define ASSIGNER_INTERP_POOLS_STATE_H

#include "interp/control/liveness.h"
#include "interp/pools/body.h"
#include "interp/pools/ram.h"
#include "interp/run/run.h"

// The clock counts ticks: a segment takes one for each frame, allocation and access to memory. An
// allocation that is made at a tick has the number first_inner + 2 * tick, plus one if it is
// sparse. A segment's own variables, which never leave it, have numbers from FIRST_LOCAL on.
enum { TICK_BITS = 26, FIRST_LOCAL = 1 << 28, MOST_DENSE_BYTES = 4096 };

#define UNBOUNDED UINT32_MAX

// Part of an object that is accessed in cells of one size. A bank that no segment writes is a
// table.
typedef struct {
    ByteRange bytes;
    uint32_t cell_bytes;
    bool is_written;
    bool is_read;
    bool is_opened; // some access could not be answered with a constant
    Shape shape;    // of every cell
} Bank;

// An allocation of the flat run that the segments can reach. It is kept in banks, unless it is
// shared: then pointers of unknown origin may lead to it, and it has a header and cells of 8 bytes.
struct Object {
    uint32_t number;
    Allocation *allocation;
    const IrInstruction *site; // its alloca, if it is a variable of a frame that departed
    bool is_shared;
    bool has_header;
    bool is_always_checked;
    uint64_t mortal_bit; // 0 unless a segment ends its life
    VEC(Bank) banks;
};

typedef enum { CUT_NEVER, CUT_IF_CONDITIONAL, CUT_ALWAYS } Cut;

// What has been decided about an instruction.
typedef struct {
    const IrInstruction *instruction;
    Cut cut;                // threads depart before it
    bool is_kept;           // what it allocates outlives its segment
    bool has_unknown_owner; // that is released through a pointer of unknown origin
} Mark;

typedef struct {
    uint32_t index;
    bool is_variable; // an alloca of the entry block; it is held until the function returns
    bool is_invariant;
    bool is_needed; // of those: its contents may be read again
} HeldRegister;

// A place in a function, and what a thread holds there.
typedef struct {
    const IrInstruction *instruction;
    const IrFunction *callee; // if the frame waits there for one, in the call just before
    const Flow *flow;
    uint32_t position;
    size_t register_count;
    const HeldRegister *registers;
    size_t leaf_count; // without the invariants
} Point;

typedef struct {
    Point point;
    Term tick;
    size_t first_value;
} HeldFrame;

// A thread that has left its segment, or the flat run.
typedef struct {
    Guard guard;
    uint32_t site;
    uint64_t may_be_dead;
    VEC(HeldFrame) frames;
    ValueList values;
} Departure;

typedef VEC(Departure) DepartureList;

typedef struct Segment Segment;

// The one that gives the program's result has no instruction and no flow.
struct Segment {
    Point point;
    uint32_t number;
    Passage state;
    uint32_t most_runs; // or UNBOUNDED

    Body body;
};

typedef struct {
    const IrInstruction *instruction;
    const IrFunction *callee;
    Segment *segment;
} SegmentKey;

typedef struct {
    uint32_t number;
    Object *object;            // NULL until it is reached
    const IrInstruction *site; // as in Object
} ObjectKey;

typedef struct {
    const IrInstruction *instruction;
    bool skips_result;
    Point point;
} KnownPoint;

struct Pools {
    Machine *top;
    Arena arena;
    DepartureList departures; // of the flat run
    uint32_t top_ticks;
    EdgeSet top_edges;
    Guard departed;
    uint32_t first_inner;
    const IrType *result_type;
    const uint64_t **live_in; // by function: a set of registers for each block
    INTERNED(KnownPoint) points;
    bool *is_address_taken; // by function
    // These last from one search for the segments to the next.
    INTERNED(Mark) marks;
    bool *repeats; // by function: its frames may depart in more than one call
    // Of one search, but for the sites of the objects.
    INTERNED(ObjectKey) objects;
    bool has_sparse;
    uint32_t mortal_count;
    uint64_t largest_size; // that is known
    INTERNED(SegmentKey) segments;
    Passage *returns;   // by function; without a kind until it has returned
    Shape **invariants; // by function and slot, as far as needed
    Passage result;
    uint32_t kind_count;
    bool has_widened;
    bool needs_new_search;
};

// An invariant, which the nodes in this range guess.
typedef struct {
    CellKey key;
    Term code;
    size_t first_node;
    size_t end_node;
} Reading;

// One that the top offers, if `guard` is set.
typedef struct {
    CellKey key;
    Term value;
    Term guard;
} FirstCell;

typedef INTERNED(FirstCell) FirstCellSet;

// The state of a machine that runs a segment.
struct SegmentRun {
    Pools *pools;
    Segment *segment;
    Body *body;
    Machine machine;
    Term clock;
    uint32_t serial; // keeps equal pieces of advice apart
    bool has_started;
    uint64_t may_be_dead;
    VEC(Death) deaths;
    VEC(Reading) readings;
    DepartureList departures;
    VEC(const IrInstruction *) local_sites; // by number, from FIRST_LOCAL
    size_t variable_count;                  // that were made again as it started
    VEC(Cell) cells;
    INTERNED(CellName) cell_names;
    NumberList fixed_cells; // that are open, and at constant places
    NumberList moving_cells;
    VEC(KnownRoom) rooms; // since a header last changed
};

// search.c

// Runs the segments until nothing more is learnt. The bodies are then those of the last round.
void search_segments(Pools *pools, Value sret);

// The instruction's mark, to change; if out of memory, NULL.
Mark *pools_mark(Pools *pools, const IrInstruction *instruction);
Mark pools_read_mark(const Pools *pools, const IrInstruction *instruction);

Segment *pools_segment(Pools *pools, Point point);
void segments_free(Pools *pools);

// As far as the search has seen.
bool segment_runs_once(const Pools *pools, const Segment *segment);

// Where a function has one caller, a failure in it can name that too.
uint32_t site_of_callers(Pools *pools, const IrFunction *function);

static inline Segment *segment_at(const Pools *pools, size_t number) {
    return pools->segments.items[number].segment;
}

// points.c

// The point before an instruction of the machine's newest frame. After a call it leaves out the
// call's result, if asked to.
Point point_before(Machine *machine, const IrInstruction *instruction, bool skips_result);

static inline bool point_is_in_loop(Point point) {
    return point.flow->loop_at[point.position] != IR_NONE;
}

// The nearest instruction that has a line, to name the point by.
const IrInstruction *point_landmark(Point point);

static inline bool variable_is_made_again(const Pools *pools, const Flow *flow, HeldRegister held) {
    return held.is_variable &&
           !pools_read_mark(pools, flow->registers[held.index].definition).is_kept;
}

// depart.c

// Decides whether the thread departs before the instruction. True if it has.
bool depart_before(Machine *machine, const IrInstruction *instruction);

// Widens the passages that the departure leads to. Given a run, or `entries` for the top, it also
// adds their records, and gives the scout their exits.
typedef struct {
    Machine *machine;
    Term clock;
    uint64_t may_be_dead;
    EdgeSet *edges;
    EntryList *entries;        // NULL to only widen
    TermList *exits;           // of the top: each as its length and its list
    FirstCellSet *first_cells; // of the top
} Sender;

void send_departure(const Sender *sender, const Departure *departure, Value sret);
void send_passage(const Sender *sender, ExitKind kind, uint32_t segment, Passage *passage,
                  const Value *values);
void departures_free(DepartureList *departures);

// shapes.c: the records of passages and cells.

void entries_add_passage(EntryList *entries, Machine *machine, Term count, const Passage *passage,
                         const Value *values);
void entries_add_cell(EntryList *entries, Trace *trace, Term count, CellKey key, Term value,
                      Term time);
void entry_list_free(EntryList *entries);

// invariants.c

Shape *invariant_shape(Pools *pools, const Flow *flow, uint32_t slot);
void invariant_send(const Sender *sender, const HeldFrame *frame, uint32_t index, Value value);

// Of the newest frame's register. It costs nothing unless invariants_take finds it in use.
Value invariant_guess(SegmentRun *run, uint32_t index);
void invariants_take(SegmentRun *run);

// objects.c

// NULL if the flat run has no such allocation.
Object *pools_object(Pools *pools, uint64_t number);

void objects_forget(Pools *pools);

// Guesses of sizes and offsets get enough bits for it.
void object_note_size(Pools *pools, const Object *object);

// Pointers of unknown origin may from now on lead to it.
void allocation_escapes(Machine *machine, uint32_t number);

// The bank that holds these bytes in cells of at most this size.
Bank *object_bank(Pools *pools, Object *object, ByteRange bytes, uint32_t cell_bytes);

// What the bank's cells have for an origin. No pointer has it, nor any other bank or a blank cell.
Term bank_origin(const Object *object, const Bank *bank);

// As the flat run left them.
Value object_read(const Pools *pools, const Object *object, uint64_t offset, uint32_t size);
Term object_header(const Pools *pools, const Object *object);

static inline bool object_is_banked(const Object *object, bool writes) {
    return !object->is_shared || (object->allocation->kind == ALLOCATION_CONSTANT && !writes);
}

// segment.c

void segment_run(Pools *pools, Segment *segment);

Term run_tick(SegmentRun *run);

// Asks the scout, which does so once for each call of this.
Term run_action(SegmentRun *run, ScoutAction action, const Term *arguments, size_t count);

// A new set that holds the thread's guard, and adding that to one.
uint32_t run_guard_set(SegmentRun *run, Term condition);
void run_extend_guard_set(SegmentRun *run, uint32_t index, Case more);

bool case_implies(Guards *guards, Case first, Case second);
bool cases_exclude(Guards *guards, Case first, Case second);

// A number that the prover chooses before the challenge. The scout chooses the value's low bits.
Term run_guess(SegmentRun *run, Term value, uint32_t bits, GuessKind kind, uint32_t guard_set);

// The program fails where the bit is set. That needs no constraint, as the tally cannot then
// cancel.
void run_expect_not(SegmentRun *run, Term bit, const char *cause);

// The program fails where the condition is set and the term is not zero.
void run_require_zero(SegmentRun *run, Term condition, Term term, const char *cause);

// calls.c

// Stands in for an intrinsic. False if that is to run as it is.
bool pooled_call(Machine *machine, const IrFunction *function, Value *result);
bool pooled_move(Machine *machine, Value to, const Value *from, Term byte, Term size);
bool pooled_callees(Machine *machine, Term origin, NumberList *targets);
void pooled_return(Machine *machine);

// cuts.c

// Gives each segment its `most_runs`.
void cuts_survey(Pools *pools);

// About the constraints of an instance, with the hashing of its ports.
uint64_t unit_cost(const Unit *unit);

// Marks more places to depart at, where that saves constraints. True if it found any.
bool cuts_improve(Pools *pools);

// top.c

// The segments' failures are those from `first_failure` on.
void top_build(Pools *pools, uint32_t first_failure, Value sret, ValueList *result);

// pools.c

// The largest seed and step of any counter.
Counting pools_counting(const Pools *pools);

// The machine's hooks.
extern const Pooler SEGMENT_HOOKS;

#endif
