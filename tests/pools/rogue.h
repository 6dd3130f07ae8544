// A scout that tells one lie, and from there on follows the rules. It heeds no failure, and makes
// every count and age agree with the records that it has taken.
#ifndef ASSIGNER_TESTS_ROGUE_H
#define ASSIGNER_TESTS_ROGUE_H

#include "trace/scout.h"

typedef enum {
    NO_LIE,
    // About a step, which is one run of a segment. The clock goes on as if nothing had happened.
    SKIP,
    REPEAT,
    SWAP,         // with the next one
    INSERT,       // a copy before it, in which the last register is the choice
    DIVERT,       // to the segment of that number
    STOP,         // and claim the choice as the result
    ABANDON,      // return past so many more callers
    OTHER_CALLER, // two waiting frames change places, with the ticks that a Disguise says
    MISPASS,      // change a value that it is passed, or that the latest caller holds
    MISGUESS,     // change its guess of that number
    // About an access. The choice names one of its place's earlier records.
    STALE,       // take that one, although another access has
    VOUCH,       // read its value, and take the record that this very access offers
    INVENT,      // read its value, or if it is the latest one another, and take the latest
    BLANK_AGAIN, // take a second blank
    ELSEWHERE,   // go to the place of the access of that number
    LIE_KINDS
} LieKind;

typedef enum { KEEP_TICKS, MEND_CALLEE_TICKS, MEND_OWN_TICKS } Disguise;

typedef struct {
    LieKind kind;
    uint32_t at; // the number of the step or the access
    uint32_t choice;
} Lie;

typedef struct Rogue Rogue;

// The arguments are those of the scout's advice.
Rogue *rogue_new(NumPool *numbers, const NumList *arguments);
void rogue_free(Rogue *rogue);

// Goes on to the next lie of the same kind, or gives false. The first has only a kind.
bool rogue_next_lie(const Rogue *rogue, Lie *lie);

// The outputs of the advice, which last until the next call. NULL if the lie does not apply there,
// or the run then outgrows the budget.
NumList *rogue_tell(Rogue *rogue, Lie lie);

// Among those outputs, the result's. Before it are only flags and counts.
size_t rogue_result_output(const Rogue *rogue);
size_t rogue_flag_count(const Rogue *rogue);

#endif
