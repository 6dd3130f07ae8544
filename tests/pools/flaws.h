// Builds pools that lack one check. The linker sends some of their calls through flaws.c.
#ifndef ASSIGNER_TESTS_FLAWS_H
#define ASSIGNER_TESTS_FLAWS_H

// The first four are in the order of the scout's Spaces.
enum {
    CELLS = 1 << 0,
    HEADERS = 1 << 1,
    TABLES = 1 << 2,
    INVARIANTS = 1 << 3,
    JUMPS = 1 << 4,
    WAITS = 1 << 5,
    RETURNS = 1 << 6,
    RESULTS = 1 << 7
};

// The limit on allocations that the circuit must have, so that the gaps between blanks are known.
enum { LARGEST_ALLOCATION_BITS = 20 };

typedef enum {
    FLAWLESS,
    // Of the `records`:
    NO_RECORD,
    NO_KIND, // they are all of one
    NO_CLOCK,
    NO_CALLEE,
    NO_FRAME,
    NO_VALUES,
    NO_ORIGIN,
    NO_OFFSET,
    NO_TIME,
    // A range check lets a little more through:
    NEGATIVE_AGE,
    NEGATIVE_GAP,
    OFFER_TWICE,
    FIRST_OFFER_TWICE,
    // Others:
    UNHASHED_PORTS,
    UNTIED_GUESSES, // an instance's need not add up to its ports
    NO_REQUIREMENT  // on the guesses of the failure whose message has `cause` in it
} FlawKind;

typedef struct {
    FlawKind kind;
    unsigned records;
    const char *cause;
} Flaw;

// For all circuits that are built from now on.
void flaw_set(Flaw flaw);

#endif
