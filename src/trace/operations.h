// What is known of each operation of the trace. A new one takes a row of the table; unless the row
// says how, it also takes a case in evaluate.c, and a gadget or a pass that removes it.
#ifndef ASSIGNER_TRACE_OPERATIONS_H
#define ASSIGNER_TRACE_OPERATIONS_H

#include "trace/trace.h"

// What a term is. The kinds up to KIND_BIT are values.
typedef enum {
    KIND_NONE, // zero
    KIND_CONSTANT,
    KIND_INTEGER,
    KIND_NATURAL,
    KIND_BIT,
    KIND_ARRAY,
    KIND_LIST,
    KIND_LIMBS,
    KIND_ADVICE,
    KIND_ARGUMENT // a value, limbs or advice
} TermKind;

// In the order in which they run.
typedef enum {
    PASS_NONE,
    PASS_ARRAYS,
    PASS_FLOATS,
    PASS_FOREIGN,
    PASS_DIVIDE,
    PASS_DEFER,
    PASS_FIT,
    PASS_BLAST,
    PASS_FUSE,
    PASS_COUNT
} PassId;

typedef struct {
    const char *name;
    TermKind result;
    TermKind operands[3];
    PassId removed_by;     // if none, it has a gadget
    uint32_t rewritten_by; // a bit for each other pass that may have work where it occurs
    bool keeps_congruence; // congruent operands give congruent results, a selection's bit aside
    bool is_in_field;      // what `compute` gives is reduced modulo the prime
    // At most one constructor; without any, the node is added as it is.
    Term (*unary)(Trace *, Term);
    Term (*binary)(Trace *, Term, Term);
    Term (*ternary)(Trace *, Term, Term, Term);
    Num (*compute)(NumPool *, Num, Num); // its value from those of a and b, if that simple
} Operation;

extern const Operation OPERATIONS[OP_COUNT];

static inline bool op_is_value(Op op) {
    return OPERATIONS[op].result <= KIND_BIT;
}

static inline bool op_has_gadget(Op op) {
    return OPERATIONS[op].removed_by == PASS_NONE;
}

#endif
