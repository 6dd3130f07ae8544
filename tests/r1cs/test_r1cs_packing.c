// Small rounds of adders, over primes on both sides of every limit that packing has. A search
// through all assignments must find the right result and nothing else.
#include "gadgets/form.h"
#include "gadgets/gadgets.h"
#include "r1cs/build_pack.h"
#include "testing.h"
#include "trace/lower.h"

enum { WORDS = 4, OUTPUTS = 2, MOST_WIRES = 256, FEWEST_FIELD_BITS = 9, MOST_FIELD_BITS = 20 };

#define UNKNOWN UINT64_MAX

typedef enum { CHOICE, MAJORITY, XOR, AND } Logic;

// Two rounds of x = logic(x, y, z) + k. XOR and AND read x and y alone.
typedef struct {
    Logic logic;
    uint32_t bits;
    bool is_shared;   // each round's logic also goes into a second sum
    bool is_fed_back; // and into a third, which becomes y
    bool is_exposed;  // the first round's logic is a result
} Rounds;

typedef struct {
    Diag diag;
    NumPool numbers;
    Trace trace;
    Plan plan;
    Builder builder;
    uint64_t prime;
    size_t products_saved;
    uint64_t values[MOST_WIRES];
    uint64_t expected[OUTPUTS];
    size_t right; // satisfying assignments with the expected results
    size_t wrong;
} Circuit;

static Term apply(Trace *trace, Logic logic, Term x, Term y, Term z) {
    switch (logic) {
    case CHOICE:
        return trace_xor(trace, z, trace_and(trace, x, trace_xor(trace, y, z)));
    case MAJORITY:
        return trace_xor(trace, trace_and(trace, x, y),
                         trace_and(trace, z, trace_xor(trace, x, y)));
    case XOR:
        return trace_xor(trace, x, y);
    default:
        return trace_and(trace, x, y);
    }
}

// On constants, this folds to the expected results.
static void run_rounds(Trace *trace, Rounds rounds, const Term *words, Term *outputs) {
    Term x = words[0];
    Term y = words[1];
    Term z = words[2];
    Term k = words[3];
    outputs[1] = NUM_ZERO;
    for (int round = 0; round < 2; round++) {
        Term logic = apply(trace, rounds.logic, x, y, z);
        Term sum = trace_add(trace, logic, k);
        if (rounds.is_shared) {
            k = outputs[1] = trace_bits(trace, trace_add(trace, logic, z), 0, rounds.bits);
        } else if (rounds.is_exposed && round == 0) {
            outputs[1] = logic;
        }
        z = y;
        y = rounds.is_fed_back ? trace_bits(trace, trace_add(trace, logic, x), 0, rounds.bits) : x;
        x = trace_bits(trace, sum, 0, rounds.bits);
    }
    outputs[0] = x;
}

static void check_ranges(Builder *builder) {
    for (size_t i = 0; i < builder->ranges.count; i++) {
        RangeCheck range = builder->ranges.items[i];
        Form zero = form_minus_wire(builder, (Form){0}, range.wire);
        for (uint32_t k = 0; k < range.bits; k++) {
            Wire bit = builder_step(builder, (Step){.kind = STEP_COMPUTE});
            builder_range(builder, bit, 1);
            zero = form_add(builder, zero, form_wire(builder, bit), num_small((int64_t)1 << k));
        }
        builder_equation(builder, zero);
    }
}

static size_t count_products(const Builder *builder) {
    size_t count = 0;
    for (size_t i = 0; i < builder->equations.count; i++) {
        count += builder->equations.items[i].left != NULL;
    }
    return count;
}

static Circuit *circuit_new(Rounds rounds, uint64_t prime) {
    Circuit *circuit = test_calloc(1, sizeof *circuit);
    Trace *trace = &circuit->trace;
    Builder *builder = &circuit->builder;
    circuit->prime = prime;
    num_pool_init(&circuit->numbers, &circuit->diag);
    trace_init(trace, &circuit->numbers, num_small((int64_t)prime));
    builder_init(builder, &circuit->numbers, trace->modulus, &circuit->plan);
    trace->lacks_lookups = true;
    Term words[WORDS];
    Term outputs[OUTPUTS];
    for (size_t i = 0; i < WORDS; i++) {
        words[i] = trace_input(trace, rounds.bits, false);
    }
    run_rounds(trace, rounds, words, outputs);
    assert_true(VEC_PUSH(&trace->outputs, outputs[0]));
    if (term_is_node(outputs[1])) {
        assert_true(VEC_PUSH(&trace->outputs, outputs[1]));
    }
    assert_true(trace_lower(trace) && gadgets_build(builder, trace));
    assert_int_equal(builder->constants.count + builder->fixed.count, 0);
    check_ranges(builder);
    Wire kept[WORDS + OUTPUTS];
    for (size_t i = 0; i < WORDS + builder->results.count; i++) {
        kept[i] = i < WORDS ? builder->public_inputs.items[i] : builder->results.items[i - WORDS];
    }
    size_t before = count_products(builder);
    r1cs_pack(builder, kept, WORDS + builder->results.count);
    circuit->products_saved = before - count_products(builder);
    assert_true(diag_ok(&circuit->diag) && circuit->plan.wire_count <= MOST_WIRES);
    return circuit;
}

static void circuit_free(Circuit *circuit) {
    builder_free(&circuit->builder);
    plan_free(&circuit->plan);
    trace_free(&circuit->trace);
    num_pool_free(&circuit->numbers);
    test_free(circuit);
}

static uint64_t power(uint64_t base, uint64_t exponent, uint64_t prime) {
    uint64_t result = 1;
    for (; exponent; exponent >>= 1, base = base * base % prime) {
        result = exponent & 1 ? result * base % prime : result;
    }
    return result;
}

// known + slope * wire, for the one unknown wire of an equation.
typedef struct {
    uint64_t known;
    uint64_t slope;
} Line;

static uint64_t residue(const Circuit *circuit, Num number) {
    return (uint64_t)(num_small_value(number) + (int64_t)circuit->prime) % circuit->prime;
}

// False if there is a second unknown wire.
static bool read_line(const Circuit *circuit, const Linear *linear, Wire *unknown, Line *line) {
    *line = (Line){residue(circuit, linear_constant(linear)), 0};
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        LinearTerm term = linear->terms[i];
        uint64_t value = circuit->values[term.wire];
        if (value != UNKNOWN) {
            line->known =
                (line->known + value * residue(circuit, term.coefficient)) % circuit->prime;
        } else if (*unknown == NO_WIRE || *unknown == term.wire) {
            *unknown = term.wire;
            line->slope = residue(circuit, term.coefficient);
        } else {
            return false;
        }
    }
    return true;
}

// a * wire^2 + b * wire + c
typedef struct {
    Wire wire;
    uint64_t a, b, c;
} Quadratic;

static bool read_quadratic(const Circuit *circuit, Form zero, Quadratic *result) {
    Line left;
    Line right;
    Line rest;
    result->wire = NO_WIRE;
    if (!read_line(circuit, zero.left, &result->wire, &left) ||
        !read_line(circuit, zero.right, &result->wire, &right) ||
        !read_line(circuit, zero.rest, &result->wire, &rest)) {
        return false;
    }
    result->a = left.slope * right.slope % circuit->prime;
    result->b = (left.slope * right.known + left.known * right.slope + rest.slope) % circuit->prime;
    result->c = (left.known * right.known + rest.known) % circuit->prime;
    return true;
}

// The prime is 3 modulo 4, so a square root is a power.
static size_t find_roots(Quadratic q, uint64_t p, uint64_t *roots) {
    if (q.a == 0) {
        roots[0] = (p - q.c) * power(q.b, p - 2, p) % p;
        return 1;
    }
    uint64_t square = (q.b * q.b + 4 * (p - q.a) * q.c) % p;
    uint64_t root = power(square, (p + 1) / 4, p);
    uint64_t inverse = power(2 * q.a % p, p - 2, p);
    roots[0] = (p - q.b + root) * inverse % p;
    roots[1] = (2 * p - q.b - root) * inverse % p;
    return root * root % p == square ? 1U + (root != 0) : 0;
}

static void judge(Circuit *circuit) {
    bool is_right = true;
    for (size_t i = 0; i < circuit->builder.results.count; i++) {
        is_right =
            is_right && circuit->values[circuit->builder.results.items[i]] == circuit->expected[i];
    }
    circuit->right += is_right;
    circuit->wrong += !is_right;
}

// Tries every root, in the whole field, of some equation that has one unknown wire left.
static void search(Circuit *circuit) {
    Quadratic next = {.wire = NO_WIRE};
    bool is_open = false;
    for (size_t i = 0; i < circuit->builder.equations.count; i++) {
        Quadratic q;
        if (!read_quadratic(circuit, circuit->builder.equations.items[i], &q)) {
            is_open = true;
        } else if (q.a == 0 && q.b == 0 && q.c != 0) {
            return;
        } else if ((q.a || q.b) && (next.wire == NO_WIRE || (next.a && !q.a))) {
            next = q;
        }
    }
    if (next.wire == NO_WIRE) {
        assert_false(is_open);
        judge(circuit);
        return;
    }
    uint64_t roots[2];
    for (size_t i = find_roots(next, circuit->prime, roots); i-- > 0;) {
        circuit->values[next.wire] = roots[i];
        search(circuit);
    }
    circuit->values[next.wire] = UNKNOWN;
}

static void assert_one_answer(Circuit *circuit, Rounds rounds, uint32_t inputs) {
    Term words[WORDS];
    Term outputs[OUTPUTS];
    for (size_t i = 0; i < MOST_WIRES; i++) {
        circuit->values[i] = UNKNOWN;
    }
    for (uint32_t i = 0; i < WORDS; i++) {
        uint32_t word = inputs >> i * rounds.bits & ((1U << rounds.bits) - 1);
        words[i] = num_small(word);
        circuit->values[circuit->builder.public_inputs.items[i]] = word;
    }
    run_rounds(&circuit->trace, rounds, words, outputs);
    for (size_t i = 0; i < OUTPUTS; i++) {
        circuit->expected[i] = term_count(outputs[i]);
    }
    circuit->right = circuit->wrong = 0;
    search(circuit);
    if (circuit->right != 1 || circuit->wrong) {
        fail_msg("modulo %u, inputs %#x have %zu right and %zu wrong witnesses",
                 (unsigned)circuit->prime, inputs, circuit->right, circuit->wrong);
    }
}

// The first prime that is 3 modulo 4, going up or down from a power of two.
static uint64_t prime_near(uint32_t bits, bool is_above) {
    for (uint64_t number = ((uint64_t)1 << bits) + 3 - (is_above ? 0 : 4);;
         number = is_above ? number + 4 : number - 4) {
        uint64_t divisor = 3;
        while (divisor * divisor <= number && number % divisor) {
            divisor += 2;
        }
        if (divisor * divisor > number) {
            return number;
        }
    }
}

// Every input if there are as many tries, and otherwise a sample.
static void assert_packs(Rounds rounds, uint32_t tries, size_t saved_if_small,
                         size_t saved_if_large) {
    uint64_t seed = 1;
    uint32_t all = 1U << WORDS * rounds.bits;
    size_t saved[2 * (MOST_FIELD_BITS - FEWEST_FIELD_BITS + 1)];
    for (uint32_t i = 0; i < COUNT_OF(saved); i++) {
        Circuit *circuit = circuit_new(rounds, prime_near(FEWEST_FIELD_BITS + i / 2, i % 2));
        for (uint32_t k = 0; k < tries; k++) {
            assert_one_answer(circuit, rounds, tries == all ? k : random_below(&seed, all));
        }
        saved[i] = circuit->products_saved;
        circuit_free(circuit);
    }
    assert_int_equal(saved[0], saved_if_small);
    assert_int_equal(saved[COUNT_OF(saved) - 1], saved_if_large);
}

TEST(choices_of_two_rounds_share_a_product) {
    assert_packs((Rounds){.logic = CHOICE, .bits = 2}, 256, 2, 2);
}

TEST(majorities_cannot_take_their_second_root) {
    assert_packs((Rounds){.logic = MAJORITY, .bits = 2}, 256, 1, 2);
    assert_packs((Rounds){.logic = MAJORITY, .bits = 3}, 16, 0, 3);
}

TEST(a_small_field_has_no_room_to_fuse) {
    assert_packs((Rounds){.logic = CHOICE, .bits = 4}, 2, 0, 4);
}

TEST(functions_of_two_bits_pair_within_and_across_sums) {
    assert_packs((Rounds){.logic = XOR, .bits = 3}, 16, 3, 3);
    assert_packs((Rounds){.logic = AND, .bits = 3}, 16, 3, 3);
}

TEST(a_function_in_two_sums_is_cancelled_from_one) {
    assert_packs((Rounds){.logic = CHOICE, .bits = 2, .is_shared = true}, 4, 2, 2);
}

TEST(a_function_in_three_sums_stays) {
    assert_packs((Rounds){.logic = XOR, .bits = 2, .is_shared = true, .is_fed_back = true}, 8, 1,
                 1);
}

TEST(a_function_that_a_result_reads_stays) {
    assert_packs((Rounds){.logic = CHOICE, .bits = 2, .is_exposed = true}, 32, 0, 0);
    assert_packs((Rounds){.logic = XOR, .bits = 2, .is_exposed = true}, 32, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(choices_of_two_rounds_share_a_product),
        cmocka_unit_test(majorities_cannot_take_their_second_root),
        cmocka_unit_test(a_small_field_has_no_room_to_fuse),
        cmocka_unit_test(functions_of_two_bits_pair_within_and_across_sums),
        cmocka_unit_test(a_function_in_two_sums_is_cancelled_from_one),
        cmocka_unit_test(a_function_in_three_sums_stays),
        cmocka_unit_test(a_function_that_a_result_reads_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
