// What is known of the values that pass between segments, or lie in their cells.
#ifndef ASSIGNER_INTERP_POOLS_SHAPES_H
#define ASSIGNER_INTERP_POOLS_SHAPES_H

#include "interp/machine/machine.h"
#include "trace/scout.h"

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

// pointers.c

// A pointer passes as its address, from which an unknown one gets its origin again. No chain of
// offsets may turn that into another allocation's:
// - a pointer that is checked as it leaves lies less than 2^BEFORE_BITS before its allocation,
//   and at least that far before the next;
// - the steps that go unchecked come to less than 2^TRAVEL_BITS in the whole circuit;
// - so one that has slipped out has the top bit of its offset set, and only an access at a constant
//   offset, also of less than 2^TRAVEL_BITS, does not test that bit;
// - such an access lands past the end of the allocation before, which has at most MOST_SIZE_BITS.
enum {
    BEFORE_BITS = OFFSET_BITS - 2,
    TRAVEL_BITS = BEFORE_BITS - 1,
    MOST_SIZE_BITS = OFFSET_BITS - 1
};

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

// A pointer that was stored while just before its allocation has the origin of the one before
// that, and an offset near 2^32. An index could lead back from there.
Term origin_has_strayed(Machine *machine, Term origin);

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

// counters.c

// Whether the word is a counter's value. If so, widens `counting` to take it in.
bool counter_follow(Trace *trace, Term word, uint32_t bits, Counting *counting);

Term counter_encode(Trace *trace, Term word, uint32_t bits);
Term counter_decode(Trace *trace, Term code, uint32_t bits);
Term counter_guess(SegmentRun *run, Counting counting, Term real, uint32_t guard_set);

#endif
