#include "front/llvm/loader.h"

enum { ALIGNMENT = 8 };

_Noreturn void loader_out_of_memory(Loader *loader) {
    diag_out_of_memory(loader->diag);
    loader->job->finish(loader->job);
}

void *keep_alloc(Loader *loader, size_t count, size_t size) {
    IrJob *job = loader->job;
    size_t start = (job->answer.used + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    size_t bytes = 0;
    size_t end = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || __builtin_add_overflow(start, bytes, &end) ||
        end > job->region_size) {
        job->answer.is_region_full = true;
        job->finish(job);
    }
    job->answer.used = end;
    return job->region + start;
}

char *keep_text(Loader *loader, const char *text, size_t length) {
    char *copy = KEEP(loader, char, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *keep_format(Loader *loader, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    loader_require(loader, !text.failed);
    char *kept = keep_text(loader, text.items, text.count);
    text_free(&text);
    return kept;
}

void *scratch_alloc(Loader *loader, size_t count, size_t size) {
    void *items = arena_alloc(&loader->scratch, count, size);
    loader_require(loader, items != NULL);
    return items;
}

// Neighbours in memory are looked up together, so they get neighbouring slots.
static uint64_t hash_pointer(const void *key) {
    return hash_mix(0, (uintptr_t)key / 4096) + (uintptr_t)key % 4096 / 16;
}

static MapEntry *find_entry(const PointerMap *map, const void *key) {
    HashProbe probe = hash_probe(&map->index, hash_pointer(key));
    for (uint32_t id = 0; hash_next(&probe, &id);) {
        if (map->entries.items[id].key == key) {
            return &map->entries.items[id];
        }
    }
    return NULL;
}

void *map_get(const PointerMap *map, const void *key) {
    const MapEntry *entry = find_entry(map, key);
    return entry ? entry->value : NULL;
}

void map_set(Loader *loader, PointerMap *map, const void *key, void *value) {
    MapEntry *entry = find_entry(map, key);
    if (entry) {
        entry->value = value;
        return;
    }
    uint32_t id = (uint32_t)map->entries.count;
    loader_require(loader, VEC_PUSH(&map->entries, (MapEntry){key, value}) &&
                               hash_insert(&map->index, hash_pointer(key), id));
}

void map_free(PointerMap *map) {
    hash_free(&map->index);
    VEC_FREE(&map->entries);
}
