// A constraint goes to the prover that its tag names, with one exception. Inputs are all made,
// split and range-checked before the first tag, which would share every one that a later prover
// reads. So a constraint on a single value and its digits, a family, goes to the first prover that
// reads them.
#include "provers/dealing.h"

#include "provers/constraints.h"

#define NO_PROVER UINT32_MAX

typedef struct {
    Wire head;       // of its family
    uint32_t reader; // for a head, the first prover
} Member;

static void find_heads(const Plan *plan, Member *members) {
    for (size_t i = 0; i < plan->steps.count; i++) {
        const Step *step = &plan->steps.items[i];
        bool splits_wire =
            step->kind == STEP_SPLIT && !step->source.left && linear_count(step->source.rest) == 1;
        for (Wire wire = step->wire; wire < step->wire + step_wire_count(step); wire++) {
            Wire head = splits_wire ? members[step->source.rest->terms[0].wire].head : wire;
            members[wire] = (Member){head, NO_PROVER};
        }
    }
}

// The head of the one family that the wires are in, or NO_WIRE.
static Wire common_head(const Member *members, const WireList *wires) {
    Wire head = wires->count ? members[wires->items[0]].head : NO_WIRE;
    for (size_t i = 1; i < wires->count; i++) {
        head = members[wires->items[i]].head == head ? head : NO_WIRE;
    }
    return head;
}

static void note_reader(Member *members, const WireList *wires, uint32_t prover) {
    for (size_t i = 0; i < wires->count; i++) {
        uint32_t *reader = &members[members[wires->items[i]].head].reader;
        *reader = prover < *reader ? prover : *reader;
    }
}

bool deal_constraints(const Builder *builder, uint32_t *provers) {
    Member *members = calloc((size_t)builder->plan->wire_count + 1, sizeof *members);
    if (!members) {
        return diag_out_of_memory(builder->diag);
    }
    WireList wires = {0};
    find_heads(builder->plan, members);
    for (size_t i = 0; i < constraint_count(builder); i++) {
        constraint_wires(builder, i, &wires);
        provers[i] = constraint_tag(builder, i);
        if (common_head(members, &wires) == NO_WIRE) {
            note_reader(members, &wires, provers[i]);
        }
    }
    for (size_t i = 0; i < constraint_count(builder); i++) {
        constraint_wires(builder, i, &wires);
        Wire head = common_head(members, &wires);
        if (head != NO_WIRE && members[head].reader != NO_PROVER) {
            provers[i] = members[head].reader;
        }
    }
    VEC_FREE(&wires);
    free(members);
    return diag_ok(builder->diag);
}
