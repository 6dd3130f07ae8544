// What guards reveal, against every input of random traces.
#include "interp/control/guard.h"
#include "testing.h"
#include "trace/node.h"
#include "trace/word.h"

enum { INPUT_BITS = 4, RUNS = 1 << 2 * INPUT_BITS, TRACES = 300, STEPS = 60 };

typedef enum { CLAIM_RANGE, CLAIM_EQUAL, CLAIM_NEVER } ClaimKind;

// It holds under the guard, in each run that meets the first so many requirements.
typedef struct {
    ClaimKind kind;
    Term guard;
    size_t requirements;
    Term term;
    Range range; // or the equal term, twice
} Claim;

typedef struct {
    uint64_t seed;
    Trace trace;
    Guards guards;
    TermList terms;
    VEC(Guard) threads;
    VEC(Claim) claims;
    size_t informative[CLAIM_NEVER + 1];
} Subject;

static Term any_term(Subject *subject) {
    if (!random_below(&subject->seed, 4)) {
        return num_small(random_below(&subject->seed, 20));
    }
    uint32_t count = (uint32_t)subject->terms.count;
    uint32_t among = random_below(&subject->seed, 2) || count < 4 ? count : 4;
    return subject->terms.items[count - 1 - random_below(&subject->seed, among)];
}

static Term any_test(Subject *subject) {
    Trace *trace = &subject->trace;
    Term a = any_term(subject);
    Term b = any_term(subject);
    uint32_t kind = random_below(&subject->seed, 6);
    WordOperation *compare = kind < 4 ? word_equal : word_signed_less;
    Term test = kind < 2 ? trace_less(trace, a, b) : compare(trace, a, b, 64);
    return kind % 2 ? trace_not(trace, test) : test;
}

static Term any_value(Subject *subject, Guard guard) {
    static WordOperation *const OPERATIONS[] = {word_add, word_sub, word_mul, word_and, word_or};
    Trace *trace = &subject->trace;
    Term a = any_term(subject);
    Term b = any_term(subject);
    Num small = num_small(1 + random_below(&subject->seed, 4));
    uint32_t kind = random_below(&subject->seed, 14);
    switch (kind) {
    case 5:
        return word_sdiv(trace, a, small, 64);
    case 6:
        return word_urem(trace, a, trace_add(trace, word_wrap(trace, b, 3), small), 64);
    case 7:
        return trace_bits(trace, a, term_count(small) - 1, 1 + random_below(&subject->seed, 5));
    case 8:
        return trace_merge(trace, any_test(subject), a, b);
    case 9:
        return any_test(subject);
    default:
        return kind < COUNT_OF(OPERATIONS)
                   ? OPERATIONS[kind](trace, a, b, 64)
                   : guard_assign(&subject->guards, guard, GUARD_ALWAYS, a, b);
    }
}

static void claim(Subject *subject, ClaimKind kind, Term guard, Term term, Range range) {
    assert_true(VEC_PUSH(&subject->claims,
                         (Claim){kind, guard, subject->trace.requirements.count, term, range}));
    subject->informative[kind]++;
}

static void ask(Subject *subject, Guard guard) {
    Trace *trace = &subject->trace;
    Guards *guards = &subject->guards;
    Term bit = guard_term(guards, guard);
    Term term = any_term(subject);
    Term condition = random_below(&subject->seed, 2) ? NUM_ONE : any_test(subject);
    Range range = guard_range(guards, guard, condition, term);
    Range own = trace_range(trace, term);
    if (!num_equal(range.low, own.low) || !num_equal(range.high, own.high)) {
        claim(subject, CLAIM_RANGE, trace_and(trace, bit, condition), term, range);
    }
    Term other = any_term(subject);
    Term equals[] = {guard_resolve(guards, guard, term), guard_narrowest(guards, guard, term),
                     guard_makes_equal(guards, guard, term, other) ? other : term};
    for (size_t i = 0; i < COUNT_OF(equals); i++) {
        if (!num_equal(equals[i], term)) {
            claim(subject, CLAIM_EQUAL, bit, term, (Range){equals[i], equals[i]});
        }
    }
    if (!intervals_allow(&guards->intervals, bit)) {
        claim(subject, CLAIM_NEVER, bit, term, own);
    }
}

static void take_step(Subject *subject) {
    Trace *trace = &subject->trace;
    Guards *guards = &subject->guards;
    Guard *thread =
        &subject->threads.items[random_below(&subject->seed, (uint32_t)subject->threads.count)];
    uint32_t kind = random_below(&subject->seed, 32);
    ask(subject, *thread);
    if (kind < 8) {
        GuardPair sides = guard_split(guards, *thread, any_test(subject));
        *thread = sides.if_set ? sides.if_set : sides.if_clear;
        assert_true(!sides.if_set || !sides.if_clear ||
                    VEC_PUSH(&subject->threads, sides.if_clear));
    } else if (kind < 13 && thread != &VEC_LAST(&subject->threads)) {
        *thread = guard_join(guards, *thread, subject->threads.items[--subject->threads.count]);
    } else if (kind == 13) {
        Term fails = trace_and(trace, guard_term(guards, *thread), any_test(subject));
        trace_require(trace, fails, NUM_ZERO, 0);
    } else {
        Term value = any_value(subject, *thread);
        assert_true(VEC_PUSH(&subject->terms, value));
    }
}

static Num value_of(const NumList *values, Term term) {
    return term_is_node(term) ? values->items[term_index(term)] : term;
}

// Constructors fold constants, so they evaluate.
static void check_run(Subject *subject, uint32_t run, NumList *values) {
    Trace *trace = &subject->trace;
    assert_true(VEC_RESIZE(values, trace->nodes.count));
    for (size_t i = 0; i < values->count; i++) {
        Node node = trace->nodes.items[i];
        node.a = value_of(values, node.a);
        node.b = value_of(values, node.b);
        node.c = value_of(values, node.c);
        values->items[i] =
            node.op == OP_INPUT
                ? num_small(run >> INPUT_BITS * term_count(node.a) & ((1 << INPUT_BITS) - 1))
                : node_construct(trace, node);
    }
    size_t met = 0;
    while (met < trace->requirements.count &&
           num_equal(value_of(values, trace->requirements.items[met].term),
                     trace->requirements.items[met].value)) {
        met++;
    }
    for (size_t i = 0; i < subject->claims.count; i++) {
        Claim made = subject->claims.items[i];
        if (made.requirements <= met && num_is(value_of(values, made.guard), 1)) {
            Num value = value_of(values, made.term);
            assert_int_not_equal(made.kind, CLAIM_NEVER);
            assert_true(num_compare(value_of(values, made.range.low), value) <= 0);
            assert_true(num_compare(value, value_of(values, made.range.high)) <= 0);
        }
    }
}

TEST(every_claim_holds_in_every_run) {
    Diag diag = {0};
    NumPool numbers;
    NumList values = {0};
    Subject subject = {.seed = 1};
    num_pool_init(&numbers, &diag);
    for (int i = 0; i < TRACES; i++) {
        trace_init(&subject.trace, &numbers, num_all_ones(&numbers, 521));
        assert_true(guards_init(&subject.guards, &subject.trace));
        subject.terms.count = subject.threads.count = subject.claims.count = 0;
        assert_true(VEC_PUSH(&subject.threads, GUARD_ALWAYS));
        for (int k = 0; k < 2; k++) {
            assert_true(VEC_PUSH(&subject.terms, trace_input(&subject.trace, INPUT_BITS, true)));
        }
        for (int k = 0; k < STEPS; k++) {
            take_step(&subject);
        }
        for (uint32_t run = 0; run < RUNS; run++) {
            check_run(&subject, run, &values);
        }
        guards_free(&subject.guards);
        trace_free(&subject.trace);
    }
    assert_true(diag_ok(&diag));
    for (size_t kind = 0; kind < COUNT_OF(subject.informative); kind++) {
        assert_true(subject.informative[kind] > TRACES);
    }
    VEC_FREE(&values);
    VEC_FREE(&subject.terms);
    VEC_FREE(&subject.threads);
    VEC_FREE(&subject.claims);
    num_pool_free(&numbers);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_claim_holds_in_every_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
