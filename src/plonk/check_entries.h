// The entries of one lookup table, as a set.
#ifndef ASSIGNER_PLONK_CHECK_ENTRIES_H
#define ASSIGNER_PLONK_CHECK_ENTRIES_H

#include "plonk/check_subject.h"
#include "support/hash.h"

// Starts as {0}.
typedef struct {
    size_t entry_limbs;
    VEC(Limb) entries;
    HashIndex index;
} EntrySet;

// Reads the circuit's lookup table of this index, and checks the prover's rules for tables.
MUST_USE bool entries_collect(EntrySet *set, const CheckSubject *subject, size_t table);

// `entry` is as many plain elements as the table is wide.
bool entries_contain(const EntrySet *set, const Limb *entry);

void entries_free(EntrySet *set);

#endif
