// The terms are packed into elements, which overwrite all but the first element of the state.
//
// One answer: each term, less its lower bound, has bits of its own in a number below the modulus,
// or else an element to itself. So the elements fix the terms. Their number is the circuit's, which
// leaves nothing for padding to tell apart.
#include "trace/sponge.h"

#include "support/sort.h"
#include "trace/node.h"
#include "trace/poseidon.h"

static uint32_t span_bits(const Trace *trace, Term term) {
    Range range = trace_range(trace, term);
    return num_width(num_sub(trace->numbers, range.high, range.low));
}

// Leaves each node once, the widest first. Equal widths then make gates of one shape.
static bool sort_terms(const Trace *trace, TermList *terms) {
    VEC(uint64_t) keys = {0};
    bool done = true;
    for (size_t i = 0; done && i < terms->count; i++) {
        Term term = terms->items[i];
        done = term_is_constant(term) ||
               VEC_PUSH(&keys, (uint64_t)~span_bits(trace, term) << 32 | term_index(term));
    }
    if (keys.count) {
        qsort(keys.items, keys.count, sizeof *keys.items, compare_u64);
    }
    terms->count = 0;
    for (size_t i = 0; done && i < keys.count; i++) {
        if (i == 0 || keys.items[i] != keys.items[i - 1]) {
            terms->items[terms->count++] = term_at((uint32_t)keys.items[i]);
        }
    }
    VEC_FREE(&keys);
    return done;
}

// Fills an element with the widest terms, and what room they leave with the narrowest.
static bool pack(Trace *trace, const TermList *terms, TermList *elements) {
    uint32_t capacity = trace_capacity(trace);
    bool done = true;
    for (size_t first = 0, end = terms->count; done && first < end;) {
        Term element = NUM_ZERO;
        for (uint32_t used = 0; first < end;) {
            bool takes_first = !used || used + span_bits(trace, terms->items[first]) <= capacity;
            if (!takes_first && used + span_bits(trace, terms->items[end - 1]) > capacity) {
                break;
            }
            Term term = terms->items[takes_first ? first++ : --end];
            uint32_t bits = span_bits(trace, term);
            element = trace_add(trace, trace_shift_left(trace, element, bits),
                                trace_sub(trace, term, trace_range(trace, term).low));
            used += bits;
        }
        if (!trace_is_residue(trace, element)) {
            return DIAG_FAIL(trace->diag, ASSIGNER_INTERNAL, NOWHERE,
                             "a hash was given a value that may not fit the field");
        }
        done = VEC_PUSH(elements, element);
    }
    return done;
}

static size_t permutation_count(size_t elements, uint32_t width) {
    return elements ? (elements + width - 2) / (width - 1) : 1;
}

// The one with the fewest products. In a table a permutation is one gate, which every row pays for.
static PoseidonShape choose_shape(const Trace *trace, size_t elements) {
    enum { WIDEST_GATE = 5 };
    PoseidonShape best = {0};
    size_t least = SIZE_MAX;
    uint32_t widest = trace->has_lookups ? WIDEST_GATE : POSEIDON_WIDEST;
    for (uint32_t width = POSEIDON_NARROWEST; width <= widest; width++) {
        PoseidonShape shape = poseidon_shape(trace, width);
        size_t products = permutation_count(elements, width) * poseidon_products(shape);
        if (products < least) {
            least = products;
            best = shape;
        }
    }
    return best;
}

static bool add_permutation(const Trace *caller, UnitList *units, PoseidonShape shape) {
    enum { DEGREE = 3 }; // a higher one saves a few cells, for many more terms
    Unit unit;
    unit_init(&unit, caller);
    unit.is_kept = true;
    unit.site = caller->site;
    Trace *trace = &unit.trace;
    trace->site = caller->site;
    Term state[POSEIDON_WIDEST];
    for (uint32_t i = 0; i < shape.width; i++) {
        state[i] = unit_add_port(&unit, (Node){.range.high = trace->last_residue});
    }
    if (trace->has_lookups) {
        trace_start_region(trace, DEGREE, 0);
    }
    poseidon_permute(trace, shape, state);
    bool done = true;
    for (size_t i = 0; done && i < DIGEST_ELEMENTS; i++) {
        done = VEC_PUSH(&trace->outputs, state[i]);
    }
    PortList ports = {0};
    done = done && unit_finish(&unit, units, &ports) && VEC_PUSH(units, unit);
    VEC_FREE(&ports);
    if (!done) {
        unit_free(&unit);
    }
    return done;
}

static void absorb(Trace *trace, uint32_t unit, uint32_t width, const TermList *elements,
                   Term digest[DIGEST_ELEMENTS]) {
    Term state[POSEIDON_WIDEST] = {0};
    Node any = {.is_private = true, .range.high = trace->last_residue};
    Term call = NUM_ZERO;
    for (size_t block = 0, next = 0; block < permutation_count(elements->count, width); block++) {
        for (uint32_t i = 1; i < width; i++) {
            state[i] = next < elements->count ? elements->items[next++] : NUM_ZERO;
        }
        call = trace_call(trace, unit, &(TermList){state, width, width});
        state[0] = trace_result(trace, call, 0, any);
    }
    for (uint32_t i = 0; i < DIGEST_ELEMENTS; i++) {
        digest[i] = trace_result(trace, call, i, any);
    }
}

void sponge_hash(Trace *trace, UnitList *units, TermList *terms, Term digest[DIGEST_ELEMENTS]) {
    TermList elements = {0};
    bool done = diag_ok(trace->diag) && sort_terms(trace, terms) && pack(trace, terms, &elements);
    PoseidonShape shape = choose_shape(trace, elements.count);
    if (done && add_permutation(trace, units, shape)) {
        absorb(trace, (uint32_t)units->count - 1, shape.width, &elements, digest);
    } else if (diag_ok(trace->diag)) {
        diag_out_of_memory(trace->diag);
    }
    VEC_FREE(&elements);
}
