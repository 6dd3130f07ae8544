// Short names for arithmetic modulo a prime `p`.
#ifndef ASSIGNER_GUEST_CURVES_FIELD_H
#define ASSIGNER_GUEST_CURVES_FIELD_H

#include <assigner/curves.h>
#include <assigner/layout.h>

typedef assigner_uint256 Element;
typedef assigner_point Point;

#define IDENTITY ((Point){0, 1})

#define add(p, a, b) assigner_mod_add((Element)(a), (Element)(b), p)
#define sub(p, a, b) assigner_mod_sub((Element)(a), (Element)(b), p)
#define mul(p, a, b) assigner_mod_mul((Element)(a), (Element)(b), p)
#define ratio(p, a, b) assigner_mod_ratio((Element)(a), (Element)(b), p)

// Out of line, or the optimiser would join two tests into one of a bitwise OR, which costs far
// more.
[[gnu::noinline, maybe_unused]] static bool are_equal(Element a, Element b) {
    return a == b;
}

static inline bool is_zero(Element a) {
    return are_equal(a, 0);
}

// Right for operands that are not reduced, too.
#define congruent(p, a, b) is_zero(sub(p, a, b))

// For two conditions that are both evaluated, which needs no guard.
static inline bool both(bool first, bool second) {
    return first && second;
}

// Out of line, or a choice by the result would become two choices, and need a further cell.
[[gnu::noinline, maybe_unused]] static bool either(bool first, bool second) {
    return first || second;
}

static inline bool is_exactly_identity(Point point) {
    return both(is_zero(point.x), are_equal(point.y, 1));
}

static inline bool is_native(Element p) {
    return __assigner_is_native(&p, sizeof p);
}

// Both operands are computed before the choice, so that neither needs a guard.
static inline Element choose(bool condition, Element if_true, Element if_false) {
    return condition ? if_true : if_false;
}

static inline Point choose_point(bool condition, Point if_true, Point if_false) {
    return (Point){choose(condition, if_true.x, if_false.x),
                   choose(condition, if_true.y, if_false.y)};
}

#endif
