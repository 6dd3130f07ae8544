// The values that a few small terms, such as the bytes last tested, may still have in a thread.
// Unlike the facts of guards, this survives a join, and relates different tests of one term. It
// may allow a value that cannot occur, but never rules out one that can.
#ifndef ASSIGNER_INTERP_CONTROL_KNOWLEDGE_H
#define ASSIGNER_INTERP_CONTROL_KNOWLEDGE_H

#include "interp/control/guard.h"

enum { SUBJECT_VALUES = 256, MOST_SUBJECTS = 8 };

typedef struct {
    Term term;
    uint64_t values[SUBJECT_VALUES / 64]; // bit i stands for the low end of its range, plus i
} Subject;

// {0} knows nothing.
typedef struct {
    size_t count;
    Subject subjects[MOST_SUBJECTS]; // the one that was tested longest ago first
} Knowledge;

// Adds that the bit has this value, in a thread with this guard. False if it cannot.
bool knowledge_assume(Knowledge *knowledge, Guards *guards, Guard guard, Term bit, bool value);

// Keeps what holds in both.
void knowledge_unite(Knowledge *knowledge, const Knowledge *other);

#endif
