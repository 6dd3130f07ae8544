// The scout is the advice that fills the pools. It runs the segments one after another on the real
// values, and gives each run to an instance. Nothing that it does is trusted.
//
// Its program travels among the arguments of the advice, so a plan needs nothing else to hold it.
#ifndef ASSIGNER_TRACE_SCOUT_H
#define ASSIGNER_TRACE_SCOUT_H

#include "trace/advice.h"
#include "trace/trace.h"

// Saved plans hold the numbers of these three enums: only append.

// Kinds of advice that only a segment's trace asks for, besides ADVICE_COPY and ADVICE_HINT.
typedef enum {
    SCOUT_STATE = 64, // gives the values that the segment was entered, or left waiting, with
    SCOUT_RETURNED,   // gives those that its callee returned
    SCOUT_EXIT,       // (is taken, ExitKind, segment, values...)
    SCOUT_PEEK,       // (Space, origin, offset) gives the value, and whether there is such a cell
    SCOUT_CLOSE // (is used, Space, origin, offset, value, time, is new) gives the cell's last time,
                // and whether this value is ever read; of a frame's, how often it is
} ScoutAction;

typedef enum {
    EXIT_JUMP,   // the segment runs next
    EXIT_FRAME,  // it runs when the call that it waits for returns
    EXIT_RETURN, // to the latest of those
    EXIT_FINISH  // with the program's result
} ExitKind;

typedef enum { SPACE_CELLS, SPACE_HEADERS, SPACE_TABLES, SPACE_FRAMES } Space;

enum { CELL_BYTES = 8, MOST_INSTANCES = 1 << 21 };

// The run stops with this flag set, unless the term is zero. The lowest flag wins.
typedef struct {
    Term term;
    uint32_t flag;
} ScoutCheck;

typedef struct {
    Trace *trace;
    TermList actions; // its SCOUT_EXIT and SCOUT_CLOSE
    TermList outputs;
    VEC(ScoutCheck) checks;
    uint32_t instances;
    uint32_t exhausted_flag;
} ScoutSegment;

// The outputs of the advice are, in order:
//
//   the flags; for each first cell, how often it is read; the result; for each blank cell, whether
//   it is used and the two steps from the one before; each segment's outputs, for each instance
//
// While fitting, the flags are followed only by the number of blank cells, and for each segment by
// its number of runs and the OR of each of its outputs.
typedef struct {
    Num modulus;
    bool is_fitting;
    uint32_t first_inner; // from this origin on, odd ones have a blank cell wherever they need one
    uint32_t blank_cells;
    uint32_t blank_flag;
    uint32_t flag_count;
    uint32_t result_count;
    uint32_t segment_count;
} ScoutHeading;

// Leaves its trace alone.
void scout_segment_free(ScoutSegment *segment);

enum { OUTPUTS_PER_BLANK = 3, ARGUMENTS_PER_CELL = 4 };

// Appends the program to the arguments. The caller then adds the number of first cells, each as
// (Space, origin, offset, value), and the first exits, each as its length and SCOUT_EXIT's list.
MUST_USE bool scout_write(TermList *arguments, ScoutHeading heading, const ScoutSegment *segments,
                          NumPool *numbers);

MUST_USE bool scout_run(Advisor *advisor, const NumList *arguments, NumList *outputs);

#endif
