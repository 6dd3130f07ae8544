// After its first steps, this works in the cyclotomic subgroup, of order p^4 - p^2 + 1. There the
// conjugate is the inverse, and a + b w + c w^2 squares by the formulas of Granger and Scott:
//
//     (3 a^2 - 2 conj(a))  +  (3 s c^2 + 2 conj(b)) w  +  (3 b^2 - 2 conj(c)) w^2
#include <assert.h>

#include "tower.h"

// For this many squarings it pays to leave `a` out and recover it afterwards. They share a gate.
enum { BATCH = 8 };

static fp4 thrice_plus_twice(fp4 a, fp4 b) {
    return add((fp4){scale(a.c0, 3), scale(a.c1, 3)}, add(b, b));
}

static fp4 minus_conjugate(fp4 a) {
    return (fp4){negate(a.c0), a.c1};
}

// As Karabina saw, b and c need no `a`, which this leaves stale.
static fp12 square_compressed(fp12 f) {
    return (fp12){f.c0, thrice_plus_twice(square_times_s(f.c2), conjugate(f.c1)),
                  thrice_plus_twice(square(f.c1), minus_conjugate(f.c2))};
}

static fp12 square_cyclotomic(fp12 f) {
    __assigner_gate(2);
    f = square_compressed(f);
    f.c0 = thrice_plus_twice(square(f.c0), minus_conjugate(f.c0));
    __assigner_gate(0);
    return f;
}

// Comparing with the ordinary square gives a b = s c^2 + conj(b). If b is 0 then so is c, and the
// subgroup's only element in Fp4 is 1. Adding 1 to both sides in that case keeps the divisor from
// 0.
static fp12 decompress(fp12 f) {
    fp4 shift = {.c0.c0 = is_zero(f.c1)};
    __assigner_gate(3);
    fp4 product = add(square_times_s(f.c2), conjugate(f.c1));
    f.c0 = mul(add(product, shift), invert(add(f.c1, shift)));
    __assigner_gate(0);
    return f;
}

static fp12 square_repeatedly(fp12 f, int times) {
    int batches = times / BATCH;
    for (int i = 0; i < times % BATCH; i++) {
        f = square_cyclotomic(f);
    }
    for (int batch = 0; batch < batches; batch++) {
        __assigner_gate(2);
        for (int i = 0; i < BATCH; i++) {
            f = square_compressed(f);
        }
        __assigner_gate(0);
    }
    return batches ? decompress(f) : f;
}

// The power -z.
static fp12 raise_to_parameter(fp12 base) {
    fp12 power = base;
    int squarings = 0;
    for (int place = PARAMETER_TOP_BIT - 1; place >= 0; place--) {
        squarings++;
        if (parameter_bit(place)) {
            power = mul(base, square_repeatedly(power, squarings));
            squarings = 0;
        }
    }
    return square_repeatedly(power, squarings);
}

// 3 (p^4 - p^2 + 1) / r = (z - 1)^2 (z + p) (z^2 + p^2 - 1) + 3, by Hayashida, Hayasaka and Teruya.
// The older factor always comes first, so that the products' gates have one shape.
static fp12 hard_part(fp12 f) {
    fp12 a = mul(f, raise_to_parameter(f));
    fp12 b = mul(a, raise_to_parameter(a));
    fp12 c = mul(frobenius(b), conjugate(raise_to_parameter(b)));
    fp12 over_c = conjugate(c);
    fp12 d = mul(frobenius(frobenius(c)), raise_to_parameter(raise_to_parameter(c)));
    return mul(mul(f, square_cyclotomic(f)), mul(over_c, d));
}

OVERLOADED fp12 final_exponentiation(fp12 a) {
    fp12 unitary = mul(conjugate(a), invert(a));
    return hard_part(mul(unitary, frobenius(frobenius(unitary))));
}

void assigner_bls12381_final_exponentiation(assigner_gt *result, const assigner_gt *a) {
    fp12 element = load(a);
    assert(!is_zero(element) && "0 has no final exponentiation");
    store(result, final_exponentiation(element));
}
