// The group law of weierstrass.h, for any two points.
#include "weierstrass.h"

enum { ADDITION_DEGREE = 7 };

bool __assigner_weierstrass_is_identity(const Weierstrass *curve, Point point) {
    bool is_y_right = !curve->has_zero_x || congruent(curve->p, point.y, 1);
    return both(is_y_right, congruent(curve->p, point.x, 0));
}

bool __assigner_weierstrass_solves(const Weierstrass *curve, Point point) {
    Element p = curve->p;
    Element cubic = mul(p, add(p, mul(p, point.x, point.x), curve->a), point.x);
    return congruent(p, mul(p, point.y, point.y), add(p, cubic, curve->b));
}

static bool has_identity(const Weierstrass *curve, Point a, Point b) {
    if (!curve->has_zero_x) {
        return is_zero(mul(curve->p, a.x, b.x));
    }
    return either(__assigner_weierstrass_is_identity(curve, a),
                  __assigner_weierstrass_is_identity(curve, b));
}

// One answer for any bytes: each of the three values that `run` can take is then not zero.
Point __assigner_weierstrass_add(const Weierstrass *curve, Point a, Point b) {
    Element p = curve->p;
    __assigner_gate(is_native(p) ? ADDITION_DEGREE : 0);
    Element x_gap = sub(p, b.x, a.x);
    Element y_sum = add(p, a.y, b.y);
    bool is_tangent = is_zero(x_gap);
    bool is_opposite = is_zero(y_sum);
    Element rise = choose(is_tangent, tangent_rise(curve, a.x), sub(p, b.y, a.y));
    Element run = choose(is_tangent, add(p, y_sum, is_opposite), x_gap);
    Element slope = ratio(p, rise, run);
    Point sum = along_slope(p, a, b, slope);

    bool is_trivial = has_identity(curve, a, b);
    bool is_special = either(is_trivial, both(is_tangent, is_opposite));
    Element x_sum = add(p, a.x, b.x);
    Point special;
    if (curve->has_zero_x) {
        special = choose_point(is_trivial, (Point){x_sum, sub(p, y_sum, 1)}, IDENTITY);
    } else {
        // If one x is zero, the chord passes through the other point at their sum.
        Point other = {x_sum, add(p, a.y, mul(p, slope, b.x))};
        special = choose_point(is_tangent, IDENTITY, other);
    }
    sum = choose_point(is_special, special, sum);
    __assigner_gate(0);
    return sum;
}
