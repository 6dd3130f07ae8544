#include "interp/memory/candidates.h"

#include <string.h>

#include "interp/control/guard.h"
#include "trace/node.h"

enum { MOST_CANDIDATES = 1024, MOST_PAIRS = 4096, MOST_KEPT = 1 << 24, MOVED_PER_STEP = 32 };

typedef struct {
    Num items[MOST_CANDIDATES];
    size_t count;
    uint64_t steps;
} Set;

// False if the set is full.
static bool insert(Set *set, Num value) {
    size_t at = set->count;
    // Values tend to come in rising order.
    for (size_t low = 0, probe = at - 1; low < at; probe = low + (at - low) / 2) {
        set->steps++;
        if (num_compare(set->items[probe], value) > 0) {
            at = probe;
        } else {
            low = probe + 1;
        }
    }
    if (at && num_equal(set->items[at - 1], value)) {
        return true;
    }
    if (set->count == MOST_CANDIDATES || term_is_node(value)) {
        return false;
    }
    set->steps += 1 + (set->count - at) / MOVED_PER_STEP;
    memmove(set->items + at + 1, set->items + at, (set->count++ - at) * sizeof value);
    set->items[at] = value;
    return true;
}

static const Num *listed(const Candidates *candidates, const Term *term, size_t *count) {
    if (term_is_constant(*term)) {
        *count = 1;
        return term;
    }
    CandidateSpan span = candidates->spans.items[term_index(*term)];
    *count = span.count;
    return span.count ? candidates->values.items + span.first : NULL;
}

static bool is_done(const Candidates *candidates, Term term) {
    return term_is_constant(term) || candidates->spans.items[term_index(term)].is_done;
}

// Whether the node's candidates follow from those of its operands.
static bool is_followed(Node node) {
    return node.op == OP_SELECT || node.op == OP_STORE || node.op == OP_LOAD || node.op == OP_ADD ||
           node.op == OP_SUB || node.op == OP_MUL || node.op == OP_BITS || node.op == OP_AND ||
           node.op == OP_OR || node.op == OP_XOR || node.op == OP_NOT || node.op == OP_IS_ZERO ||
           (node.op == OP_QUOTIENT && term_is_constant(node.b));
}

// Both are in rising order, so they merge from the top down.
static bool insert_all(const Candidates *candidates, Term term, Set *set) {
    size_t count = 0;
    const Num *values = listed(candidates, &term, &count);
    size_t total = set->count + count;
    for (size_t i = 0, k = 0; i < set->count && k < count;) {
        int order = num_compare(set->items[i], values[k]);
        total -= order == 0;
        i += order <= 0;
        k += order >= 0;
    }
    set->steps += 1 + (set->count + count) / SCANNED_PER_STEP;
    if (!count || total > MOST_CANDIDATES) {
        return false;
    }
    for (size_t at = total, old = set->count; at > old;) {
        int order = old ? num_compare(set->items[old - 1], values[count - 1]) : -1;
        set->items[--at] = order > 0 ? set->items[old - 1] : values[count - 1];
        old -= order >= 0;
        count -= order <= 0;
    }
    set->count = total;
    return true;
}

// An array's candidates are those of all that was stored in it.
static bool combine(const Candidates *candidates, Trace *trace, Node node, Set *set) {
    if (!is_followed(node)) {
        return node.op == OP_ARRAY && insert(set, NUM_ZERO);
    }
    if (node.op == OP_LOAD || node.op == OP_STORE) {
        return insert_all(candidates, node.a, set) &&
               (node.op == OP_LOAD || insert_all(candidates, node.c, set));
    }
    Node operands = node;
    size_t counts[2];
    const Num *a = listed(candidates, &operands.a, &counts[0]);
    const Num *b = listed(candidates, &operands.b, &counts[1]);
    if (node.op == OP_SELECT) {
        return ((counts[0] == 1 && num_is(*a, 0)) || insert_all(candidates, node.b, set)) &&
               ((counts[0] == 1 && num_is(*a, 1)) || insert_all(candidates, node.c, set));
    }
    bool fits = a && b && counts[0] * counts[1] <= MOST_PAIRS;
    for (size_t i = 0; fits && i < counts[0] * counts[1]; i++) {
        node.a = a[i / counts[1]];
        node.b = b[i % counts[1]];
        set->steps += STEPS_PER_NODE;
        fits = insert(set, node_construct(trace, node));
    }
    return fits;
}

static bool keep(Candidates *candidates, Term term, const Set *set, bool fits) {
    candidates->steps += set->steps;
    candidates->spans.items[term_index(term)] = (CandidateSpan){
        (uint32_t)candidates->values.count, (uint16_t)(fits ? set->count : 0), true};
    for (size_t i = 0; fits && i < set->count; i++) {
        if (!VEC_PUSH(&candidates->values, set->items[i])) {
            return false;
        }
    }
    return true;
}

static bool may_keep_more(const Candidates *candidates) {
    return candidates->values.count < MOST_KEPT && candidates->steps < candidates->most_steps;
}

static bool finish(Candidates *candidates, Trace *trace, Term term) {
    Set set;
    set.count = 0;
    set.steps = STEPS_PER_NODE;
    bool fits =
        may_keep_more(candidates) && combine(candidates, trace, trace_node(trace, term), &set);
    Range range = trace_range(trace, term);
    if (!fits && !trace_is(trace, term, OP_STORE) &&
        num_is(trace_sub(trace, range.high, range.low), 1)) {
        set.count = 0;
        fits = insert(&set, range.low) && insert(&set, range.high);
    }
    return keep(candidates, term, &set, fits);
}

// Works out the candidates of the term, and of all that they follow from.
static bool visit(Candidates *candidates, Trace *trace, Term term) {
    TermList stack = {0};
    bool ok = VEC_RESIZE(&candidates->spans, trace->nodes.count) && VEC_PUSH(&stack, term);
    while (ok && stack.count) {
        Term top = VEC_LAST(&stack);
        if (is_done(candidates, top)) {
            stack.count--;
            continue;
        }
        Node node = trace_node(trace, top);
        Term operands[] = {node.a, node.b, node.c};
        size_t waiting = stack.count;
        for (size_t i = 0; ok && is_followed(node) && i < COUNT_OF(operands); i++) {
            ok = is_done(candidates, operands[i]) || VEC_PUSH(&stack, operands[i]);
        }
        ok = ok && (stack.count > waiting || finish(candidates, trace, top));
    }
    VEC_FREE(&stack);
    return ok;
}

void candidates_of(Candidates *candidates, Trace *trace, Term term, NumList *found) {
    bool ok = visit(candidates, trace, term);
    size_t count = 0;
    const Num *values = ok ? listed(candidates, &term, &count) : NULL;
    found->count = 0;
    candidates->steps += count;
    for (size_t i = 0; ok && i < count; i++) {
        ok = VEC_PUSH(found, values[i]);
    }
    if (!ok) {
        diag_out_of_memory(trace->diag);
    }
}

void candidates_among(Candidates *candidates, Trace *trace, Term node, const TermList *terms) {
    Set set;
    set.count = 0;
    set.steps = STEPS_PER_NODE;
    bool ok = VEC_RESIZE(&candidates->spans, trace->nodes.count);
    bool fits = may_keep_more(candidates);
    if (ok && is_done(candidates, node)) {
        return;
    }
    for (size_t i = 0; ok && fits && i < terms->count; i++) {
        ok = visit(candidates, trace, terms->items[i]);
        fits = ok && insert_all(candidates, terms->items[i], &set);
    }
    if (!ok || !keep(candidates, node, &set, fits)) {
        diag_out_of_memory(trace->diag);
    }
}

void candidates_free(Candidates *candidates) {
    VEC_FREE(&candidates->spans);
    VEC_FREE(&candidates->values);
}
