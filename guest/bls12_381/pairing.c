#include <assert.h>

#include "miller.h"

static fp12 checked_miller_loop(miller_pair *pairs, const assigner_g1 *p, const assigner_g2 *q,
                                size_t count) {
    for (size_t i = 0; i < count; i++) {
        pairs[i] = start_pair(require(&p[i]), require(&q[i]));
    }
    fp12 f = miller_loop(pairs, count);
    for (size_t i = 0; i < count; i++) {
        assert(in_subgroup(pairs[i].q, pairs[i].multiple) && "the point is not in G2");
    }
    return f;
}

// z is negative, hence the conjugate.
void assigner_bls12381_pair_product(assigner_gt *result, const assigner_g1 *p, const assigner_g2 *q,
                                    size_t count) {
    miller_pair pairs[count + 1]; // An array may not be empty.
    store(result, final_exponentiation(conjugate(checked_miller_loop(pairs, p, q, count))));
}

void assigner_bls12381_pair(assigner_gt *result, const assigner_g1 *p, const assigner_g2 *q) {
    assigner_bls12381_pair_product(result, p, q, 1);
}

// crypto3 keeps the multiple of q as (X : Y : Z), and each of its lines is ours times s, p.y and a
// weight: -2 y Z^2 for a tangent, after which Z becomes 2 y^3 Z^4, and Z (x - q.x) for a chord,
// after which Z is multiplied by the weight's cube. For q in G2, no weight is 0.
static fp4 projective_factor(g1_point p, g2_point q) {
    fp4 factor = FP4_ONE;
    fp2 z = {1, 0};
    g2_point multiple = q;
    fp2 slope;
    for (int place = PARAMETER_TOP_BIT - 1; place >= 0; place--) {
        __assigner_gate(4);
        fp2 y = mul(multiple.y, z);
        fp2 weight = mul(add(y, y), z);
        z = mul(square(y), weight);
        factor = times_s(scale(square(factor), scale(negate(weight), p.y)));
        multiple = twice(multiple, &slope);
        if (parameter_bit(place)) {
            weight = mul(z, sub(multiple.x, q.x));
            z = mul(z, mul(square(weight), weight));
            factor = times_s(scale(factor, scale(weight, p.y)));
            multiple = add(multiple, q, &slope);
        }
    }
    return factor;
}

// Neither factor of the divisor is 0: beside the flag of a loaded identity is the generator.
void assigner_bls12381_pair_unreduced(assigner_gt *result, const assigner_g1 *p,
                                      const assigner_g2 *q) {
    miller_pair pair;
    fp12 f = checked_miller_loop(&pair, p, q, 1);
    bool is_trivial = either(pair.p.is_identity, pair.q.is_identity);
    pair.q.is_identity = false;
    store(result, invert(scale(f, projective_factor(pair.p, pair.q))));
    for (size_t i = 0; i < 12; i++) {
        result->lanes[i] = choose(is_trivial, i == 0, result->lanes[i]);
    }
}
