// The state of a machine that records, beside that of its caller.
#ifndef ASSIGNER_INTERP_UNITS_RECORDER_H
#define ASSIGNER_INTERP_UNITS_RECORDER_H

#include "interp/units/recording.h"
#include "support/intern.h"

// In order, and apart.
typedef VEC(ByteRange) ByteRangeList;

typedef struct {
    uint32_t number; // of the allocation that stands in
    int64_t anchor;  // the offset of the pointer that brought it
    ByteRangeList known;
    ByteRangeList written;
} OpenLoan;

typedef struct {
    Term term; // the caller's
    uint32_t port;
} PortTerm;

struct Recorder {
    Lender lender;
    Machine machine;
    Machine *caller;
    const Script *script;
    Recording *recording;
    Unit *unit;
    Guard entry;
    BindingList bindings; // by loan
    VEC(OpenLoan) loans;
    INTERNED(PortTerm) port_terms;
    size_t accesses;
    uint64_t rounds;
    bool is_complete;      // of a loop
    bool has_caller_error; // which stands, unlike one of its own
};

// The machine stops, and the code is left to the caller.
static inline void recorder_give_up(Recorder *recorder) {
    recorder->machine.wants_restart = true;
}

// borrow.c: the caller's memory, as far as the code touches it.

// Makes the globals loans. `entry` must be set.
void borrow_begin(Recorder *recorder);

// What the code sees of a value that it reads. It is added to the recording.
Value borrow_value(Recorder *recorder, Access read, Value value);

// The loan that an allocation is, or NO_LOAN.
uint32_t borrow_loan(Recorder *recorder, Allocation *allocation);

// Whether the access may be added to so many others.
bool borrow_has_room(Recorder *recorder);

// addresses.c

// Whether the instruction does the same, wherever the loans really are.
bool addresses_stay_hidden(Machine *machine, const IrInstruction *instruction);

#endif
