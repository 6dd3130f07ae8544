#include "cases.h"

#include <math.h>

#include "samples.h"
#include "trace/evaluate.h"

bool case_at(size_t index, FloatFormat format, FloatFormat other, Case *found) {
    uint32_t width = float_width(format);
    uint32_t exponent = format.exponent_bits + 2U;
    uint8_t narrow = width < 32 ? 3 : 32;
    uint8_t wide = width < 32 ? 10 : FLOAT_MOST_INTEGER_BITS;
    const Case cases[] = {{{.kind = FLOAT_ADD}, 2, {width, width}},
                          {{.kind = FLOAT_SUBTRACT}, 2, {width, width}},
                          {{.kind = FLOAT_MULTIPLY}, 2, {width, width}},
                          {{.kind = FLOAT_DIVIDE}, 2, {width, width}},
                          {{.kind = FLOAT_MULTIPLY_ADD}, 3, {width, width, width}},
                          {{.kind = FLOAT_SQUARE_ROOT}, 1, {width}},
                          {{.kind = FLOAT_SCALE}, 2, {width, exponent}},
                          {{.kind = FLOAT_FROM_INTEGER}, 2, {width, exponent}},
                          {{.kind = FLOAT_CONVERT}, 1, {width}},
                          {{.kind = FLOAT_WHOLE, .parameter = FLOAT_DOWNWARD}, 1, {width}},
                          {{.kind = FLOAT_WHOLE, .parameter = FLOAT_UPWARD}, 1, {width}},
                          {{.kind = FLOAT_WHOLE, .parameter = FLOAT_TOWARD_ZERO}, 1, {width}},
                          {{.kind = FLOAT_WHOLE, .parameter = FLOAT_NEAREST_AWAY}, 1, {width}},
                          {{.kind = FLOAT_WHOLE, .parameter = FLOAT_NEAREST_EVEN}, 1, {width}},
                          {{.kind = FLOAT_TO_INTEGER, .parameter = narrow}, 1, {width}},
                          {{.kind = FLOAT_TO_INTEGER, .parameter = wide}, 1, {width}},
                          {{.kind = FLOAT_COMPARE}, 2, {width, width}}};
    if (index >= COUNT_OF(cases)) {
        return false;
    }
    *found = cases[index];
    found->operation.format = format;
    found->operation.target = found->operation.kind == FLOAT_CONVERT ? other : format;
    return true;
}

enum { PREDICATES = 16 };

static bool takes_exponent(const Case *test) {
    return test->operation.kind == FLOAT_SCALE || test->operation.kind == FLOAT_FROM_INTEGER;
}

// A comparison gives a bit for each predicate.
Term case_record(Trace *trace, const Case *test, const Term *operands) {
    FloatOperation operation = test->operation;
    Term a = operands[0];
    Term b = test->count > 1 ? operands[test->count - 1] : NUM_ZERO;
    if (operation.kind == FLOAT_COMPARE) {
        Term all = NUM_ZERO;
        for (uint32_t predicate = 0; predicate < PREDICATES; predicate++) {
            operation.parameter = (uint8_t)predicate;
            all = trace_concat(trace, all, predicate, trace_float(trace, operation, a, b));
        }
        return all;
    }
    if (operation.kind == FLOAT_MULTIPLY_ADD) {
        FloatOperation pair = {FLOAT_PAIR, 0, operation.format, operation.format};
        a = trace_float(trace, pair, a, operands[1]);
    }
    b = takes_exponent(test) ? trace_sub(trace, b, num_small(1 << (test->bits[1] - 1))) : b;
    return trace_float(trace, operation, a, b);
}

// As if the format had no infinities.
static double finite_value(FloatFormat format, uint64_t magnitude) {
    int field = (int)(magnitude / float_hidden_bit(format));
    double fraction =
        (double)(magnitude % float_hidden_bit(format)) / (double)float_hidden_bit(format);
    return ldexp(fraction + (field != 0), (field ? field : 1) - float_bias(format));
}

static double decode(FloatFormat format, uint64_t bits) {
    uint64_t magnitude = bits % float_sign_bit(format);
    if (magnitude > float_infinity(format)) {
        return NAN;
    }
    double value = magnitude == float_infinity(format) ? INFINITY : finite_value(format, magnitude);
    return bits == magnitude ? value : -value;
}

static uint64_t quiet_nan(FloatFormat format, bool is_negative, uint64_t fraction) {
    return (is_negative ? float_sign_bit(format) : 0) | float_infinity(format) |
           float_hidden_bit(format) / 2 | fraction;
}

static uint64_t encode(FloatFormat format, long double value) {
    if (isnan(value)) {
        return quiet_nan(format, true, 0);
    }
    if (float_width(format) >= 32) {
        return BY_WIDTH(float_width(format), (float)value, (double)value);
    }
    uint64_t bits = 0;
    for (; bits < float_infinity(format); bits++) {
        double halfway = (finite_value(format, bits) + finite_value(format, bits + 1)) / 2;
        if (fabsl(value) < halfway || (fabsl(value) == halfway && bits % 2 == 0)) {
            break;
        }
    }
    return bits | (signbit(value) ? float_sign_bit(format) : 0);
}

// Rounding to a double first does no harm to a format of less than half its precision, except in a
// fused sum; and that is exact for the tiny formats.
static long double compute(const Case *test, const uint64_t *operands, const double *x) {
    static double (*const ROUNDINGS[])(double) = {floor, ceil, trunc, round, rint};
    int exponent = takes_exponent(test) ? (int)operands[1] - (1 << (test->bits[1] - 1)) : 0;
    switch (test->operation.kind) {
    case FLOAT_ADD:
        return x[0] + x[1];
    case FLOAT_SUBTRACT:
        return x[0] - x[1];
    case FLOAT_MULTIPLY:
        return x[0] * x[1];
    case FLOAT_DIVIDE:
        return x[0] / x[1];
    case FLOAT_MULTIPLY_ADD:
        return test->bits[0] == 32 ? fmaf((float)x[0], (float)x[1], (float)x[2])
                                   : fma(x[0], x[1], x[2]);
    case FLOAT_SQUARE_ROOT:
        return sqrt(x[0]);
    case FLOAT_SCALE:
        return ldexpl(x[0], exponent);
    case FLOAT_FROM_INTEGER:
        return ldexpl((long double)operands[0], exponent);
    case FLOAT_WHOLE:
        return ROUNDINGS[test->operation.parameter](x[0]);
    default:
        return x[0];
    }
}

static uint64_t expect_predicates(double a, double b) {
    int outcome = (a == b) + 2 * (a > b) + 4 * (a < b) + 8 * (isunordered(a, b) != 0);
    uint64_t all = 0;
    for (int predicate = 0; predicate < PREDICATES; predicate++) {
        all |= (uint64_t)((predicate & outcome) != 0) << predicate;
    }
    return all;
}

static uint64_t expect_integer(double a, int bits) {
    __int128 least = (__int128)1 << (bits - 1);
    return (uint64_t)((fabs(a) < (double)least ? (__int128)a : least) & (2 * least - 1));
}

uint64_t case_expect(const Case *test, const uint64_t *operands) {
    FloatFormat format = test->operation.format;
    FloatFormat target = test->operation.target;
    uint32_t floats =
        test->operation.kind == FLOAT_FROM_INTEGER ? 0 : test->count - takes_exponent(test);
    double x[MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < floats; i++) {
        x[i] = decode(format, operands[i]);
    }
    if (test->operation.kind == FLOAT_COMPARE) {
        return expect_predicates(x[0], x[1]);
    }
    if (test->operation.kind == FLOAT_TO_INTEGER) {
        return expect_integer(x[0], test->operation.parameter);
    }
    for (uint32_t i = 0; i < floats; i++) {
        if (isnan(x[i])) {
            double fraction = (double)(operands[i] % float_hidden_bit(format));
            return quiet_nan(target, operands[i] >= float_sign_bit(format),
                             (uint64_t)ldexp(fraction, target.precision - format.precision));
        }
    }
    return encode(target, compute(test, operands, x));
}

Rig *case_rig(const Field *field, const Case *test, uint32_t fixed, uint64_t value) {
    FloatOperation operation = test->operation;
    Rig *rig = rig_new(field, "float operation %d.%d in format %d+%d, operand %d fixed",
                       operation.kind, operation.parameter, operation.format.exponent_bits,
                       operation.format.precision, (int)fixed);
    Term operands[MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < test->count; i++) {
        Term input = rig_input(rig, test->bits[i]);
        operands[i] = i == fixed ? num_from_u64(&rig->numbers, value) : input;
    }
    rig_output(rig, case_record(&rig->trace, test, operands));
    return rig;
}

void case_set(Rig *rig, const Case *test, const uint64_t *operands) {
    for (uint32_t i = 0; i < test->count; i++) {
        rig_set(rig, i, num_from_u64(&rig->numbers, operands[i]));
    }
    rig_expect(rig, 0, num_from_u64(&rig->numbers, case_expect(test, operands)));
}

bool values_are_bounded(const Trace *trace, const uint32_t *uses, const NumList *values) {
    for (size_t i = 0; i < trace->nodes.count; i++) {
        const Node *node = &trace->nodes.items[i];
        Num value = values->items[i];
        if (uses[i] && node->op != OP_LIST && node->op != OP_ADVICE &&
            (num_compare(value, node->range.low) < 0 || num_compare(value, node->range.high) > 0 ||
             num_trailing_zeros(value) < node->zeros)) {
            return false;
        }
    }
    return true;
}

bool values_are_expected(const Rig *rig, const NumList *values) {
    bool are_right = true;
    for (size_t i = 0; i < rig->expected.count; i++) {
        are_right &=
            num_equal(term_value(values, rig->trace.outputs.items[i]), rig->expected.items[i]);
    }
    return are_right;
}

void assert_honest_trace(Rig *rig, const uint32_t *uses) {
    const Trace *trace = &rig->trace;
    NumList values = {0};
    Advisor advisor = {.numbers = &rig->numbers};
    rig_assert(rig, trace_evaluate(trace, rig->inputs.items, &advisor, &values), "the trace runs");
    for (size_t i = 0; i < trace->requirements.count; i++) {
        Requirement requirement = trace->requirements.items[i];
        rig_assert(rig, num_equal(term_value(&values, requirement.term), requirement.value),
                   "honest guesses meet every requirement");
    }
    rig_assert(rig, values_are_bounded(trace, uses, &values), "every node keeps its bounds");
    rig_assert(rig, values_are_expected(rig, &values), "the result is right");
    advisor_free(&advisor);
    VEC_FREE(&values);
}
