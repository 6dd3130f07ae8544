#include "backend/plonk/parts/crossing.h"

#include "trace/trace.h"

typedef struct {
    uint32_t taint; // 0, or a private input plus one
    // An input, or whole inputs side by side, as passing a struct makes them. It belongs to whoever
    // reads it.
    bool is_unowned;
    bool is_published;
    bool has_reader; // of an unowned node
    uint32_t reader; // the node that first showed whose it is
    uint32_t slicer; // of an input: the first node that took some of its bits, or 0
    Num sliced;      // the bits that this node's prover took
} Fact;

static uint32_t prover_of(const Trace *trace, size_t node) {
    return region_at(&trace->regions, trace->nodes.items[node].region).prover;
}

// Unpacking a whole input makes no node, so a slice that has one is somebody's work.
static bool only_packs(const Trace *trace, Node node) {
    switch (node.op) {
    case OP_BOUNDED:
        return true;
    case OP_MUL:
        return term_is_constant(node.b) && num_is_power_of_two(node.b);
    case OP_ADD:
        return trace_fits(trace, node.a, trace_zeros(trace, node.b)) ||
               trace_fits(trace, node.b, trace_zeros(trace, node.a));
    default:
        return false;
    }
}

static Fact describe(const Trace *trace, const Fact *facts, size_t index) {
    const Node node = trace->nodes.items[index];
    const Term operands[] = {node.a, node.b, node.c};
    Fact fact = {.taint = node.op == OP_INPUT && node.is_private ? term_count(node.a) + 1 : 0,
                 .is_unowned = only_packs(trace, node),
                 .is_published = facts[index].is_published};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (term_is_node(operands[i])) {
            const Fact *operand = &facts[term_index(operands[i])];
            fact.taint = fact.taint ? fact.taint : operand->taint;
            fact.is_unowned = fact.is_unowned && operand->is_unowned;
        }
    }
    fact.taint = fact.is_published ? 0 : fact.taint;
    fact.is_unowned = fact.is_unowned || prover_of(trace, index) == ANY_PROVER;
    return fact;
}

// Both nodes have provers.
static void compare(Crossing *crossing, const Trace *trace, uint32_t taint, size_t first,
                    size_t second) {
    size_t owner = first < second ? first : second;
    size_t reader = first < second ? second : first;
    if (prover_of(trace, owner) != prover_of(trace, reader)) {
        *crossing = (Crossing){.exists = true,
                               .input = taint - 1,
                               .owner = prover_of(trace, owner),
                               .reader = prover_of(trace, reader),
                               .owner_site = trace->nodes.items[owner].site,
                               .reader_site = trace->nodes.items[reader].site};
    }
}

static void note_read(Crossing *crossing, const Trace *trace, Fact *facts, Term term,
                      uint32_t reader) {
    Fact *fact = term_is_node(term) ? &facts[term_index(term)] : NULL;
    if (!fact || !fact->taint) {
        return;
    }
    if (!fact->is_unowned || fact->has_reader) {
        compare(crossing, trace, fact->taint, fact->is_unowned ? fact->reader : term_index(term),
                reader);
    }
    fact->has_reader = true;
    fact->reader = reader;
}

// Readers come before what they read, and the crossing that is kept is the earliest.
static void follow_reads(Crossing *crossing, const Trace *trace, Fact *facts,
                         const uint32_t *uses) {
    for (uint32_t i = (uint32_t)trace->nodes.count; i--;) {
        const Node *node = &trace->nodes.items[i];
        if (uses[i] && (!facts[i].is_unowned || facts[i].has_reader)) {
            uint32_t reader = facts[i].is_unowned ? facts[i].reader : i;
            note_read(crossing, trace, facts, node->a, reader);
            note_read(crossing, trace, facts, node->b, reader);
            note_read(crossing, trace, facts, node->c, reader);
        }
    }
}

static void note_slice(const Trace *trace, Fact *facts, uint32_t index) {
    const Node node = trace->nodes.items[index];
    if (node.op != OP_BITS || !trace_is(trace, node.a, OP_INPUT) ||
        prover_of(trace, index) == ANY_PROVER) {
        return;
    }
    NumPool *numbers = trace->numbers;
    Fact *input = &facts[term_index(node.a)];
    input->slicer = input->slicer ? input->slicer : index;
    if (prover_of(trace, input->slicer) == prover_of(trace, index)) {
        Num ones = num_all_ones(numbers, term_count(node.c));
        input->sliced =
            num_or(numbers, input->sliced, num_shift_left(numbers, ones, term_count(node.b)));
    }
}

// A slice of a slice reads the input itself, and leaves the first slice dead. So a dead one counts
// too, unless its prover took all the bits, as copying does.
static uint32_t find_owner(Crossing *crossing, const Trace *trace, const Fact *facts, Term input) {
    const Fact *fact = term_is_node(input) ? &facts[term_index(input)] : NULL;
    if (!fact || !fact->has_reader) {
        return ANY_PROVER;
    }
    Num all_bits = num_all_ones(trace->numbers, trace_width(trace, input));
    if (!crossing->exists && fact->slicer && fact->slicer < fact->reader &&
        !num_equal(fact->sliced, all_bits)) {
        compare(crossing, trace, fact->taint, fact->slicer, fact->reader);
    }
    return prover_of(trace, fact->reader);
}

bool crossing_find(Crossing *crossing, uint32_t *owners, const Trace *trace, bool public_results) {
    uint32_t *uses = trace_count_uses(trace);
    Fact *facts = calloc(trace->nodes.count + 1, sizeof *facts);
    bool done = (uses && facts) || diag_out_of_memory(trace->diag);
    *crossing = (Crossing){0};
    for (size_t i = 0; done && public_results && i < trace->outputs.count; i++) {
        if (term_is_node(trace->outputs.items[i])) {
            facts[term_index(trace->outputs.items[i])].is_published = true;
        }
    }
    for (uint32_t i = 0; done && i < trace->nodes.count; i++) {
        facts[i] = describe(trace, facts, i);
        note_slice(trace, facts, i);
    }
    if (done) {
        follow_reads(crossing, trace, facts, uses);
    }
    for (size_t i = 0; done && i < trace->inputs.count; i++) {
        owners[i] = find_owner(crossing, trace, facts, trace->inputs.items[i].term);
    }
    free(uses);
    free(facts);
    return done;
}
