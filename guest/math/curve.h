// Smooth functions on [0, 1), as a polynomial for each of some equal segments. tables.py says which
// functions. Reading a table costs less than the degrees that it saves.
#ifndef ASSIGNER_GUEST_MATH_CURVE_H
#define ASSIGNER_GUEST_MATH_CURVE_H

#include <stdint.h>

#include "names.h"
#include "real.h"

// The coefficients of one power. A sign would cost a slice, so the tables hold what each segment's
// has above the least.
typedef struct {
    __int128 least;
    const uint64_t *low;
    const uint64_t *high; // or NULL
    int length;           // of the sum from this power upwards, in bits
} Column;

// A function has several of these, from the least precise upwards.
typedef struct {
    int precision;
    int point; // of the coefficients
    int segment_bits;
    int whole; // values are below 2^whole
    int zeros; // and have at most so many leading zeros
    int degree;
    const Column *columns;
} Curve;

static inline const Curve *curve_with(const Curve *curve, int precision) {
    while (curve->precision < precision) {
        curve++;
    }
    return curve;
}

static inline Big coefficient(const Column *column, unsigned segment, int shift) {
    Big high = column->high ? column->high[segment] : 0;
    Big above = ((high << 64) + column->low[segment]) << shift;
    return column->least < 0 ? above - ((Big)-column->least << shift)
                             : above + ((Big)column->least << shift);
}

// The function at x / 2^bits, times 2^precision. Functions that share a table are its pieces.
static inline Big curve_at(const Curve *curves, int piece, Big x, int bits, int precision) {
    enum { LONGEST = 248 };
    const Curve *curve = curve_with(curves, precision);
    int rest = bits - curve->segment_bits;
    unsigned segment =
        ((unsigned)piece << curve->segment_bits) + (unsigned)slice(x, rest, curve->segment_bits);
    Big sum = coefficient(&curve->columns[curve->degree], segment, 0);
    int extra = 0; // bits below the coefficients' last
    for (int power = curve->degree; power-- > 0;) {
        // The factor needs only as many bits as the sum has.
        int used = least(curve->columns[power + 1].length, rest);
        const Column *column = &curve->columns[power];
        if (column->length + extra + used > LONGEST) {
            sum >>= extra;
            extra = 0;
        }
        extra += used;
        sum = sum * slice(x, rest - used, used) + coefficient(column, segment, extra);
    }
    return slice(sum, extra + curve->point - precision, curve->whole + precision);
}

static inline Real curve_real(const Curve *curves, int piece, Big x, int bits, int precision) {
    const Curve *curve = curve_with(curves, precision);
    Digits digits = {curve_at(curves, piece, x, bits, precision), curve->whole + precision,
                     curve->zeros};
    return normalize(digits, precision, precision);
}

#endif
