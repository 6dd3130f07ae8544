// Where the constraints of a node should go. That never changes what they say.
#ifndef ASSIGNER_TRACE_REGION_H
#define ASSIGNER_TRACE_REGION_H

#include <stdint.h>

#include "support/vec.h"

#define ANY_PROVER UINT32_MAX // for checks on inputs, which go to the prover that reads them

typedef struct {
    uint32_t degree; // if not 0, its equations may become one gate of at most this degree
    uint32_t prover;
} TraceRegion;

// Empty while everything is in region 0, which is {0}.
typedef VEC(TraceRegion) RegionList;

static inline TraceRegion region_at(const RegionList *regions, uint32_t index) {
    return index < regions->count ? regions->items[index] : (TraceRegion){0};
}

#endif
