// Points of the curve over Fp and of its twist over Fp2.
//
// The coordinates are ALWAYS those of a finite point of the curve: the identity is a flag beside
// some such point. Both curves have odd order, so y is never 0. Every division here rests on that.
#ifndef BLS12_381_GROUPS_H
#define BLS12_381_GROUPS_H

#include "field.h"

typedef struct assigner_g1_point {
    fp x, y;
    bool is_identity;
} g1_point;

typedef struct assigner_g2_point {
    fp2 x, y;
    bool is_identity;
} g2_point;

// `load` takes any bytes, and gives the identity and false for those that are no point. `require`
// fails on them. A `slope` receives that of the tangent or chord, if no point is the identity.
#define DECLARE_GROUP(point, coordinate, encoded)                                                  \
    OVERLOADED bool load(point *result, const encoded *a);                                         \
    OVERLOADED point require(const encoded *a);                                                    \
    OVERLOADED void store(encoded *result, point a);                                               \
    OVERLOADED point negate(point a);                                                              \
    OVERLOADED point twice(point a, coordinate *slope);                                            \
    OVERLOADED point add(point a, point b, coordinate *slope);                                     \
    OVERLOADED point times_parameter(point a);

DECLARE_GROUP(g1_point, fp, assigner_g1)
DECLARE_GROUP(g2_point, fp2, assigner_g2)

OVERLOADED bool in_subgroup(g1_point a);

// `multiple` is times_parameter(a), which a Miller loop finds on its way.
OVERLOADED bool in_subgroup(g2_point a, g2_point multiple);

#endif
