// Arithmetic modulo other numbers than the circuit's prime, against GMP and a dishonest prover.
#include "fields.h"
#include "forger.h"
#include "operations.h"
#include "sabotage.h"
#include "trace/modular.h"

enum { SAMPLES = 4, MOST_TERMS = 32 };

// Just above a power of two, a modulus leaves the most room for a residue that is not the least.
static const char *const PRIMES[] = {
    "3",
    "257",
    "0x10000000f",
    "0xffffffff00000001",
    "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
    "0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed",
    "0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
    ("0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
     "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab")};

static Num parse(Rig *rig, const char *digits) {
    mpz_t value;
    mpz_init_set_str(value, digits, 0);
    Num number = num_from_mpz(&rig->numbers, value);
    mpz_clear(value);
    return number;
}

typedef struct {
    Term term;
    Num values[SAMPLES];
} Sampled;

typedef struct {
    Rig *rig;
    uint64_t seed;
    Sampled modulus;
    Sampled terms[MOST_TERMS]; // the inputs come first
    size_t count;
    size_t inputs;
    Sampled outputs[MOST_TERMS];
    size_t output_count;
    bool fails[SAMPLES];
} Graph;

static uint32_t below(Graph *graph, size_t bound) {
    return random_below(&graph->seed, (uint32_t)bound);
}

// The first sample has every input at its largest, and the second has multiples of the modulus.
static Sampled add_input(Graph *graph, uint32_t bits) {
    NumPool *numbers = &graph->rig->numbers;
    Sampled input = {rig_input(graph->rig, bits), {num_all_ones(numbers, bits)}};
    input.values[1] = num_width(graph->modulus.values[1]) <= bits && below(graph, 2)
                          ? graph->modulus.values[1]
                          : NUM_ZERO;
    for (size_t i = 2; i < SAMPLES; i++) {
        input.values[i] = random_word(numbers, &graph->seed, bits);
    }
    graph->inputs++;
    return graph->terms[graph->count++] = input;
}

static Sampled constant(Num value) {
    return (Sampled){value, {value, value, value, value}};
}

static Sampled operand(Graph *graph) {
    uint32_t bits = below(graph, 2) ? 4 : num_width(graph->modulus.values[0]);
    if (below(graph, 8) == 0) {
        return constant(random_word(&graph->rig->numbers, &graph->seed, bits));
    }
    size_t recent = graph->count < 3 || below(graph, 2) ? graph->count : 3;
    return graph->terms[graph->count - 1 - below(graph, recent)];
}

typedef enum { ADD, SUB, MUL, SQUARE, SELECT, LOW_BITS, DIVIDE, REQUIRE_EQUAL, KINDS } Kind;

static Term build_term(Trace *trace, Kind kind, Term a, Term b, Term modulus) {
    Term equal = trace_equal(trace, a, b);
    switch (kind) {
    case ADD:
        return trace_mod_add(trace, a, b, modulus);
    case SUB:
        return trace_mod_sub(trace, a, b, modulus);
    case MUL:
    case SQUARE:
        return trace_mod_mul(trace, a, kind == MUL ? b : a, modulus);
    case SELECT:
        return trace_select(trace, trace_xor(trace, equal, trace_bits(trace, b, 0, 1)), a, b);
    case LOW_BITS:
        return trace_bits(trace, a, 1, 40);
    case DIVIDE: {
        Term is_zero = trace_is_zero(trace, trace_mod_reduce(trace, b, modulus));
        Term ratio = trace_mod_guess_ratio(trace, a, b, modulus);
        Term error = trace_mod_sub(trace, trace_mod_mul(trace, ratio, b, modulus), a, modulus);
        Term is_wrong = trace_not(trace, trace_is_zero(trace, error));
        trace_require(trace, trace_and(trace, trace_not(trace, is_zero), is_wrong), NUM_ZERO, 0);
        return trace_select(trace, is_zero, NUM_ZERO, ratio);
    }
    default:
        trace_require(trace, trace_and(trace, trace_bits(trace, a, 0, 1), trace_not(trace, equal)),
                      NUM_ZERO, 0);
        return a;
    }
}

static Num compute(NumPool *numbers, Kind kind, Num a, Num b, Num modulus) {
    switch (kind) {
    case ADD:
    case SUB:
        return num_mod(numbers, (kind == ADD ? num_add : num_sub)(numbers, a, b), modulus);
    case MUL:
    case SQUARE:
        return num_mod(numbers, num_mul(numbers, a, kind == MUL ? b : a), modulus);
    case SELECT:
        return num_equal(a, b) != (num_low_u64(b) & 1) ? a : b;
    case LOW_BITS:
        return num_bits(numbers, a, 1, 40);
    case DIVIDE:
        return num_mod(numbers, num_mul(numbers, a, num_invert(numbers, b, modulus)), modulus);
    default:
        return a;
    }
}

static void add_operation(Graph *graph) {
    Kind kind = below(graph, 2) ? below(graph, SELECT) : below(graph, KINDS);
    kind = kind == DIVIDE && term_is_node(graph->modulus.term) ? MUL : kind;
    Sampled a = operand(graph);
    Sampled b = operand(graph);
    Sampled *result = &graph->terms[graph->count++];
    result->term = build_term(&graph->rig->trace, kind, a.term, b.term, graph->modulus.term);
    for (size_t i = 0; i < SAMPLES; i++) {
        result->values[i] =
            compute(&graph->rig->numbers, kind, a.values[i], b.values[i], graph->modulus.values[i]);
        graph->fails[i] |= kind == REQUIRE_EQUAL && num_low_u64(a.values[i]) & 1 &&
                           !num_equal(a.values[i], b.values[i]);
    }
}

static void add_output(Graph *graph, Sampled output) {
    rig_output(graph->rig, output.term);
    graph->outputs[graph->output_count++] = output;
}

// Without a prime, the modulus is an input.
static Graph graph_new(const Field *field, const char *prime, uint64_t seed, size_t size) {
    Graph graph = {.rig = rig_new(field, "graph %lu modulo %s", seed, prime ? prime : "an input"),
                   .seed = seed};
    Trace *trace = &graph.rig->trace;
    trace->has_lookups = seed % 3 != 0;
    if (prime) {
        graph.modulus = constant(parse(graph.rig, prime));
    } else {
        Sampled *input = graph.terms;
        add_input(&graph, 8 + below(&graph, 2 * (size_t)trace_capacity(trace)));
        for (size_t i = 0; i < SAMPLES; i++) {
            input->values[i] = num_max(input->values[i], NUM_ONE);
        }
        graph.modulus = *input;
        trace_require(trace, trace_is_zero(trace, input->term), NUM_ZERO, 0);
    }
    uint32_t bits = num_width(graph.modulus.values[0]);
    add_input(&graph, bits);
    add_input(&graph, below(&graph, 4) ? bits : 1 + below(&graph, 3 * (size_t)bits));
    for (size_t i = 0; i < size; i++) {
        add_operation(&graph);
    }
    add_output(&graph, graph.terms[graph.count - 1]);
    add_output(&graph, operand(&graph));
    return graph;
}

static void graph_set(const Graph *graph, size_t sample) {
    for (size_t i = 0; i < graph->inputs; i++) {
        rig_set(graph->rig, i, graph->terms[i].values[sample]);
    }
    for (size_t i = 0; i < graph->output_count; i++) {
        rig_expect(graph->rig, i, graph->outputs[i].values[sample]);
    }
    graph->rig->must_fail = graph->fails[sample];
}

TEST(random_graphs_agree_with_gmp) {
    enum { GRAPHS = 360, NARROW_PRIMES = 4 };
    const FieldName fields[] = {F_PALLAS, F_PALLAS, F_64_BIT, F_31_BIT, F_PALLAS};
    for (uint64_t seed = 0; seed < GRAPHS; seed++) {
        FieldName field = fields[seed % COUNT_OF(fields)];
        size_t which = seed / 3 % (field == F_31_BIT ? NARROW_PRIMES : COUNT_OF(PRIMES));
        Graph graph = graph_new(shared_field(state, field), seed % 7 ? PRIMES[which] : NULL, seed,
                                2 + seed % 17);
        rig_build(graph.rig);
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            graph_set(&graph, sample);
            rig_assert_honest(graph.rig);
        }
        rig_free(graph.rig);
    }
}

TEST(random_graphs_cannot_be_forged) {
    enum { GRAPHS = 36, STEP = 67 };
    for (uint64_t seed = 0; seed < GRAPHS; seed++) {
        const char *prime = seed % 9 < COUNT_OF(PRIMES) ? PRIMES[seed % 9] : NULL;
        Graph graph = graph_new(shared_field(state, F_PALLAS), prime, seed, 1 + seed % 5);
        Rig *rig = graph.rig;
        rig->trace.has_lookups = true;
        rig_build(rig);
        graph_set(&graph, 1 + seed % 2);
        rig_assert(rig, forge_residues(rig, num_width(graph.modulus.values[0]), STEP) == 0,
                   "no forged residue passes");
        rig_assert(rig, seed % 4 || forge_wires(rig) == 0, "no forged wire passes");
        rig_free(rig);
    }
}

// Whether a * b can be forged without this requirement. False too if there is none.
static bool product_is_forged(const Field *field, const char *prime, size_t dropped, bool *exists) {
    Rig *rig = rig_new(field, "a product modulo %s without requirement %zu", prime, dropped);
    Num modulus = parse(rig, prime);
    uint32_t bits = num_width(modulus);
    Term a = rig_input(rig, bits);
    rig_output(rig, trace_mod_mul(&rig->trace, a, rig_input(rig, bits), modulus));
    *exists = build_without(rig, DROP_REQUIREMENT, dropped);
    if (!*exists) {
        rig_emit(rig);
        rig_lay_out(rig);
    }
    // (m - 2) * (m - 3) is 6, and 6 + m is as short as m.
    rig_set(rig, 0, num_sub(&rig->numbers, modulus, num_small(2)));
    rig_set(rig, 1, num_sub(&rig->numbers, modulus, num_small(3)));
    rig_expect(rig, 0, num_small(6));
    rig_assert_honest(rig);
    bool is_forgeable = forge_residues(rig, 2 * bits, 1) > 0;
    rig_free(rig);
    return is_forgeable;
}

TEST(a_product_needs_each_of_its_requirements) {
    const struct {
        FieldName field;
        const char *prime;
    } cases[] = {{F_PALLAS, PRIMES[4]}, {F_PALLAS, PRIMES[5]}, {F_31_BIT, PRIMES[2]}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool exists = true;
        size_t dropped = 0;
        for (; exists; dropped++) {
            bool is_forgeable = product_is_forged(shared_field(state, cases[i].field),
                                                  cases[i].prime, dropped, &exists);
            assert_int_equal(is_forgeable, exists);
        }
        assert_true(dropped > 3); // a carry, the last equation, and the least residue
    }
}

TEST(the_modulus_itself_counts_as_zero) {
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "a zero test");
    Num modulus = parse(rig, PRIMES[5]);
    Term a = rig_input(rig, 256);
    Term square = trace_mod_mul(&rig->trace, a, a, modulus);
    rig_output(rig, trace_is_zero(&rig->trace, square));
    rig_build(rig);
    rig_set(rig, 0, modulus);
    rig_expect(rig, 0, NUM_ONE);
    assert_false(forge_residue(rig, 0, NUM_ZERO, -1));
    assert_true(rig_accepts(rig));
    rig_free(rig);
}

TEST(a_bound_holds_of_every_accepted_input) {
    const FieldName fields[] = {F_PALLAS, F_31_BIT, F_17};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Rig *rig = rig_new(shared_field(state, fields[i]), "a bound");
        NumPool *numbers = &rig->numbers;
        Num bound = parse(rig, PRIMES[6]);
        rig_output(rig, trace_require_below(&rig->trace, rig_input(rig, 256), bound, 0));
        rig_build(rig);
        for (uint32_t case_number = 0; case_number < 3 * 224; case_number += 7) {
            Num change =
                num_shift_left(numbers, num_small((int64_t)(case_number % 3) - 1), case_number / 3);
            Num value = num_add(numbers, bound, change);
            rig_set(rig, 0, value);
            rig_expect(rig, 0, value);
            rig->must_fail = num_sign(change) >= 0;
            rig_assert_honest(rig);
        }
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_agree_with_gmp),
        cmocka_unit_test(random_graphs_cannot_be_forged),
        cmocka_unit_test(a_product_needs_each_of_its_requirements),
        cmocka_unit_test(the_modulus_itself_counts_as_zero),
        cmocka_unit_test(a_bound_holds_of_every_accepted_input),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
