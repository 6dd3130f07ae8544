#include "backend/plonk/parts/constraints.h"

typedef enum { KIND_GATE, KIND_RANGE, KIND_AND, KIND_TABLE, KIND_FIXED } Kind;

size_t constraint_count(const Builder *builder) {
    return builder->gate_ends.count + builder->ranges.count + builder->ands.count +
           builder->table_checks.count + builder->fixed.count;
}

// Leaves the index among those of its kind.
static Kind locate(const Builder *builder, size_t *index) {
    const size_t counts[] = {builder->gate_ends.count, builder->ranges.count, builder->ands.count,
                             builder->table_checks.count};
    Kind kind = KIND_GATE;
    while (kind < KIND_FIXED && *index >= counts[kind]) {
        *index -= counts[kind++];
    }
    return kind;
}

static uint32_t first_equation(const Builder *builder, size_t gate) {
    return gate ? builder->gate_ends.items[gate - 1] : 0;
}

static void add_terms(const Builder *builder, const Linear *linear, WireList *wires) {
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        BUILDER_PUSH(builder, wires, linear->terms[i].wire);
    }
}

// The wire that a check is about.
static Wire subject(const Builder *builder, Kind kind, size_t index) {
    switch (kind) {
    case KIND_RANGE:
        return builder->ranges.items[index].wire;
    case KIND_AND:
        return builder->ands.items[index].result;
    case KIND_TABLE:
        return builder->table_checks.items[index].value;
    default:
        return builder->fixed.items[index].wire;
    }
}

void constraint_wires(const Builder *builder, size_t index, WireList *wires) {
    Kind kind = locate(builder, &index);
    wires->count = 0;
    if (kind == KIND_GATE) {
        for (size_t i = first_equation(builder, index); i < builder->gate_ends.items[index]; i++) {
            add_terms(builder, builder->equations.items[i].left, wires);
            add_terms(builder, builder->equations.items[i].right, wires);
            add_terms(builder, builder->equations.items[i].rest, wires);
        }
        return;
    }
    BUILDER_PUSH(builder, wires, subject(builder, kind, index));
    if (kind == KIND_AND) {
        BUILDER_PUSH(builder, wires, builder->ands.items[index].left);
        BUILDER_PUSH(builder, wires, builder->ands.items[index].right);
    } else if (kind == KIND_TABLE) {
        BUILDER_PUSH(builder, wires, builder->table_checks.items[index].entry);
    }
}

uint32_t constraint_tag(const Builder *builder, size_t index) {
    Kind kind = locate(builder, &index);
    uint32_t region = kind == KIND_GATE
                          ? builder_gate_region(builder, index)
                          : builder_wire_region(builder, subject(builder, kind, index));
    return region_at(&builder->regions, region).prover;
}

void constraint_copy(Builder *to, const Builder *from, size_t index) {
    switch (locate(from, &index)) {
    case KIND_GATE:
        for (size_t i = first_equation(from, index); i < from->gate_ends.items[index]; i++) {
            builder_equation(to, from->equations.items[i]);
        }
        to->region = builder_gate_region(from, index);
        builder_end_gate(to);
        to->region = 0;
        break;
    case KIND_RANGE:
        BUILDER_PUSH(to, &to->ranges, from->ranges.items[index]);
        break;
    case KIND_AND:
        BUILDER_PUSH(to, &to->ands, from->ands.items[index]);
        break;
    case KIND_TABLE:
        BUILDER_PUSH(to, &to->table_checks, from->table_checks.items[index]);
        break;
    case KIND_FIXED:
        BUILDER_PUSH(to, &to->fixed, from->fixed.items[index]);
        break;
    }
}

#define MOVE(member) (taken.member = builder->member, builder->member = empty.member)

Builder constraints_take(Builder *builder) {
    const Builder empty = {0};
    Builder taken;
    builder_init(&taken, builder->numbers, builder->modulus, builder->steps);
    MOVE(equations);
    MOVE(gate_ends);
    MOVE(gate_regions);
    MOVE(ranges);
    MOVE(ands);
    MOVE(table_checks);
    MOVE(fixed);
    MOVE(constants);
    return taken;
}
