#include "backend/plonk/check/entries.h"

#include <string.h>

#include "backend/plonk/check/windows.h"

enum { PREFETCHED_ENTRIES = 64 };

// One group of a table's columns, read from top to bottom.
typedef struct {
    const CheckSubject *subject;
    SelectorRule rule;
    Windows windows;
    WindowCell selector;
    WindowCell *columns;
    uint32_t width;
    uint32_t last_row; // that held an entry; 0 at first, which no table may use
} Group;

static uint64_t hash_entry(const EntrySet *set, const Limb *entry) {
    uint64_t hash = 0;
    for (size_t i = 0; i < set->entry_limbs; i++) {
        hash = hash_mix(hash, entry[i]);
    }
    return hash;
}

static bool same_entry(const EntrySet *set, const Limb *first, const Limb *second) {
    return memcmp(first, second, set->entry_limbs * sizeof(Limb)) == 0;
}

static bool is_counted(const EntrySet *set, const Limb *entry) {
    return entry[0] < set->counted && plonk_element_is(entry, set->entry_limbs, entry[0]);
}

static bool is_indexed(const EntrySet *set, const Limb *entry, uint64_t hash) {
    HashProbe probe = hash_probe(&set->index, hash);
    for (uint32_t id = 0; hash_next(&probe, &id);) {
        if (same_entry(set, set->entries.items + id * set->entry_limbs, entry)) {
            return true;
        }
    }
    return false;
}

// A large table misses the cache twice per entry. Each pass overlaps the misses of many entries.
static void prefetch(const EntrySet *set, const Limb *entries, uint32_t count, uint64_t *hashes) {
    for (uint32_t i = 0; i < count; i++) {
        hashes[i] = hash_entry(set, entries + i * set->entry_limbs);
        __builtin_prefetch(&set->index.slots[hash_probe(&set->index, hashes[i]).at]);
    }
    for (uint32_t i = 0; i < count; i++) {
        HashProbe probe = hash_probe(&set->index, hashes[i]);
        uint32_t id = 0;
        if (hash_next(&probe, &id)) {
            const Limb *stored = set->entries.items + id * set->entry_limbs;
            __builtin_prefetch(stored);
            __builtin_prefetch(stored + set->entry_limbs - 1);
        }
    }
}

uint32_t entries_count_known(const EntrySet *set, const Limb *entries, uint32_t count) {
    uint64_t hashes[PREFETCHED_ENTRIES];
    for (uint32_t i = 0; i < count; i++, entries += set->entry_limbs) {
        if (set->index.count && i % PREFETCHED_ENTRIES == 0) {
            prefetch(set, entries, plonk_block_rows(i, count, PREFETCHED_ENTRIES), hashes);
        }
        if (!is_counted(set, entries) &&
            !(set->index.count && is_indexed(set, entries, hashes[i % PREFETCHED_ENTRIES]))) {
            return i;
        }
    }
    return count;
}

static bool add_entry(EntrySet *set, Group *group, uint32_t row) {
    const CheckSubject *subject = group->subject;
    const size_t limbs = group->windows.limbs;
    if (row == 0) {
        return CHECK_VIOLATED(subject, "lookup table %zu, row 0: a table must not use this row",
                              group->rule.number);
    }
    if (!VEC_RESERVE(&set->entries, set->entries.count + set->entry_limbs)) {
        return diag_out_of_memory(subject->diag);
    }
    Limb *entry = set->entries.items + set->entries.count;
    for (uint32_t i = 0; i < group->width; i++) {
        memcpy(entry + i * limbs, windows_read(&group->windows, group->columns[i], row),
               limbs * sizeof(Limb));
    }
    const bool follows_an_entry = group->last_row && group->last_row == row - 1;
    group->last_row = row;
    if (follows_an_entry && same_entry(set, entry - set->entry_limbs, entry)) {
        return true;
    }
    if (group->width == 1 && !set->index.count && plonk_element_is(entry, limbs, set->counted)) {
        set->counted++;
        set->entries.count += set->entry_limbs;
        return true;
    }
    const uint64_t hash = hash_entry(set, entry);
    if (is_counted(set, entry) || is_indexed(set, entry, hash)) {
        return CHECK_VIOLATED(
            subject, "lookup table %zu, row %u: it repeats an entry that is not directly above it",
            group->rule.number, row);
    }
    const uint32_t id = (uint32_t)(set->counted + set->index.count);
    set->entries.count += set->entry_limbs;
    return hash_insert(&set->index, hash, id) || diag_out_of_memory(subject->diag);
}

static bool scan_group(EntrySet *set, Group *group) {
    Windows *windows = &group->windows;
    for (uint32_t row = 0; row < windows->table->padded_rows;) {
        const uint32_t end = windows_seek(windows, row);
        const Limb *selector = windows_read(windows, group->selector, row);
        for (; row < end; row++, selector += windows->limbs) {
            if (!plonk_element_is(selector, windows->limbs, 0) &&
                !(check_selector(group->subject, &group->rule, row, selector) &&
                  add_entry(set, group, row))) {
                return false;
            }
        }
    }
    return true;
}

static bool collect_group(EntrySet *set, Group group, const Cell *columns) {
    group.columns = calloc(group.width, sizeof *group.columns);
    bool ok = group.columns && windows_add(&group.windows, &group.selector,
                                           plonk_cell(COLUMN_SELECTOR, group.rule.selector, 0));
    for (uint32_t i = 0; ok && i < group.width; i++) {
        ok = windows_add(&group.windows, &group.columns[i], columns[i]);
    }
    ok = ok && windows_allocate(&group.windows) ? scan_group(set, &group)
                                                : diag_out_of_memory(group.subject->diag);
    windows_free(&group.windows);
    free(group.columns);
    return ok;
}

bool entries_collect(EntrySet *set, const CheckSubject *subject, size_t table) {
    const LookupTable lookup_table = subject->circuit->tables.items[table];
    const Cell *columns = subject->circuit->cells.items + lookup_table.columns.first;
    const Group group = {.subject = subject,
                         .rule = {.name = "lookup table",
                                  .number = table + 1,
                                  .selector = lookup_table.selector,
                                  .is_boolean = true,
                                  .end_row = subject->table->rows},
                         .windows.table = subject->table,
                         .width = lookup_table.width};
    set->entry_limbs = group.width * subject->table->field->limbs;
    for (uint32_t first = 0; first < lookup_table.columns.count; first += group.width) {
        if (!collect_group(set, group, columns + first)) {
            return false;
        }
    }
    return true;
}

void entries_free(EntrySet *set) {
    VEC_FREE(&set->entries);
    hash_free(&set->index);
}
