#include "support/hash.h"

#include <stdlib.h>

#include "support/checksum.h"

uint64_t hash_bytes(const void *bytes, size_t size) {
    return checksum_bytes(bytes, size);
}

static void place(HashIndex *index, HashSlot slot) {
    size_t at = slot.hash & index->mask;
    while (index->slots[at].id_plus_one) {
        at = (at + 1) & index->mask;
    }
    index->slots[at] = slot;
    index->count++;
}

static bool grow(HashIndex *index) {
    enum { SMALLEST = 16 };
    size_t size = index->slots ? 2 * (index->mask + 1) : SMALLEST;
    HashIndex larger = {calloc(size, sizeof(HashSlot)), size - 1, 0};
    if (!larger.slots) {
        return false;
    }
    for (size_t i = 0; index->slots && i <= index->mask; i++) {
        if (index->slots[i].id_plus_one) {
            place(&larger, index->slots[i]);
        }
    }
    free(index->slots);
    *index = larger;
    return true;
}

bool hash_insert(HashIndex *index, uint64_t hash, uint32_t id) {
    if ((!index->slots || 3 * index->count > 2 * index->mask) && !grow(index)) {
        return false;
    }
    place(index, (HashSlot){(uint32_t)hash, id + 1});
    return true;
}

void hash_free(HashIndex *index) {
    free(index->slots);
    *index = (HashIndex){0};
}
