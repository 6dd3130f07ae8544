// One answer. Everything that packing relies on is read off the equations, and each step keeps
// their solutions:
// - A wire is a bit by a constraint w * w = w, or as a function of such bits. Those constraints
//   stay, except for outputs that nothing but sums reads.
// - Expanding definitions, and subtracting one sum from another, are row operations. A definition
//   is dropped only with every mention of its wire.
// - Sums E and F become E + s * F, with |E| < s and the whole below the modulus for all bits. So it
//   is zero as an integer, s divides E, and both are zero.
// - A pair's wire has one value, which is that of the two terms that it replaces; or it has a
//   second one, which its sum cannot absorb (pair.h).
//
// Only the given bits are taken on trust, and no such trust may rest on itself. A caller is given
// just the results that their unit checks by w * w = w, which holds whatever the ports are. So the
// caller's solutions on its kept wires do not change, and among those are all ports and results. A
// unit is given the ports that its caller shows to be bits. Call by call, they are bits as they
// were before packing, so the instance has the same solutions as before too.
#include "backend/r1cs/pack/pack.h"

#include <string.h>

#include "backend/r1cs/pack/packer.h"

static bool mentions_gone(const Packer *packer, uint32_t equation) {
    const Linear *linear = packer->builder->equations.items[equation].rest;
    bool mentions = false;
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        mentions = mentions || packer->wires[linear->terms[i].wire].is_gone;
    }
    return mentions;
}

static void drop_definitions(Packer *packer) {
    for (size_t i = 0; i < packer->definitions.count; i++) {
        Definition definition = packer->definitions.items[i];
        if (mentions_gone(packer, definition.equation)) {
            packer->wires[definition.wire].is_gone = true;
            packer->roles[definition.equation] = EQUATION_DROPPED;
        }
    }
}

static void rewrite_sums(Packer *packer) {
    Builder *builder = packer->builder;
    for (size_t i = 0; i < packer->sums.count; i++) {
        const BitSum *sum = &packer->sums.items[i];
        if (sum->host != i) {
            packer->roles[sum->equation] = EQUATION_DROPPED;
        } else if (sum->is_changed || mentions_gone(packer, sum->equation)) {
            Linear *copy = builder_new_linear(builder, sum->zero->count);
            if (copy) {
                memcpy(copy, sum->zero, sizeof(Linear) + sum->zero->count * sizeof(LinearTerm));
            }
            builder->equations.items[sum->equation].rest = copy;
        }
    }
}

static void remove_dropped(Packer *packer, size_t old_count) {
    Builder *builder = packer->builder;
    size_t count = 0;
    for (size_t i = 0; i < builder->equations.count; i++) {
        if (i >= old_count || packer->roles[i] != EQUATION_DROPPED) {
            builder->equations.items[count++] = builder->equations.items[i];
        }
    }
    builder->equations.count = count;
}

static size_t count_summands(const Packer *packer) {
    size_t count = 0;
    for (size_t i = 0; i < packer->functions.count; i++) {
        count += !packer->wires[packer->functions.items[i].out].is_pinned;
    }
    return count;
}

static void run_steps(Packer *packer) {
    Builder *builder = packer->builder;
    size_t old_count = builder->equations.count;
    pack_find_functions(packer);
    if (!diag_ok(builder->diag) || count_summands(packer) < 2 ||
        !accumulator_init(&packer->collected, builder)) {
        return;
    }
    pack_find_sums(packer);
    if (diag_ok(builder->diag)) {
        pack_separate_sums(packer);
    }
    if (diag_ok(builder->diag)) {
        pack_match(packer);
    }
    if (diag_ok(builder->diag) && packer->pairs) {
        drop_definitions(packer);
        rewrite_sums(packer);
        remove_dropped(packer, old_count);
    }
}

void r1cs_pack(Builder *builder, const Wire *kept, size_t kept_count, const WireList *given_bits) {
    Packer packer = {.builder = builder};
    packer.wires = ARENA_NEW(&packer.arena, PackWire, builder_wire_count(builder));
    packer.roles = ARENA_NEW(&packer.arena, uint8_t, builder->equations.count);
    if (!packer.wires || !packer.roles) {
        diag_out_of_memory(builder->diag);
    } else if (diag_ok(builder->diag)) {
        for (size_t i = 0; i < kept_count; i++) {
            packer.wires[kept[i]].is_pinned = true;
        }
        for (size_t i = 0; i < given_bits->count; i++) {
            packer.wires[given_bits->items[i]].is_bit = true;
        }
        run_steps(&packer);
    }
    VEC_FREE(&packer.functions);
    VEC_FREE(&packer.definitions);
    VEC_FREE(&packer.sums);
    accumulator_free(&packer.collected);
    arena_free(&packer.arena);
}
