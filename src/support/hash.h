// A hash index from hashes to 32-bit ids, for keys that intern.h cannot hold. The caller keeps
// the keys and compares them:
//
//     HashProbe probe = hash_probe(&index, hash);
//     for (uint32_t id; hash_next(&probe, &id);) { if (same(items[id], key)) return id; }
//     hash_insert(&index, hash, new_id);
#ifndef ASSIGNER_SUPPORT_HASH_H
#define ASSIGNER_SUPPORT_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t hash;
    uint32_t id_plus_one; // 0 in an empty slot
} HashSlot;

// Starts as {0}.
typedef struct {
    HashSlot *slots;
    size_t mask;
    size_t count;
} HashIndex;

typedef struct {
    const HashIndex *index;
    size_t at;
    uint32_t hash;
} HashProbe;

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

uint64_t hash_bytes(const void *bytes, size_t size);

static inline HashProbe hash_probe(const HashIndex *index, uint64_t hash) {
    return (HashProbe){index, (uint32_t)hash & index->mask, (uint32_t)hash};
}

static inline bool hash_next(HashProbe *probe, uint32_t *id) {
    const HashSlot *slots = probe->index->slots;
    while (slots && slots[probe->at].id_plus_one) {
        HashSlot slot = slots[probe->at];
        probe->at = (probe->at + 1) & probe->index->mask;
        if (slot.hash == probe->hash) {
            *id = slot.id_plus_one - 1;
            return true;
        }
    }
    return false;
}

// False when out of memory.
bool hash_insert(HashIndex *index, uint64_t hash, uint32_t id);
void hash_free(HashIndex *index);

#endif
