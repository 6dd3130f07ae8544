// Keeps halo2's public parameters, which depend only on the field and the height and are slow to
// make. Nothing here fails: without a usable cache, they are made again.
#ifndef ASSIGNER_HALO2_CACHE_H
#define ASSIGNER_HALO2_CACHE_H

#include "halo2/bridge.h"

typedef struct {
    const char *folder; // NULL for assigner's in the user's cache folder
    BridgeField field;
    uint32_t height_bits;
} CacheEntry;

// Whether a sound file was there. If so, the empty `parameters` now holds its contents.
bool cache_load(CacheEntry entry, Text *parameters);

void cache_store(CacheEntry entry, const Text *parameters);

#endif
