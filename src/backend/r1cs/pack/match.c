// Chooses the functions to pair, and the sums to fuse so that partners meet in one.
#include "backend/r1cs/pack/pair.h"

// Sums with many pairs between them choose first.
enum { NEIGHBOURS = 2, MANY_PAIRS = 4 };

// Two functions under a key: a pair of inputs that one reads, or the sums that hold the two.
typedef struct {
    uint64_t key;
    uint32_t first;
    uint32_t second;
} Link;

typedef VEC(Link) LinkList;

typedef struct {
    Packer *packer;
    LinkList links;
    VEC(Pair) pairs; // of the latest round
    Num margin;      // of its first loose pair
    uint32_t round;
    Arena temporary;
} Matcher;

static uint64_t key_of(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static int compare_links(const void *first, const void *second) {
    const Link *a = first;
    const Link *b = second;
    if (a->key != b->key) {
        return a->key > b->key ? 1 : -1;
    }
    if (a->first != b->first) {
        return a->first > b->first ? 1 : -1;
    }
    return (a->second > b->second) - (a->second < b->second);
}

static void sort_links(LinkList *links) {
    if (links->count) {
        qsort(links->items, links->count, sizeof(Link), compare_links);
    }
}

static BitFunction *lone_summand(const Packer *packer, Wire wire) {
    BitFunction *function = pack_summand(packer, wire);
    return function && function->uses == 1 ? function : NULL;
}

static void weigh_sum(Packer *packer, BitSum *sum) {
    NumPool *numbers = packer->builder->numbers;
    Num high = sum->zero->constant;
    Num low = high;
    for (uint32_t i = 0; i < sum->zero->count; i++) {
        LinearTerm term = sum->zero->terms[i];
        Num *end = num_sign(term.coefficient) > 0 ? &high : &low;
        *end = num_add(numbers, *end, term.coefficient);
        BitFunction *function = lone_summand(packer, term.wire);
        if (function) {
            function->weight = term.coefficient;
        }
    }
    sum->bound = num_max(high, num_negate(numbers, low));
}

static void link_by_shared_inputs(Matcher *matcher) {
    Packer *packer = matcher->packer;
    LinkList readers = {0};
    for (uint32_t i = 0; i < packer->functions.count; i++) {
        const BitFunction *function = lone_summand(packer, packer->functions.items[i].out);
        for (uint32_t k = 0; function && function->count == FUNCTION_INPUTS && k < function->count;
             k++) {
            uint64_t key = key_of(function->inputs[k], function->inputs[(k + 1) % FUNCTION_INPUTS]);
            BUILDER_PUSH(packer->builder, &readers, (Link){key, i, i});
        }
    }
    sort_links(&readers);
    for (size_t i = 0; i < readers.count; i++) {
        for (size_t k = i + 1; k < readers.count && k <= i + NEIGHBOURS; k++) {
            if (readers.items[k].key == readers.items[i].key) {
                Link link = {0, readers.items[i].first, readers.items[k].first};
                BUILDER_PUSH(packer->builder, &matcher->links, link);
            }
        }
    }
    VEC_FREE(&readers);
}

// Links the function to the one that waits, or else leaves it waiting. Numbers are plus one.
static void link_or_wait(Matcher *matcher, uint32_t *waiting, uint32_t function) {
    if (*waiting) {
        Link link = {0, *waiting - 1, function - 1};
        BUILDER_PUSH(matcher->packer->builder, &matcher->links, link);
    }
    *waiting = *waiting ? 0 : function;
}

// Any two functions of two bits will do: those of one sum, and then those that are left over.
static void link_small_functions(Matcher *matcher) {
    const Packer *packer = matcher->packer;
    uint32_t left_over = 0;
    for (size_t i = 0; i < packer->sums.count; i++) {
        const Linear *zero = packer->sums.items[i].zero;
        uint32_t waiting = 0;
        for (uint32_t k = 0; k < zero->count; k++) {
            const BitFunction *function = lone_summand(packer, zero->terms[k].wire);
            if (function && function->count < FUNCTION_INPUTS) {
                link_or_wait(matcher, &waiting, packer->wires[function->out].function);
            }
        }
        if (waiting) {
            link_or_wait(matcher, &left_over, waiting);
        }
    }
}

static BitSum *sum_of(const Packer *packer, uint32_t function) {
    return &packer->sums.items[packer->functions.items[function].owner];
}

static void group_by_sums(Matcher *matcher) {
    for (size_t i = 0; i < matcher->links.count; i++) {
        Link *link = &matcher->links.items[i];
        link->key = key_of(sum_of(matcher->packer, link->first)->host,
                           sum_of(matcher->packer, link->second)->host);
    }
    sort_links(&matcher->links);
}

static size_t group_end(const Matcher *matcher, size_t start) {
    size_t end = start + 1;
    while (end < matcher->links.count &&
           matcher->links.items[end].key == matcher->links.items[start].key) {
        end++;
    }
    return end;
}

static Num power_above(NumPool *numbers, Num bound) {
    return num_power_of_two(numbers, num_width(bound));
}

// Solves the links of one sum with this bound, taking loose pairs while their margins fit.
static void choose_pairs(Matcher *matcher, size_t start, size_t end, Num bound) {
    Packer *packer = matcher->packer;
    Builder *builder = packer->builder;
    uint32_t loose = 0;
    matcher->round++;
    matcher->pairs.count = 0;
    for (size_t i = start; i < end; i++) {
        Link link = matcher->links.items[i];
        BitFunction *f = &packer->functions.items[link.first];
        BitFunction *g = &packer->functions.items[link.second];
        Pair pair = {
            .functions = {f, g},
            .weights = {num_mul(builder->numbers, f->weight, sum_of(packer, link.first)->scale),
                        num_mul(builder->numbers, g->weight, sum_of(packer, link.second)->scale)}};
        if (f->round == matcher->round || g->round == matcher->round ||
            !pair_solve(builder, &pair)) {
            continue;
        }
        if (pair.is_loose) {
            Num wider = num_add(builder->numbers, bound, pair.slack);
            if (num_width(wider) + loose + 1 >= num_width(builder->modulus)) {
                continue;
            }
            bound = wider;
            loose++;
        }
        f->round = g->round = matcher->round;
        BUILDER_PUSH(builder, &matcher->pairs, pair);
    }
    matcher->margin = power_above(builder->numbers, bound);
}

static void try_fusing(Matcher *matcher, size_t start, size_t end, size_t fewest_pairs) {
    Packer *packer = matcher->packer;
    NumPool *numbers = packer->builder->numbers;
    BitSum *low = &packer->sums.items[matcher->links.items[start].key >> 32];
    BitSum *high = &packer->sums.items[(uint32_t)matcher->links.items[start].key];
    if (low == high || low->is_fused || high->is_fused || end - start < fewest_pairs) {
        return;
    }
    Num scale = power_above(numbers, low->bound);
    Num bound = num_add(numbers, low->bound, num_mul(numbers, scale, high->bound));
    if (num_compare(bound, packer->builder->modulus) >= 0) {
        return;
    }
    high->scale = scale;
    choose_pairs(matcher, start, end, bound);
    if (matcher->pairs.count < fewest_pairs) {
        high->scale = NUM_ONE;
        return;
    }
    low->zero = pack_combine(packer, low->zero, high->zero, scale);
    low->bound = bound;
    low->is_changed = low->is_fused = high->is_fused = true;
    high->host = low->host;
}

// The pairs' wires are the newest, so the terms stay in order.
static void pack_sum(Matcher *matcher, BitSum *sum) {
    Packer *packer = matcher->packer;
    Builder *builder = packer->builder;
    size_t room = sum->zero->count + matcher->pairs.count;
    Linear *packed = arena_alloc(&packer->arena, 1, sizeof(Linear) + room * sizeof(LinearTerm));
    if (!packed) {
        diag_out_of_memory(builder->diag);
        return;
    }
    packed->constant = sum->zero->constant;
    for (uint32_t i = 0; i < sum->zero->count; i++) {
        Wire wire = sum->zero->terms[i].wire;
        const BitFunction *function = pack_summand(packer, wire);
        if (function && function->round == matcher->round) {
            packer->wires[wire].is_gone = true;
            packer->roles[function->equation] = EQUATION_DROPPED;
        } else {
            packed->terms[packed->count++] = sum->zero->terms[i];
        }
    }
    Num margin = matcher->margin;
    builder->scratch = &matcher->temporary;
    for (size_t i = 0; i < matcher->pairs.count; i++) {
        const Pair *pair = &matcher->pairs.items[i];
        packed->terms[packed->count++] =
            (LinearTerm){NUM_ONE, pair_constrain(builder, pair, margin)};
        margin = num_shift_left(builder->numbers, margin, pair->is_loose);
    }
    builder->scratch = NULL;
    arena_clear(&matcher->temporary);
    sum->zero = packed;
    sum->is_changed = true;
    packer->pairs += matcher->pairs.count;
}

static void fuse_sums(Matcher *matcher, size_t fewest_pairs) {
    const Diag *diag = matcher->packer->builder->diag;
    for (size_t start = 0, end = 0; start < matcher->links.count && diag_ok(diag); start = end) {
        end = group_end(matcher, start);
        try_fusing(matcher, start, end, fewest_pairs);
    }
}

static void pack_sums(Matcher *matcher) {
    const Diag *diag = matcher->packer->builder->diag;
    for (size_t start = 0, end = 0; start < matcher->links.count && diag_ok(diag); start = end) {
        uint64_t key = matcher->links.items[start].key;
        BitSum *sum = &matcher->packer->sums.items[(uint32_t)key];
        end = group_end(matcher, start);
        if (key >> 32 != (uint32_t)key) {
            continue;
        }
        choose_pairs(matcher, start, end, sum->bound);
        if (matcher->pairs.count) {
            pack_sum(matcher, sum);
        }
    }
}

void pack_match(Packer *packer) {
    Matcher matcher = {.packer = packer};
    for (size_t i = 0; i < packer->sums.count; i++) {
        weigh_sum(packer, &packer->sums.items[i]);
    }
    link_by_shared_inputs(&matcher);
    link_small_functions(&matcher);
    group_by_sums(&matcher);
    fuse_sums(&matcher, MANY_PAIRS);
    fuse_sums(&matcher, 1);
    group_by_sums(&matcher);
    pack_sums(&matcher);
    VEC_FREE(&matcher.links);
    VEC_FREE(&matcher.pairs);
    arena_free(&matcher.temporary);
}
