#include "expression.h"

#include "operations.h"

typedef void Exact(mpz_ptr, mpz_srcptr, mpz_srcptr);

static void exact_equal(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    mpz_set_ui(result, mpz_cmp(a, b) == 0);
}

static void exact_less(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    mpz_set_ui(result, mpz_cmp(a, b) < 0);
}

static void exact_inverse(mpz_ptr result, mpz_srcptr a, mpz_srcptr modulus) {
    if (!mpz_invert(result, a, modulus)) {
        mpz_set_ui(result, 0);
    }
}

static uint32_t below(Expression *self, uint32_t bound) {
    return random_below(&self->seed, bound);
}

static Sampled constant(Num value) {
    Sampled result = {.term = value};
    for (size_t i = 0; i < SAMPLES; i++) {
        result.values[i] = value;
    }
    return result;
}

static Sampled power(Expression *self, uint32_t exponent) {
    return constant(num_power_of_two(&self->rig->numbers, exponent));
}

// Pairs the term with the exact function of the operands' values.
static Sampled apply(Expression *self, Term term, Exact *exact, Sampled a, Sampled b) {
    Sampled result = {.term = term};
    mpz_t value;
    mpz_init(value);
    for (size_t i = 0; i < SAMPLES; i++) {
        NumView left;
        NumView right;
        exact(value, num_view(&left, a.values[i]), num_view(&right, b.values[i]));
        result.values[i] = num_from_mpz(&self->rig->numbers, value);
    }
    mpz_clear(value);
    return result;
}

static Sampled keep(Expression *self, Sampled sampled) {
    assert_true(VEC_PUSH(&self->terms, sampled));
    return sampled;
}

static Sampled binary(Expression *self, Term (*construct)(Trace *, Term, Term), Exact *exact,
                      Sampled a, Sampled b) {
    return keep(self, apply(self, construct(&self->rig->trace, a.term, b.term), exact, a, b));
}

static Sampled bits_of(Expression *self, Sampled a, uint32_t offset, uint32_t count) {
    Term term = trace_bits(&self->rig->trace, a.term, offset, count);
    Sampled shifted = apply(self, term, mpz_fdiv_q, a, power(self, offset));
    return keep(self, apply(self, term, mpz_fdiv_r, shifted, power(self, count)));
}

static Sampled choose(Expression *self, Term term, Sampled bit, Sampled if_set, Sampled if_clear) {
    Sampled result = {.term = term};
    for (size_t i = 0; i < SAMPLES; i++) {
        result.values[i] = num_is(bit.values[i], 1) ? if_set.values[i] : if_clear.values[i];
    }
    return keep(self, result);
}

static uint32_t some_width(Expression *self) {
    return below(self, 2) ? self->bits : 1 + below(self, self->bits);
}

// Recent terms are likelier, which makes chains.
static Sampled any(Expression *self) {
    NumPool *numbers = &self->rig->numbers;
    uint32_t count = (uint32_t)self->terms.count;
    if (below(self, 5) == 0) {
        Num value = random_word(numbers, &self->seed, some_width(self));
        return constant(below(self, 4) ? value : num_negate(numbers, value));
    }
    Sampled a = self->terms.items[count - 1 - below(self, below(self, 2) && count > 4 ? 4 : count)];
    bool is_huge = trace_width(&self->rig->trace, a.term) > 2 * self->bits + 2;
    return is_huge ? bits_of(self, a, 0, self->bits) : a;
}

static Sampled word(Expression *self, uint32_t bits) {
    return bits_of(self, any(self), 0, bits);
}

static Sampled natural(Expression *self) {
    Sampled a = any(self);
    return trace_is_natural(&self->rig->trace, a.term) ? a : bits_of(self, a, 0, self->bits);
}

static Sampled bit(Expression *self) {
    for (int tries = 0; tries < 4; tries++) {
        Sampled a = any(self);
        if (trace_is_bit(&self->rig->trace, a.term) && term_is_node(a.term)) {
            return a;
        }
    }
    Sampled a = any(self);
    return bits_of(self, a, below(self, self->bits), 1);
}

static Sampled is_zero(Expression *self, Sampled a) {
    Term term = trace_is_zero(&self->rig->trace, a.term);
    return keep(self, apply(self, term, exact_equal, a, constant(NUM_ZERO)));
}

static void add_arithmetic(Expression *self) {
    static Term (*const CONSTRUCT[])(Trace *, Term, Term) = {trace_add, trace_sub, trace_mul,
                                                             trace_equal, trace_less};
    static Exact *const EXACT[] = {mpz_add, mpz_sub, mpz_mul, exact_equal, exact_less};
    uint32_t which = below(self, COUNT_OF(EXACT));
    Sampled a = any(self);
    binary(self, CONSTRUCT[which], EXACT[which], a, any(self));
}

static void add_logic(Expression *self) {
    static Term (*const CONSTRUCT[])(Trace *, Term, Term) = {trace_and, trace_or, trace_xor};
    static Exact *const EXACT[] = {mpz_and, mpz_ior, mpz_xor};
    uint32_t which = below(self, COUNT_OF(EXACT));
    Sampled a = below(self, 2) ? bit(self) : natural(self);
    binary(self, CONSTRUCT[which], EXACT[which], a, below(self, 2) ? bit(self) : natural(self));
}

static void add_test(Expression *self) {
    Sampled a = below(self, 2) ? is_zero(self, any(self)) : bit(self);
    keep(self, apply(self, trace_not(&self->rig->trace, a.term), mpz_xor, a, constant(NUM_ONE)));
}

static void add_division(Expression *self) {
    Sampled a = natural(self);
    Sampled b = natural(self);
    b = binary(self, trace_add, mpz_add, b, below(self, 2) ? is_zero(self, b) : constant(NUM_ONE));
    binary(self, trace_quotient, mpz_fdiv_q, a, b);
    binary(self, trace_remainder, mpz_fdiv_r, a, b);
}

static void add_selection(Expression *self) {
    Trace *trace = &self->rig->trace;
    Sampled condition = bit(self);
    Sampled a = any(self);
    Sampled b = any(self);
    choose(self, trace_merge(trace, condition.term, b.term, a.term), condition, b, a);
    choose(self, trace_select(trace, condition.term, a.term, b.term), condition, a, b);
}

static void add_slices(Expression *self) {
    Sampled a = any(self);
    uint32_t cut = below(self, self->bits + 2);
    if (below(self, 2)) {
        bits_of(self, a, cut, some_width(self));
        return;
    }
    Halves halves = trace_halves(&self->rig->trace, a.term, cut);
    keep(self, apply(self, halves.low, mpz_fdiv_r, a, power(self, cut)));
    keep(self, apply(self, halves.high, mpz_fdiv_q, a, power(self, cut)));
}

static void add_concatenation(Expression *self) {
    Trace *trace = &self->rig->trace;
    uint32_t bits = some_width(self);
    Sampled low = word(self, bits);
    Sampled high = any(self);
    Term shifted = trace_shift_left(trace, high.term, bits);
    Sampled raised = keep(self, apply(self, shifted, mpz_mul, high, power(self, bits)));
    keep(self, apply(self, trace_concat(trace, low.term, bits, high.term), mpz_add, low, raised));
}

static void add_field_operation(Expression *self) {
    static Term (*const CONSTRUCT[])(Trace *, Term, Term) = {trace_field_add, trace_field_sub,
                                                             trace_field_mul};
    static Exact *const EXACT[] = {mpz_add, mpz_sub, mpz_mul};
    Trace *trace = &self->rig->trace;
    Sampled modulus = constant(trace->modulus);
    Sampled a = any(self);
    Sampled b = any(self);
    uint32_t which = below(self, COUNT_OF(EXACT) + 1);
    if (which < COUNT_OF(EXACT)) {
        Sampled exact = apply(self, CONSTRUCT[which](trace, a.term, b.term), EXACT[which], a, b);
        keep(self, apply(self, exact.term, mpz_fdiv_r, exact, modulus));
        return;
    }
    // The inverse of zero is the prover's to choose, so nothing may depend on it.
    a = keep(self, apply(self, trace_field_reduce(trace, a.term), mpz_fdiv_r, a, modulus));
    Term inverse = trace_field_inverse(trace, a.term);
    inverse = trace_select(trace, trace_is_zero(trace, a.term), NUM_ZERO, inverse);
    keep(self, apply(self, inverse, exact_inverse, a, modulus));
}

static void add_word_operation(Expression *self) {
    Operation operation = below(self, OPERATION_COUNT);
    operation = operation >= WORD_UDIV && operation <= WORD_SREM ? WORD_SEXT : operation;
    uint32_t bits = some_width(self);
    Sampled a = word(self, bits);
    Sampled b = word(self, bits);
    Checked terms = operation_record(&self->rig->trace, operation, a.term, b.term, bits);
    Sampled result = {.term = terms.word};
    Sampled flag = {.term = terms.overflow};
    for (size_t i = 0; i < SAMPLES; i++) {
        Checked values;
        operation_compute(&self->rig->numbers, operation, a.values[i], b.values[i], bits, &values);
        result.values[i] = values.word;
        flag.values[i] = values.overflow;
    }
    if (operation >= WORD_UADD_OVERFLOW) {
        keep(self, flag);
    }
    keep(self, result);
}

// The first sample always meets it.
static void add_requirement(Expression *self) {
    Sampled a = below(self, 4) ? bit(self) : any(self);
    trace_require(&self->rig->trace, a.term, a.values[0], 0);
    for (size_t i = 0; i < SAMPLES; i++) {
        self->fails[i] = self->fails[i] || !num_equal(a.values[i], a.values[0]);
    }
}

static void add_input(Expression *self, uint32_t bits) {
    Rig *rig = self->rig;
    Sampled input = {.term = rig_input(rig, bits)};
    for (size_t i = 0; i < SAMPLES; i++) {
        Num value = random_word(&rig->numbers, &self->seed, bits ? bits : rig->field->bits);
        input.values[i] = bits ? value : num_mod(&rig->numbers, value, rig->trace.modulus);
    }
    assert_true(VEC_PUSH(&self->inputs, keep(self, input)));
}

static void add_output(Expression *self) {
    Sampled output = below(self, 2) ? natural(self) : word(self, some_width(self));
    rig_output(self->rig, output.term);
    assert_true(VEC_PUSH(&self->outputs, output));
}

Expression expression_new(const Field *field, uint64_t seed, uint32_t bits, uint32_t size) {
    static void (*const STEPS[])(Expression *) = {
        add_arithmetic, add_arithmetic,     add_arithmetic,     add_logic,
        add_logic,      add_test,           add_division,       add_selection,
        add_slices,     add_concatenation,  add_word_operation, add_word_operation,
        add_output,     add_field_operation};
    Expression self = {.rig = rig_new(field, "%u steps on %u bits, seed %lu", size, bits, seed),
                       .seed = seed,
                       .bits = bits};
    add_input(&self, below(&self, 4) ? 1 : ANY_ELEMENT);
    add_input(&self, some_width(&self));
    add_input(&self, bits);
    for (uint32_t step = 0; step < size; step++) {
        STEPS[below(&self, COUNT_OF(STEPS))](&self);
        if (below(&self, 2 * size) == 0) {
            add_requirement(&self);
        }
    }
    add_output(&self);
    add_output(&self);
    return self;
}

void expression_free(Expression *expression) {
    VEC_FREE(&expression->terms);
    VEC_FREE(&expression->inputs);
    VEC_FREE(&expression->outputs);
    rig_free(expression->rig);
}

void expression_set(const Expression *expression, size_t sample) {
    for (size_t i = 0; i < expression->inputs.count; i++) {
        rig_set(expression->rig, i, expression->inputs.items[i].values[sample]);
    }
    for (size_t i = 0; i < expression->outputs.count; i++) {
        rig_expect(expression->rig, i, expression->outputs.items[i].values[sample]);
    }
    expression->rig->must_fail = expression->fails[sample];
}
