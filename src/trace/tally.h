// A tally shows that records, each with a signed count, cancel: the counts of equal records add up
// to zero. The circuit hashes all that the prover has chosen, and checks at the digest that the sum
// of count / (point - record) is zero. docs/soundness.md has the argument and its error.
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
