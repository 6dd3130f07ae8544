// What the files of this folder share.
//
// The segments are found by running them again and again, until what is known of the values that
// pass between them no longer changes. That knowledge only ever widens. None of it depends on the
// budget, so one that was fitted names the same segments when it is used.
#ifndef ASSIGNER_INTERP_POOLS_STATE_H
#define ASSIGNER_INTERP_POOLS_STATE_H

#include "interp/control/liveness.h"
#include "interp/run/run.h"
#include "trace/scout.h"
#include "trace/tally.h"

// The clock counts ticks: a segment takes one for each frame, allocation and access to memory. An
// allocation that is made at a tick has the number first_inner + 2 * tick, plus one if it is
// sparse. A segment's own variables, which never leave it, have numbers from FIRST_LOCAL on.
enum { TICK_BITS = 26, FIRST_LOCAL = 1 << 28, MOST_DENSE_BYTES = 4096 };

// In bits, of an offset before it is known to lie in its allocation.
enum { WIDEST_OFFSET = 74 };

// A header is the size, and below it these. That of a dead allocation is zero.
enum { HEADER_WRITABLE = 1, HEADER_HEAP = 2, HEADER_FLAG_BITS = 2 };

#define UNBOUNDED UINT32_MAX

// What is known of a value each time that it passes.
typedef enum {
    SHAPE_NONE, // it has not passed yet
    SHAPE_CONSTANT,
    SHAPE_NUMBER,
    SHAPE_COUNTER,
    SHAPE_ARMS,    // a pointer into one of a few objects
    SHAPE_POINTER, // any pointer; its allocation is shared
    SHAPE_TICK
} ShapeKind;

enum { MOST_ARMS = 8 };

// Any constant, or else any place in an object.
typedef struct {
    uint32_t origin;
    bool is_fixed;
    Num address;
} Arm;

typedef struct {
    uint32_t count;
    Arm items[MOST_ARMS];
} Arms;

// A counter's guess has at most so many bits besides its sign.
enum { COUNTER_BITS = 27, COUNTER_BIAS = 1 << (COUNTER_BITS + 2) };

typedef struct {
    uint8_t seed_bits; // of the magnitude of any value that it starts from
    uint8_t step_bits;
    bool may_be_negative;
    bool has_counter; // some value came from one
} Counting;

typedef struct {
    ShapeKind kind;
    Value constant;
    uint32_t bits; // of a number
    Arms arms;
    uint8_t widenings;
    Counting counting;
} Shape;

// The values that go from one segment to another, as a record of the tally.
typedef struct {
    uint32_t kind;
    size_t count;
    const IrType **types; // NULL for a tick
    Shape *shapes;
    uint64_t may_be_dead; // a bit for each mortal object
} Passage;

// A jump passes the clock and its frame's tick; a waiting frame, its callee's tick and its own; a
// return, its frame's tick and the clock. Registers or results follow.
enum { PASSAGE_HEAD = 2 };

// Kinds below this are those of the Spaces.
enum { FIRST_PASSAGE_KIND = SPACE_FRAMES + 1 };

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
typedef struct {
    uint32_t number;
    Allocation *allocation;
    const IrInstruction *site; // its alloca, if it is a variable of a frame that departed
    bool is_shared;
    bool has_header;
    bool is_always_checked;
    uint64_t mortal_bit; // 0 unless a segment ends its life
    VEC(Bank) banks;
} Object;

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

// Some record with its count, in the trace of a segment or of the top.
typedef struct {
    Term count;
    uint32_t kind;
    size_t first;
    size_t field_count;
} Entry;

typedef struct {
    VEC(Entry);
    TermList fields;
    VEC(Range) ranges;
} EntryList;

// How many bits a guess takes, where the budget decides that.
typedef enum {
    GUESS_PLAIN,
    GUESS_TICK,
    GUESS_SIZE,
    GUESS_HEADER,
    GUESS_POINTER,
    GUESS_COUNTER,
    GUESS_SIGNED_COUNTER,
    GUESS_READS,
    GUESS_ELEMENT // of the circuit's field
} GuessKind;

enum { MOST_GUARDS = 4 };

typedef struct {
    Guard guard;
    Term condition;
} Case;

// In any of these a guess matters.
typedef struct {
    uint32_t count;
    Case cases[MOST_GUARDS];
} GuardSet;

typedef struct {
    Term pick;
    uint32_t set;
} Guess;

// From `first_node` on, the segment's nodes were made under this guard.
typedef struct {
    size_t first_node;
    Guard guard;
    const IrInstruction *start; // if it could have departed here
    uint64_t passed_bits;       // and would then have passed about so many
    bool is_in_base;
    bool repeats; // it is a departure to the same segment

} Visit;

enum { CERTAINTY = 1024 };

// If a branch has split the thread, these are the two guards from this one on.
typedef struct {
    Guard first;
    uint32_t chance; // of the first, out of CERTAINTY
} Fork;

typedef struct {
    uint32_t segment;
    uint32_t occurrence; // among the frames of one departure
} Edge;

typedef INTERNED(Edge) EdgeSet;

// What one run of a segment leaves behind.
typedef struct {
    Trace trace;
    Guards guards;
    Guard guard; // that of an instance that is in use
    uint32_t ticks;
    EntryList entries;
    INTERNED(Guess) guesses;
    VEC(GuardSet) guard_sets;
    ScoutSegment scout;
    VEC(Visit) visits;
    VEC(Fork) forks;
    EdgeSet edges;
} Body;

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

// A cell that is open has been read, and is written back when it is closed.
typedef struct {
    Term space;
    Term origin;
    Term offset;
} CellKey;

// Where a cell may lie: `low` to `high` bytes past `base`, in its allocation.
typedef struct {
    Term base;
    int64_t low;
    int64_t high;
} CellExtent;

typedef struct {
    CellKey key;
    CellExtent extent;
    bool is_in_bank;
} CellPlace;

typedef struct {
    CellPlace place;
    bool is_open;
    bool is_dirty;
    size_t birth; // if its allocation is new: the number of nodes when that was made
    Guard scope;
    Case latest; // in which it is used
    uint32_t guard_set;
    Term is_used;
    Term exists;     // for the scout alone
    Term is_matched; // likewise: the guess can hold its value
    Term old;
    Value value;
} Cell;

typedef struct {
    CellKey key;
    uint32_t cell;
} CellName;

// An allocation is known to reach `end` bytes past `base`.
typedef struct {
    Term origin;
    Term base;
    int64_t end;
    Guard guard;
    bool is_writable;
} KnownRoom;

typedef struct {
    uint64_t bit;
    Guard guard;
    bool is_undone; // its scope starts again
} Death;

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

// pointers.c

// The allocations that an origin may name.
typedef struct {
    NumberList numbers; // without 0
    bool may_be_null;
    bool may_be_unknown;
} Origins;

Origins origins_of(Machine *machine, Term origin);
void origin_escapes(Machine *machine, Term origin);

// Whether it names only the segment's own variables, functions and constants.
bool origin_is_at_hand(Machine *machine, Term origin);

// An integer from shared memory has no origin, so one that may be such needs that from its bits.
Term pointer_find_origin(Machine *machine, Value integer);

// Takes the offsets off an address, and adds them to `addend`.
Term address_selection(Trace *trace, Term address, Term *addend);

// False if arms cannot describe it.
bool arms_add_value(Machine *machine, Arms *arms, Value value);

Value arms_guess(SegmentRun *run, const Arms *arms, Term real, uint32_t guard_set);

// The program fails unless the value's bits lead back to its origin.
void pointer_require_near(Machine *machine, Value value);

// The bits of a value that leaves its origin behind.
Term value_release(Machine *machine, Value value);

// shapes.c

// Makes room for the values of a passage, of which the first `head` are ticks.
void passage_init(Pools *pools, Passage *passage, size_t head, size_t count);

// Widens the shape to take in the value, which has at most so many bits. True if it changed.
bool shape_widen(Machine *machine, Shape *shape, Value value, uint32_t bits);

// A value passes, or lies in a cell, as its code. The shape must have taken it in.
Value shape_encode(Machine *machine, Shape shape, Value value, uint32_t bits);
Value shape_decode(Machine *machine, Shape shape, const IrType *type, Value code);

// Guesses a code, which the scout knows as `real`. `type` may be NULL unless it is a field.
Value shape_guess(SegmentRun *run, Shape shape, const IrType *type, Term real, uint32_t guard_set);

// The scout stops if the guess could not hold the code.
void shape_expect(SegmentRun *run, Shape shape, Term guess, Term real);

void entries_add_passage(EntryList *entries, Machine *machine, Term count, const Passage *passage,
                         const Value *values);
void entries_add_cell(EntryList *entries, Trace *trace, Term count, CellKey key, Term value,
                      Term time);
void entry_list_free(EntryList *entries);

static inline Record entry_record(const EntryList *entries, Entry entry) {
    return (Record){entry.kind, entry.field_count, entries->ranges.items + entry.first,
                    entries->fields.items + entry.first};
}

// counters.c

// Whether the word is a counter's value. If so, widens `counting` to take it in.
bool counter_follow(Trace *trace, Term word, uint32_t bits, Counting *counting);

Term counter_encode(Trace *trace, Term word, uint32_t bits);
Term counter_decode(Trace *trace, Term code, uint32_t bits);
Term counter_guess(SegmentRun *run, Counting counting, Term real, uint32_t guard_set);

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
void body_free(Body *body);

Term run_tick(SegmentRun *run);

// Asks the scout, which does so once for each call of this.
Term run_action(SegmentRun *run, ScoutAction action, const Term *arguments, size_t count);

// A new set that holds the thread's guard, and adding that to one.
uint32_t run_guard_set(SegmentRun *run, Term condition);
void run_extend_guard_set(SegmentRun *run, uint32_t set, Case more);

bool case_implies(Guards *guards, Case first, Case second);
bool cases_exclude(Guards *guards, Case first, Case second);

// A number that the prover chooses before the challenge. The scout chooses the value's low bits.
Term run_guess(SegmentRun *run, Term value, uint32_t bits, GuessKind kind, uint32_t guard_set);

// The program fails where the bit is set. That needs no constraint, as the tally cannot then
// cancel.
void run_expect_not(SegmentRun *run, Term bit, const char *cause);

// The program fails where the condition is set and the term is not zero.
void run_require_zero(SegmentRun *run, Term condition, Term term, const char *cause);

// By node: whether the constraints need it. The caller frees the result, which is NULL on error.
bool *body_find_needed(const Body *body);

GuessKind guess_kind(const Trace *trace, Term free_node);

// Whether the prover chooses the node's value.
static inline bool node_is_free(Node node) {
    return node.op == OP_PICK || node.op == OP_RATIO;
}

// cells.c

// These happen where `condition` is set. `shape` is that of any value in the cell.
Value cell_read(SegmentRun *run, Term condition, CellPlace place, Shape shape);
void cell_write(SegmentRun *run, Term condition, CellPlace place, Shape shape, Value value);

// A cell of an allocation that has just been made.
void cell_create(SegmentRun *run, CellPlace place, Term value, size_t birth);

void cells_close(SegmentRun *run);

// ram.c: the machine's hooks for memory. Each is false if the segment's own variables are meant.

bool ram_access(Machine *machine, Term condition, Value pointer, uint32_t size, uint64_t alignment,
                bool writes, Value *value);

// At most CELL_BYTES, of which the first `length` count.
void ram_access_short(SegmentRun *run, Value pointer, Term length, bool writes, Value *value);

bool pointer_is_local(Machine *machine, Value pointer);

// headers.c

typedef struct {
    Term origin;
    Term offset;
    Object *object; // if the origin is known to be one
} Target;

// In ram.c.
Target ram_target(SegmentRun *run, Term condition, Value pointer);
Term ram_offset(SegmentRun *run, Term address, Term origin);
CellExtent extent_of(const Trace *trace, Term offset, int64_t size);

// The allocation must be alive, and hold the target's next `size` bytes.
void header_check(SegmentRun *run, Term condition, Target target, Term size, bool writes);
Term header_size(SegmentRun *run, Value pointer);

// The mortal objects that may have died by now, for a thread with this guard.
uint64_t run_deaths(SegmentRun *run, Guard guard);

bool ram_allocate(Machine *machine, AllocationKind kind, Term size, Value *pointer);
bool ram_deallocate(Machine *machine, Value pointer);

// A variable's life ends, or if `size` is not zero begins anew.
void ram_mark_scope(SegmentRun *run, const IrInstruction *site, Value pointer, uint64_t size);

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

// instance.c

// The bits of the guesses whose kind leaves them to the budget.
typedef struct {
    uint32_t tick_bits;
    uint32_t size_bits;
    uint32_t counter_bits;
    uint32_t read_bits;
    uint32_t number_bits; // of an allocation; 0 to leave pointers whole
} Widths;

// Makes the segment's unit, and gives the scout its ports as outputs. After them the unit takes
// the challenge; it gives the sum of its fractions. `misfit` is the flag for a value too wide.
void instance_build(Body *body, Widths widths, uint32_t misfit, Unit *unit);

// For fitting, gives the scout two outputs: the OR of the sizes, and that of the pointers.
void instance_measure(Body *body);

// top.c

// The segments' failures are those from `first_failure` on.
void top_build(Pools *pools, uint32_t first_failure, Value sret, ValueList *result);

// pools.c

// The largest seed and step of any counter.
Counting pools_counting(const Pools *pools);

// The machine's hooks.
extern const Pooler SEGMENT_HOOKS;

#endif
