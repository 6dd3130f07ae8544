// Scalar multiplication on the curves of weierstrass.h.
//
// The point P is asserted to be on the curve, so it has the prime order n. Only the last addition
// is complete. Each method says why no earlier one has operands that are equal, opposite or the
// identity, for any code at all: the denominators are then not zero, and each ratio has one answer.
#include <assert.h>
#include <assigner/hint.h>

#include "weierstrass.h"
#include "windows.h"

enum { LADDER_DEGREE = 7, WINDOWS_PER_GATE = 4 };

typedef struct {
    Element x[LARGEST_TABLE];
    Element y[LARGEST_TABLE];
} Table;

static Point add_distinct(Element p, Point a, Point b) {
    return along_slope(p, a, b, ratio(p, sub(p, b.y, a.y), sub(p, b.x, a.x)));
}

static Point double_times(const Weierstrass *curve, Point point, unsigned times) {
    Element p = curve->p;
    for (unsigned i = 0; i < times; i++) {
        Element slope = ratio(p, tangent_rise(curve, point.x), add(p, point.y, point.y));
        point = along_slope(p, point, point, slope);
    }
    return point;
}

static void fill_table(const Weierstrass *curve, Table *table, Point point, unsigned width) {
    Point twice = double_times(curve, point, 1);
    for (unsigned i = 0; i < table_size(width); i++) {
        point = i ? add_distinct(curve->p, point, twice) : point;
        table->x[i] = point.x;
        table->y[i] = point.y;
    }
}

static Point table_entry(Element p, const Table *table, Element code, Window window) {
    Digit digit = digit_at(code, window);
    return (Point){look_up_even(table->x, &digit), look_up_odd(p, table->y, &digit)};
}

static void start_gate(Element p) {
    __assigner_gate(is_native(p) ? LADDER_DEGREE : 0);
}

static void continue_gate(Element p, unsigned place) {
    if (place % WINDOWS_PER_GATE == 0) {
        start_gate(p);
    }
}

// A code of as many bits as the order has, for a number that is congruent to the scalar.
static Element whole_code(const Weierstrass *curve, Element scalar) {
    Element n = curve->order;
    return mul(n, add(n, scalar, all_ones(curve->order_bits)), n / 2 + 1);
}

// A table for each window, and no doubling in the circuit. Before the highest window, the sum and
// the difference of the operands are odd multiples of P below 2^(order_bits - 1), which is below n.
static Point multiply_constant(const Weierstrass *curve, Point point, Element scalar) {
    Element code = whole_code(curve, scalar);
    unsigned width = constant_window_width(curve->p);
    Point sum = IDENTITY;
    for (unsigned place = 0;; place++) {
        Window window = window_at(place, curve->order_bits, width);
        Table table;
        fill_table(curve, &table, point, window.width);
        continue_gate(curve->p, place);
        Point term = table_entry(curve->p, &table, code, window);
        if (window.offset + window.width == curve->order_bits) {
            return __assigner_weierstrass_add(curve, sum, term);
        }
        sum = place ? add_distinct(curve->p, sum, term) : term;
        point = double_times(curve, point, width);
    }
}

// From the highest window down. Before the lowest, the same bound holds as above.
static Point multiply_whole(const Weierstrass *curve, Point point, Element scalar) {
    Element code = whole_code(curve, scalar);
    unsigned width = variable_window_width(curve->p);
    unsigned highest = window_count(curve->order_bits, width) - 1;
    Table table;
    fill_table(curve, &table, point, width);
    Point sum = IDENTITY;
    for (unsigned place = highest;; place--) {
        continue_gate(curve->p, highest - place);
        Point term =
            table_entry(curve->p, &table, code, window_at(place, curve->order_bits, width));
        if (place == 0) {
            return __assigner_weierstrass_add(curve, sum, term);
        }
        sum = place == highest ? term : add_distinct(curve->p, sum, term);
        sum = double_times(curve, sum, width);
    }
}

typedef _BitInt(448) Wide;

typedef struct {
    const Weierstrass *curve;
    Element scalar;
    unsigned half;
    unsigned offset;
} Question;

static Wide nearest_quotient(Wide dividend, Wide divisor) {
    return (dividend + (dividend < 0 ? -divisor : divisor) / 2) / divisor;
}

// The code 2^(half_bits - 1) + e stands for 2e + 1. Rounding to the lattice makes both e short.
static void find_byte(const Question *question, uint8_t *byte) {
    const Endomorphism *map = question->curve->endomorphism;
    Element n = question->curve->order;
    unsigned half = question->half;
    Wide target = mul(n, sub(n, question->scalar, map->lambda + 1), n / 2 + 1);
    Wide nearest = nearest_quotient(target * map->basis[1][1], n) * map->basis[0][half] +
                   nearest_quotient(-target * map->basis[0][1], n) * map->basis[1][half];
    Wide code = ((Wide)1 << (map->half_bits - 1)) + (half ? 0 : target) - nearest;
    *byte = (uint8_t)(code >> question->offset);
}

// A byte at a time, so that its bits are cells of the gate that uses them, and of no other.
static void guess_bytes(const Weierstrass *curve, Element scalar, unsigned offset,
                        Element codes[2]) {
    for (unsigned half = 0; half < 2; half++) {
        Question question = {curve, scalar, half, offset};
        uint8_t byte;
        ASSIGNER_HINT(find_byte, &question, &byte);
        codes[half] |= (Element)byte << offset & all_ones(curve->endomorphism->half_bits);
    }
}

// The codes must stand for u and v with u + lambda * v congruent to the scalar. A prover can choose
// among a few such pairs, which all give the same point.
static void check_codes(const Weierstrass *curve, Element scalar, const Element codes[2]) {
    const Endomorphism *map = curve->endomorphism;
    Element n = curve->order;
    Element coded = add(n, mul(n, codes[0], 2), mul(n, codes[1], mul(n, map->lambda, 2)));
    Element bias = mul(n, all_ones(map->half_bits), map->lambda + 1);
    bool halves_make_scalar = congruent(n, coded, add(n, scalar, bias));
    assert(halves_make_scalar);
}

// Gallant, Lambert and Vanstone's method: two halves share their doublings.
//
// The sum and the difference of two operands are (u + lambda * v) P with u odd. That is the
// identity only if n divides u^2 - uv + v^2, which is positive. Until the last addition, as a
// window has at least two bits, it is also below 3 * 4^(half_bits - 2), which is below n.
static Point multiply_halves(const Weierstrass *curve, Point point, Element scalar) {
    const Endomorphism *map = curve->endomorphism;
    Element p = curve->p;
    unsigned width = variable_window_width(p);
    unsigned highest = window_count(map->half_bits, width) - 1;
    Table table;
    fill_table(curve, &table, point, width);
    Table mapped;
    for (unsigned i = 0; i < table_size(width); i++) {
        mapped.x[i] = mul(p, table.x[i], map->beta);
        mapped.y[i] = table.y[i];
    }
    Element codes[2] = {0};
    Point sum = IDENTITY;
    for (unsigned place = highest;; place--) {
        Window window = window_at(place, map->half_bits, width);
        if (place == highest || (window.offset + width) % 8 == 0) {
            start_gate(p);
            guess_bytes(curve, scalar, window.offset / 8 * 8, codes);
        }
        Point first = table_entry(p, &table, codes[0], window);
        Point second = table_entry(p, &mapped, codes[1], window);
        if (place == 0) {
            sum = __assigner_weierstrass_add(curve, sum, add_distinct(p, first, second));
            check_codes(curve, scalar, codes);
            return sum;
        }
        sum = place == highest ? first : add_distinct(p, sum, first);
        sum = double_times(curve, add_distinct(p, sum, second), width);
    }
}

Point __assigner_weierstrass_multiply(const Weierstrass *curve, Point point, Element scalar) {
    // In a PLONKish table each constant takes a cell, which is more than a native doubling saves.
    bool are_doublings_cheap =
        is_native(curve->p) && __assigner_has_lookups() && curve->endomorphism;
    bool is_constant = !are_doublings_cheap && seems_constant(point);
    bool is_identity = __assigner_weierstrass_is_identity(curve, point);
    point = choose_point(is_identity, *curve->generator, point);
    bool is_on_curve = __assigner_weierstrass_solves(curve, point);
    assert(is_on_curve);
    if (is_constant) {
        point = multiply_constant(curve, point, scalar);
    } else if (curve->endomorphism) {
        point = multiply_halves(curve, point, scalar);
    } else {
        point = multiply_whole(curve, point, scalar);
    }
    return choose_point(is_identity, IDENTITY, point);
}
