// The calls in progress. Each list holds the frames' parts one after another.
#ifndef ASSIGNER_INTERP_MACHINE_STACK_H
#define ASSIGNER_INTERP_MACHINE_STACK_H

#include "interp/control/flow.h"
#include "interp/machine/growth.h"
#include "interp/memory/memory.h"

// What has decided, in one round of a loop or one level of a recursion, whether it goes on.
typedef struct {
    uint64_t constants; // a hash of the constants that its exits compared
    uint64_t gap;       // the least distance between two such, or 0
    bool has_constant_test;
    const IrInstruction *public_test; // the first test that depended on public inputs only
} ExitTests;

typedef struct {
    uint64_t nodes;
    uint64_t instructions;
    uint64_t float_cost;
} Progress;

// What an attempt has taken so far.
typedef struct {
    uint64_t effort;
    uint64_t uncounted_rounds;
} Spent;

// One load or store has used an address of at least `low`, and one of at most `high`.
typedef struct {
    const IrInstruction *access;
    uint32_t allocation;
    uint64_t low;
    uint64_t high;
} Extremes;

typedef struct {
    const FlowLoop *loop;
    Progress since;
    Guard guard; // at the start of this round
    Spent start;
    uint64_t rounds;
    uint64_t unknown_rounds; // from the first in which some threads left and others stayed
    uint64_t stalled_rounds; // the latest of those, in a row, that were neither counted nor moved a
                             // cursor
    ExitTests exit_tests;
    uint64_t earlier_constants;
    uint64_t earlier_gap;
    uint64_t far_rounds;        // the latest, in a row, in which the gap grew or hardly shrank
    bool advances;              // its exits compare constants that changed in the last round
    TermList public_conditions; // of `exit_tests.public_test`, in each round
    bool is_interrupted;        // a thread has departed in it, or its segment began in it
    bool is_watched;            // for a cursor
    bool has_reached_further;   // in this round
    VEC(Extremes) reaches;
    // For run/sweep_choice.c.
    uint64_t placed; // the budget's, when it began
    uint32_t array;  // the first that it has read private data from, through a choice of addresses
    bool has_inner_sweep; // which split an unknown cursor
} ActiveLoop;

typedef struct {
    const Flow *flow;
    Progress since;
    const IrInstruction *next;
    const IrInstruction *call; // the one in progress
    uint32_t position;         // of the current block
    uint32_t cursor;           // where the search for the next block goes on
    uint32_t doomed_waiting;
    uint32_t doomed_cursor; // no thread waits at an earlier doomed block
    uint32_t site;          // of the call that made it, once a failure has needed one
    uint32_t first_spot;    // see growth.h
    uint32_t depth;         // the earlier frames of this function
    RepeatStats *stats;     // of this function; NULL in a replay
    size_t first_register;
    size_t first_waiting;
    size_t first_loop;
    size_t first_alloca;
    Guard entry;
    Guard returned;
    bool has_kept_null;          // see machine_keep
    Value variadic;              // points to the further arguments
    uint8_t register_offsets[2]; // where those in integer and in vector registers start
    // An indirect call runs one target after another.
    Guard call_untried;
    Guard call_finished;
    uint32_t call_target;
    // Under a budget, once a thread has departed: what the pools know the frame by.
    Term tick;
    bool has_departures;
    // For recursion.
    uint32_t outer; // the previous frame of this function, plus one
    uint64_t unknown_depth;
    Spent start; // at the first of those levels
    ExitTests exit_tests;
    Term public_condition;
} Frame;

typedef struct {
    VEC(Frame) frames;
    ValueList registers;
    VEC(Guard) waiting; // for each block, the thread that has arrived there
    VEC(ActiveLoop) loops;
    size_t watched_loops;
    uint64_t uncounted_rounds; // of all loops and recursions so far
    VEC(uint32_t) allocas;
    uint32_t *innermost;     // by function: its newest frame, plus one
    ValueList result;        // of the outermost call
    uint64_t unknown_rounds; // of all the loops since none was running
} CallStack;

#endif
