// A tally shows that records, each with a signed count, cancel: the counts of equal records add up
// to zero. The proof systems give a circuit no challenge, so it draws its own:
//
// 1. Every count and field is *committed*: packed one-to-one by its bounds, and hashed with
//    Poseidon (sponge.c, poseidon.c). Only a function of committed terms is left out.
// 2. The digest is a point x and a weight w. Each record is a polynomial r(w), and different
//    records are different polynomials.
// 3. For each record the prover gives q with q * (x - r(w)) = count. The q must add up to zero.
//
// The error, for n records of at most k elements over the prime p, if Poseidon behaves as a random
// function. If some counts do not cancel, the sum of count / (x - r(w)) is a rational function that
// is not zero, was fixed before the draw, and has a numerator of degree below nk. The challenge is
// a root of that, or of a denominator, with probability at most 2nk / p. So a prover who evaluates
// the permutation Q times succeeds with probability about
//
//     2nkQ / p + Q^2 / p
//
// where the second term is a collision in the sponge's one element of capacity. The prime has at
// least 250 bits, so with nk below 2^30 a forgery takes about 2^124 evaluations. False assignments
// thus exist, but cannot be found. An honest run meets a zero denominator with probability n / p.
//
// passes/memory_tally.c builds arrays on this, and interp/pools/pools.c builds pools.
#ifndef ASSIGNER_TRACE_TALLY_H
#define ASSIGNER_TRACE_TALLY_H

#include "trace/units.h"

enum { RECORD_KINDS = 1 << 20 };

// All records of a kind have the same `ranges`, which make the packing of their fields one-to-one.
// A field whose own bounds are wider is an internal error. A range may be that of a field element.
typedef struct {
    uint32_t kind;
    size_t count;
    const Range *ranges;
    const Term *fields;
} Record;

typedef struct {
    Term point;
    Term weight; // joins the elements of a record that fills several
} Challenge;

typedef struct {
    Term count;
    uint32_t first_element;
    uint32_t element_count;
    uint32_t site;
} TallyEntry;

// Set the first two members and zero the rest.
typedef struct {
    Trace *trace;
    UnitList *units; // gets the hash's permutation
    VEC(TallyEntry) entries;
    TermList elements;
    TermList committed;
    Challenge challenge;
    bool is_drawn;
} Tally;

// Whether the field is large enough for the error to be negligible.
bool tally_suits_field(const Trace *trace);

// Commits to the count and to every field, so nothing that it reads can be chosen later.
void tally_add(Tally *tally, Term count, Record record);

// Commits to a term that fits the field, for records that a unit will make from it.
void tally_commit(Tally *tally, Term term);

// Nothing can be added or committed after this.
Challenge tally_draw(Tally *tally);

// Requires the records to cancel, together with a sum of fractions from units. Draws if that has
// not been done, and frees the tally.
void tally_close(Tally *tally, Term fractions);

// For a tally that is given up.
void tally_free(Tally *tally);

// For a unit: count / (point - record), constrained. The count and the fields must follow from
// committed terms alone.
Term tally_fraction(Trace *trace, Challenge challenge, Term count, Record record);

#endif
