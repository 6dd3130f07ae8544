// A record is a polynomial in the weight. Its leading coefficient holds the kind and the first
// fields, and is never zero; the other fields fill the other coefficients. So records differ just
// where their polynomials do.
//
// One answer: q * (point - record) = count fixes each fraction, unless the point is a record.
// tally.h has the rest of the argument.
#include "trace/tally.h"

#include "trace/modular.h"
#include "trace/node.h"
#include "trace/operations.h"
#include "trace/sponge.h"

enum { FEWEST_FIELD_BITS = 250 };

bool tally_suits_field(const Trace *trace) {
    return num_width(trace->modulus) >= FEWEST_FIELD_BITS;
}

static void refuse(const Trace *trace, const char *what) {
    diag_report(trace->diag, ASSIGNER_INTERNAL, NOWHERE, "a tally was given %s", what);
}

static void push(const Trace *trace, TermList *list, Term term) {
    if (!VEC_PUSH(list, term)) {
        diag_out_of_memory(trace->diag);
    }
}

// Appends the record's coefficients, the leading one first.
static void pack_record(Trace *trace, Record record, TermList *elements) {
    Term element = num_small((int64_t)record.kind + 1);
    uint32_t used = num_width(num_small(RECORD_KINDS));
    if (record.kind >= RECORD_KINDS) {
        refuse(trace, "too many kinds of record");
    }
    for (size_t i = 0; i < record.count; i++) {
        Range range = record.ranges[i];
        Range own = trace_range(trace, record.fields[i]);
        Num span = num_sub(trace->numbers, range.high, range.low);
        if (num_compare(own.low, range.low) < 0 || num_compare(own.high, range.high) > 0 ||
            !trace_is_residue(trace, span)) {
            refuse(trace, "a value that may not fit its place in a record");
        }
        if (num_is(span, 0)) {
            continue;
        }
        if (used + num_width(span) > trace_capacity(trace)) {
            push(trace, elements, element);
            element = NUM_ZERO;
            used = 0;
        }
        Term digit = trace_sub(trace, record.fields[i], range.low);
        element = trace_add(trace, element, trace_shift_left(trace, digit, used));
        used += num_width(span);
    }
    push(trace, elements, element);
}

static Term constrain_fraction(Trace *trace, Challenge challenge, Term count, const Term *elements,
                               size_t element_count) {
    enum { DEGREE = 2 };
    uint32_t region = trace->region;
    if (trace->has_lookups) {
        trace_start_region(trace, DEGREE, trace_prover(trace));
    }
    Term record = NUM_ZERO;
    for (size_t i = 0; i < element_count; i++) {
        record =
            trace_field_add(trace, trace_field_mul(trace, record, challenge.weight), elements[i]);
    }
    Term distance = trace_field_sub(trace, challenge.point, record);
    Term fraction = trace_mod_guess_ratio(trace, count, distance, trace->modulus);
    trace_require(trace, trace_field_sub(trace, trace_field_mul(trace, fraction, distance), count),
                  NUM_ZERO, FAILURE_INTERNAL);
    trace->region = region;
    return fraction;
}

Term tally_fraction(Trace *trace, Challenge challenge, Term count, Record record) {
    TermList elements = {0};
    pack_record(trace, record, &elements);
    Term fraction = constrain_fraction(trace, challenge, count, elements.items, elements.count);
    VEC_FREE(&elements);
    return fraction;
}

void tally_commit(Tally *tally, Term term) {
    if (tally->is_drawn) {
        refuse(tally->trace, "a value after its challenge");
    }
    if (term_is_node(term)) {
        push(tally->trace, &tally->committed, term);
    }
}

void tally_add(Tally *tally, Term count, Record record) {
    if (num_is(count, 0)) {
        return;
    }
    tally_commit(tally, count);
    for (size_t i = 0; i < record.count; i++) {
        tally_commit(tally, record.fields[i]);
    }
    Trace *trace = tally->trace;
    TallyEntry entry = {count, (uint32_t)tally->elements.count, .site = trace->site};
    pack_record(trace, record, &tally->elements);
    entry.element_count = (uint32_t)tally->elements.count - entry.first_element;
    if (!VEC_PUSH(&tally->entries, entry)) {
        diag_out_of_memory(trace->diag);
    }
}

static bool is_function_of_operands(Op op) {
    return (OPERATIONS[op].compute && op_has_gadget(op)) || op == OP_BITS || op == OP_NOT ||
           op == OP_IS_ZERO || op == OP_SELECT || op == OP_BOUNDED;
}

// Whether earlier committed terms leave the node one value.
static bool is_implied(const Trace *trace, const bool *is_committed, Term term, int depth) {
    Node node = trace_node(trace, term);
    const Term operands[] = {node.a, node.b, node.c};
    bool is_fixed = depth > 0 && is_function_of_operands(node.op);
    for (size_t i = 0; is_fixed && i < COUNT_OF(operands); i++) {
        is_fixed = term_is_constant(operands[i]) || is_committed[term_index(operands[i])] ||
                   is_implied(trace, is_committed, operands[i], depth - 1);
    }
    return is_fixed;
}

static void drop_implied(const Trace *trace, TermList *terms) {
    enum { DEPTH = 4 };
    bool *is_committed = calloc(trace->nodes.count + 1, sizeof *is_committed);
    if (!is_committed) {
        diag_out_of_memory(trace->diag);
        return;
    }
    for (size_t i = 0; i < terms->count; i++) {
        is_committed[term_index(terms->items[i])] = true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < terms->count; i++) {
        if (!is_implied(trace, is_committed, terms->items[i], DEPTH)) {
            terms->items[kept++] = terms->items[i];
        }
    }
    terms->count = kept;
    free(is_committed);
}

Challenge tally_draw(Tally *tally) {
    if (!tally->is_drawn) {
        if (!tally_suits_field(tally->trace)) {
            refuse(tally->trace, "a small field");
        }
        Term digest[DIGEST_ELEMENTS] = {0};
        drop_implied(tally->trace, &tally->committed);
        sponge_hash(tally->trace, tally->units, &tally->committed, digest);
        tally->challenge = (Challenge){digest[0], digest[1]};
        tally->is_drawn = true;
        tally->trace->has_challenge = true;
    }
    return tally->challenge;
}

void tally_close(Tally *tally, Term fractions) {
    Trace *trace = tally->trace;
    Term sum = fractions;
    for (size_t i = 0; i < tally->entries.count && diag_ok(trace->diag); i++) {
        Challenge challenge = tally_draw(tally);
        TallyEntry entry = tally->entries.items[i];
        trace->site = entry.site;
        const Term *elements = tally->elements.items + entry.first_element;
        sum = trace_field_add(
            trace, sum,
            constrain_fraction(trace, challenge, entry.count, elements, entry.element_count));
    }
    trace_require(trace, trace_field_reduce(trace, sum), NUM_ZERO, FAILURE_INTERNAL);
    tally_free(tally);
}

void tally_free(Tally *tally) {
    VEC_FREE(&tally->entries);
    VEC_FREE(&tally->elements);
    VEC_FREE(&tally->committed);
}
