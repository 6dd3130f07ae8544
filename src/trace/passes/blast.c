// Without lookups, a bitwise operation is one operation per bit. Its result stays a list of bits,
// so that slices, shifts, rotations and complements of it need no new split. Each gate keeps its
// lane, so that the witness steps can still work on words.
#include "trace/passes/pass.h"

typedef struct {
    Arena arena;
    Term **bits;      // by old node, for bitwise operations
    Term **slices;    // by old node, for other words: the bits that have been asked for
    bool *is_spread;  // by old node: made from such bits without arithmetic
    bool *needs_word; // by old node: something reads it as a number
} Blaster;

// Where a bit of a term comes from.
typedef struct {
    Term term;
    uint32_t index;
    bool is_flipped;
} Source;

static bool is_complement(const Trace *trace, Node node) {
    return node.op == OP_SUB && term_is_constant(node.a) &&
           num_is_power_of_two(num_add(trace->numbers, node.a, NUM_ONE)) &&
           trace_fits(trace, node.b, num_width(node.a));
}

static bool lies_below(const Trace *trace, Term low, Term high) {
    return trace_is_natural(trace, high) && trace_fits(trace, low, trace_zeros(trace, high));
}

// Steps to an operand if the node only moves that operand's bits. The index is within the width.
static bool step_back(const Trace *trace, Source *source) {
    Node node = trace_node(trace, source->term);
    if (node.op == OP_BITS) {
        *source = (Source){node.a, source->index + term_count(node.b), source->is_flipped};
    } else if (node.op == OP_MUL && term_is_constant(node.b) && num_is_power_of_two(node.b)) {
        uint32_t distance = num_trailing_zeros(node.b);
        source->term = source->index < distance ? NUM_ZERO : node.a;
        source->index -= source->index < distance ? 0 : distance;
    } else if (node.op == OP_ADD && lies_below(trace, node.a, node.b)) {
        source->term = source->index < trace_zeros(trace, node.b) ? node.a : node.b;
    } else if (node.op == OP_ADD && lies_below(trace, node.b, node.a)) {
        source->term = source->index < trace_zeros(trace, node.a) ? node.b : node.a;
    } else if (is_complement(trace, node)) {
        *source = (Source){node.b, source->index, !source->is_flipped};
    } else {
        return false;
    }
    return true;
}

// A hash reads each bit of a sum several times, and to find its node again is slow.
static Term slice_of(const Pass *pass, Term word, uint32_t index) {
    Blaster *blaster = pass->context;
    Term **slices = term_is_node(word) ? &blaster->slices[term_index(word)] : &(Term *){NULL};
    if (term_is_node(word) && !*slices) {
        *slices = ARENA_NEW(&blaster->arena, Term, trace_width(pass->trace, word));
    }
    Term *slice = *slices ? *slices + index : &(Term){0};
    if (term_is_constant(*slice)) {
        *slice = trace_bits(pass->trace, pass_image(pass, word), index, 1);
    }
    return *slice;
}

// The image of one bit of an old, natural term.
static Term bit_of(const Pass *pass, Term term, uint32_t index) {
    Trace *trace = pass->trace;
    const Blaster *blaster = pass->context;
    Source source = {term, index, false};
    Term bit = NUM_ZERO;
    while (source.index < trace_width(trace, source.term)) {
        if (term_is_node(source.term) && blaster->bits[term_index(source.term)]) {
            bit = blaster->bits[term_index(source.term)][source.index];
            break;
        }
        if (term_is_constant(source.term) || !step_back(trace, &source)) {
            bit = slice_of(pass, source.term, source.index);
            break;
        }
    }
    return source.is_flipped ? trace_not(trace, bit) : bit;
}

static Term join_bits(const Pass *pass, Term old) {
    Term word = NUM_ZERO;
    for (uint32_t i = 0; i < trace_width(pass->trace, old); i++) {
        word = trace_add(pass->trace, word, trace_shift_left(pass->trace, bit_of(pass, old, i), i));
    }
    return word;
}

static bool is_spread(const Blaster *blaster, Term term) {
    return term_is_node(term) && blaster->is_spread[term_index(term)];
}

static Term blast(Pass *pass, Term old, Node before) {
    Blaster *blaster = pass->context;
    uint32_t width = trace_width(pass->trace, old);
    Term *bits = ARENA_NEW(&blaster->arena, Term, width);
    if (!bits) {
        diag_out_of_memory(pass->trace->diag);
        return NUM_ZERO;
    }
    for (uint32_t i = 0; i < width; i++) {
        Node node = {.op = before.op, .a = bit_of(pass, before.a, i)};
        node.b = bit_of(pass, before.b, i);
        size_t first_new = pass->trace->nodes.count;
        bits[i] = node_construct(pass->trace, node);
        if (term_is_node(bits[i]) && term_index(bits[i]) >= first_new) {
            pass->trace->nodes.items[term_index(bits[i])].lane = i & 63U;
        }
    }
    blaster->bits[term_index(old)] = bits;
    return blaster->needs_word[term_index(old)] ? join_bits(pass, old) : old;
}

enum { MOST_ADDENDS = 16 };

typedef struct {
    Term terms[MOST_ADDENDS];
    size_t count;
} Addends;

// Opens the partial sums that nothing else uses.
static void list_addends(const Pass *pass, Addends *addends) {
    for (size_t i = 0; i < addends->count && addends->count < MOST_ADDENDS;) {
        Term term = addends->terms[i];
        if (trace_is(pass->trace, term, OP_ADD) && pass->uses[term_index(term)] == 1) {
            addends->terms[i] = trace_node(pass->trace, term).a;
            addends->terms[addends->count++] = trace_node(pass->trace, term).b;
        } else {
            i++;
        }
    }
}

static bool are_exclusive(Trace *trace, Term p, Term q) {
    if (!trace_is(trace, p, OP_AND) || !trace_is(trace, q, OP_AND)) {
        return num_is(p, 0) || num_is(q, 0);
    }
    Node x = trace_node(trace, p);
    Node y = trace_node(trace, q);
    return num_is(trace_and(trace, x.a, y.a), 0) || num_is(trace_and(trace, x.a, y.b), 0) ||
           num_is(trace_and(trace, x.b, y.a), 0) || num_is(trace_and(trace, x.b, y.b), 0);
}

// The OR of two results of bitwise operations, if no bit can be set in both.
static bool merge_addends(const Pass *pass, Term a, Term b, Term *either) {
    Trace *trace = pass->trace;
    const Blaster *blaster = pass->context;
    bool is_disjoint = term_is_node(a) && term_is_node(b) && blaster->bits[term_index(a)] &&
                       blaster->bits[term_index(b)];
    uint32_t width = larger(trace_width(trace, a), trace_width(trace, b));
    *either = NUM_ZERO;
    for (uint32_t i = 0; is_disjoint && i < width; i++) {
        Term p = bit_of(pass, a, i);
        Term q = bit_of(pass, b, i);
        is_disjoint = are_exclusive(trace, p, q);
        *either = trace_add(trace, *either, trace_shift_left(trace, trace_or(trace, p, q), i));
    }
    return is_disjoint;
}

// An optimiser turns the OR of disjoint bits into a sum, and then reorders it among other addends.
// As logic again, the two can fuse into one function.
static Term rewrite_sum(Pass *pass, Term old, Node node) {
    Node before = trace_node(pass->trace, old);
    Addends addends = {{before.a, before.b}, 2};
    list_addends(pass, &addends);
    for (size_t i = 0; i < addends.count; i++) {
        for (size_t j = 0; j < i; j++) {
            Term sum;
            if (merge_addends(pass, addends.terms[i], addends.terms[j], &sum)) {
                for (size_t k = 0; k < addends.count; k++) {
                    sum = k == i || k == j
                              ? sum
                              : trace_add(pass->trace, sum, pass_image(pass, addends.terms[k]));
                }
                return sum;
            }
        }
    }
    return pass_keep(pass, old, node);
}

static bool is_wide_logic(const Trace *trace, Node node) {
    return (node.op == OP_AND || node.op == OP_OR || node.op == OP_XOR) &&
           !(trace_is_bit(trace, node.a) && trace_is_bit(trace, node.b));
}

static void need_word(Blaster *blaster, Term term) {
    if (term_is_node(term)) {
        blaster->needs_word[term_index(term)] = true;
    }
}

// Most results only feed more logic, and joining their bits would double the trace.
static void find_words(const Pass *pass, Blaster *blaster) {
    const Trace *trace = pass->trace;
    for (size_t i = 0; i < pass->count; i++) {
        Node node = trace->nodes.items[i];
        blaster->is_spread[i] =
            pass->uses[i] && (is_wide_logic(trace, node) ||
                              ((is_spread(blaster, node.a) || is_spread(blaster, node.b)) &&
                               trace_is_natural(trace, term_at(i)) &&
                               step_back(trace, &(Source){term_at(i), 0, false})));
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        need_word(blaster, trace->outputs.items[i]);
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        need_word(blaster, trace->requirements.items[i].term);
    }
    for (size_t i = pass->count; i-- > 0;) {
        Node node = trace->nodes.items[i];
        blaster->needs_word[i] |= pass->uses[i] && !blaster->is_spread[i];
        bool reads_bits =
            blaster->is_spread[i] && (node.op == OP_BITS || is_wide_logic(trace, node));
        if (blaster->needs_word[i] && !reads_bits) {
            need_word(blaster, node.a);
            need_word(blaster, node.b);
            need_word(blaster, node.c);
        }
    }
}

// A node whose word is not needed keeps itself as its image, and nothing reads that.
static Term rewrite_bitwise(Pass *pass, Term old, Node node) {
    const Blaster *blaster = pass->context;
    Node before = trace_node(pass->trace, old);
    if (is_wide_logic(pass->trace, before)) {
        return blast(pass, old, before);
    }
    if (!blaster->needs_word[term_index(old)]) {
        return old;
    }
    if (is_spread(blaster, old)) {
        return node.op == OP_BITS ? join_bits(pass, old) : pass_keep(pass, old, node);
    }
    return node.op == OP_ADD ? rewrite_sum(pass, old, node) : pass_keep(pass, old, node);
}

bool expand_bitwise(Trace *trace) {
    Blaster blaster = {0};
    Pass pass = {.trace = trace, .context = &blaster, .rewrite = rewrite_bitwise};
    if (!pass_begin(&pass)) {
        return false;
    }
    blaster.bits = ARENA_NEW(&blaster.arena, Term *, pass.count);
    blaster.slices = ARENA_NEW(&blaster.arena, Term *, pass.count);
    blaster.is_spread = ARENA_NEW(&blaster.arena, bool, pass.count);
    blaster.needs_word = ARENA_NEW(&blaster.arena, bool, pass.count);
    if ((blaster.bits && blaster.slices && blaster.is_spread && blaster.needs_word) ||
        diag_out_of_memory(trace->diag)) {
        find_words(&pass, &blaster);
        pass_run(&pass);
    }
    arena_free(&blaster.arena);
    return pass_end(&pass);
}
