// Interval arithmetic in both directions: what is assumed of a node narrows its operands, and a
// term is then evaluated from those. Each arm of a selection is evaluated assuming its condition.
#include "interp/control/intervals.h"

#include "trace/node.h"

__extension__ typedef __int128 Wide;

enum {
    WIDEST = 96,       // nothing is learnt about, or from, a wider term
    WRAPPED_BITS = 48, // no size or address is as wide, so such an arm may need its condition
    MOST_CONJUNCTS = 32,
    RECENT_REQUIREMENTS = 32,
    NARROWING_DEPTH = 12,
    LOGIC_DEPTH = 3,
    VISITS_FOR_QUESTION = 256,
    VISITS_FOR_CONJUNCT = 64,
    VISITS_FOR_SELECTION = 24
};

typedef struct {
    Wide low;
    Wide high;
} Interval;

struct Narrowing {
    Interval interval;
    uint32_t node;
    uint32_t older; // for the same node, plus one
};

static const Interval CLEAR = {0, 0};
static const Interval SET = {1, 1};
static const Interval NOTHING = {1, 0};

void intervals_free(Intervals *intervals) {
    VEC_FREE(&intervals->narrowings);
    VEC_FREE(&intervals->newest);
}

static Wide least(Wide a, Wide b) {
    return a < b ? a : b;
}

static Wide greatest(Wide a, Wide b) {
    return a > b ? a : b;
}

static Wide power_of_two(uint32_t exponent) {
    return (Wide)1 << exponent;
}

static Interval meet(Interval a, Interval b) {
    return (Interval){greatest(a.low, b.low), least(a.high, b.high)};
}

static Interval hull(Interval a, Interval b) {
    return (Interval){least(a.low, b.low), greatest(a.high, b.high)};
}

static bool is_empty(Interval a) {
    return a.low > a.high;
}

static bool is_exactly(Interval a, Wide value) {
    return a.low == value && a.high == value;
}

static bool excludes_zero(Interval a) {
    return a.low > 0 || a.high < 0;
}

static Interval sum(Interval a, Interval b) {
    return (Interval){a.low + b.low, a.high + b.high};
}

static Interval difference(Interval a, Interval b) {
    return (Interval){a.low - b.high, a.high - b.low};
}

static Interval product(Interval a, Interval b) {
    Interval first = {a.low * b.low, a.low * b.high};
    Interval second = {a.high * b.low, a.high * b.high};
    return (Interval){least(least(first.low, first.high), least(second.low, second.high)),
                      greatest(greatest(first.low, first.high), greatest(second.low, second.high))};
}

static Wide divide_down(Wide a, Wide positive) {
    return a / positive - (a % positive < 0);
}

static Wide to_wide(Num number) {
    if (num_is_small(number)) {
        return num_small_value(number);
    }
    NumView view;
    mpz_srcptr value = num_view(&view, number);
    return mpz_sgn(value) *
           ((Wide)mpz_getlimbn(value, 1) << GMP_LIMB_BITS | mpz_getlimbn(value, 0));
}

static Num to_num(NumPool *numbers, Wide value) {
    Num high = num_shift_left(numbers, num_small((int64_t)(value >> 64)), 64);
    return num_add(numbers, high, num_from_u64(numbers, (uint64_t)value));
}

static bool is_narrow(const Trace *trace, Term term) {
    return trace_width(trace, term) <= WIDEST;
}

// Whether the node and its operands all have intervals. Otherwise it is a leaf.
static bool is_followed(const Trace *trace, Node node) {
    return is_narrow(trace, node.a) && is_narrow(trace, node.b) && is_narrow(trace, node.c) &&
           (node.op != OP_BITS || term_count(node.b) + term_count(node.c) <= WIDEST);
}

static Interval known(const Intervals *intervals, Term term) {
    uint32_t newest = term_is_node(term) && term_index(term) < intervals->newest.count
                          ? intervals->newest.items[term_index(term)]
                          : 0;
    if (newest) {
        return intervals->narrowings.items[newest - 1].interval;
    }
    Range range = trace_range(intervals->trace, term);
    return (Interval){to_wide(range.low), to_wide(range.high)};
}

// False if that is no news.
static bool record(Intervals *intervals, Term term, Interval interval) {
    Interval old = known(intervals, term);
    if (term_is_constant(term) || (old.low == interval.low && old.high == interval.high)) {
        return false;
    }
    uint32_t node = term_index(term);
    if ((node >= intervals->newest.count && !VEC_RESIZE(&intervals->newest, node + 1)) ||
        !VEC_PUSH(&intervals->narrowings,
                  (Narrowing){interval, node, intervals->newest.items[node]})) {
        return diag_out_of_memory(intervals->trace->diag);
    }
    intervals->newest.items[node] = (uint32_t)intervals->narrowings.count;
    return true;
}

static void forget_since(Intervals *intervals, size_t count) {
    while (intervals->narrowings.count > count) {
        const Narrowing *last = &intervals->narrowings.items[--intervals->narrowings.count];
        intervals->newest.items[last->node] = last->older;
    }
}

static bool is_logic(const Trace *trace, Node node) {
    return node.op == OP_NOT || ((node.op == OP_AND || node.op == OP_OR) &&
                                 trace_is_bit(trace, node.a) && trace_is_bit(trace, node.b));
}

static Interval known_bit(Intervals *intervals, Term bit, int depth) {
    Interval own = known(intervals, bit);
    intervals->steps++;
    if (own.low == own.high || !depth) {
        return own;
    }
    Node node = trace_node(intervals->trace, bit);
    if (!is_logic(intervals->trace, node)) {
        return own;
    }
    if (node.op == OP_NOT) {
        return difference(SET, known_bit(intervals, node.a, depth));
    }
    Interval a = known_bit(intervals, node.a, depth - 1);
    Interval b = known_bit(intervals, node.b, depth - 1);
    return node.op == OP_AND ? (Interval){a.low & b.low, a.high & b.high}
                             : (Interval){a.low | b.low, a.high | b.high};
}

// The functions that narrow return false if no run fits what has been assumed.
static bool narrow(Intervals *intervals, Term term, Interval interval, int depth);

static bool rule_out(Intervals *intervals, Term term, Wide value, int depth) {
    const Trace *trace = intervals->trace;
    Interval old = known(intervals, term);
    Interval rest = {old.low + (old.low == value), old.high - (old.high == value)};
    if (!narrow(intervals, term, rest, depth)) {
        return false;
    }
    Node node = term_is_node(term) ? trace_node(trace, term) : (Node){0};
    if (depth <= 0 || value < old.low || value > old.high || !is_followed(trace, node)) {
        return true;
    }
    if (node.op == OP_ADD && term_is_constant(node.b)) {
        return rule_out(intervals, node.a, value - to_wide(node.b), depth - 1);
    }
    for (int side = 0; node.op == OP_SELECT && side < 2; side++) {
        if (is_exactly(known(intervals, side ? node.c : node.b), value)) {
            intervals->has_chosen_arm = true;
            return narrow(intervals, node.a, side ? SET : CLEAR, depth - 1) &&
                   rule_out(intervals, side ? node.b : node.c, value, depth - 1);
        }
    }
    return true;
}

// Operands come in the program's order, so that `j < i` finds what `i < 16` has shown.
static bool narrow_logic(Intervals *intervals, Node node, Interval value, int depth) {
    if (node.op == OP_NOT) {
        return narrow(intervals, node.a, difference(SET, value), depth);
    }
    if (value.low == (node.op == OP_AND)) {
        return narrow(intervals, node.a, value, depth - 1) &&
               narrow(intervals, node.b, value, depth - 1);
    }
    if (is_exactly(known_bit(intervals, node.a, LOGIC_DEPTH), !value.low)) {
        return narrow(intervals, node.b, value, depth - 1);
    }
    return !is_exactly(known_bit(intervals, node.b, LOGIC_DEPTH), !value.low) ||
           narrow(intervals, node.a, value, depth - 1);
}

// Each end of the operand moves inwards to the nearest number whose slice is in the interval.
static bool narrow_slice(Intervals *intervals, Node node, Interval slice, int depth) {
    Wide unit = power_of_two(term_count(node.b));
    Wide period = unit << term_count(node.c);
    Interval within = {slice.low * unit, (slice.high + 1) * unit - 1};
    Interval whole = known(intervals, node.a);
    Wide first = -divide_down(within.high - whole.low, period) * period;
    Wide last = divide_down(whole.high - within.low, period) * period;
    return narrow(intervals, node.a, (Interval){first + within.low, last + within.high}, depth - 1);
}

static bool narrow_product(Intervals *intervals, Node node, Interval value, int depth) {
    Interval a = known(intervals, node.a);
    Interval b = known(intervals, node.b);
    if (b.low == b.high && b.low > 0) {
        Interval factor = {-divide_down(-value.low, b.low), divide_down(value.high, b.low)};
        return narrow(intervals, node.a, factor, depth - 1);
    }
    return !is_exactly(value, 0) || (!excludes_zero(a) && !excludes_zero(b)) ||
           narrow(intervals, excludes_zero(a) ? node.b : node.a, CLEAR, depth - 1);
}

// The arm comes first: it holds the earlier stores, whose guards explain this one's.
static bool narrow_selection(Intervals *intervals, Node node, Interval value, int depth) {
    Interval bit = known_bit(intervals, node.a, LOGIC_DEPTH);
    bool may_be_set = bit.high && !is_empty(meet(known(intervals, node.b), value));
    bool may_be_clear = !bit.low && !is_empty(meet(known(intervals, node.c), value));
    if (may_be_set == may_be_clear) {
        return may_be_set;
    }
    intervals->has_chosen_arm = true;
    return narrow(intervals, may_be_set ? node.b : node.c, value, depth - 1) &&
           narrow(intervals, node.a, may_be_set ? SET : CLEAR, depth - 1);
}

static bool narrow_operands(Intervals *intervals, Term term, int depth) {
    Node node = trace_node(intervals->trace, term);
    Interval value = known(intervals, term);
    if (depth <= 0 || !is_followed(intervals->trace, node)) {
        return true;
    }
    if (is_logic(intervals->trace, node)) {
        return value.low != value.high || narrow_logic(intervals, node, value, depth);
    }
    depth = depth < NARROWING_DEPTH ? depth : NARROWING_DEPTH;
    switch (node.op) {
    case OP_ADD:
        return narrow(intervals, node.a, difference(value, known(intervals, node.b)), depth - 1) &&
               narrow(intervals, node.b, difference(value, known(intervals, node.a)), depth - 1);
    case OP_SUB:
        return narrow(intervals, node.a, sum(value, known(intervals, node.b)), depth - 1) &&
               narrow(intervals, node.b, difference(known(intervals, node.a), value), depth - 1);
    case OP_MUL:
        return narrow_product(intervals, node, value, depth);
    case OP_BITS:
        return narrow_slice(intervals, node, value, depth);
    case OP_IS_ZERO:
        return value.low ? narrow(intervals, node.a, CLEAR, depth - 1)
                         : value.high || rule_out(intervals, node.a, 0, depth - 1);
    case OP_SELECT:
        return narrow_selection(intervals, node, value, depth);
    default:
        return true;
    }
}

static bool narrow(Intervals *intervals, Term term, Interval interval, int depth) {
    intervals->steps += 2;
    interval = meet(interval, known(intervals, term));
    uint32_t zeros = term_is_node(term) ? smaller(trace_zeros(intervals->trace, term), WIDEST) : 0;
    Wide mask = -power_of_two(zeros);
    interval = (Interval){-(-interval.low & mask), interval.high & mask};
    return !is_empty(interval) &&
           (!record(intervals, term, interval) || narrow_operands(intervals, term, depth));
}

static Interval evaluate(Intervals *intervals, Term term, int visits);

static Interval evaluate_selection(Intervals *intervals, Node node, int visits) {
    Interval bit = evaluate(intervals, node.a, visits / 4);
    Interval arms[2] = {NOTHING, NOTHING};
    for (int side = (int)bit.low; side <= bit.high; side++) {
        size_t count = intervals->narrowings.count;
        if (narrow(intervals, node.a, side ? SET : CLEAR, NARROWING_DEPTH)) {
            arms[side] = evaluate(intervals, side ? node.b : node.c,
                                  bit.low == bit.high ? visits * 3 / 4 : visits / 2);
        }
        forget_since(intervals, count);
    }
    return is_empty(arms[0]) || is_empty(arms[1]) ? arms[is_empty(arms[0])]
                                                  : hull(arms[0], arms[1]);
}

static Interval slice_of(Interval whole, uint32_t offset, uint32_t count) {
    Interval shifted = {whole.low >> offset, whole.high >> offset};
    Wide mask = power_of_two(count) - 1;
    return shifted.low >> count == shifted.high >> count
               ? (Interval){shifted.low & mask, shifted.high & mask}
               : (Interval){0, mask};
}

static Interval evaluate_operation(Intervals *intervals, Node node, int visits) {
    visits = term_is_node(node.b) ? visits / 2 : visits;
    Interval a = evaluate(intervals, node.a, visits);
    Interval b = evaluate(intervals, node.b, visits);
    if (is_empty(a) || is_empty(b)) {
        return NOTHING;
    }
    switch (node.op) {
    case OP_ADD:
        return sum(a, b);
    case OP_SUB:
        return difference(a, b);
    case OP_MUL:
        return product(a, b);
    case OP_QUOTIENT:
        return (Interval){a.low / greatest(b.high, 1), a.high / greatest(b.low, 1)};
    case OP_REMAINDER:
        return (Interval){0, least(a.high, greatest(b.high, 1) - 1)};
    case OP_BITS:
        return slice_of(a, term_count(node.b), term_count(node.c));
    case OP_NOT:
        return difference(SET, a);
    case OP_IS_ZERO:
        return (Interval){is_exactly(a, 0), !excludes_zero(a)};
    case OP_AND:
        return (Interval){is_exactly(a, 1) && is_exactly(b, 1), least(a.high, b.high)};
    default: // OP_OR
        return (Interval){greatest(a.low, b.low), a.high + b.high};
    }
}

// Empty if no run fits what has been assumed. The operands share the visits.
static Interval evaluate(Intervals *intervals, Term term, int visits) {
    const OpSet evaluated = op_bit(OP_ADD) | op_bit(OP_SUB) | op_bit(OP_MUL) | op_bit(OP_QUOTIENT) |
                            op_bit(OP_REMAINDER) | op_bit(OP_BITS) | op_bit(OP_NOT) |
                            op_bit(OP_IS_ZERO) | op_bit(OP_AND) | op_bit(OP_OR) | op_bit(OP_SELECT);
    Interval own = known(intervals, term);
    intervals->steps += 2;
    if (own.low == own.high || visits <= 0) {
        return own;
    }
    Node node = trace_node(intervals->trace, term);
    if (!(evaluated & op_bit(node.op)) || !is_followed(intervals->trace, node)) {
        return own;
    }
    Interval found =
        meet(own, node.op == OP_SELECT ? evaluate_selection(intervals, node, visits - 1)
                                       : evaluate_operation(intervals, node, visits - 1));
    if (is_empty(found)) {
        return NOTHING;
    }
    // A bit is left for `narrow`, which would otherwise see no news in it.
    if (!trace_is_bit(intervals->trace, term)) {
        record(intervals, term, found);
    }
    return found;
}

static bool is_wrapped(const Intervals *intervals, Term term) {
    return known(intervals, term).high >= power_of_two(WRAPPED_BITS);
}

// A minimum does, and so may a value that has wrapped. The links of a long chain are spared.
static bool may_need_condition(const Intervals *intervals, Node selection) {
    const Trace *trace = intervals->trace;
    bool compares =
        trace_is(trace, selection.a, OP_IS_ZERO) || trace_is(trace, selection.a, OP_BITS);
    return is_wrapped(intervals, selection.b) || is_wrapped(intervals, selection.c) ||
           (compares && !trace_is(trace, selection.b, OP_SELECT) &&
            !trace_is(trace, selection.c, OP_SELECT));
}

// What holds in every run is worked out once for each node, so a long chain needs no deep search.
static void settle_node(Intervals *intervals, Term term) {
    const Trace *trace = intervals->trace;
    Node node = trace_node(trace, term);
    if (!is_narrow(trace, term) || trace_is_bit(trace, term) || !is_followed(trace, node)) {
        return;
    }
    if (node.op == OP_SELECT && !may_need_condition(intervals, node)) {
        Interval found =
            meet(known(intervals, term), hull(known(intervals, node.b), known(intervals, node.c)));
        if (!is_empty(found)) {
            record(intervals, term, found);
        }
    } else {
        evaluate(intervals, term, node.op == OP_SELECT ? VISITS_FOR_SELECTION : 1);
    }
}

static void catch_up(Intervals *intervals) {
    const Trace *trace = intervals->trace;
    while (intervals->requirements_seen < trace->requirements.count) {
        Requirement requirement = trace->requirements.items[intervals->requirements_seen++];
        if (is_narrow(trace, requirement.term)) {
            Wide value = to_wide(requirement.value);
            narrow(intervals, requirement.term, (Interval){value, value}, NARROWING_DEPTH);
        }
    }
    while (intervals->nodes_seen < trace->nodes.count) {
        settle_node(intervals, term_at(intervals->nodes_seen++));
    }
}

// A requirement that was made under a guard says more once that guard is assumed.
static bool recall_requirements(Intervals *intervals) {
    const Trace *trace = intervals->trace;
    size_t count = trace->requirements.count;
    for (size_t i = count > RECENT_REQUIREMENTS ? count - RECENT_REQUIREMENTS : 0; i < count; i++) {
        Term term = trace->requirements.items[i].term;
        if ((trace_is(trace, term, OP_AND) || trace_is(trace, term, OP_MUL)) &&
            is_narrow(trace, term) && !narrow_operands(intervals, term, NARROWING_DEPTH)) {
            return false;
        }
    }
    return true;
}

static bool assume_value(Intervals *intervals, Term bit, Interval value) {
    return !is_empty(meet(value, evaluate(intervals, bit, VISITS_FOR_CONJUNCT))) &&
           narrow(intervals, bit, value, NARROWING_DEPTH);
}

// Takes a guard's conditions in the program's order, and evaluates each with those before it. So a
// value that shrinks in every round of a loop is followed through them.
static bool assume(Intervals *intervals, Term bit, int conjuncts) {
    const Trace *trace = intervals->trace;
    Node node = term_is_node(bit) ? trace_node(trace, bit) : (Node){0};
    bool is_conjunction = (node.op == OP_AND && is_logic(trace, node)) ||
                          (node.op == OP_SELECT && (num_is(node.b, 0) || num_is(node.c, 0)));
    if (is_conjunction && conjuncts && !known(intervals, bit).low) {
        bool is_negated = node.op == OP_SELECT && num_is(node.b, 0);
        bool first = is_negated ? assume_value(intervals, node.a, CLEAR)
                                : assume(intervals, node.a, conjuncts - 1);
        if (!first || !assume(intervals, is_negated ? node.c : node.b, conjuncts / 2)) {
            return false;
        }
    }
    return is_conjunction ? narrow(intervals, bit, SET, NARROWING_DEPTH)
                          : assume_value(intervals, bit, SET);
}

bool intervals_allow(Intervals *intervals, Term guard) {
    catch_up(intervals);
    size_t count = intervals->narrowings.count;
    bool allows = assume(intervals, guard, MOST_CONJUNCTS) && recall_requirements(intervals);
    forget_since(intervals, count);
    return allows;
}

Range intervals_where(Intervals *intervals, Term guard, Term condition, Term term) {
    Trace *trace = intervals->trace;
    if (term_is_constant(term) || !is_narrow(trace, term)) {
        return trace_range(trace, term);
    }
    catch_up(intervals);
    size_t count = intervals->narrowings.count;
    Interval found = NOTHING;
    if (assume(intervals, guard, MOST_CONJUNCTS) && assume(intervals, condition, MOST_CONJUNCTS) &&
        recall_requirements(intervals)) {
        found = evaluate(intervals, term, VISITS_FOR_QUESTION);
    }
    forget_since(intervals, count);
    if (is_empty(found)) { // no run gets here, so any answer is right
        found.low = found.high = known(intervals, term).low;
    }
    return (Range){to_num(trace->numbers, found.low), to_num(trace->numbers, found.high)};
}

void intervals_trace_back(Intervals *intervals, Term guard, Term condition, KnownBits *bits) {
    const Trace *trace = intervals->trace;
    size_t count = intervals->narrowings.count;
    intervals->has_chosen_arm = false;
    if (narrow(intervals, guard, SET, 0) && narrow(intervals, condition, SET, NARROWING_DEPTH) &&
        intervals->has_chosen_arm) {
        for (size_t i = count; i < intervals->narrowings.count; i++) {
            const Narrowing *narrowing = &intervals->narrowings.items[i];
            KnownBit known = {term_at(narrowing->node), narrowing->interval.low != 0};
            if (trace_is_bit(trace, known.bit) && !trace_is(trace, known.bit, OP_NOT) &&
                !VEC_PUSH(bits, known)) {
                diag_out_of_memory(trace->diag);
            }
        }
    }
    forget_since(intervals, count);
}
