// Entries for test_programs.py, which also calls them natively. Floats cross as their bits, so
// that no NaN loses any.
#include <assert.h>
#include <assigner/hint.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifndef REAL
#define REAL double
#endif

#define CALL(name, ...) _Generic((REAL)0, float: name##f, double: name)(__VA_ARGS__)

typedef typeof(_Generic((REAL)0, float: 0U, double: 0UL)) Bits;
typedef typeof(_Generic((REAL)0, float: 0.0, double: 0.0F)) Other;

typedef struct {
    uint64_t values[28];
} Results;

static REAL real(uint64_t word) {
    Bits narrow = (Bits)word;
    REAL value;
    memcpy(&value, &narrow, sizeof value);
    return value;
}

static uint64_t bits(REAL value) {
    Bits word;
    memcpy(&word, &value, sizeof word);
    return word;
}

// C leaves open which of two zeros is the smaller, and what becomes of a signaling NaN.
static uint64_t extreme(REAL value, REAL a, REAL b) {
    return __builtin_issignaling(a) || __builtin_issignaling(b) || value == 0 ? 0 : bits(value);
}

Results operations([[private_input]] uint64_t first, [[private_input]] uint64_t second) {
    REAL a = real(first);
    REAL b = real(second);
    REAL size = CALL(fabs, a);
    return (Results){{bits(a + b),
                      bits(a - b),
                      bits(a * b),
                      bits(a / b),
                      bits(CALL(fma, a, b, -1.5F)),
                      bits(CALL(sqrt, size)),
                      bits(CALL(copysign, a * 3, b)),
                      bits(-(a + 1)),
                      bits((a < b ? a - 1 : b / 3) * 0.1F),
                      extreme(CALL(fmin, a, b), a, b),
                      extreme(CALL(fmax, a, b), a, b),
                      isnan(a) ? 0 : bits(CALL(floor, a)),
                      isnan(a) ? 0 : bits(CALL(round, a)),
                      isnan(a) ? 0 : bits(CALL(rint, a)),
                      bits(CALL(ldexp, a, (int8_t)second)),
                      isnan(a) ? 0 : bits((REAL)(Other)a),
                      size < 0x1p31 ? (uint64_t)(int32_t)a : 0,
                      size < 0x1p63 ? (uint64_t)(int64_t)a : 0,
                      size < 0x1p64 ? (uint64_t)size : 0,
                      size < 0x1p62 ? (uint64_t)CALL(lround, a) : 0,
                      bits((REAL)(int32_t)first),
                      bits((REAL)(int64_t)first),
                      bits((REAL)second),
                      (a == b) + 2U * (a >= b) + 4U * (a > 0) + 8U * !(a <= b),
                      (uint64_t)fpclassify(a * b),
                      (uint64_t)(!!isfinite(a + b) + 2 * !!signbit(a * 2) + 4 * !!isnormal(b))}};
}

// The data decides how many rounds there are, so this needs a budget.
Results converge([[private_input]] uint64_t first, [[private_input]] uint64_t second) {
    REAL square = real(first);
    REAL root = real(second);
    uint64_t rounds = 0;
    for (; CALL(fabs, root * root - square) > square / 4096; rounds++) {
        root = CALL(fmax, (root + square / root) / 2, fminf((float)root, 0.5F));
    }
    return (Results){{bits(root), rounds}};
}

static void find_root(const REAL *square, REAL *root) {
    *root = 1;
    for (int i = 0; i < 8; i++) {
        *root = (*root + *square / *root) / 2;
    }
}

Results hinted([[private_input]] uint64_t first, [[private_input]] uint64_t second) {
    REAL square = real(first) * real(second);
    REAL root;
    ASSIGNER_HINT(find_root, &square, &root);
    assert(root == CALL(sqrt, square));
    printf("%g\n", (double)(root / 8));
    return (Results){{bits(root)}};
}

Results constant([[private_input]] uint64_t first, [[private_input]] uint64_t second) {
    (void)first;
    (void)second;
    return operations(bits(0.3F), bits(-7));
}

// Its floats pass through memory, copies of a struct and a branch.
Results stored([[private_input]] uint64_t first, [[private_input]] uint64_t second) {
    struct {
        REAL sum, product;
    } state[2] = {{real(first), real(second)}};
    for (int i = 0; i < 16; i++) {
        state[1] = state[0];
        if (state[1].sum < 100) {
            state[0].sum += state[1].product;
        }
        state[0].product *= -state[1].sum;
    }
    return (Results){{bits(state[0].sum), bits(state[0].product)}};
}
