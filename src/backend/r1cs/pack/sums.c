// Rewrites linear equations over bits alone, so that each function is in as few as possible.
#include "backend/r1cs/pack/packer.h"
#include "support/sort.h"

enum { BUDGET_PER_TERM = 32 };

// NULL only when out of memory.
static const Linear *take_collected(Packer *packer) {
    WireList *wires = &packer->collected.arrivals;
    size_t count = wires->count ? sort_distinct(wires->items, wires->count) : 0;
    Linear *linear = arena_alloc(&packer->arena, 1, sizeof(Linear) + count * sizeof(LinearTerm));
    if (!linear) {
        diag_out_of_memory(packer->builder->diag);
        return NULL;
    }
    linear->constant = packer->collected.constant;
    for (size_t i = 0; i < count; i++) {
        LinearTerm term = accumulator_take(&packer->collected, wires->items[i]);
        if (!num_is(term.coefficient, 0)) {
            linear->terms[linear->count++] = term;
        }
    }
    packer->collected.constant = NUM_ZERO;
    wires->count = 0;
    return linear;
}

const Linear *pack_combine(Packer *packer, const Linear *a, const Linear *b, Num factor) {
    accumulator_add(&packer->collected, a, NUM_ONE);
    accumulator_add(&packer->collected, b, factor);
    return take_collected(packer);
}

// Factor times the combination, without the one wire and over bits. NULL if that is too long.
static const Linear *expand(Packer *packer, const Linear *linear, Wire except, Num factor) {
    Builder *builder = packer->builder;
    uint64_t cost = 0;
    for (uint32_t i = 0; i < linear->count; i++) {
        cost += linear_count(packer->wires[linear->terms[i].wire].expansion);
    }
    if (cost > packer->budget) {
        return NULL;
    }
    packer->budget -= cost;
    packer->collected.constant = builder_add_product(builder, NUM_ZERO, linear->constant, factor);
    for (uint32_t i = 0; i < linear->count; i++) {
        LinearTerm term = linear->terms[i];
        const Linear *expansion = packer->wires[term.wire].expansion;
        if (expansion) {
            accumulator_add(&packer->collected, expansion,
                            builder_add_product(builder, NUM_ZERO, term.coefficient, factor));
        } else if (term.wire != except) {
            accumulator_add_term(&packer->collected, term, factor);
        }
    }
    const Linear *expanded = take_collected(packer);
    return linear_count(expanded) <= LONGEST_SUM ? expanded : NULL;
}

static void define(Packer *packer, uint32_t equation, LinearTerm name) {
    Builder *builder = packer->builder;
    const Linear *expansion = expand(packer, builder->equations.items[equation].rest, name.wire,
                                     num_negate(builder->numbers, name.coefficient));
    if (expansion) {
        packer->wires[name.wire].expansion = expansion;
        packer->roles[equation] = EQUATION_UNDERSTOOD;
        BUILDER_PUSH(builder, &packer->definitions, (Definition){name.wire, equation});
    }
}

static void add_sum(Packer *packer, uint32_t equation) {
    Builder *builder = packer->builder;
    BitSum sum = {.zero = expand(packer, builder->equations.items[equation].rest, NO_WIRE, NUM_ONE),
                  .equation = equation,
                  .host = (uint32_t)packer->sums.count,
                  .scale = NUM_ONE};
    if (sum.zero) {
        packer->roles[equation] = EQUATION_UNDERSTOOD;
        BUILDER_PUSH(builder, &packer->sums, sum);
    }
}

static void read_equation(Packer *packer, uint32_t equation, bool words_only) {
    Form zero = packer->builder->equations.items[equation];
    if (zero.left || !zero.rest || packer->roles[equation] != EQUATION_OTHER) {
        return;
    }
    LinearTerm name = {0};
    uint32_t unknown = 0;
    bool is_word = true;
    for (uint32_t i = 0; i < zero.rest->count; i++) {
        const PackWire *wire = &packer->wires[zero.rest->terms[i].wire];
        is_word = is_word && !wire->expansion && !wire->function;
        if (!wire->is_bit && !wire->expansion) {
            name = zero.rest->terms[i];
            unknown++;
        }
    }
    if (unknown == 1 && coefficient_is_unit(name.coefficient) && (is_word || !words_only)) {
        define(packer, equation, name);
    } else if (unknown == 0 && !words_only) {
        add_sum(packer, equation);
    }
}

static void pin_the_rest(Packer *packer) {
    const Builder *builder = packer->builder;
    for (size_t i = 0; i < builder->equations.count; i++) {
        if (!builder->equations.items[i].left && packer->roles[i] == EQUATION_OTHER) {
            pack_pin(packer, builder->equations.items[i].rest, NO_WIRE);
        }
    }
    for (size_t i = packer->definitions.count; i-- > 0;) {
        Definition definition = packer->definitions.items[i];
        if (packer->wires[definition.wire].is_pinned) {
            pack_pin(packer, builder->equations.items[definition.equation].rest, NO_WIRE);
        }
    }
}

// Words of checked bits go first, since range checks come after the equations that use them.
void pack_find_sums(Packer *packer) {
    const Builder *builder = packer->builder;
    for (uint32_t i = 0; i < builder->equations.count; i++) {
        packer->budget +=
            (uint64_t)BUDGET_PER_TERM * linear_count(builder->equations.items[i].rest);
        read_equation(packer, i, true);
    }
    for (uint32_t i = 0; i < builder->equations.count && diag_ok(builder->diag); i++) {
        read_equation(packer, i, false);
    }
    pin_the_rest(packer);
}

static void count_uses(Packer *packer, uint32_t sum, bool adds) {
    const Linear *zero = packer->sums.items[sum].zero;
    for (uint32_t i = 0; i < zero->count; i++) {
        BitFunction *function = pack_summand(packer, zero->terms[i].wire);
        if (function) {
            function->uses = adds ? function->uses + 1 : function->uses - 1;
            function->owner ^= sum;
        }
    }
}

static uint32_t count_summands(const Packer *packer, const Linear *linear) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < linear->count; i++) {
        count += pack_summand(packer, linear->terms[i].wire) != NULL;
    }
    return count;
}

static Num coefficient_of(const Linear *linear, Wire wire) {
    for (uint32_t i = 0; i < linear->count; i++) {
        if (linear->terms[i].wire == wire) {
            return linear->terms[i].coefficient;
        }
    }
    return NUM_ZERO;
}

// Cancels the term with the other sum that holds it, if that leaves fewer functions.
static void cancel(Packer *packer, uint32_t number, LinearTerm term, uint32_t other_number) {
    NumPool *numbers = packer->builder->numbers;
    BitSum *sum = &packer->sums.items[number];
    const Linear *other = packer->sums.items[other_number].zero;
    Num ratio = num_div(numbers, term.coefficient, coefficient_of(other, term.wire));
    const Linear *rest = pack_combine(packer, sum->zero, other, num_negate(numbers, ratio));
    if (rest && rest->count <= LONGEST_SUM &&
        count_summands(packer, rest) < count_summands(packer, sum->zero)) {
        count_uses(packer, number, false);
        sum->zero = rest;
        sum->is_changed = true;
        count_uses(packer, number, true);
    }
}

static void cancel_first_shared(Packer *packer, uint32_t number) {
    const Linear *zero = packer->sums.items[number].zero;
    for (uint32_t i = 0; i < zero->count; i++) {
        const BitFunction *function = pack_summand(packer, zero->terms[i].wire);
        if (function && function->uses == 2) {
            cancel(packer, number, zero->terms[i], function->owner ^ number);
            return;
        }
    }
}

void pack_separate_sums(Packer *packer) {
    enum { SWEEPS = 2 }; // one cancellation can make an earlier sum's pay
    for (uint32_t i = 0; i < packer->sums.count; i++) {
        count_uses(packer, i, true);
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (uint32_t i = 0; i < packer->sums.count; i++) {
            cancel_first_shared(packer, i);
        }
    }
}
