#include "backend/r1cs/build/substitute.h"

// An equation stays if substituting it would add more terms than this.
enum { MOST_NEW_TERMS = 1 << 14 };

static void count_occurrences(const Substituter *substituter, const Linear *linear) {
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        substituter->wires[linear->terms[i].wire].occurrences++;
    }
}

bool substituter_init(Substituter *substituter) {
    Builder *builder = substituter->builder;
    if (!accumulator_init(&substituter->sum, builder)) {
        return false;
    }
    substituter->wires =
        calloc((size_t)builder_wire_count(builder) + 1, sizeof *substituter->wires);
    for (size_t i = 0; substituter->wires && i < builder->equations.count; i++) {
        count_occurrences(substituter, builder->equations.items[i].left);
        count_occurrences(substituter, builder->equations.items[i].right);
        count_occurrences(substituter, builder->equations.items[i].rest);
    }
    return substituter->wires || diag_out_of_memory(builder->diag);
}

void substituter_free(Substituter *substituter) {
    free(substituter->wires);
    accumulator_free(&substituter->sum);
    VEC_FREE(&substituter->heap);
    VEC_FREE(&substituter->terms);
}

static uint32_t order_at(const Substituter *substituter, size_t place) {
    return substituter->wires[substituter->heap.items[place]].order;
}

static void heap_push(Substituter *substituter, Wire wire) {
    size_t place = substituter->heap.count;
    if (!VEC_PUSH(&substituter->heap, wire)) {
        diag_out_of_memory(substituter->builder->diag);
        return;
    }
    for (; place && order_at(substituter, (place - 1) / 2) > substituter->wires[wire].order;
         place = (place - 1) / 2) {
        substituter->heap.items[place] = substituter->heap.items[(place - 1) / 2];
    }
    substituter->heap.items[place] = wire;
}

static Wire heap_pop(Substituter *substituter) {
    Wire *heap = substituter->heap.items;
    Wire first = heap[0];
    size_t count = --substituter->heap.count;
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child +=
            child + 1 < count && order_at(substituter, child + 1) < order_at(substituter, child);
        if (order_at(substituter, child) >= order_at(substituter, count)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    return first;
}

// Of the wires that arrive, those that were removed move to the heap.
static void accumulate(Substituter *substituter, const Linear *linear, Num factor) {
    WireList *arrivals = &substituter->sum.arrivals;
    size_t staying = arrivals->count;
    accumulator_add(&substituter->sum, linear, factor);
    for (size_t i = staying; i < arrivals->count; i++) {
        if (substituter->wires[arrivals->items[i]].order) {
            heap_push(substituter, arrivals->items[i]);
        } else {
            arrivals->items[staying++] = arrivals->items[i];
        }
    }
    arrivals->count = staying;
}

// A definition holds only wires that were removed after it, so in that order each is met once.
void substituter_expand(Substituter *substituter, const Linear *linear) {
    Accumulator *sum = &substituter->sum;
    sum->constant = NUM_ZERO;
    substituter->terms.count = sum->arrivals.count = 0;
    accumulate(substituter, linear, NUM_ONE);
    while (substituter->heap.count) {
        LinearTerm term = accumulator_take(sum, heap_pop(substituter));
        accumulate(substituter, substituter->wires[term.wire].definition, term.coefficient);
    }
    for (size_t i = 0; i < sum->arrivals.count; i++) {
        LinearTerm term = accumulator_take(sum, sum->arrivals.items[i]);
        if (!num_is(term.coefficient, 0)) {
            BUILDER_PUSH(substituter->builder, &substituter->terms, term);
        }
    }
}

// The wire that occurs least; among equals, one that needs no division.
static const LinearTerm *choose_pivot(const Substituter *substituter) {
    const LinearTerm *best = NULL;
    uint64_t best_cost = UINT64_MAX;
    for (size_t i = 0; i < substituter->terms.count; i++) {
        const LinearTerm *term = &substituter->terms.items[i];
        bool is_unit = coefficient_is_unit(term->coefficient);
        uint64_t cost = 2 * (uint64_t)substituter->wires[term->wire].occurrences + !is_unit;
        if (!substituter->wires[term->wire].is_kept && cost <= best_cost) {
            best = term;
            best_cost = cost;
        }
    }
    return best;
}

static bool define(Substituter *substituter, LinearTerm pivot) {
    Builder *builder = substituter->builder;
    Unknown *removed = &substituter->wires[pivot.wire];
    Linear *definition = builder_new_linear(builder, substituter->terms.count);
    if (!definition) {
        return false;
    }
    Num factor = num_negate(builder->numbers, pivot.coefficient);
    if (!coefficient_is_unit(factor)) {
        factor = num_invert(builder->numbers, factor, builder->modulus);
    }
    definition->constant =
        builder_add_product(builder, NUM_ZERO, factor, substituter->sum.constant);
    for (size_t i = 0; i < substituter->terms.count; i++) {
        LinearTerm term = substituter->terms.items[i];
        uint32_t *occurrences = &substituter->wires[term.wire].occurrences;
        if (term.wire != pivot.wire) {
            term.coefficient = builder_add_product(builder, NUM_ZERO, factor, term.coefficient);
            definition->terms[definition->count++] = term;
            *occurrences += *occurrences < MOST_NEW_TERMS ? removed->occurrences - 1 : 0;
        }
    }
    removed->definition = definition;
    removed->order = ++substituter->removed;
    return true;
}

bool substituter_solve(Substituter *substituter, Form zero) {
    if (zero.left) {
        return false;
    }
    substituter_expand(substituter, zero.rest);
    size_t length = substituter->terms.count;
    const LinearTerm *pivot = choose_pivot(substituter);
    if (!pivot) {
        return length == 0 && num_is(substituter->sum.constant, 0);
    }
    uint64_t new_terms =
        (length > 2 ? length - 2 : 0) * substituter->wires[pivot->wire].occurrences;
    return length <= LONGEST_SUM && new_terms <= MOST_NEW_TERMS && define(substituter, *pivot);
}
