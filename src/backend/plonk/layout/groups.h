// Gathers the gates of each region that may be fused, and finds the wires that only it uses.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_GROUPS_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_GROUPS_H

#include "backend/plonk/layout/layout.h"

typedef struct {
    Span gates; // in `gates`
    uint32_t degree;
} Group;

// Starts as {0}, and stays so if the builder has no such region.
typedef struct {
    VEC(Group) groups;
    VEC(uint32_t) gates;  // of the builder, group after group
    VEC(uint32_t) owners; // by wire
} Groups;

#define OWNED_BY_MANY UINT32_MAX

MUST_USE bool groups_find(Groups *groups, const Builder *builder, const WireList *shared);
void groups_free(Groups *groups);

// For a wire of a group's gate: whether nothing outside the group mentions it.
static inline bool groups_is_local(const Groups *groups, Wire wire) {
    return groups->owners.items[wire] != OWNED_BY_MANY;
}

static inline Span gate_equations(const Builder *builder, size_t gate) {
    uint32_t first = gate ? builder->gate_ends.items[gate - 1] : 0;
    return (Span){first, builder->gate_ends.items[gate] - first};
}

#endif
