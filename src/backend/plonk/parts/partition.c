// A constraint goes to the prover that its tag names, unless it stays within one family of wires: a
// value and its digits, or an input and all that its checks add. Those go to the input's owner, or
// else to the first prover that reads the family, so that a private input which only one prover
// reads is never shared.
#include "backend/plonk/parts/constraints.h"
#include "backend/plonk/parts/cut.h"

typedef struct {
    Wire parent; // leads to the head of its family
    // For a head, the first prover that ties the family to other wires, and the first that does
    // not.
    uint32_t outer_reader;
    uint32_t inner_reader;
} Member;

static Wire head_of(Member *members, Wire wire) {
    while (members[wire].parent != wire) {
        members[wire].parent = members[members[wire].parent].parent;
        wire = members[wire].parent;
    }
    return wire;
}

static bool join_digits(const Builder *builder, Member *members) {
    Wire *wholes = calloc((size_t)builder_wire_count(builder) + 1, sizeof *wholes);
    if (!wholes) {
        return false;
    }
    builder_find_wholes(builder, wholes);
    for (Wire wire = 0; wire < builder_wire_count(builder); wire++) {
        members[wire] = (Member){wholes[wire], ANY_PROVER, ANY_PROVER};
    }
    free(wholes);
    return true;
}

static void join_input_checks(const Builder *builder, Member *members, WireList *wires) {
    for (size_t i = 0; i < constraint_count(builder); i++) {
        if (constraint_tag(builder, i) == ANY_PROVER) {
            constraint_wires(builder, i, wires);
            for (size_t k = 1; k < wires->count; k++) {
                Wire head = head_of(members, wires->items[0]);
                members[head_of(members, wires->items[k])].parent = head;
            }
        }
    }
}

// The head of the one family that the wires are in, or NO_WIRE.
static Wire common_head(Member *members, const WireList *wires) {
    Wire head = wires->count ? head_of(members, wires->items[0]) : NO_WIRE;
    for (size_t i = 1; i < wires->count; i++) {
        head = head_of(members, wires->items[i]) == head ? head : NO_WIRE;
    }
    return head;
}

static void note_reader(Member *members, const WireList *wires, uint32_t prover) {
    bool is_inner = common_head(members, wires) != NO_WIRE;
    for (size_t i = 0; i < wires->count; i++) {
        Member *head = &members[head_of(members, wires->items[i])];
        uint32_t *reader = is_inner ? &head->inner_reader : &head->outer_reader;
        *reader = prover < *reader ? prover : *reader;
    }
}

static uint32_t choose_prover(Member *members, const WireList *wires, uint32_t tag) {
    Wire head = common_head(members, wires);
    uint32_t prover = head == NO_WIRE ? tag : members[head].outer_reader;
    if (head != NO_WIRE && prover == ANY_PROVER) {
        prover = members[head].inner_reader;
    }
    return prover == ANY_PROVER ? 0 : prover;
}

static void note_owners(const InputWireList *inputs, const uint32_t *owners, Member *members) {
    for (size_t i = 0; i < inputs->count; i++) {
        uint32_t owner = owners[inputs->items[i].input];
        if (owner != ANY_PROVER) {
            members[head_of(members, inputs->items[i].wire)].outer_reader = owner;
        }
    }
}

bool partition_constraints(const Builder *builder, const uint32_t *owners, uint32_t *provers) {
    Member *members = calloc((size_t)builder_wire_count(builder) + 1, sizeof *members);
    if (!members || !join_digits(builder, members)) {
        free(members);
        return diag_out_of_memory(builder->diag);
    }
    WireList wires = {0};
    join_input_checks(builder, members, &wires);
    for (size_t i = 0; i < constraint_count(builder); i++) {
        constraint_wires(builder, i, &wires);
        note_reader(members, &wires, constraint_tag(builder, i));
    }
    if (owners) {
        note_owners(builder_inputs(builder), owners, members);
    }
    for (size_t i = 0; i < constraint_count(builder); i++) {
        constraint_wires(builder, i, &wires);
        provers[i] = choose_prover(members, &wires, constraint_tag(builder, i));
    }
    VEC_FREE(&wires);
    free(members);
    return diag_ok(builder->diag);
}
