// The Miller loop of the optimal ate pairing, in affine coordinates.
#ifndef BLS12_381_MILLER_H
#define BLS12_381_MILLER_H

#include "groups.h"
#include "tower.h"

typedef struct assigner_miller_pair {
    g1_point p;
    g2_point q;
    g2_point multiple;         // of q; after the loop, times_parameter(q)
    fp over_y, minus_x_over_y; // of p, or both 0 if p or q is the identity
} miller_pair;

OVERLOADED miller_pair start_pair(g1_point p, g2_point q);

// The product of the pairs' Miller functions for -z, up to a factor in Fp4. It is never 0, and
// means something only if each q is in G2.
OVERLOADED fp12 miller_loop(miller_pair *pairs, size_t count);

#endif
