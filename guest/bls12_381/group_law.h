// The functions of groups.h, for one curve y^2 = x^3 + b. The including file defines the types
// `point`, `coordinate` and `encoded`, the coordinates ZERO, ONE and CURVE_B, the encoded
// GENERATOR, and `unpack` and `pack`, which only move coordinates.
#include <assert.h>

static point choose_point(bool first, point a, point b) {
    return (point){choose(first, a.x, b.x), choose(first, a.y, b.y),
                   either(both(first, a.is_identity), both(!first, b.is_identity))};
}

// (0, 1) is on neither curve, so it is free to stand for the identity.
OVERLOADED bool load(point *result, const encoded *a) {
    point given = unpack(a);
    bool is_canonical = both(is_reduced(given.x), is_reduced(given.y));
    coordinate x = reduce(given.x);
    coordinate y = reduce(given.y);
    bool is_finite = both(is_canonical, equal(square(y), add(mul(square(x), x), CURVE_B)));
    bool is_identity = both(is_canonical, both(is_zero(x), equal(y, ONE)));

    point stand_in = unpack(&GENERATOR);
    *result =
        (point){choose(is_finite, x, stand_in.x), choose(is_finite, y, stand_in.y), !is_finite};
    return either(is_finite, is_identity);
}

OVERLOADED point require(const encoded *a) {
    point result;
    bool is_point = load(&result, a);
    assert(is_point && "the point is not on BLS12-381");
    return result;
}

OVERLOADED void store(encoded *result, point a) {
    *result = pack(choose(a.is_identity, ZERO, a.x), choose(a.is_identity, ONE, a.y));
}

OVERLOADED point negate(point a) {
    return (point){a.x, negate(a.y), a.is_identity};
}

// The sum of `a` and the point at `other_x` on the line of this slope through it.
static point sum_along(point a, coordinate other_x, coordinate slope) {
    coordinate x = sub(square(slope), add(a.x, other_x));
    return (point){x, sub(sub(mul(slope, a.x), a.y), mul(slope, x)), a.is_identity};
}

OVERLOADED point twice(point a, coordinate *slope) {
    __assigner_gate(3);
    *slope = ratio(scale(square(a.x), 3), add(a.y, a.y));
    point result = sum_along(a, a.x, *slope);
    __assigner_gate(0);
    return result;
}

// The divisor is a difference that was found not to be 0, or else 2y. Opposite points take the
// tangent too, which leaves a point of the curve beside the flag.
OVERLOADED point add(point a, point b, coordinate *slope) {
    coordinate run = sub(b.x, a.x);
    coordinate rise = sub(b.y, a.y);
    bool is_vertical = is_zero(run);
    bool cancels = both(is_vertical, !is_zero(rise));

    __assigner_gate(3);
    *slope = ratio(choose(is_vertical, scale(square(a.x), 3), rise),
                   choose(is_vertical, add(a.y, a.y), run));
    point sum = sum_along(a, b.x, *slope);
    sum.is_identity = cancels;
    sum = choose_point(b.is_identity, a, choose_point(a.is_identity, b, sum));
    __assigner_gate(0);
    return sum;
}

// Times -z.
OVERLOADED point times_parameter(point a) {
    point multiple = a;
    coordinate slope;
    for (int place = PARAMETER_TOP_BIT - 1; place >= 0; place--) {
        multiple = twice(multiple, &slope);
        if (parameter_bit(place)) {
            multiple = add(multiple, a, &slope);
        }
    }
    return multiple;
}

__attribute__((noinline)) static bool scalar_bit(const assigner_uint256 *scalar, int place) {
    return (*scalar >> place) & 1;
}

// Two bits at a time. A point of small order can meet every special case at any step, so each
// addition is complete.
static point multiply(point a, const assigner_uint256 *scalar) {
    coordinate slope;
    point doubled = twice(a, &slope);
    point tripled = add(doubled, a, &slope);
    point product = {0};
    for (int place = 254; place >= 0; place -= 2) {
        bool low = scalar_bit(scalar, place);
        bool high = scalar_bit(scalar, place + 1);
        __assigner_gate(3);
        point term = choose_point(high, choose_point(low, tripled, doubled), a);
        term.is_identity = either(term.is_identity, !either(low, high));
        __assigner_gate(0);
        product = place == 254 ? term : add(twice(twice(product, &slope), &slope), term, &slope);
    }
    return product;
}
