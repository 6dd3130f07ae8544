#include "provers/crossing.h"

#include "trace/lower.h"

typedef struct {
    uint32_t taint; // 0, or a private input plus one
    // An input, or pieces of inputs, as passing a struct makes them. It belongs to whoever reads
    // it.
    bool is_unowned;
    bool is_published;
    bool has_reader; // of an unowned node
    uint32_t reader; // the node that first showed whose it is
} Fact;

static uint32_t prover_of(const Trace *trace, size_t node) {
    return region_at(&trace->regions, trace->nodes.items[node].region).prover;
}

static bool only_moves_bits(const Trace *trace, Node node) {
    switch (node.op) {
    case OP_BITS:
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
                 .is_unowned = only_moves_bits(trace, node)};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (term_is_node(operands[i])) {
            const Fact *operand = &facts[term_index(operands[i])];
            fact.taint = fact.taint ? fact.taint : operand->taint;
            fact.is_unowned = fact.is_unowned && operand->is_unowned;
        }
    }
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
    if (!fact || !fact->taint || fact->is_published) {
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

bool crossing_find(Crossing *crossing, const Trace *trace, bool public_results) {
    uint32_t *uses = trace_count_uses(trace);
    Fact *facts = calloc(trace->nodes.count + 1, sizeof *facts);
    bool done = (uses && facts) || diag_out_of_memory(trace->diag);
    *crossing = (Crossing){0};
    for (size_t i = 0; done && i < trace->nodes.count; i++) {
        facts[i] = describe(trace, facts, i);
    }
    for (size_t i = 0; done && public_results && i < trace->outputs.count; i++) {
        if (term_is_node(trace->outputs.items[i])) {
            facts[term_index(trace->outputs.items[i])].is_published = true;
        }
    }
    if (done) {
        follow_reads(crossing, trace, facts, uses);
    }
    free(uses);
    free(facts);
    return done;
}
