#include "catalogue.h"

#include <string.h>

#include "trace/modular.h"
#include "trace/node.h"
#include "trace/passes/memory_argument.h"

static Term record_sum(Trace *trace, Term a, Term b) {
    return trace_add(trace, a, b);
}

static int64_t compute_sum(int64_t a, int64_t b) {
    return a + b;
}

static Term record_split(Trace *trace, Term a, Term b) {
    return trace_bits(trace, trace_add(trace, a, b), 2, 1);
}

static int64_t compute_split(int64_t a, int64_t b) {
    return (a + b) / 4 % 2;
}

static int64_t compute_equal(int64_t a, int64_t b) {
    return a == b;
}

static Term record_inverse(Trace *trace, Term a, Term b) {
    trace_require(trace, trace_is_zero(trace, b), NUM_ZERO, 0);
    return trace_field_mul(trace, trace_field_mul(trace, a, b), trace_field_inverse(trace, b));
}

static int64_t compute_inverse(int64_t a, int64_t b) {
    return b ? a : PROGRAM_FAILS;
}

static int64_t compute_and(int64_t a, int64_t b) {
    return a & b;
}

static Term record_select(Trace *trace, Term a, Term b) {
    return trace_select(trace, b, a, num_small(5));
}

static int64_t compute_select(int64_t a, int64_t b) {
    return b ? a : 5;
}

static Term record_twins(Trace *trace, Term a, Term b) {
    Term other = trace_mul(trace, a, a);
    Term first = trace_select(trace, b, a, other);
    return trace_add(trace, first, trace_shift_left(trace, trace_select(trace, b, other, a), 1));
}

static int64_t compute_twins(int64_t a, int64_t b) {
    return b ? a + 2 * a * a : a * a + 2 * a;
}

static int64_t compute_quotient(int64_t a, int64_t b) {
    return b ? a / b : PROGRAM_FAILS;
}

static int64_t compute_remainder(int64_t a, int64_t b) {
    return b ? a % b : PROGRAM_FAILS;
}

static Term record_element_bits(Trace *trace, Term a, Term b) {
    return trace_add(trace, trace_bits(trace, a, 0, 2), b);
}

static int64_t compute_element_bits(int64_t a, int64_t b) {
    return a % 4 + b;
}

static Term record_requirement(Trace *trace, Term a, Term b) {
    trace_require(trace, trace_mul(trace, a, b), num_small(6), 0);
    return a;
}

static int64_t compute_requirement(int64_t a, int64_t b) {
    return a * b == 6 ? a : PROGRAM_FAILS;
}

static Term record_required_slice(Trace *trace, Term a, Term b) {
    Term sum = trace_add(trace, a, b);
    trace_require(trace, trace_bits(trace, sum, 2, 2), NUM_ZERO, 0);
    return trace_bits(trace, sum, 0, 2);
}

static int64_t compute_required_slice(int64_t a, int64_t b) {
    return a + b < 4 ? a + b : PROGRAM_FAILS;
}

static Term record_guarded_requirement(Trace *trace, Term a, Term b) {
    Term differs = trace_not(trace, trace_equal(trace, a, num_small(3)));
    trace_require(trace, trace_and(trace, b, differs), NUM_ZERO, 0);
    return a;
}

static int64_t compute_guarded_requirement(int64_t a, int64_t b) {
    return b && a != 3 ? PROGRAM_FAILS : a;
}

static Term record_constant_requirement(Trace *trace, Term a, Term b) {
    trace_require(trace, b, num_small(2), 0);
    return a;
}

static int64_t compute_constant_requirement(int64_t a, int64_t b) {
    return b == 2 ? a : PROGRAM_FAILS;
}

static Term record_certain_failure(Trace *trace, Term a, Term b) {
    trace_require(trace, b, num_small(9), 0);
    return a;
}

static int64_t compute_certain_failure(int64_t a, int64_t b) {
    return b == 9 ? a : PROGRAM_FAILS;
}

// Lowering would give so small an array to multiplexers.
static Term record_memory(Trace *trace, Term a, Term b) {
    MemoryArgument memory = {.value_bits = 2};
    memory_argument_store(trace, &memory, NUM_ONE, num_small(2));
    memory_argument_store(trace, &memory, a, NUM_ONE);
    Term loaded = memory_argument_load(trace, &memory, b, 2);
    memory_argument_close(trace, &memory);
    return loaded;
}

static int64_t compute_memory(int64_t a, int64_t b) {
    return a == b ? 1 : 2 * b;
}

// Where b is 0 the dividend is 1, so no ratio exists.
static Term record_ratio(Trace *trace, Term a, Term b) {
    Term dividend = trace_field_add(trace, trace_field_mul(trace, a, b), trace_is_zero(trace, b));
    Term ratio = trace_mod_guess_ratio(trace, dividend, b, trace->modulus);
    trace_require(trace, trace_field_sub(trace, trace_field_mul(trace, ratio, b), dividend),
                  NUM_ZERO, 0);
    return ratio;
}

// The comparison folds away, so only the bound's own requirement can refuse an input.
static Term record_bound(Trace *trace, Term a, Term b) {
    Term bounded = trace_require_below(trace, a, num_small(5), 0);
    return trace_add(trace, trace_less(trace, bounded, num_small(5)), b);
}

static int64_t compute_bound(int64_t a, int64_t b) {
    return a < 5 ? 1 + b : PROGRAM_FAILS;
}

// Two tables lie one after the other, and this reads the second. An R1CS has no tables.
static Term record_table(Trace *trace, Term a, Term b) {
    for (int64_t i = 0; i < 8; i++) {
        assert_true(VEC_PUSH(&trace->table, num_small(i * i % 11)));
    }
    Node entry = {
        .op = OP_TABLE, .a = trace_add(trace, a, num_small(4)), .range.high = num_small(15)};
    return trace_add(trace, node_add(trace, entry), b);
}

static int64_t compute_table(int64_t a, int64_t b) {
    return (a + 4) * (a + 4) % 11 + b;
}

const Gadget *gadget_at(size_t index) {
    static const Gadget GADGETS[] = {
        {"input ranges", {3, 1}, record_sum, compute_sum},
        {"split", {3, 3}, record_split, compute_split},
        {"zero test", {3, 3}, trace_equal, compute_equal},
        {"inverse", {ANY_ELEMENT, ANY_ELEMENT}, record_inverse, compute_inverse},
        {"AND", {3, 3}, trace_and, compute_and},
        {"select", {3, 1}, record_select, compute_select},
        {"twin selects", {2, 1}, record_twins, compute_twins},
        {"quotient", {3, 2}, trace_quotient, compute_quotient},
        {"remainder", {3, 2}, trace_remainder, compute_remainder},
        {"bits of an element", {ANY_ELEMENT, 1}, record_element_bits, compute_element_bits},
        {"requirement", {2, 2}, record_requirement, compute_requirement},
        {"required slice", {3, 3}, record_required_slice, compute_required_slice},
        {"guarded requirement", {2, 1}, record_guarded_requirement, compute_guarded_requirement},
        {"constant requirement", {2, 2}, record_constant_requirement, compute_constant_requirement},
        {"certain failure", {2, 2}, record_certain_failure, compute_certain_failure},
        {"memory", {1, 1}, record_memory, compute_memory},
        {"ratio", {ANY_ELEMENT, ANY_ELEMENT}, record_ratio, compute_inverse},
        {"bound", {3, 1}, record_bound, compute_bound},
        {"bound on an element", {ANY_ELEMENT, 1}, record_bound, compute_bound},
        {"table", {2, 1}, record_table, compute_table},
    };
    return index < COUNT_OF(GADGETS) ? &GADGETS[index] : NULL;
}

const Gadget *gadget_named(const char *name) {
    size_t index = 0;
    while (gadget_at(index) && strcmp(gadget_at(index)->name, name) != 0) {
        index++;
    }
    assert_non_null(gadget_at(index));
    return gadget_at(index);
}

Rig *gadget_rig(const Field *field, const Gadget *gadget) {
    Rig *rig = rig_new(field, "%s", gadget->name);
    Term a = rig_input(rig, gadget->bits[0]);
    rig_output(rig, gadget->record(&rig->trace, a, rig_input(rig, gadget->bits[1])));
    return rig;
}

void gadget_set(Rig *rig, const Gadget *gadget, int64_t a, int64_t b) {
    bool fits = (gadget->bits[0] == ANY_ELEMENT || a >> gadget->bits[0] == 0) &&
                (gadget->bits[1] == ANY_ELEMENT || b >> gadget->bits[1] == 0);
    int64_t result = fits ? gadget->compute(a, b) : PROGRAM_FAILS;
    rig_set(rig, 0, num_small(a));
    rig_set(rig, 1, num_small(b));
    rig->must_fail = result == PROGRAM_FAILS;
    if (!rig->must_fail) {
        rig_expect(rig, 0, num_small(result));
    }
}
