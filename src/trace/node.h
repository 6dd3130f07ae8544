// What the constructors and passes of the trace share.
#ifndef ASSIGNER_TRACE_NODE_H
#define ASSIGNER_TRACE_NODE_H

#include "trace/trace.h"

// Adds the node as it is, unless it exists. A value whose range is one number becomes a constant.
Term node_add(Trace *trace, Node node);

// For this many more nodes; if not, reports the limit.
bool node_has_room(Trace *trace, uint64_t count);

// The node with this operation and these operands, or zero.
Term node_find(const Trace *trace, Op op, Term a, Term b, Term c);

// Drops the nodes without uses, and renumbers the others; terms from before mean nothing after.
// Overwrites `uses`.
void trace_keep_nodes(Trace *trace, uint32_t *uses);

// `image`, with the bounds of a term that it equals. A guess and its requirements can imply bounds
// that its own range does not show. Only the later nodes get them: were the requirements themselves
// to assume them, they would fold away.
Term node_keep_bounds(Trace *trace, Term image, Range bounds);

// Calls the constructor of the node's operation on its operands.
Term node_construct(Trace *trace, Node node);

// A term that takes one of two constants, as a bit decides. Any function of it is another such
// term, which is linear in the bit and so costs nothing.
typedef struct {
    Term bit;
    Num if_set;
    Num if_clear;
} Choice;

bool node_is_choice(const Trace *trace, Term term, Choice *choice);

// Applies a constructor to both constants, if `a` is a choice.
bool node_map_choice(Trace *trace, Term (*construct)(Trace *, Term, Term), Term a, Term b,
                     Term *result);

// Whether `a` is visibly low - negative * 2^trace_width(a), as a signed word is.
bool node_shows_sign(const Trace *trace, Term a, Term *low, Term *negative);

// Orders the operands of a commutative operation: a constant last, otherwise the older node first.
static inline void node_order(Term *a, Term *b) {
    if (term_is_node(*b) && (term_is_constant(*a) || a->word > b->word)) {
        Term first = *b;
        *b = *a;
        *a = first;
    }
}

static inline uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

#endif
