// The float functions that the interpreter gives to the guest, as it computes them on constants.
#include "soft_float.h"
#include "trace/float_value.h"

static FloatFormat format_of(uint64_t width) {
    return width == 32 ? FLOAT_BINARY32 : FLOAT_BINARY64;
}

static uint64_t run(FloatKind kind, uint64_t parameter, uint64_t width, FloatWide a, uint64_t b) {
    FloatFormat target = format_of(kind == FLOAT_CONVERT ? 96 - width : width);
    FloatOperation operation = {(uint8_t)kind, (uint8_t)parameter, format_of(width), target};
    return (uint64_t)float_value(operation, a, b);
}

#define UNARY(name, kind, parameter)                                                               \
    uint64_t SOFT(name)(uint64_t width, uint64_t a) {                                              \
        return run(kind, parameter, width, a, 0);                                                  \
    }

#define BINARY(name, kind)                                                                         \
    uint64_t SOFT(name)(uint64_t width, uint64_t a, uint64_t b) {                                  \
        return run(kind, 0, width, a, b);                                                          \
    }

BINARY(add, FLOAT_ADD)
BINARY(subtract, FLOAT_SUBTRACT)
BINARY(multiply, FLOAT_MULTIPLY)
BINARY(divide, FLOAT_DIVIDE)
UNARY(square_root, FLOAT_SQUARE_ROOT, 0)
UNARY(change_width, FLOAT_CONVERT, 0)
UNARY(floor, FLOAT_WHOLE, FLOAT_DOWNWARD)
UNARY(ceiling, FLOAT_WHOLE, FLOAT_UPWARD)
UNARY(truncate, FLOAT_WHOLE, FLOAT_TOWARD_ZERO)
UNARY(round_away, FLOAT_WHOLE, FLOAT_NEAREST_AWAY)
UNARY(round_even, FLOAT_WHOLE, FLOAT_NEAREST_EVEN)

uint64_t SOFT(fused_multiply_add)(uint64_t width, uint64_t a, uint64_t b, uint64_t c) {
    return run(FLOAT_MULTIPLY_ADD, 0, width, (FloatWide)b << width | a, c);
}

uint64_t SOFT(scale)(uint64_t width, uint64_t a, int64_t exponent) {
    return run(FLOAT_SCALE, 0, width, a, (uint64_t)exponent);
}

uint64_t SOFT(nearest)(uint64_t width, uint64_t low, uint64_t high, int exponent) {
    return run(FLOAT_FROM_INTEGER, 0, width, (FloatWide)high << 64 | low, (uint64_t)exponent);
}

uint64_t SOFT(compare)(uint64_t width, uint64_t a, uint64_t b, uint64_t outcomes) {
    return run(FLOAT_COMPARE, outcomes, width, a, b);
}

uint64_t SOFT(to_signed)(uint64_t width, uint64_t a, uint64_t bits) {
    return run(FLOAT_TO_INTEGER, bits, width, a, 0);
}
