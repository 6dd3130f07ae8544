// Substitution within a gate. An equation f ± w = 0 is dropped, and ∓f stands wherever w stood.
//
// One answer: the equation is the first of the gate to mention w, and nothing outside the gate
// does. So f is made of cells and earlier substitutions, and for any values of those the equation
// holds for exactly one w. The cells satisfy the fused gate just when, with those values of the
// substituted wires, they satisfy every equation that went into it.
#include "backend/plonk/layout/template.h"

// In terms. The prover unfolds an expression into a tree, so each further use repeats all of it.
enum { LARGEST_SUBSTITUTE = 2048, MOST_REPEATED = 128 };

typedef struct {
    uint64_t degree;
    uint64_t size;
} Weight;

typedef struct {
    uint32_t next_mention; // of the term's wire: a slot, or 0
    uint32_t equation;
} Mention;

typedef struct {
    Template *template;
    uint32_t degree;
    VEC(Weight) weights;   // by wire
    VEC(Mention) mentions; // by slot
} Fuser;

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static Weight weigh_linear(const Fuser *fuser, Span linear, uint32_t left_out) {
    const Template *template = fuser->template;
    Weight sum = {0};
    for (uint32_t i = linear.first; i < linear.first + linear.count; i++) {
        Slot slot = template->slots.items[i];
        Weight term =
            slot_is_term(slot) && i != left_out ? fuser->weights.items[slot.wire] : (Weight){0};
        sum.degree = larger(sum.degree, term.degree + (template->varying.items[i] != 0));
        sum.size += term.size;
    }
    return sum;
}

static Weight weigh(const Fuser *fuser, Equation equation, uint32_t left_out) {
    Weight left = weigh_linear(fuser, equation.left, left_out);
    Weight right = weigh_linear(fuser, equation.right, left_out);
    Weight rest = weigh_linear(fuser, equation.rest, left_out);
    return (Weight){larger(left.degree + right.degree, rest.degree),
                    1 + left.size + right.size + rest.size};
}

static bool link_mentions(Fuser *fuser) {
    const Template *template = fuser->template;
    VEC(uint32_t) latest = {0}; // by wire
    bool done = VEC_RESIZE(&latest, template->places.count) &&
                VEC_RESIZE(&fuser->mentions, template->slots.count);
    for (uint32_t i = 0, equation = 0; done && i < template->slots.count; i++) {
        Span rest = template->equations.items[equation].rest;
        equation += i == rest.first + rest.count;
        Slot slot = template->slots.items[i];
        if (slot_is_term(slot)) {
            uint32_t before = latest.items[slot.wire];
            fuser->mentions.items[before].next_mention = i; // slot 0 is no term
            fuser->mentions.items[i] = (Mention){0, equation};
            latest.items[slot.wire] = i;
        }
    }
    VEC_FREE(&latest);
    return done;
}

// A slot that the equation could define, or 0.
static uint32_t find_candidate(const Fuser *fuser, Equation equation) {
    const Template *template = fuser->template;
    for (uint32_t i = equation.rest.first + equation.rest.count - 1; i > equation.rest.first; i--) {
        Slot slot = template->slots.items[i];
        if (slot.may_define && fuser->mentions.items[i].next_mention &&
            !template->varying.items[i] &&
            (num_is(slot.coefficient, 1) || num_is(slot.coefficient, -1))) {
            return i;
        }
    }
    return 0;
}

// Whether the later equations can take the slot's wire at its present weight.
static bool users_accept(const Fuser *fuser, uint32_t slot, Weight weight) {
    const Mention *mentions = fuser->mentions.items;
    uint64_t repeated = 0;
    for (uint32_t use = mentions[slot].next_mention; use; use = mentions[use].next_mention) {
        Equation user = fuser->template->equations.items[mentions[use].equation];
        if (repeated > MOST_REPEATED || weigh(fuser, user, 0).degree > fuser->degree) {
            return false;
        }
        repeated += weight.size;
    }
    return true;
}

static void substitute(Fuser *fuser, uint32_t index) {
    Equation *equation = &fuser->template->equations.items[index];
    uint32_t slot = find_candidate(fuser, *equation);
    Weight weight = weigh(fuser, *equation, slot);
    // A constant keeps its cell, so that a constraint always has one.
    if (!slot || !weight.degree || weight.size > LARGEST_SUBSTITUTE) {
        return;
    }
    uint32_t wire = fuser->template->slots.items[slot].wire;
    fuser->weights.items[wire] = weight;
    if (users_accept(fuser, slot, weight)) {
        equation->defined = slot;
        fuser->template->places.items[wire] = (WirePlace){true, index};
    } else {
        fuser->weights.items[wire] = (Weight){1, 1};
    }
}

bool template_fuse(Template *template, uint32_t degree) {
    Fuser fuser = {.template = template, .degree = degree < 2 ? 2 : degree};
    bool done = VEC_RESIZE(&fuser.weights, template->places.count) && link_mentions(&fuser);
    for (size_t i = 0; done && i < template->places.count; i++) {
        fuser.weights.items[i] = (Weight){1, 1};
    }
    for (uint32_t i = 0; done && i < template->equations.count; i++) {
        Weight weight = weigh(&fuser, template->equations.items[i], 0);
        template->exceeds_degree |= weight.degree > fuser.degree;
        if (degree) {
            substitute(&fuser, i);
        }
        if (!template->equations.items[i].defined) {
            template->degree = (uint32_t)larger(template->degree, weight.degree);
            template->terms += weight.size;
        }
    }
    VEC_FREE(&fuser.weights);
    VEC_FREE(&fuser.mentions);
    return done;
}
