// The simplified SWU map onto a curve y^2 = x^3 + A x + B, and the isogeny of degree 11 from there.
#include "map_to_curve.h"

#include <assert.h>
#include <assigner/hint.h>

enum { KERNEL_ROOTS = 5 };

// clang-format off
// RFC 9380, section 8.8.1.
static const fp A = FP(0x00144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d);
static const fp B = FP(0x12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0);
static const fp Z = 11;

// The x of the points of order 11, which the isogeny takes to the identity.
static const fp KERNEL[KERNEL_ROOTS] = {
    FP(0x010ef325dd1e98bdf0d97a4c6b7f968ed7f31f2fbff088acb39d5319cfc261ea18773405f325612742f0c5d90634bcf4),
    FP(0x0d7f2d0d03ae035321eed4c1479d13251abf0e9a96479623eb5380b575e319851fb5e5a8b43b9c1a46880f54bf2b2f7c),
    FP(0x105249b4cac630ce5aa18e6c1189a18c82019b4e12e491fbac012c259ca3a67f638560b8bb416af02a4724385ed0fc8e),
    FP(0x140d41735b10ce710727cd9356905701a2b866b803baa468948b7f423ddcc560c9a8f1cd5f8ed4297c37464fb8bfe4a7),
    FP(0x1665a9c648e78314490a94f654d9b1039ab85847223bfaed9aa54f0f07736d122d1ceca1ac0e9123e753fde16e97c3d7),
};
// clang-format on

typedef struct {
    fp x, y;
} isogenous_point;

typedef struct {
    fp squares[2];
    bool is_odd;
} root_question;

typedef struct {
    fp root;
    uint8_t which;
} root_answer;

static fp right_side(fp x) {
    return add(mul(add(square(x), A), x), B);
}

// A square root, if there is one: the prime is 3 modulo 4.
static fp root_of(fp a) {
    fp root = 1;
    for (fp exponent = (PRIME + 1) / 4; exponent; exponent >>= 1) {
        if (exponent & 1) {
            root = mul(root, a);
        }
        a = square(a);
    }
    return root;
}

static void find_root(const root_question *question, root_answer *answer) {
    fp root = root_of(question->squares[0]);
    answer->which = !equal(square(root), question->squares[0]);
    if (answer->which) {
        root = root_of(question->squares[1]);
    }
    answer->root = (bool)(root & 1) == question->is_odd ? root : negate(root);
}

// The prover says which candidate is on the curve, and gives its y. One answer passes:
// - The curve has odd order, so neither right side is 0.
// - Unless t^2 + t is 0, the second is t^3 times the first, and t is no square. So exactly one has
//   a root, and showing it also proves that the other has none.
// - If t^2 + t is 0, both might have one. The first does, by the choice of Z, and is demanded.
// - Of the two roots below the prime, one has the parity of u.
static isogenous_point simplified_swu(fp u) {
    fp t = mul(Z, square(u));
    fp d = add(square(t), t);
    bool is_exceptional = is_zero(d);
    // The divisor is A Z, or -A d with d found not to be 0.
    fp first = ratio(mul(B, add(d, 1)), mul(A, choose(is_exceptional, Z, negate(d))));
    fp second = mul(t, first);

    root_question question = {{right_side(first), right_side(second)}, u & 1};
    root_answer answer;
    ASSIGNER_HINT(find_root, &question, &answer);
    assert(answer.which <= !is_exceptional);
    assert(is_reduced(answer.root));
    assert((bool)(answer.root & 1) == question.is_odd);
    bool is_second = answer.which & 1;
    fp y = reduce(answer.root);
    assert(equal(square(y), choose(is_second, question.squares[1], question.squares[0])));
    return (isogenous_point){choose(is_second, second, first), y};
}

static bool in_kernel(fp x) {
    fp product = 1;
    for (size_t i = 0; i < KERNEL_ROOTS; i++) {
        product = mul(product, sub(x, KERNEL[i]));
    }
    return is_zero(product);
}

// Vélu's formulas, and then a scaling by 11, give the map of the RFC's appendix E.2. No divisor is
// 0, since an x of the kernel is first replaced by 0, which is not one.
static g1_point isogeny(isogenous_point a) {
    bool vanishes = in_kernel(a.x);
    fp from = choose(vanishes, 0, a.x);
    fp x = from;
    fp derivative = 1;
    for (size_t i = 0; i < KERNEL_ROOTS; i++) {
        fp inverse = ratio(1, sub(from, KERNEL[i]));
        fp inverse_squared = square(inverse);
        fp simple = add(mul(6, square(KERNEL[i])), add(A, A));
        fp doubled = mul(4, right_side(KERNEL[i]));
        x = add(x, add(mul(simple, inverse), mul(doubled, inverse_squared)));
        derivative =
            sub(derivative, mul(inverse_squared, add(simple, mul(add(doubled, doubled), inverse))));
    }
    x = mul(x, ratio(1, FP(121)));
    fp y = mul(mul(a.y, derivative), ratio(1, FP(1331)));
    const assigner_g1 *stand_in = &assigner_bls12381_g1_generator;
    return (g1_point){choose(vanishes, stand_in->x, x), choose(vanishes, stand_in->y, y), vanishes};
}

// Multiplying by 1 - z clears the cofactor.
OVERLOADED void map_to_subgroup(assigner_g1 *result, const fp *elements, size_t count) {
    fp slope;
    g1_point sum = isogeny(simplified_swu(reduce(elements[0])));
    for (size_t i = 1; i < count; i++) {
        sum = add(sum, isogeny(simplified_swu(reduce(elements[i]))), &slope);
    }
    store(result, add(times_parameter(sum), sum, &slope));
}

void assigner_bls12381_map_to_g1(assigner_g1 *result, const assigner_uint384 *u) {
    map_to_subgroup(result, u, 1);
}
