// Written by tables.py.
// clang-format off
#ifndef ASSIGNER_GUEST_MATH_TABLES_H
#define ASSIGNER_GUEST_MATH_TABLES_H

#include "curve.h"

enum { REDUCTION_STEP = 8 };

typedef struct {
    int least_exponent;
    int zeros; // the most that a reduced angle starts with
    int point;
    const Natural *windows; // 2 / pi times a last place, modulo 4, for a step of exponents each
} Reduction;

extern const Reduction MATH(reductions)[]; // float, then double
extern const Curve MATH(exp2)[];
extern const Curve MATH(growth)[];
extern const Curve MATH(log_slope)[];
extern const Curve MATH(square_root)[];
extern const Curve MATH(cube_root)[];
extern const Curve MATH(sine)[];
extern const Curve MATH(tangent)[];
extern const Curve MATH(arctangent)[];
extern const Curve MATH(erf_slope)[];
extern const Curve MATH(erfc_tail)[];
extern const Curve MATH(stirling)[];
extern const Curve MATH(arch)[];

static const Real PI = {0x921fb54442d18469898cc51701b839a25wb, 132, 1, false};
static const Real LOG_2 = {0x62e42fefa39ef35793c7673007e5ed5e8wb, 132, -1, false};
static const Real LOG2_E = {0x71547652b82fe1777d0ffda0d23a7d11dwb, 132, 0, false};
static const Real LOG2_10 = {0xa934f0979a3715fc9257edfe9b5fb699bwb, 132, 1, false};
static const Real LOG10_E = {0xbcb7b1526e50e32a6ab7555f5a67b8647wb, 132, -2, false};

#endif
