#include "miller.h"

// The y of a point is never 0. With the identity every line becomes s, which lies in Fp4.
OVERLOADED miller_pair start_pair(g1_point p, g2_point q) {
    fp over_y = ratio(!either(p.is_identity, q.is_identity), p.y);
    return (miller_pair){p, q, q, over_y, mul(negate(p.x), over_y)};
}

// a (constant + s)
static fp4 times_monic(fp4 a, fp2 constant) {
    return add(scale(a, constant), times_s(a));
}

// The line's value at p, times s / y, is (constant + s) + quadratic w^2. So it is never 0.
static fp12 times_line(fp12 f, const miller_pair *pair, g2_point through, fp2 slope) {
    fp2 constant = scale(sub(mul(slope, through.x), through.y), pair->over_y);
    fp2 quadratic = scale(slope, pair->minus_x_over_y);

    fp4 low = times_monic(f.c0, constant);
    fp4 middle = times_monic(f.c1, constant);
    fp4 wrapped = scale(times_s(f.c1), quadratic);
    if (!saves_products()) {
        return (fp12){add(low, wrapped), add(middle, scale(times_s(f.c2), quadratic)),
                      add(times_monic(f.c2, constant), scale(f.c0, quadratic))};
    }
    fp4 high = scale(f.c2, quadratic);
    fp4 outer = times_monic(add(f.c0, f.c2), add(constant, quadratic));
    return (fp12){add(low, wrapped), add(middle, times_s(high)), sub(outer, add(low, high))};
}

static fp12 doubling_step(fp12 f, miller_pair *pair, bool squares_first) {
    g2_point through = pair->multiple;
    fp2 slope;
    pair->multiple = twice(through, &slope);
    __assigner_gate(3);
    f = times_line(squares_first ? square(f) : f, pair, through, slope);
    __assigner_gate(0);
    return f;
}

static fp12 addition_step(fp12 f, miller_pair *pair) {
    g2_point through = pair->multiple;
    fp2 slope;
    pair->multiple = add(through, pair->q, &slope);
    __assigner_gate(3);
    f = times_line(f, pair, through, slope);
    __assigner_gate(0);
    return f;
}

OVERLOADED fp12 miller_loop(miller_pair *pairs, size_t count) {
    fp12 f = FP12_ONE;
    for (int place = PARAMETER_TOP_BIT - 1; place >= 0; place--) {
        for (size_t i = 0; i < count; i++) {
            f = doubling_step(f, &pairs[i], i == 0);
            if (parameter_bit(place)) {
                f = addition_step(f, &pairs[i]);
            }
        }
    }
    return f;
}
