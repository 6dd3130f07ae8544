// What the gadgets share. Each gives its node a form that, in every satisfying assignment, is
// congruent to the node's value. The trace's bounds then say which integer that is.
#ifndef ASSIGNER_CIRCUIT_GADGETS_EMITTER_H
#define ASSIGNER_CIRCUIT_GADGETS_EMITTER_H

#include "circuit/form.h"
#include "trace/truth.h"
#include "trace/units.h"

typedef struct {
    Form form;
    uint32_t first_slice;     // a BITS node that reads this one, or 0
    uint32_t next_slice : 31; // another that reads the same operand, or 0
    uint32_t needs_wire : 1;
    uint32_t requirement : 31; // plus one, if it is on a call, or this slice's only use
    uint32_t is_nonzero : 1;   // a requirement says so of its zero test
    uint32_t extra : 31;       // plus one: advice's number, a zero test's wire, or a call's results
    uint32_t is_done : 1;
} Emitted;

typedef struct {
    Builder *builder;
    const Trace *trace;
    const UnitList *units; // that it calls
    const Unit *unit;      // if it is one's
    uint32_t *uses;
    Emitted *nodes;
    Arena forms;     // of the nodes
    Arena temporary; // what one gadget makes on its way
    VEC(uint32_t) scratch;
    TruthCache candidates;
    TruthConstraint constraint; // of the last table that had one
    uint32_t solved_table;      // plus one
    size_t first_word;          // the step that the current operation on words began with, or 0
    size_t words[TRUTH_TABLES]; // by table: its latest STEP_BITWISE
    uint32_t last_lane;
    Wire last_inputs[TRUTH_INPUTS];
} Emitter;

Form emitter_form(Emitter *emitter, Term term);
void emitter_set_form(Emitter *emitter, size_t node, Form form);

// These remember the wire that they add, for the term's other uses.
Form emitter_linear(Emitter *emitter, Term term);
Wire emitter_wire(Emitter *emitter, Term term);

// Tells the plan the range of the wire that the last step has made for this term.
void emitter_note_width(Emitter *emitter, Term term, Wire wire);

// Reports a node that lowering should have removed: its gadget would not be sound.
void emitter_refuse(Emitter *emitter, const char *gadget);

// Cuts a node at the ends of all its slices, and gives each slice its form. That also proves that
// the node fits its width.
void gadget_split(Emitter *emitter, Term whole);

Form gadget_is_zero(Emitter *emitter, Term a);
Form gadget_inverse(Emitter *emitter, Term a);
Form gadget_and(Emitter *emitter, Node node);
Form gadget_select(Emitter *emitter, Node node);
Form gadget_truth(Emitter *emitter, Node node);
Form gadget_table(Emitter *emitter, Node node);
void gadget_require(Emitter *emitter, Requirement requirement);

// Values that the prover supplies. They are free within their width until something requires more.
Form gadget_input(Emitter *emitter, Term term);
Form gadget_pick(Emitter *emitter, Term term);
Form gadget_ratio(Emitter *emitter, Node node);
void gadget_advice(Emitter *emitter, Term term);

// The two sides of a unit's edge.
void gadget_ports(Emitter *emitter);
void gadget_outputs(Emitter *emitter);
void gadget_call(Emitter *emitter, Term term);
Form gadget_result(Emitter *emitter, Node node);

#endif
