// Terms that are equal under a guard.
//
// Two trees of selections are shown equal by trying both values of their conditions. The
// ends of a vector get their origins in the same branches, but the paths merge in different orders.
#include "interp/control/guard.h"

enum { MOST_CASES = 256, LOGIC_DEPTH = 4, UNDECIDED = -1 };

typedef struct Assumption {
    Term bit;
    bool value;
    const struct Assumption *earlier;
} Assumption;

typedef struct {
    Guards *guards;
    Guard guard;
    const Assumption *assumed;
    int *cases_left;
} Case;

// If the bit is undecided, `open` gets a part of it that is.
static int value_of(Case at, Term bit, int depth, Term *open) {
    const Trace *trace = at.guards->trace;
    Term resolved = guard_resolve(at.guards, at.guard, bit);
    if (term_is_constant(resolved)) {
        return !num_is(resolved, 0);
    }
    for (const Assumption *assumed = at.assumed; assumed; assumed = assumed->earlier) {
        at.guards->steps++;
        if (num_equal(assumed->bit, bit)) {
            return assumed->value;
        }
    }
    Node node = trace_node(trace, bit);
    if (node.op == OP_NOT) {
        int opposite = value_of(at, node.a, depth, open);
        return opposite == UNDECIDED ? UNDECIDED : !opposite;
    }
    if ((node.op != OP_AND && node.op != OP_OR) || depth == LOGIC_DEPTH ||
        !trace_is_bit(trace, node.a) || !trace_is_bit(trace, node.b)) {
        *open = bit;
        return UNDECIDED;
    }
    int decisive = node.op == OP_OR;
    Term open_in_b = bit;
    int b = value_of(at, node.b, depth + 1, &open_in_b);
    int a = b == decisive ? decisive : value_of(at, node.a, depth + 1, open);
    if (a == !decisive && b == UNDECIDED) {
        *open = open_in_b;
    }
    return a == !decisive ? b : a;
}

static Term follow_arms(Case at, Term term, Term *open) {
    while (trace_is(at.guards->trace, term, OP_SELECT)) {
        Node node = trace_node(at.guards->trace, term);
        int value = value_of(at, node.a, 0, open);
        if (value == UNDECIDED) {
            break;
        }
        term = value ? node.b : node.c;
    }
    return term;
}

static bool are_always_equal(Case at, Term a, Term b);

// The newer selection is taken apart first, so that both come down to what they had before.
static bool are_equal(Case at, Term a, Term b) {
    const Trace *trace = at.guards->trace;
    Term open[2] = {0};
    Term x = follow_arms(at, a, &open[0]);
    Term y = follow_arms(at, b, &open[1]);
    bool x_selects = trace_is(trace, x, OP_SELECT);
    bool y_selects = trace_is(trace, y, OP_SELECT);
    if (num_equal(x, y) || (!x_selects && !y_selects) || --*at.cases_left < 0) {
        return num_equal(x, y);
    }
    if (x_selects && y_selects && !num_equal(x, a) && !num_equal(y, b) &&
        are_always_equal(at, x, y)) {
        return true;
    }
    Assumption assumption = {open[!x_selects || (y_selects && y.word > x.word)], true, at.assumed};
    at.assumed = &assumption;
    if (!are_equal(at, x, y)) {
        return false;
    }
    assumption.value = false;
    return are_equal(at, x, y);
}

static bool are_always_equal(Case at, Term a, Term b) {
    Guards *guards = at.guards;
    TermPair comparison = {a, b, false};
    const TermPair *known = INTERN_FIND(&guards->comparisons, &comparison, a, b);
    if (known) {
        return known->is_equal;
    }
    comparison.is_equal = are_equal((Case){guards, GUARD_ALWAYS, NULL, at.cases_left}, a, b);
    if (!INTERN(&guards->comparisons, &comparison, a, b)) {
        diag_out_of_memory(guards->trace->diag);
    }
    return comparison.is_equal;
}

bool guard_makes_equal(Guards *guards, Guard guard, Term a, Term b) {
    int cases_left = MOST_CASES;
    Case at = {guards, guard, NULL, &cases_left};
    if (num_equal(a, b) || are_always_equal(at, a, b)) {
        return true;
    }
    cases_left = MOST_CASES;
    return are_equal(at, a, b);
}

static Term without_constant(Trace *trace, Term term, Term *constant) {
    bool has_one = trace_is(trace, term, OP_ADD) && term_is_constant(trace_node(trace, term).b);
    *constant = has_one ? trace_node(trace, term).b : NUM_ZERO;
    return has_one ? trace_node(trace, term).a : term;
}

// Where a vector is full, the optimiser takes its capacity for its size. Were its bounds to do the
// same, they would double with each element.
Term guard_narrowest(Guards *guards, Guard guard, Term term) {
    enum { MOST_BRANCHES = 8 };
    Trace *trace = guards->trace;
    Term addend;
    Term base = without_constant(trace, term, &addend);
    for (int i = 0; i < MOST_BRANCHES && guard > GUARD_ALWAYS; i++) {
        Term condition = guards->nodes.items[guard].condition;
        guard = guards->nodes.items[guard].parent;
        Term gap = NUM_ZERO;
        Term difference = trace_is(trace, condition, OP_IS_ZERO)
                              ? without_constant(trace, trace_node(trace, condition).a, &gap)
                              : NUM_ZERO;
        Node sides =
            trace_is(trace, difference, OP_SUB) ? trace_node(trace, difference) : (Node){0};
        if (sides.op == OP_SUB && (num_equal(sides.a, base) || num_equal(sides.b, base))) {
            Term other = num_equal(sides.a, base) ? trace_sub(trace, sides.b, gap)
                                                  : trace_add(trace, sides.a, gap);
            other = trace_add(trace, other, addend);
            if (num_compare(trace_range(trace, other).high, trace_range(trace, term).high) < 0) {
                return other;
            }
        }
    }
    return term;
}
