#include "trace/float.h"

#include "trace/node.h"

enum { CODE_BYTES = 6, WORD_BITS = 64 };

static Term encode(FloatOperation operation) {
    const uint8_t bytes[CODE_BYTES] = {operation.kind,
                                       operation.parameter,
                                       operation.format.exponent_bits,
                                       operation.format.precision,
                                       operation.target.exponent_bits,
                                       operation.target.precision};
    int64_t code = 0;
    for (int i = CODE_BYTES; i-- > 0;) {
        code = code << 8 | bytes[i];
    }
    return num_small(code);
}

FloatOperation float_decode(Term code) {
    uint8_t bytes[CODE_BYTES];
    for (int i = 0; i < CODE_BYTES; i++) {
        bytes[i] = (uint8_t)((uint64_t)num_small_value(code) >> 8 * i);
    }
    return (FloatOperation){bytes[0], bytes[1], {bytes[2], bytes[3]}, {bytes[4], bytes[5]}};
}

bool float_is_code(Term code) {
    return num_is_small(code) && float_is_valid(float_decode(code));
}

static bool takes_exponent(FloatOperation operation) {
    return operation.kind == FLOAT_SCALE || operation.kind == FLOAT_FROM_INTEGER;
}

Num float_evaluate(NumPool *numbers, FloatOperation operation, Num a, Num b) {
    if (takes_exponent(operation)) {
        b = num_max(num_min(b, num_small(INT32_MAX)), num_small(INT32_MIN));
    }
    uint64_t high =
        num_width(a) > WORD_BITS ? num_low_u64(num_shift_right(numbers, a, WORD_BITS)) : 0;
    FloatWide value =
        float_value(operation, (FloatWide)high << WORD_BITS | num_low_u64(a), num_low_u64(b));
    Num low = num_from_u64(numbers, (uint64_t)value);
    if (!(value >> WORD_BITS)) {
        return low;
    }
    Num top = num_from_u64(numbers, (uint64_t)(value >> WORD_BITS));
    return num_add(numbers, low, num_shift_left(numbers, top, WORD_BITS));
}

static uint32_t result_bits(FloatOperation operation) {
    switch (operation.kind) {
    case FLOAT_PAIR:
        return 2 * float_width(operation.format);
    case FLOAT_FROM_INTEGER: // it has no sign
        return float_width(operation.format) - 1;
    case FLOAT_TO_INTEGER:
        return smaller(operation.parameter, WORD_BITS);
    case FLOAT_COMPARE:
        return 1;
    default:
        return float_width(operation.target);
    }
}

Term trace_float(Trace *trace, FloatOperation operation, Term a, Term b) {
    if (term_is_constant(a) && term_is_constant(b)) {
        return float_evaluate(trace->numbers, operation, a, b);
    }
    size_t count = trace->nodes.count;
    Node node = {.op = OP_FLOAT,
                 .a = a,
                 .b = b,
                 .c = encode(operation),
                 .range.high = num_all_ones(trace->numbers, result_bits(operation))};
    Term term = node_add(trace, node);
    trace->float_cost += trace->nodes.count > count ? float_cost(node) : 0;
    return term;
}

Term trace_float_by_code(Trace *trace, Term a, Term b, Term code) {
    return trace_float(trace, float_decode(code), a, b);
}

uint32_t float_cost(Node node) {
    static const uint8_t PER_BIT[FLOAT_KIND_COUNT] = {
        [FLOAT_ADD] = 4,    [FLOAT_SUBTRACT] = 4,     [FLOAT_MULTIPLY] = 4,
        [FLOAT_DIVIDE] = 5, [FLOAT_MULTIPLY_ADD] = 7, [FLOAT_SQUARE_ROOT] = 4,
        [FLOAT_SCALE] = 3,  [FLOAT_FROM_INTEGER] = 2, [FLOAT_CONVERT] = 2,
        [FLOAT_WHOLE] = 3,  [FLOAT_TO_INTEGER] = 3,   [FLOAT_COMPARE] = 1};
    FloatOperation operation = float_decode(node.c);
    return PER_BIT[operation.kind] * float_width(operation.format);
}
