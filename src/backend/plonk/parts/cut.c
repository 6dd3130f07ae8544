#include "backend/plonk/parts/cut.h"

#include "backend/plonk/parts/constraints.h"

#define SEVERAL UINT32_MAX

uint32_t provers_count(const Builder *builder) {
    uint32_t last = 0;
    for (size_t i = 0; i < builder->regions.count; i++) {
        uint32_t prover = builder->regions.items[i].prover;
        last = prover != ANY_PROVER && prover > last ? prover : last;
    }
    return last + 1;
}

static void set_marks(uint32_t *marks, const WireList *wires, uint32_t mark) {
    for (size_t i = 0; i < wires->count; i++) {
        marks[wires->items[i]] = mark;
    }
}

static void mark_public(const Cut *cut, uint32_t *marks, uint32_t mark) {
    set_marks(marks, &cut->builder->public_inputs, mark);
    if (cut->public_results) {
        set_marks(marks, &cut->builder->results, mark);
    }
}

static uint32_t *new_marks(const Builder *builder) {
    uint32_t *marks = calloc((size_t)builder_wire_count(builder) + 1, sizeof *marks);
    if (!marks) {
        diag_out_of_memory(builder->diag);
    }
    return marks;
}

// A wire's reader is 0 for none, a prover plus one, or SEVERAL.
static void find_shared(Cut *cut, uint32_t *readers) {
    const Builder *whole = &cut->whole;
    WireList wires = {0};
    for (size_t i = 0; i < cut->provers.count; i++) {
        uint32_t reader = cut->provers.items[i] + 1;
        constraint_wires(whole, i, &wires);
        for (size_t k = 0; k < wires.count; k++) {
            uint32_t *known = &readers[wires.items[k]];
            *known = *known && *known != reader ? SEVERAL : reader;
        }
    }
    VEC_FREE(&wires);
    mark_public(cut, readers, 0);
    for (size_t i = 0; i < whole->constants.count; i++) {
        readers[whole->constants.items[i].wire] = 0;
    }
    for (Wire wire = 0; wire < builder_wire_count(whole); wire++) {
        if (readers[wire] == SEVERAL) {
            BUILDER_PUSH(whole, &cut->shared, wire);
        }
    }
}

bool cut_init(Cut *cut, Builder *builder, bool public_results, const uint32_t *owners) {
    *cut = (Cut){.builder = builder, .public_results = public_results};
    builder_end_gate(builder);
    bool done = (VEC_RESIZE(&cut->provers, constraint_count(builder)) ||
                 diag_out_of_memory(builder->diag)) &&
                partition_constraints(builder, owners, cut->provers.items);
    cut->whole = constraints_take(builder);
    uint32_t *readers = done ? new_marks(builder) : NULL;
    if (readers) {
        find_shared(cut, readers);
    }
    free(readers);
    return diag_ok(builder->diag);
}

bool cut_list_wires(const Cut *cut, uint32_t prover, WireList *held) {
    uint32_t *is_listed = new_marks(cut->builder);
    WireList wires = {0};
    held->count = 0;
    for (size_t i = 0; is_listed && i < cut->provers.count; i++) {
        if (cut->provers.items[i] == prover) {
            constraint_wires(&cut->whole, i, &wires);
            set_marks(is_listed, &wires, true);
        }
    }
    for (Wire wire = 0; is_listed && wire < builder_wire_count(&cut->whole); wire++) {
        if (is_listed[wire]) {
            BUILDER_PUSH(cut->builder, held, wire);
        }
    }
    VEC_FREE(&wires);
    free(is_listed);
    return diag_ok(cut->builder->diag);
}

static void copy_part(Cut *cut, uint32_t prover, uint32_t *is_read) {
    const Builder *whole = &cut->whole;
    WireList wires = {0};
    for (size_t i = 0; i < cut->provers.count; i++) {
        if (cut->provers.items[i] == prover) {
            constraint_copy(cut->builder, whole, i);
            constraint_wires(whole, i, &wires);
            set_marks(is_read, &wires, true);
        }
    }
    VEC_FREE(&wires);
    mark_public(cut, is_read, true);
    for (size_t i = 0; i < whole->constants.count; i++) {
        if (is_read[whole->constants.items[i].wire]) {
            BUILDER_PUSH(cut->builder, &cut->builder->fixed, whole->constants.items[i]);
        }
    }
}

bool cut_select(Cut *cut, uint32_t prover) {
    Builder previous = constraints_take(cut->builder);
    builder_free(&previous);
    uint32_t *is_read = new_marks(cut->builder);
    if (is_read) {
        copy_part(cut, prover, is_read);
    }
    free(is_read);
    return diag_ok(cut->builder->diag);
}

void cut_free(Cut *cut) {
    builder_free(&cut->whole);
    VEC_FREE(&cut->provers);
    VEC_FREE(&cut->shared);
}
