// The group law of Ed25519, and scalar multiplication. The formulas hold for all points of the
// curve, those of small order included.
#include "edwards.h"

#include <assert.h>
#include <assigner/hint.h>

#include "windows.h"

#define Y_OF_ORDER_8 0x5fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826uwb

const Point assigner_ed25519_generator = {
    0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51auwb,
    0x6666666666666666666666666666666666666666666666666666666666666658uwb,
};

typedef struct {
    Element x[LARGEST_TABLE];
    Element y[LARGEST_TABLE];
    Element xy[LARGEST_TABLE];
} Table;

// One answer for any bytes. With t = x1 y1 x2 y2, a numerator of zero makes -t a square. So is t,
// as -1 is a square; and d is not, so neither 1 + dt nor 1 - dt is then zero.
static Point add_with_product(Point a, Point b, Element b_xy) {
    Element p = P25519;
    Element minus_dt = mul(p, mul(p, mul(p, a.x, a.y), b_xy), MINUS_D_NUMERATOR);
    Element x = add(p, mul(p, a.x, b.y), mul(p, a.y, b.x));
    Element y = add(p, mul(p, a.y, b.y), mul(p, a.x, b.x));
    return (Point){ratio(p, mul(p, x, D_DENOMINATOR), sub(p, D_DENOMINATOR, minus_dt)),
                   ratio(p, mul(p, y, D_DENOMINATOR), add(p, D_DENOMINATOR, minus_dt))};
}

static Point add_points(Point a, Point b) {
    return add_with_product(a, b, mul(P25519, b.x, b.y));
}

static Point negate(Point point) {
    return (Point){sub(P25519, 0, point.x), add(P25519, point.y, 0)};
}

// On the curve, the denominators are those of the addition, which are never zero there.
Point __assigner_edwards_double(Point point, unsigned times) {
    Element p = P25519;
    for (unsigned i = 0; i < times; i++) {
        Element gap = mul(p, sub(p, point.y, point.x), add(p, point.y, point.x));
        Element x = mul(p, add(p, point.x, point.x), point.y);
        Element y = add(p, mul(p, add(p, point.x, point.x), point.x), gap);
        point = (Point){ratio(p, x, gap), ratio(p, y, sub(p, 2, gap))};
    }
    return point;
}

static bool solves(Point point) {
    Element p = P25519;
    Element xx = mul(p, point.x, point.x);
    Element yy = mul(p, point.y, point.y);
    return congruent(p, mul(p, sub(p, add(p, xx, 1), yy), D_DENOMINATOR),
                     mul(p, mul(p, xx, yy), MINUS_D_NUMERATOR));
}

static void fill_table(Table *table, Point point, unsigned width) {
    Point twice = __assigner_edwards_double(point, 1);
    for (unsigned i = 0; i < table_size(width); i++) {
        point = i ? add_points(point, twice) : point;
        table->x[i] = point.x;
        table->y[i] = point.y;
        table->xy[i] = mul(P25519, point.x, point.y);
    }
}

static Point add_entry(const Point *sum, const Table *table, Element code, Window window) {
    Digit digit = digit_at(code, window);
    Point entry = {look_up_odd(P25519, table->x, &digit), look_up_even(table->y, &digit)};
    if (!sum) {
        return entry;
    }
    bool is_product_cheaper = is_native(P25519) || __assigner_has_lookups();
    return is_product_cheaper
               ? add_points(*sum, entry)
               : add_with_product(*sum, entry, look_up_odd(P25519, table->xy, &digit));
}

// The code of `scalar | 1`. A point may have even order, so no multiple of that can make it odd.
static Element odd_code(Element scalar, unsigned bits) {
    return scalar >> 1 | (Element)1 << (bits - 1);
}

static Point take_back_if_even(Point sum, Multiple multiple) {
    return add_points(sum, choose_point(multiple.scalar & 1, IDENTITY, negate(multiple.point)));
}

Point __assigner_edwards_combine(const Multiple *multiples, unsigned count, unsigned bits) {
    unsigned width = variable_window_width(P25519);
    unsigned windows = window_count(bits, width);
    Table tables[MOST_MULTIPLES];
    for (unsigned i = 0; i < count; i++) {
        fill_table(&tables[i], multiples[i].point, width);
    }
    Point sum = IDENTITY;
    for (unsigned place = windows; place--;) {
        sum = __assigner_edwards_double(sum, width);
        for (unsigned i = 0; i < count; i++) {
            bool is_first = place == windows - 1 && i == 0;
            sum = add_entry(is_first ? nullptr : &sum, &tables[i],
                            odd_code(multiples[i].scalar, bits), window_at(place, bits, width));
        }
    }
    for (unsigned i = 0; i < count; i++) {
        sum = take_back_if_even(sum, multiples[i]);
    }
    return sum;
}

// A table for each window, and no doubling in the circuit.
static Point multiply_constant(Multiple multiple, unsigned bits) {
    unsigned width = constant_window_width(P25519);
    Point power = multiple.point;
    Point sum = IDENTITY;
    for (unsigned place = 0; place < window_count(bits, width); place++) {
        Window window = window_at(place, bits, width);
        Table table;
        fill_table(&table, power, window.width);
        sum = add_entry(place ? &sum : nullptr, &table, odd_code(multiple.scalar, bits), window);
        power = __assigner_edwards_double(power, width);
    }
    return take_back_if_even(sum, multiple);
}

// At least the width of the scalar, in every run.
static unsigned most_bits(Element scalar) {
    for (unsigned offset = 256; offset;) {
        offset -= 64;
        uint64_t bound = upper_bound((uint64_t)(scalar >> offset));
        if (bound) {
            return offset + 64 - (unsigned)__builtin_clzll(bound);
        }
    }
    return 1;
}

void assigner_ed25519_add(Point *sum, const Point *a, const Point *b) {
    *sum = add_points(*a, *b);
}

void assigner_ed25519_negate(Point *result, const Point *a) {
    *result = negate(*a);
}

void assigner_ed25519_multiply(Point *result, const Point *a, const Element *scalar) {
    Multiple multiple = {*a, *scalar};
    bool is_on_curve = solves(*a);
    assert(is_on_curve);
    unsigned bits = most_bits(*scalar);
    *result = seems_constant(*a) ? multiply_constant(multiple, bits)
                                 : __assigner_edwards_combine(&multiple, 1, bits);
}

bool assigner_ed25519_contains(const Point *a) {
    return (a->x < P25519) & (a->y < P25519) & solves(*a);
}

bool __assigner_edwards_has_small_order(Point point) {
    Element y = point.y;
    bool divides_4 = either(is_zero(y), either(are_equal(y, 1), are_equal(y, P25519 - 1)));
    return either(divides_4,
                  either(are_equal(y, Y_OF_ORDER_8), are_equal(y, P25519 - Y_OF_ORDER_8)));
}

// Eight times the result cancels the point's part in the subgroup. The order is 5 modulo 8.
static void find_eighth(const Point *point, Point *eighth) {
    Element minus_one_eighth = (5 * ASSIGNER_ED25519_SCALAR - 1) / 8;
    Point power = *point;
    *eighth = IDENTITY;
    for (Element rest = minus_one_eighth; rest; rest >>= 1) {
        *eighth = rest & 1 ? add_points(*eighth, power) : *eighth;
        power = __assigner_edwards_double(power, 1);
    }
}

// Three doublings, where multiplying by the order would take 252. One answer: a point is the sum of
// one in the subgroup and one of small order in just one way, and 8 Q is in the subgroup for every
// Q on the curve. So if a + 8 Q has small order, it is that part of a.
bool assigner_ed25519_in_subgroup(const Point *a) {
    bool is_point = assigner_ed25519_contains(a);
    Point point = choose_point(is_point, *a, IDENTITY);
    Point eighth;
    ASSIGNER_HINT(find_eighth, &point, &eighth);
    bool is_on_curve = solves(eighth);
    assert(is_on_curve);
    Point rest = add_points(point, __assigner_edwards_double(eighth, COFACTOR_BITS));
    bool leaves_small_order = __assigner_edwards_has_small_order(rest);
    assert(leaves_small_order);
    return both(is_point, are_equal(rest.y, 1));
}
