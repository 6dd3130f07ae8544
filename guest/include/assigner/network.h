// Batcher's odd-even merge sort: pairs of places which, each put in order, sort any array.
//
//     assigner_network pair = assigner_network_start(count, room);
//     while (assigner_network_next(&pair))
//         if (pair.high < count) order(pair.low, pair.high);
//
// The pairs are constants, even if the count is private.
#ifndef ASSIGNER_NETWORK_H
#define ASSIGNER_NETWORK_H

#include <stdbool.h>

#include "known.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    size_t low;
    size_t high;
    size_t places;
    size_t run;      // the length of the sorted runs that are being merged
    size_t distance; // between the places of a pair
    size_t next;     // the next candidate for `low`
} assigner_network;

// `room` is a constant that the count does not exceed.
assigner_network assigner_network_start(size_t count, size_t room);

bool assigner_network_next(assigner_network *network);

// Under a budget, a private count is cheaper with Shell's sort, whose pairs follow the elements:
//
//     for (assigner_shell pair = assigner_shell_start(count); pair.high < count;)
//         assigner_shell_next(&pair, count, order(pair.high - pair.gap, pair.high));
typedef struct {
    size_t gap;
    size_t high;
    size_t inserted; // where the element at `high` came from
} assigner_shell;

static inline bool assigner_shell_is_better(size_t count) {
    return __assigner_is_pooled() && !__assigner_is_certain(count);
}

// Starts a pass whose gap is odd, and some 3/8 of `wider`.
static inline assigner_shell assigner_shell_start(size_t wider) {
    size_t gap = wider * 3 / 8 | 1;
    assigner_shell pair = {gap, gap, gap};
    return pair;
}

static inline void assigner_shell_next(assigner_shell *pair, size_t count, bool has_swapped) {
    if (has_swapped && pair->high >= 2 * pair->gap) {
        pair->high -= pair->gap;
    } else if (pair->inserted + 1 == count && pair->gap > 1) {
        *pair = assigner_shell_start(pair->gap);
    } else {
        pair->high = ++pair->inserted;
    }
}

#ifdef __cplusplus
}
#endif

#endif
