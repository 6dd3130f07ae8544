// The steps of RFC 9380 that follow hash_to_field.
#ifndef BLS12_381_MAP_TO_CURVE_H
#define BLS12_381_MAP_TO_CURVE_H

#include "groups.h"

// Maps each of `count` field elements to the curve, adds the points, and clears the cofactor.
OVERLOADED void map_to_subgroup(assigner_g1 *result, const fp *elements, size_t count);

#endif
