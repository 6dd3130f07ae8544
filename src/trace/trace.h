// The run of a program as a straight-line graph over exact integers.
//
// A term has no width and never wraps: `add i32` is an exact sum and then its low 32 bits (word.h).
// A field element is an integer below the modulus. Every node carries bounds that hold for all
// inputs, whichever branches are taken; they rest on the operation alone, never on a guard or a
// requirement. Constructors fold constants, use the bounds to simplify, and share equal nodes.
//
// After an error in `diag` (memory, or the node limit) constructors yield zero.
#ifndef ASSIGNER_TRACE_TRACE_H
#define ASSIGNER_TRACE_TRACE_H

#include "support/intern.h"
#include "support/num.h"
#include "trace/region.h"

// A constant, or a node of the trace.
typedef Num Term;
typedef NumList TermList;

// Saved plans hold these numbers: only append. Each has a row in operations.c.
typedef enum {
    OP_INPUT, // number a
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_QUOTIENT,  // of a >= 0 by b >= 0; no assignment exists where b is 0
    OP_REMAINDER, // likewise
    OP_BITS,      // c bits of a from bit b, in two's complement
    OP_AND,       // of a >= 0 and b >= 0
    OP_OR,        // likewise; c is their AND
    OP_XOR,       // likewise
    OP_NOT,       // of a bit
    OP_IS_ZERO,
    OP_SELECT,    // b if the bit a is set, otherwise c
    OP_FIELD_ADD, // modulo the field's prime, of any integers
    OP_FIELD_SUB,
    OP_FIELD_MUL,
    OP_FIELD_INVERSE, // any value where a is 0
    OP_MOD,           // any a modulo b > 0; if b is a node, an honest quotient has c bits
    OP_RATIO,         // any value below the constant c; an honest one is a / b modulo c
    OP_BOUNDED,       // a, which requirements keep between the constants b and c
    OP_TRUTH,         // the node's table (truth.h) of the bits a, b and c, or of the first few
    OP_ARRAY,         // array number a, all zero
    OP_STORE,         // array a with element b set to c; an array is stored to at most once
    OP_LOAD,          // element b of array a, made before any store to a
    OP_TABLE,         // entry a of `table`
    OP_LIST,          // a, then the list b; an empty list is zero
    OP_LIMBS,         // the list a as digits of b bits, lowest first; only an argument of advice
    OP_ADVICE,        // kind a (advice.h) on the list b, with parameter c
    OP_PICK,          // bits of output b of advice a, or all of it; only requirements constrain it
    OP_CALL,          // whether unit number a (units.h) fails on the list b
    OP_RESULT,        // output b of call a
    OP_FLOAT          // the operation with code c (float.h) on a and b
} Op;

enum { OP_COUNT = OP_FLOAT + 1 };

typedef uint64_t OpSet;

static inline OpSet op_bit(Op op) {
    return (OpSet)1 << op;
}

typedef struct {
    Num low;
    Num high;
} Range;

typedef struct {
    uint8_t op;
    bool is_private;   // depends on more than public inputs
    uint8_t table;     // of OP_TRUTH
    uint8_t arity : 2; // likewise
    uint8_t lane : 6;  // of a gate that came from an operation on words: which bit, modulo 64
    uint32_t zeros;    // this many low bits are zero
    uint32_t site;     // what the trace's `site` was when the node was made
    uint32_t region;   // likewise
    Term a, b, c;
    Range range;
} Node;

// To be found again, a node is listed among the users of its newest operand, which is usually still
// in the cache. These are indexes of nodes; 0 ends a list.
typedef struct {
    uint32_t first_user;
    uint32_t next_user;
} NodeLinks;

// The program fails unless `term` equals `value`.
typedef struct {
    Term term;
    Num value;
    uint32_t failure; // the interpreter's name for the cause; earlier ones are lower
} Requirement;

// For requirements that only a dishonest prover can break.
#define FAILURE_INTERNAL (UINT32_MAX - 1)

typedef struct {
    Term term; // a constant if the input is pinned
    bool is_private;
} TraceInput;

typedef INTERNED(Requirement) RequirementList;

typedef struct {
    NumPool *numbers;
    Diag *diag;
    Num modulus;
    Num last_residue; // one less
    bool has_lookups; // the proof system does, as trace_init assumes
    bool has_provers; // the circuit may be cut for several
    uint32_t site;    // the interpreter's name for the current instruction, or 0
    uint32_t region;  // of new nodes
    RegionList regions;
    size_t most_nodes;
    VEC(Node) nodes;      // each after its operands
    VEC(NodeLinks) links; // by node
    HashIndex node_index; // of the nodes that no list of users has room for
    VEC(TraceInput) inputs;
    RequirementList requirements;
    TermList outputs; // each at least 0 and below the modulus
    NumList table;
    uint32_t array_count;
    uint64_t float_cost;        // of the nodes that trace_float has made; see float.h
    OpSet ops;                  // at least those of the live nodes
    bool has_challenge;         // that a tally has drawn
    bool has_deep_requirements; // requiring them again would split them further
} Trace;

void trace_init(Trace *trace, NumPool *numbers, Num modulus);
void trace_init_like(Trace *trace, const Trace *other); // empty, with its field and limits
void trace_free(Trace *trace);

static inline bool term_is_node(Term term) {
    return (term.word & 3) == 3;
}

static inline bool term_is_constant(Term term) {
    return !term_is_node(term);
}

static inline uint32_t term_index(Term term) {
    return (uint32_t)(term.word >> 2);
}

static inline Term term_at(size_t index) {
    return (Term){(uint64_t)index << 2 | 3};
}

// A small constant operand, such as a bit count.
static inline uint32_t term_count(Term term) {
    return (uint32_t)num_small_value(term);
}

// By value, since any constructor may move the nodes.
static inline Node trace_node(const Trace *trace, Term term) {
    return trace->nodes.items[term_index(term)];
}

static inline bool trace_is(const Trace *trace, Term term, Op op) {
    return term_is_node(term) && trace->nodes.items[term_index(term)].op == op;
}

static inline Range trace_range(const Trace *trace, Term term) {
    return term_is_node(term) ? trace->nodes.items[term_index(term)].range : (Range){term, term};
}

static inline bool trace_is_private(const Trace *trace, Term term) {
    return term_is_node(term) && trace->nodes.items[term_index(term)].is_private;
}

static inline uint32_t trace_site(const Trace *trace, Term term) {
    return term_is_node(term) ? trace->nodes.items[term_index(term)].site : trace->site;
}

static inline uint32_t trace_region(const Trace *trace, Term term) {
    return term_is_node(term) ? trace->nodes.items[term_index(term)].region : trace->region;
}

static inline uint32_t trace_prover(const Trace *trace) {
    return region_at(&trace->regions, trace->region).prover;
}

// The nodes that are made from now on belong to a new region.
void trace_start_region(Trace *trace, uint32_t degree, uint32_t prover);

static inline uint32_t trace_zeros(const Trace *trace, Term term) {
    return term_is_node(term) ? trace->nodes.items[term_index(term)].zeros
                              : num_trailing_zeros(term);
}

static inline bool trace_is_natural(const Trace *trace, Term term) {
    return num_sign(trace_range(trace, term).low) >= 0;
}

static inline bool trace_is_bit(const Trace *trace, Term term) {
    Range range = trace_range(trace, term);
    return (range.low.word | range.high.word | NUM_ONE.word) == NUM_ONE.word;
}

// The least n with -2^n <= term < 2^n.
static inline uint32_t trace_width(const Trace *trace, Term term) {
    Range range = trace_range(trace, term);
    uint32_t low = num_width(range.low);
    uint32_t high = num_width(range.high);
    return low > high ? low : high;
}

// Whether 0 <= term < 2^bits.
static inline bool trace_fits(const Trace *trace, Term term, uint32_t bits) {
    return trace_is_natural(trace, term) && num_width(trace_range(trace, term).high) <= bits;
}

// Whether 0 <= term < modulus, so that one field element holds it.
bool trace_is_residue(const Trace *trace, Term term);

// Whether all of the range is less than the modulus away from `center`, so that only `center`
// itself is congruent to it.
bool trace_is_within_prime(const Trace *trace, Range range, Num center);

static inline void term_add_use(uint32_t *uses, Term term) {
    if (term_is_node(term)) {
        uses[term_index(term)]++;
    }
}

// From the nodes that have uses, counts those of all that they need. The walk does not go on from a
// node that `is_leaf` accepts, if that is given.
void trace_spread_uses(const Trace *trace, uint32_t *uses, bool (*is_leaf)(Node node));

// For each node, how many live nodes, requirements, outputs and public inputs use it; the caller
// frees the result. Dead nodes have 0.
uint32_t *trace_count_uses(const Trace *trace);

// The most bits that always fit in a field element.
static inline uint32_t trace_capacity(const Trace *trace) {
    return num_width(trace->modulus) - 1;
}

// An input of `bits` bits, at most the capacity; given 0, any field element.
Term trace_input(Trace *trace, uint32_t bits, bool is_private);
void trace_pinned_input(Trace *trace, Num value);

Term trace_add(Trace *trace, Term a, Term b);
Term trace_sub(Trace *trace, Term a, Term b);
Term trace_mul(Trace *trace, Term a, Term b);
Term trace_quotient(Trace *trace, Term a, Term b);
Term trace_remainder(Trace *trace, Term a, Term b);
Term trace_shift_left(Trace *trace, Term a, uint32_t bits);

Term trace_field_add(Trace *trace, Term a, Term b);
Term trace_field_sub(Trace *trace, Term a, Term b);
Term trace_field_mul(Trace *trace, Term a, Term b);
Term trace_field_inverse(Trace *trace, Term a);
Term trace_field_reduce(Trace *trace, Term a);

Term trace_bits(Trace *trace, Term a, uint32_t offset, uint32_t count);

// low + high * 2^bits, where `low` fits in `bits` bits.
Term trace_concat(Trace *trace, Term low, uint32_t bits, Term high);

// a = low + high * 2^bits with 0 <= low < 2^bits. Both come from one split of `a`.
typedef struct {
    Term low;
    Term high;
} Halves;

Halves trace_halves(Trace *trace, Term a, uint32_t bits);

Term trace_and(Trace *trace, Term a, Term b);
Term trace_or(Trace *trace, Term a, Term b);
Term trace_xor(Trace *trace, Term a, Term b);
Term trace_not(Trace *trace, Term bit);
Term trace_is_zero(Trace *trace, Term a);
Term trace_equal(Trace *trace, Term a, Term b);
Term trace_less(Trace *trace, Term a, Term b);
Term trace_select(Trace *trace, Term bit, Term if_set, Term if_clear);

// The same, but never turned into logic, so that a guard can find its arms again.
Term trace_merge(Trace *trace, Term bit, Term if_set, Term if_clear);

// The arm of `term` for this value of the bit, if it selects on that bit; otherwise `term`.
Term trace_arm(const Trace *trace, Term term, Term bit, bool is_set);

Term trace_array(Trace *trace);
Term trace_store(Trace *trace, Term array, Term index, Term value);
Term trace_load(Trace *trace, Term array, Term index);

Term trace_list(Trace *trace, const Term *items, size_t count);
MUST_USE bool trace_list_items(const Trace *trace, Term list, TermList *items);

Term trace_advice(Trace *trace, uint32_t kind, Term arguments, uint32_t parameter);
Term trace_pick(Trace *trace, Term advice, uint32_t output, uint32_t offset, uint32_t count);

// Any field element, which needs no range check. The advice must give a residue.
Term trace_pick_element(Trace *trace, Term advice, uint32_t output);

static inline bool pick_is_element(Node pick) {
    return num_is(pick.c, 0);
}

static inline uint32_t pick_offset(Node pick) {
    return (uint32_t)(num_small_value(pick.c) >> 32);
}

static inline uint32_t pick_count(Node pick) {
    return term_count(pick.c);
}

void trace_require(Trace *trace, Term term, Num value, uint32_t failure);

#endif
