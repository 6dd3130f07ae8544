// The entries of one lookup table, as a set.
#ifndef ASSIGNER_BACKEND_PLONK_CHECK_ENTRIES_H
#define ASSIGNER_BACKEND_PLONK_CHECK_ENTRIES_H

#include "backend/plonk/check/subject.h"
#include "support/hash.h"

// Starts as {0}.
typedef struct {
    size_t entry_limbs;
    VEC(Limb) entries;
    // If a table of one column starts 0, 1, 2, ..., those entries are counted and not indexed.
    size_t counted;
    HashIndex index;
} EntrySet;

// Reads the circuit's lookup table of this index, and checks the prover's rules for tables.
MUST_USE bool entries_collect(EntrySet *set, const CheckSubject *subject, size_t table);

// How many of `count` consecutive entries come before the first that the set lacks. Each is as many
// plain elements as the table is wide.
uint32_t entries_count_known(const EntrySet *set, const Limb *entries, uint32_t count);

void entries_free(EntrySet *set);

#endif
