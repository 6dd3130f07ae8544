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

#ifdef __cplusplus
}
#endif

#endif
