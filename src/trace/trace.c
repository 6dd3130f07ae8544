// The store of nodes, and the nodes that have nothing to simplify.
#include "trace/node.h"
#include "trace/operations.h"

enum { MOST_LISTED_USERS = 6 };

void trace_init(Trace *trace, NumPool *numbers, Num modulus) {
    *trace = (Trace){.numbers = numbers,
                     .diag = numbers->diag,
                     .modulus = modulus,
                     .last_residue = num_sub(numbers, modulus, NUM_ONE),
                     .has_lookups = true,
                     .most_nodes = UINT32_MAX / 4};
}

void trace_init_like(Trace *trace, const Trace *other) {
    trace_init(trace, other->numbers, other->modulus);
    trace->has_lookups = other->has_lookups;
    trace->has_provers = other->has_provers;
    trace->most_nodes = other->most_nodes;
}

void trace_free(Trace *trace) {
    VEC_FREE(&trace->nodes);
    VEC_FREE(&trace->links);
    hash_free(&trace->node_index);
    VEC_FREE(&trace->inputs);
    INTERN_FREE(&trace->requirements);
    VEC_FREE(&trace->outputs);
    VEC_FREE(&trace->table);
    trace->array_count = 0;
    trace->float_cost = 0;
    trace->ops = 0;
    trace->has_challenge = false;
    trace->has_deep_requirements = false;
    trace->site = 0;
    VEC_FREE(&trace->regions);
    trace->region = 0;
}

void trace_start_region(Trace *trace, uint32_t degree, uint32_t prover) {
    if ((!trace->regions.count && !VEC_PUSH(&trace->regions, (TraceRegion){0})) ||
        !VEC_PUSH(&trace->regions, (TraceRegion){degree, prover})) {
        diag_out_of_memory(trace->diag);
        return;
    }
    trace->region = (uint32_t)trace->regions.count - 1;
}

// The bits of a word, and the results of a call, are made one after another and differ only in `b`.
// Runs of them get neighbouring slots, and so one cache miss between them.
static uint64_t hash_node(const Node *node) {
    enum { RUN = 16 };
    const uint64_t place =
        node->op == OP_BITS || node->op == OP_RESULT ? term_count(node->b) % RUN : 0;
    const uint64_t b = node->b.word - num_small((int64_t)place).word;
    uint64_t hash = hash_mix(0, (uint64_t)node->table << 8 | node->op);
    return hash_mix(hash_mix(hash_mix(hash, node->a.word), b), node->c.word) + place;
}

static bool is_same(const Node *first, const Node *second) {
    return first->op == second->op && num_equal(first->a, second->a) &&
           num_equal(first->b, second->b) && num_equal(first->c, second->c) &&
           first->table == second->table && first->arity == second->arity;
}

static Term newer(Term a, Term b) {
    return term_is_node(b) && (term_is_constant(a) || b.word > a.word) ? b : a;
}

// If there is no such node, `owner` gets the operand whose list it would join, or else a constant.
static Term search(const Trace *trace, const Node *node, Term *owner) {
    *owner = newer(newer(node->a, node->b), node->c);
    if (term_is_node(*owner)) {
        uint32_t listed = 0;
        for (uint32_t id = trace->links.items[term_index(*owner)].first_user; id;
             id = trace->links.items[id].next_user, listed++) {
            if (is_same(&trace->nodes.items[id], node)) {
                return term_at(id);
            }
        }
        if (listed < MOST_LISTED_USERS) {
            return NUM_ZERO;
        }
        *owner = NUM_ZERO;
    }
    HashProbe probe = hash_probe(&trace->node_index, hash_node(node));
    for (uint32_t id = 0; hash_next(&probe, &id);) {
        if (is_same(&trace->nodes.items[id], node)) {
            return term_at(id);
        }
    }
    return NUM_ZERO;
}

Term node_find(const Trace *trace, Op op, Term a, Term b, Term c) {
    Term owner;
    return search(trace, &(Node){.op = (uint8_t)op, .a = a, .b = b, .c = c}, &owner);
}

static void enlist(Trace *trace, uint32_t index, Term owner) {
    const Node *node = &trace->nodes.items[index];
    if (term_is_node(owner)) {
        trace->links.items[index].next_user = trace->links.items[term_index(owner)].first_user;
        trace->links.items[term_index(owner)].first_user = index;
    } else if (!hash_insert(&trace->node_index, hash_node(node), index)) {
        diag_out_of_memory(trace->diag);
    }
}

bool node_has_room(Trace *trace, uint64_t count) {
    return trace->nodes.count + count <= trace->most_nodes ||
           DIAG_FAIL_CODE(
               trace->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
               "the circuit needs more than %zu operations once lowered, which is the limit; "
               "raise that with --max-operations",
               trace->most_nodes);
}

Term node_add(Trace *trace, Node node) {
    if (op_is_value(node.op) && num_equal(node.range.low, node.range.high)) {
        return node.range.low;
    }
    trace->ops |= op_bit(node.op);
    Term owner;
    Term known = search(trace, &node, &owner);
    if (term_is_node(known)) {
        return known;
    }
    if (!node_has_room(trace, 1)) {
        return NUM_ZERO;
    }
    node.is_private = node.is_private || trace_is_private(trace, node.a) ||
                      trace_is_private(trace, node.b) || trace_is_private(trace, node.c);
    node.site = trace->site;
    node.region = trace->region;
    if (!VEC_PUSH(&trace->links, (NodeLinks){0}) || !VEC_PUSH(&trace->nodes, node)) {
        diag_out_of_memory(trace->diag);
        return NUM_ZERO;
    }
    enlist(trace, (uint32_t)trace->nodes.count - 1, owner);
    return term_at(trace->nodes.count - 1);
}

Term node_keep_bounds(Trace *trace, Term image, Range bounds) {
    Range range = trace_range(trace, image);
    Range both = {num_max(range.low, bounds.low), num_min(range.high, bounds.high)};
    if (term_is_constant(image) ||
        (num_equal(both.low, range.low) && num_equal(both.high, range.high))) {
        return image;
    }
    if (num_compare(both.low, both.high) > 0) {
        return bounds.low; // no run gets here
    }
    return node_add(trace, (Node){.op = OP_BOUNDED,
                                  .zeros = trace_zeros(trace, image),
                                  .a = image,
                                  .b = both.low,
                                  .c = both.high,
                                  .range = both});
}

void trace_spread_uses(const Trace *trace, uint32_t *uses, bool (*is_leaf)(Node node)) {
    for (size_t i = trace->nodes.count; i-- > 0;) {
        const Node *node = &trace->nodes.items[i];
        if (uses[i] && !(is_leaf && is_leaf(*node))) {
            term_add_use(uses, node->a);
            term_add_use(uses, node->b);
            term_add_use(uses, node->c);
        }
    }
}

uint32_t *trace_count_uses(const Trace *trace) {
    uint32_t *uses = calloc(trace->nodes.count + 1, sizeof *uses);
    if (!uses) {
        diag_out_of_memory(trace->diag);
        return NULL;
    }
    for (size_t i = 0; i < trace->inputs.count; i++) {
        if (!trace->inputs.items[i].is_private) {
            term_add_use(uses, trace->inputs.items[i].term);
        }
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        term_add_use(uses, trace->outputs.items[i]);
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        term_add_use(uses, trace->requirements.items[i].term);
    }
    trace_spread_uses(trace, uses, NULL);
    return uses;
}

static void renumber(const uint32_t *places, Term *term) {
    *term = term_is_node(*term) ? term_at(places[term_index(*term)]) : *term;
}

void trace_keep_nodes(Trace *trace, uint32_t *uses) {
    for (size_t i = 0; i < trace->inputs.count; i++) {
        if (term_is_node(trace->inputs.items[i].term)) {
            uses[term_index(trace->inputs.items[i].term)] = 1;
        }
    }
    hash_free(&trace->node_index);
    hash_free(&trace->requirements.index);
    uint32_t count = 0;
    for (size_t i = 0; i < trace->nodes.count; i++) {
        if (!uses[i]) {
            continue;
        }
        Node *node = &trace->nodes.items[count];
        Term owner;
        *node = trace->nodes.items[i];
        renumber(uses, &node->a);
        renumber(uses, &node->b);
        renumber(uses, &node->c);
        trace->links.items[count] = (NodeLinks){0};
        search(trace, node, &owner);
        enlist(trace, count, owner);
        uses[i] = count++;
    }
    VEC_SHRINK(&trace->nodes, count);
    VEC_SHRINK(&trace->links, count);
    for (size_t i = 0; i < trace->inputs.count; i++) {
        renumber(uses, &trace->inputs.items[i].term);
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        renumber(uses, &trace->outputs.items[i]);
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        renumber(uses, &trace->requirements.items[i].term);
    }
}

bool trace_is_residue(const Trace *trace, Term term) {
    return trace_is_natural(trace, term) &&
           num_compare(trace_range(trace, term).high, trace->modulus) < 0;
}

bool trace_is_within_prime(const Trace *trace, Range range, Num center) {
    return num_compare(num_sub(trace->numbers, range.high, center), trace->modulus) < 0 &&
           num_compare(num_sub(trace->numbers, center, range.low), trace->modulus) < 0;
}

static void add_input(Trace *trace, Term term, bool is_private) {
    if (!VEC_PUSH(&trace->inputs, (TraceInput){term, is_private})) {
        diag_out_of_memory(trace->diag);
    }
}

Term trace_input(Trace *trace, uint32_t bits, bool is_private) {
    Num high = bits ? num_all_ones(trace->numbers, bits) : trace->last_residue;
    Term term = node_add(trace, (Node){.op = OP_INPUT,
                                       .is_private = is_private,
                                       .a = num_small((int64_t)trace->inputs.count),
                                       .range.high = high});
    add_input(trace, term, is_private);
    return term;
}

void trace_pinned_input(Trace *trace, Num value) {
    add_input(trace, value, false);
}

Term trace_array(Trace *trace) {
    return node_add(trace, (Node){.op = OP_ARRAY, .a = num_small(trace->array_count++)});
}

// An array's range covers all its elements.
Term trace_store(Trace *trace, Term array, Term index, Term value) {
    Num high = num_max(trace_range(trace, array).high, trace_range(trace, value).high);
    return node_add(trace,
                    (Node){.op = OP_STORE, .a = array, .b = index, .c = value, .range.high = high});
}

Term trace_load(Trace *trace, Term array, Term index) {
    if (trace_is(trace, array, OP_STORE) && num_equal(trace_node(trace, array).b, index)) {
        return trace_node(trace, array).c;
    }
    // No tighter than the range check on a guessed element: the argument that the guess is right
    // takes in later stores, so it must not rest on bounds that only a right guess obeys.
    Num high = num_all_ones(trace->numbers, trace_width(trace, array));
    return node_add(trace, (Node){.op = OP_LOAD, .a = array, .b = index, .range.high = high});
}

Term trace_list(Trace *trace, const Term *items, size_t count) {
    Term list = NUM_ZERO;
    while (count--) {
        list = node_add(trace, (Node){.op = OP_LIST, .a = items[count], .b = list});
    }
    return list;
}

bool trace_list_items(const Trace *trace, Term list, TermList *items) {
    items->count = 0;
    for (; term_is_node(list); list = trace_node(trace, list).b) {
        if (!VEC_PUSH(items, trace_node(trace, list).a)) {
            return diag_out_of_memory(trace->diag);
        }
    }
    return true;
}

// The prover chooses advice, so pinning public inputs does not fix it.
Term trace_advice(Trace *trace, uint32_t kind, Term arguments, uint32_t parameter) {
    return node_add(trace, (Node){.op = OP_ADVICE,
                                  .is_private = true,
                                  .a = num_small(kind),
                                  .b = arguments,
                                  .c = num_small(parameter)});
}

Term trace_pick(Trace *trace, Term advice, uint32_t output, uint32_t offset, uint32_t count) {
    return node_add(trace, (Node){.op = OP_PICK,
                                  .a = advice,
                                  .b = num_small(output),
                                  .c = num_small((int64_t)offset << 32 | count),
                                  .range.high = num_all_ones(trace->numbers, count)});
}

Term trace_pick_element(Trace *trace, Term advice, uint32_t output) {
    return node_add(trace, (Node){.op = OP_PICK,
                                  .a = advice,
                                  .b = num_small(output),
                                  .range.high = trace->last_residue});
}
