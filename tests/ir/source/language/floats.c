// Floats give the native bits.
// RUN: private [0.1, 3.5, -7] \
//   => 4615288898129284301 4576918229304087676 -4620693217682128896 4611104282823884800 \
//   -4616189618054758400 1 350 0 4591870180066957722
// RUN: private [-1e300, 1e-40, 16777217] \
//   => -128383115725867620 9218868437227405312 0 4307583766190096384 9094988921128908188 1 0 1 \
//   9094988921128908188
#include <math.h>
#include <string.h>

typedef struct {
    long values[9];
} Results;

static long bits(double value) {
    long pattern;
    memcpy(&pattern, &value, sizeof pattern);
    return pattern;
}

[[circuit]] Results compute([[private_input]] double a, [[private_input]] float b,
                            [[private_input]] int n) {
    return (Results){{bits(a + b), bits(a * a), bits(b / n), bits(sqrtf(b)), bits(floor(-a)), a < b,
                      (long)(b * 100), isinf(a * a) != 0, bits(fabs(a))}};
}
