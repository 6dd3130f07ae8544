#include "programs.h"

#include <math.h>

Fields step_fields(Fields fields, Split split) {
    fields.high = (fields.high + (fields.low < 0 ? 1U : 2U)) & 0xfff;
    fields.low = fields.low < 0 ? 3 : -4;
    fields.is_on = !fields.is_on;
    fields.after[1] = (short)(fields.after[0] + split.tag + split.extra);
    return fields;
}

Split step_split(Split split, const Split *others, __int128 wide) {
    return (Split){others[1].tag, split.value - (int32_t)(wide >> 100), (uint16_t)wide};
}

static uint64_t bits_of(double value) {
    union {
        double value;
        uint64_t bits;
    } both = {value};
    return both.bits;
}

Words calculate(double a, double b) {
    typedef float Pair __attribute__((vector_size(8)));
    float x = (float)a;
    float y = (float)b;
    Pair pair = (Pair){x, y} - (Pair){y, 1};
    return (Words){{bits_of(a + b), bits_of(a * b - a), bits_of(x / y), bits_of(-a),
                    bits_of(copysign(a, b)), bits_of(sqrtf(fabsf(x))), bits_of(floor(a)),
                    bits_of(fmodf(x, y)), bits_of(pair[0]), bits_of(pair[1]), (uint64_t)(a < b),
                    (uint64_t)!(x >= y), (uint64_t)(a != b), (uint64_t)(isnormal(x) != 0)}};
}

Words convert(double a, int64_t n) {
    __int128 wide = (__int128)(a * 0x1p80);
    return (Words){
        {(uint64_t)(int32_t)a, (uint64_t)fabs(a * 0x1p43), (uint64_t)wide, (uint64_t)(wide >> 64),
         (uint64_t)lround(a), bits_of((double)n), bits_of((float)(uint64_t)n), bits_of((int8_t)n),
         bits_of((double)((__int128)n * n * (n < 0 ? -1 : 1))), bits_of(ldexp(a, -1070))}};
}

Words update_atomically(int32_t a, int32_t b) {
    int32_t cell = a;
    int32_t expected = b;
    Words seen = {{0}};
    seen.words[0] =
        __atomic_compare_exchange_n(&cell, &expected, 5, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    seen.words[1] = (uint64_t)__atomic_fetch_sub(&cell, b, __ATOMIC_RELAXED);
    seen.words[2] = (uint64_t)__atomic_fetch_xor(&cell, a, __ATOMIC_RELAXED);
    seen.words[3] = (uint64_t)__atomic_exchange_n(&cell, 9, __ATOMIC_RELAXED);
    seen.words[4] = (uint64_t)cell;
    seen.words[5] = (uint64_t)expected;
    return seen;
}
