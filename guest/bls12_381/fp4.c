#include "tower.h"

OVERLOADED fp4 add(fp4 a, fp4 b) {
    return (fp4){add(a.c0, b.c0), add(a.c1, b.c1)};
}

OVERLOADED fp4 sub(fp4 a, fp4 b) {
    return (fp4){sub(a.c0, b.c0), sub(a.c1, b.c1)};
}

OVERLOADED fp4 mul(fp4 a, fp4 b) {
    if (!saves_products()) {
        return add(scale(b, a.c0), scale(times_s(b), a.c1));
    }
    fp2 low = mul(a.c0, b.c0);
    fp2 high = mul(a.c1, b.c1);
    fp2 all = mul(add(a.c0, a.c1), add(b.c0, b.c1));
    return (fp4){add(low, times_nonresidue(high)), sub(all, add(low, high))};
}

OVERLOADED fp4 square(fp4 a) {
    if (!saves_products()) {
        return (fp4){add(square(a.c0), mul(a.c1, times_nonresidue(a.c1))),
                     mul(add(a.c0, a.c0), a.c1)};
    }
    fp2 low = square(a.c0);
    fp2 high = square(a.c1);
    fp2 all = square(add(a.c0, a.c1));
    return (fp4){add(low, times_nonresidue(high)), sub(all, add(low, high))};
}

OVERLOADED fp4 square_times_s(fp4 a) {
    fp4 result = times_s(square(a));
    if (!saves_products()) {
        result.c0 = mul(add(a.c0, a.c0), times_nonresidue(a.c1));
    }
    return result;
}

OVERLOADED fp4 scale(fp4 a, fp2 factor) {
    return (fp4){mul(a.c0, factor), mul(a.c1, factor)};
}

OVERLOADED fp4 conjugate(fp4 a) {
    return (fp4){a.c0, negate(a.c1)};
}

OVERLOADED fp4 times_s(fp4 a) {
    return (fp4){times_nonresidue(a.c1), a.c0};
}

OVERLOADED bool is_zero(fp4 reduced) {
    return both(is_zero(reduced.c0), is_zero(reduced.c1));
}

// In a field, only 0 has the norm 0.
OVERLOADED fp4 invert(fp4 a) {
    fp2 norm = sub(square(a.c0), times_nonresidue(square(a.c1)));
    return scale(conjugate(a), ratio((fp2){1, 0}, norm));
}
