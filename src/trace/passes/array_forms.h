// Chooses the cheapest form for each array, from how it is used.
#ifndef ASSIGNER_TRACE_PASSES_ARRAY_FORMS_H
#define ASSIGNER_TRACE_PASSES_ARRAY_FORMS_H

#include "trace/trace.h"

typedef enum {
    FORM_MULTIPLEXERS,
    FORM_TABLE,   // of the proof system
    FORM_NETWORK, // memory_argument.h
    FORM_LOOKUP,  // memory_tally.h
    FORM_CHAIN    // likewise
} ArrayForm;

// An array is *filled* by accesses at constant places, until the first at an unknown one.
typedef struct {
    uint64_t size;   // all indices are below it
    uint64_t begin;  // and none after the filling is below this
    uint64_t filled; // the indices of the filling are below it
    uint64_t fills;
    uint64_t unknown_fills;   // of values that are not constants
    uint64_t loads;           // after the filling
    uint64_t stores;          // likewise
    uint64_t selected;        // elements that multiplexers would read
    uint64_t overwritten;     // or write
    uint64_t polynomial_cost; // of the loads, were all elements constants
    uint32_t value_bits;
    bool has_wide_values; // that are no field elements
    uint32_t readers;     // provers that load from it
    uint32_t last_reader;
} ArrayUse;

typedef struct {
    ArrayForm form;
    uint64_t cells; // the elements below this are kept as terms: all along, or while it is filled
    bool blanks;    // see MemoryTally
    uint64_t cost;
} ArrayPlan;

// Takes the live loads and stores in order.
void array_note_access(const Trace *trace, ArrayUse *use, Node access);

static inline bool array_is_constant(const ArrayUse *use) {
    return !use->stores && !use->unknown_fills;
}

enum { MOST_POLYNOMIAL_BITS = 8 }; // an R1CS would not substitute a longer sum

// How many low bits of an index into constants go into a polynomial, and not to selections.
uint32_t array_polynomial_bits(const Trace *trace, const ArrayUse *use, Term index);

// For all the trace's arrays, which has so many live nodes.
void arrays_choose_forms(const Trace *trace, const ArrayUse *uses, uint64_t live, bool may_tally,
                         ArrayPlan *plans);

#endif
