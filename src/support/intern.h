// Growable arrays that hold one item for each key, in the order of arrival.
//
// An item's key is its members from `first` to `last`. They are compared as bytes, so there must be
// no padding among them; but a `first` of type `const char *` is compared as a string.
#ifndef ASSIGNER_SUPPORT_INTERN_H
#define ASSIGNER_SUPPORT_INTERN_H

#include <string.h>

#include "support/hash.h"
#include "support/vec.h"

// Starts as {0}. It reads like a VEC.
#define INTERNED(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
        HashIndex index;                                                                           \
    }

// The stored item that has the key of `*item`, or NULL. `set` is evaluated more than once.
#define INTERN_FIND(set, item, first, last)                                                        \
    intern_find(&(set)->index, (set)->items, INTERN_KEY(set, item, first, last))

// The same, after appending a copy of `*item` if there is none. NULL when out of memory.
#define INTERN(set, item, first, last)                                                             \
    intern_add(&(set)->index, (void *)&(set)->items, &(set)->count, &(set)->capacity,              \
               INTERN_KEY(set, item, first, last))

#define INTERN_FREE(set) (VEC_FREE(set), hash_free(&(set)->index))

// The rest serves the macros. It is inlined, so that a key's layout is a constant.

typedef struct {
    const char *item;
    size_t item_size;
    size_t start;
    size_t end;
    bool has_string;
} InternKey;

#define INTERN_KEY(set, item, first, last)                                                         \
    ((InternKey){(const char *)(true ? (item) : (set)->items), sizeof *(item),                     \
                 offsetof(__typeof__(*(item)), first),                                             \
                 offsetof(__typeof__(*(item)), last) + sizeof(__typeof__((item)->last)),           \
                 _Generic((item)->first, const char *: true, default: false)})

#define INTERN_INLINE static inline __attribute__((always_inline))

INTERN_INLINE const char *intern_string(const char *item, InternKey key) {
    return key.has_string ? *(const char *const *)(item + key.start) : "";
}

INTERN_INLINE void *intern_probe(const HashIndex *index, void *items, InternKey key,
                                 uint64_t *hash) {
    const char *string = intern_string(key.item, key);
    const size_t from = key.start + (key.has_string ? sizeof string : 0);
    *hash = key.has_string ? hash_bytes(string, strlen(string)) : 0;
    for (size_t at = from; at < key.end; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, key.item + at, key.end - at < sizeof word ? key.end - at : sizeof word);
        *hash = hash_mix(*hash, word);
    }
    HashProbe probe = hash_probe(index, *hash);
    for (uint32_t id = 0; items && hash_next(&probe, &id);) {
        char *known = (char *)items + id * key.item_size;
        if (memcmp(known + from, key.item + from, key.end - from) == 0 &&
            (!key.has_string || strcmp(intern_string(known, key), string) == 0)) {
            return known;
        }
    }
    return NULL;
}

INTERN_INLINE void *intern_find(const HashIndex *index, void *items, InternKey key) {
    uint64_t hash = 0;
    return intern_probe(index, items, key, &hash);
}

// `array` is the address of the array's pointer.
INTERN_INLINE void *intern_add(HashIndex *index, void *array, size_t *count, size_t *capacity,
                               InternKey key) {
    uint64_t hash = 0;
    char *items = NULL;
    memcpy((void *)&items, array, sizeof items);
    void *known = intern_probe(index, items, key, &hash);
    if (known) {
        return known;
    }
    if (((!items || *count == *capacity) &&
         !vec_grow(array, capacity, *count + 1, key.item_size)) ||
        !hash_insert(index, hash, (uint32_t)*count)) {
        return NULL;
    }
    memcpy((void *)&items, array, sizeof items);
    return memcpy(items + (*count)++ * key.item_size, key.item, key.item_size);
}

#endif
