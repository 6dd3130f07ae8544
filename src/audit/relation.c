// Learns from a lookup table's entries which columns are a function of the others.
#include <string.h>

#include "audit/system.h"

static uint64_t hash_key(const Relation *relation, const Num *key) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < relation->key_width; i++) {
        hash = hash_mix(hash, key[i].word);
    }
    return hash;
}

const Num *relation_find(const Relation *relation, const Num *key) {
    HashProbe probe = hash_probe(&relation->index, hash_key(relation, key));
    for (uint32_t id = 0; hash_next(&probe, &id);) {
        const Num *entry = relation->cells.items + (size_t)id * relation->width;
        if (memcmp(entry, key, relation->key_width * sizeof *key) == 0) {
            return entry;
        }
    }
    return NULL;
}

// False if two different entries share a key.
static bool index_by_key(System *system, Relation *relation) {
    hash_free(&relation->index);
    relation->index = (HashIndex){0};
    for (uint32_t id = 0; (size_t)id * relation->width < relation->cells.count; id++) {
        const Num *entry = relation->cells.items + (size_t)id * relation->width;
        const Num *twin = relation_find(relation, entry);
        if (twin && memcmp(twin, entry, relation->width * sizeof *entry) != 0) {
            return false;
        }
        if (!twin && !hash_insert(&relation->index, hash_key(relation, entry), id)) {
            diag_out_of_memory(system->diag);
        }
    }
    return true;
}

void relation_index(System *system, Relation *relation) {
    relation->key_width = 1;
    while (!index_by_key(system, relation)) {
        relation->key_width++;
    }
}
