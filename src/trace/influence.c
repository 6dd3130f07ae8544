#include "trace/influence.h"

#include "trace/advice.h"
#include "trace/node.h"
#include "trace/operations.h"

#define EVERY_BIT num_small(-1)

enum { MOST_PATTERNS = 32, MOST_DEPTH = 8, INDEX_BITS = 62 };

// So many low bits of a term are always those of `value`.
typedef struct {
    uint32_t count;
    uint64_t value;
} LowBits;

// The bits that matter in the elements that an unknown index may name.
typedef struct {
    Range range;
    LowBits low;
    Num mask;
} Pattern;

// What the later loads need of an array.
typedef struct {
    NumList by_element; // at constant indices
    VEC(Pattern) patterns;
    Num anywhere; // the union of both
} Reads;

typedef struct {
    const Trace *trace;
    Num *masks; // that of an array is its place in `arrays`, from 1
    VEC(Reads) arrays;
} Walk;

static void need(Walk *walk, Term term, Num mask) {
    if (term_is_node(term)) {
        Num *known = &walk->masks[term_index(term)];
        *known = num_or(walk->trace->numbers, *known, mask);
    }
}

static bool low_bits_agree(LowBits a, LowBits b) {
    return ((a.value ^ b.value) & ((UINT64_C(1) << smaller(a.count, b.count)) - 1)) == 0;
}

// These tell the members of an array of structs apart.
static LowBits low_bits(const Trace *trace, Term term, int depth) {
    if (term_is_constant(term)) {
        return (LowBits){INDEX_BITS, num_low_u64(term)};
    }
    Node node = trace_node(trace, term);
    if (depth < MOST_DEPTH && node.op == OP_ADD) {
        LowBits a = low_bits(trace, node.a, depth + 1);
        LowBits b = low_bits(trace, node.b, depth + 1);
        return (LowBits){smaller(a.count, b.count), a.value + b.value};
    }
    if (depth < MOST_DEPTH && node.op == OP_BITS) {
        LowBits whole = low_bits(trace, node.a, depth + 1);
        uint32_t offset = smaller(term_count(node.b), whole.count);
        return (LowBits){smaller(whole.count - offset, term_count(node.c)), whole.value >> offset};
    }
    return (LowBits){smaller(node.zeros, INDEX_BITS), 0};
}

static Pattern pattern_of(const Trace *trace, Term index, Num mask) {
    return (Pattern){trace_range(trace, index), low_bits(trace, index, 0), mask};
}

static bool may_meet(Pattern a, Pattern b) {
    return num_compare(a.range.low, b.range.high) <= 0 &&
           num_compare(b.range.low, a.range.high) <= 0 && low_bits_agree(a.low, b.low);
}

static bool is_same_place(Pattern a, Pattern b) {
    return num_equal(a.range.low, b.range.low) && num_equal(a.range.high, b.range.high) &&
           a.low.count == b.low.count && low_bits_agree(a.low, b.low);
}

// Every store is compared with every pattern, so the last one widens once there are many.
static bool add_pattern(NumPool *numbers, Reads *reads, Pattern pattern) {
    for (size_t i = 0; i < reads->patterns.count; i++) {
        Pattern *known = &reads->patterns.items[i];
        if (i + 1 == MOST_PATTERNS) {
            known->range = (Range){num_min(known->range.low, pattern.range.low),
                                   num_max(known->range.high, pattern.range.high)};
            known->low.count = 0;
        }
        if (i + 1 == MOST_PATTERNS || is_same_place(*known, pattern)) {
            known->mask = num_or(numbers, known->mask, pattern.mask);
            return true;
        }
    }
    return VEC_PUSH(&reads->patterns, pattern);
}

static bool follow_load(Walk *walk, Node load, Num mask) {
    NumPool *numbers = walk->trace->numbers;
    Num *place = &walk->masks[term_index(load.a)];
    if (num_is(*place, 0)) {
        if (!VEC_PUSH(&walk->arrays, (Reads){0})) {
            return false;
        }
        *place = num_small((int64_t)walk->arrays.count - 1);
    }
    Reads *reads = &walk->arrays.items[num_small_value(*place)];
    reads->anywhere = num_or(numbers, reads->anywhere, mask);
    if (term_is_node(load.b)) {
        need(walk, load.b, EVERY_BIT);
        return add_pattern(numbers, reads, pattern_of(walk->trace, load.b, mask));
    }
    uint64_t element = num_low_u64(load.b);
    if (element >= reads->by_element.count && !VEC_RESIZE(&reads->by_element, element + 1)) {
        return false;
    }
    reads->by_element.items[element] = num_or(numbers, reads->by_element.items[element], mask);
    return true;
}

// The loads of the array before this store are older than it, so they come later in the walk.
static void follow_store(Walk *walk, Node store, Num place) {
    Reads *reads = &walk->arrays.items[num_small_value(place)];
    walk->masks[term_index(store.a)] = place;
    if (term_is_node(store.b)) {
        need(walk, store.b, EVERY_BIT);
        need(walk, store.c, reads->anywhere);
        return;
    }
    Pattern written = pattern_of(walk->trace, store.b, NUM_ZERO);
    for (size_t i = 0; i < reads->patterns.count; i++) {
        if (may_meet(reads->patterns.items[i], written)) {
            need(walk, store.c, reads->patterns.items[i].mask);
        }
    }
    uint64_t element = num_low_u64(store.b);
    if (element < reads->by_element.count) {
        need(walk, store.c, reads->by_element.items[element]);
        reads->by_element.items[element] = NUM_ZERO;
    }
}

// Without the bits that are always zero.
static Num varying_part(const Trace *trace, Term term, Num mask) {
    NumPool *numbers = trace->numbers;
    uint32_t zeros = trace_zeros(trace, term);
    mask =
        trace_is_natural(trace, term) ? num_bits(numbers, mask, 0, trace_width(trace, term)) : mask;
    return num_shift_left(numbers, num_shift_right(numbers, mask, zeros), zeros);
}

static bool is_concatenation(const Trace *trace, Node node) {
    return node.op == OP_ADD && (trace_fits(trace, node.a, trace_zeros(trace, node.b)) ||
                                 trace_fits(trace, node.b, trace_zeros(trace, node.a)));
}

// Carries only travel upwards.
static void follow_arithmetic(Walk *walk, Node node, Num mask) {
    NumPool *numbers = walk->trace->numbers;
    if (node.op == OP_MUL && term_is_constant(node.b) && num_is_power_of_two(node.b)) {
        mask = num_shift_right(numbers, mask, num_trailing_zeros(node.b));
    } else if (!is_concatenation(walk->trace, node)) {
        mask = num_sign(mask) < 0 ? EVERY_BIT : num_all_ones(numbers, num_width(mask));
    }
    need(walk, node.a, mask);
    need(walk, node.b, mask);
}

static void follow_logic(Walk *walk, Node node, Num mask) {
    NumPool *numbers = walk->trace->numbers;
    if (node.op != OP_XOR && term_is_constant(node.b)) {
        mask = num_and(numbers, mask,
                       node.op == OP_AND ? node.b : num_xor(numbers, node.b, EVERY_BIT));
    }
    need(walk, node.a, mask);
    need(walk, node.b, mask);
}

static bool follow(Walk *walk, Node node, Num mask) {
    switch (node.op) {
    case OP_LOAD:
        return follow_load(walk, node, mask);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
        follow_arithmetic(walk, node, mask);
        break;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        follow_logic(walk, node, mask);
        break;
    case OP_BITS:
        need(walk, node.a, num_shift_left(walk->trace->numbers, mask, term_count(node.b)));
        break;
    case OP_SELECT:
        need(walk, node.a, EVERY_BIT);
        need(walk, node.b, mask);
        need(walk, node.c, mask);
        break;
    default:
        need(walk, node.a, EVERY_BIT);
        need(walk, node.b, EVERY_BIT);
        need(walk, node.c, EVERY_BIT);
        break;
    }
    return true;
}

static bool visit(Walk *walk, size_t index) {
    Node node = walk->trace->nodes.items[index];
    Num *mask = &walk->masks[index];
    if (node.op == OP_STORE) {
        follow_store(walk, node, *mask);
        return true;
    }
    if (node.op == OP_ADVICE && num_is(node.a, ADVICE_HINT)) {
        return true;
    }
    if (op_is_value(node.op)) {
        *mask = varying_part(walk->trace, term_at(index), *mask);
    }
    return num_is(*mask, 0) || follow(walk, node, *mask);
}

bool trace_influence(const Trace *trace, const TermList *terms, NumList *masks) {
    masks->count = 0;
    Walk walk = {.trace = trace};
    bool done = VEC_RESIZE(masks, trace->nodes.count) && VEC_RESIZE(&walk.arrays, 1);
    walk.masks = masks->items;
    for (size_t i = 0; done && i < terms->count; i++) {
        need(&walk, terms->items[i], EVERY_BIT);
    }
    for (size_t i = trace->nodes.count; done && i-- > 0;) {
        done = num_is(walk.masks[i], 0) || visit(&walk, i);
    }
    for (size_t i = 0; i < walk.arrays.count; i++) {
        VEC_FREE(&walk.arrays.items[i].by_element);
        VEC_FREE(&walk.arrays.items[i].patterns);
    }
    VEC_FREE(&walk.arrays);
    return done ? diag_ok(trace->diag) : diag_out_of_memory(trace->diag);
}
