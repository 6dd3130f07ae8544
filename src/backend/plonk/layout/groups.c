#include "backend/plonk/layout/groups.h"

enum { MOST_GATES = 1 << 14 }; // a longer region is left as it is

// An owner is a group counted from 1, or 0 before the wire is first seen.
static void claim(Groups *groups, Wire wire, uint32_t owner) {
    uint32_t *known = &groups->owners.items[wire];
    *known = !*known || *known == owner ? owner : OWNED_BY_MANY;
}

static void claim_linear(Groups *groups, const Linear *linear, uint32_t owner) {
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        claim(groups, linear->terms[i].wire, owner);
    }
}

static void claim_gate(Groups *groups, const Builder *builder, size_t gate, uint32_t owner) {
    Span equations = gate_equations(builder, gate);
    for (uint32_t i = 0; i < equations.count; i++) {
        Form zero = builder->equations.items[equations.first + i];
        claim_linear(groups, zero.left, owner);
        claim_linear(groups, zero.right, owner);
        claim_linear(groups, zero.rest, owner);
    }
}

static void share_list(Groups *groups, const WireList *wires) {
    for (size_t i = 0; wires && i < wires->count; i++) {
        claim(groups, wires->items[i], OWNED_BY_MANY);
    }
}

// Everything but a gate that can mention a wire.
static void share_the_rest(Groups *groups, const Builder *builder, const WireList *shared) {
    for (size_t i = 0; i < builder->ranges.count; i++) {
        claim(groups, builder->ranges.items[i].wire, OWNED_BY_MANY);
    }
    for (size_t i = 0; i < builder->ands.count; i++) {
        claim(groups, builder->ands.items[i].left, OWNED_BY_MANY);
        claim(groups, builder->ands.items[i].right, OWNED_BY_MANY);
        claim(groups, builder->ands.items[i].result, OWNED_BY_MANY);
    }
    for (size_t i = 0; i < builder->table_checks.count; i++) {
        claim(groups, builder->table_checks.items[i].entry, OWNED_BY_MANY);
        claim(groups, builder->table_checks.items[i].value, OWNED_BY_MANY);
    }
    for (size_t i = 0; i < builder->constants.count; i++) {
        claim(groups, builder->constants.items[i].wire, OWNED_BY_MANY);
    }
    for (size_t i = 0; i < builder->fixed.count; i++) {
        claim(groups, builder->fixed.items[i].wire, OWNED_BY_MANY);
    }
    share_list(groups, &builder->public_inputs);
    share_list(groups, &builder->results);
    share_list(groups, &builder->ports);
    share_list(groups, &builder->instance_wires);
    share_list(groups, shared);
}

// Turns each region's count of gates into its owner.
static bool open_groups(Groups *groups, const Builder *builder, uint32_t *regions) {
    uint32_t total = 0;
    for (size_t i = 0; i < builder->regions.count; i++) {
        Group group = {{total, 0}, builder->regions.items[i].degree};
        bool is_fused = group.degree && regions[i] && regions[i] <= MOST_GATES;
        if (is_fused && !VEC_PUSH(&groups->groups, group)) {
            return false;
        }
        total += is_fused ? regions[i] : 0;
        regions[i] = is_fused ? (uint32_t)groups->groups.count : OWNED_BY_MANY;
    }
    return !total || (VEC_RESIZE(&groups->gates, total) &&
                      VEC_RESIZE(&groups->owners, builder_wire_count(builder)));
}

// A region's gates need not be consecutive: those of its requirements come last of all.
bool groups_find(Groups *groups, const Builder *builder, const WireList *shared) {
    if (!builder->regions.count) {
        return true;
    }
    uint32_t *regions = calloc(builder->regions.count, sizeof *regions);
    for (size_t gate = 0; regions && gate < builder->gate_ends.count; gate++) {
        regions[builder_gate_region(builder, gate)]++;
    }
    bool done = regions && open_groups(groups, builder, regions);
    if (done && groups->groups.count) {
        for (uint32_t gate = 0; gate < builder->gate_ends.count; gate++) {
            uint32_t owner = regions[builder_gate_region(builder, gate)];
            claim_gate(groups, builder, gate, owner);
            if (owner != OWNED_BY_MANY) {
                Span *gates = &groups->groups.items[owner - 1].gates;
                groups->gates.items[gates->first + gates->count++] = gate;
            }
        }
        share_the_rest(groups, builder, shared);
    }
    free(regions);
    return done || diag_out_of_memory(builder->diag);
}

void groups_free(Groups *groups) {
    VEC_FREE(&groups->groups);
    VEC_FREE(&groups->gates);
    VEC_FREE(&groups->owners);
}
