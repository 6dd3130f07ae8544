// Each unit is converted once. Its ports and results stay wires on both sides, so an instance can
// be given the caller's own.
#include "backend/r1cs/build/build.h"

#include "backend/r1cs/build/convert.h"
#include "backend/r1cs/pack/pack.h"

// What the top knows of one of its builder's wires.
typedef struct {
    uint32_t instance; // plus one: the last that was given the wire
    Wire latest;       // what that one got for it: the wire, or a copy
    Wire copy;         // plus one, if it has one
    bool is_result;    // of an instance
} Sharing;

typedef struct {
    R1csBuild *build;
    Builder *builder;
    Converter converter;
    VEC(WireList) checked_results; // by unit: the places, among its results, of checked bits
    VEC(Sharing) sharing;          // empty without instances
    WireList given_bits;
} Top;

static void find_checked_results(Converter *converter, WireList *places) {
    Builder *builder = converter->builder;
    const size_t first = 1 + builder->ports.count;
    for (size_t i = 0; i < builder->equations.count; i++) {
        Wire bit = r1cs_checked_bit(builder->equations.items[i]);
        if (converter_has_number(converter, bit) && converter_number(converter, bit) >= first) {
            BUILDER_PUSH(builder, places, converter_number(converter, bit) - (uint32_t)first);
        }
    }
}

// Nothing would tie a spread port's word to the caller's.
static bool has_loose_port(Converter *converter, size_t shared_count) {
    const InputWireList *inputs = builder_inputs(converter->builder);
    bool is_loose = false;
    for (size_t i = 0; i < inputs->count; i++) {
        Wire wire = inputs->items[i].wire;
        is_loose = is_loose || (converter_has_number(converter, wire) &&
                                converter_number(converter, wire) > shared_count);
    }
    return is_loose;
}

static void convert_unit(Top *top, size_t index) {
    Builder *builder = &top->builder->units[index].builder;
    R1cs *system = &top->build->system.units.items[index].system;
    *system = (R1cs){.field = top->build->system.field,
                     .results = (uint32_t)builder->results.count,
                     .private_inputs = (uint32_t)builder->ports.count};
    Converter converter = {
        .builder = builder, .system = system, .wires = &top->build->unit_wires.items[index]};
    converter_start(&converter);
    for (size_t i = 0; i < builder->ports.count; i++) {
        converter_number(&converter, builder->ports.items[i]);
    }
    for (size_t i = 0; i < builder->results.count; i++) {
        converter_number(&converter, builder->results.items[i]);
    }
    const size_t shared_count = builder->ports.count + builder->results.count;
    const bool are_distinct = converter.wires->count == 1 + shared_count;
    find_checked_results(&converter, &top->checked_results.items[index]);
    converter_add_constraints(&converter, &builder->known_bits);
    if (diag_ok(builder->diag) && (!are_distinct || has_loose_port(&converter, shared_count))) {
        diag_report(builder->diag, ASSIGNER_INTERNAL, NOWHERE,
                    "a unit's ports and results cannot be its caller's wires");
    }
    converter_free(&converter);
}

static void convert_units(Top *top) {
    const size_t count = top->builder->unit_count;
    if (count && (!VEC_RESIZE(&top->build->system.units, count) ||
                  !VEC_RESIZE(&top->build->unit_wires, count) ||
                  !VEC_RESIZE(&top->checked_results, count))) {
        diag_out_of_memory(top->builder->diag);
    }
    for (size_t i = 0; i < count && diag_ok(top->builder->diag); i++) {
        convert_unit(top, i);
    }
}

static bool track_new_wires(Top *top) {
    return VEC_RESIZE(&top->sharing, (size_t)builder_wire_count(top->builder) + 1) ||
           diag_out_of_memory(top->builder->diag);
}

static void find_instance_results(Top *top) {
    Builder *builder = top->builder;
    if (!builder->instances.count || !track_new_wires(top)) {
        return;
    }
    for (size_t i = 0; i < builder->instances.count; i++) {
        const Instance instance = builder->instances.items[i];
        const R1cs *unit = &top->build->system.units.items[instance.unit].system;
        const WireList *checked = &top->checked_results.items[instance.unit];
        const size_t first = (size_t)instance.first_wire + unit->private_inputs;
        for (uint32_t k = 0; k < unit->results; k++) {
            top->sharing.items[builder->instance_wires.items[first + k]].is_result = true;
        }
        for (size_t k = 0; k < checked->count; k++) {
            BUILDER_PUSH(builder, &top->given_bits,
                         builder->instance_wires.items[first + checked->items[k]]);
        }
    }
}

static void number_or_copy(Converter *converter, Wire wire, bool needs_copy) {
    needs_copy = needs_copy || converter_has_number(converter, wire);
    converter_number(converter, needs_copy ? converter_copy(converter, wire) : wire);
}

// Results and public inputs each get a wire of their own, even where they are equal or constant.
// Substitution removes a result's copy again, unless an instance makes the result.
static void number_interface(Top *top, bool public_results) {
    Builder *builder = top->builder;
    R1csBuild *build = top->build;
    for (size_t i = 0; public_results && i < builder->results.count; i++) {
        Wire wire = builder->results.items[i];
        number_or_copy(&top->converter, wire,
                       wire >= top->sharing.count || !top->sharing.items[wire].is_result);
    }
    for (size_t i = 0; i < builder->public_inputs.count; i++) {
        number_or_copy(&top->converter, builder->public_inputs.items[i], false);
    }
    const InputWireList *inputs = builder_inputs(builder);
    for (size_t i = 0; i < inputs->count; i++) {
        size_t next = build->wires.count;
        if (converter_number(&top->converter, inputs->items[i].wire) == next) {
            BUILDER_PUSH(builder, &build->private_inputs, inputs->items[i].input);
        }
    }
    build->system.results = public_results ? (uint32_t)builder->results.count : 0;
    build->system.public_inputs = (uint32_t)builder->public_inputs.count;
    build->system.private_inputs = (uint32_t)build->private_inputs.count;
}

// A linear combination must not name a wire twice, so an instance that has the wire already gets a
// copy. All instances draw on the same chain of copies, which makes constants cheap.
static Wire unshared_wire(Top *top, Wire wire, uint32_t instance) {
    Wire given = wire;
    if (top->sharing.items[wire].instance == instance + 1) {
        const Wire latest = top->sharing.items[wire].latest;
        if (!top->sharing.items[latest].copy) {
            top->sharing.items[latest].copy = converter_copy(&top->converter, wire) + 1;
        }
        if (!track_new_wires(top)) {
            return wire;
        }
        given = top->sharing.items[latest].copy - 1;
    }
    top->sharing.items[wire].instance = instance + 1;
    top->sharing.items[wire].latest = given;
    return given;
}

static void number_shared_wires(Top *top) {
    Builder *builder = top->builder;
    for (uint32_t i = 0; i < builder->instances.count && diag_ok(builder->diag); i++) {
        const Instance instance = builder->instances.items[i];
        R1csUnit *unit = &top->build->system.units.items[instance.unit];
        unit->instance_count++;
        for (uint32_t k = 0; k < r1cs_shared_count(unit); k++) {
            Wire wire =
                unshared_wire(top, builder->instance_wires.items[instance.first_wire + k], i);
            BUILDER_PUSH(builder, &unit->shared_wires, converter_number(&top->converter, wire));
        }
    }
}

// By wire, up to the last: whether a constraint mentions it. NULL when out of memory.
static bool *find_mentioned(const R1cs *system, uint32_t last_wire) {
    bool *is_mentioned = calloc((size_t)last_wire + 1, sizeof *is_mentioned);
    for (size_t i = 0; is_mentioned && i < system->terms.count; i++) {
        if (system->terms.items[i].wire <= last_wire) {
            is_mentioned[system->terms.items[i].wire] = true;
        }
    }
    return is_mentioned;
}

static bool add_mentions(const R1csUnit *unit, bool *is_mentioned, uint32_t last_wire) {
    const uint32_t shared = r1cs_shared_count(unit);
    bool *in_unit = find_mentioned(&unit->system, shared);
    if (!in_unit) {
        return false;
    }
    for (size_t i = 0; i < unit->shared_wires.count; i++) {
        if (unit->shared_wires.items[i] <= last_wire && in_unit[1 + i % shared]) {
            is_mentioned[unit->shared_wires.items[i]] = true;
        }
    }
    free(in_unit);
    return true;
}

// A proof need not bind a public input that no constraint mentions, so it gets x * 1 = x.
static void mention_public_wires(Top *top) {
    const R1cs *system = &top->build->system;
    const uint32_t last_wire = system->results + system->public_inputs;
    bool *is_mentioned = find_mentioned(system, last_wire);
    bool done = is_mentioned != NULL;
    for (size_t i = 0; done && i < system->units.count; i++) {
        done = add_mentions(&system->units.items[i], is_mentioned, last_wire);
    }
    for (uint32_t wire = 1; done && wire <= last_wire; wire++) {
        if (!is_mentioned[wire]) {
            converter_mention(&top->converter, wire);
        }
    }
    if (!done) {
        diag_out_of_memory(top->builder->diag);
    }
    free(is_mentioned);
}

static void list_cells(R1csBuild *build, Diag *diag) {
    const uint32_t count = (uint32_t)r1cs_size(&build->system).wires;
    FileCells *cells = &build->cells;
    cells->shape = (FileShape){{1}, count, count};
    build->one = NUM_ONE;
    file_cells_add(cells, (CellSpan){1, .constants = &build->one}, diag);
    file_cells_add(cells, (CellSpan){build->wires.count - 1, .wires = build->wires.items + 1},
                   diag);
    for (uint32_t i = 0; i < build->system.units.count; i++) {
        const R1csUnit *unit = &build->system.units.items[i];
        const uint32_t own = r1cs_own_count(unit);
        CellSpan span = {.count = (uint64_t)own * unit->instance_count,
                         .wires = build->unit_wires.items[i].items + 1 + r1cs_shared_count(unit),
                         .walk = {.length = own, .unit = i, .stride = own, .step = 1, .take = own}};
        file_cells_add(cells, span, diag);
    }
}

bool r1cs_build(R1csBuild *build, Builder *builder, const Field *field, bool public_results) {
    *build = (R1csBuild){.system.field = field};
    Top top = {.build = build,
               .builder = builder,
               .converter = {.builder = builder, .system = &build->system, .wires = &build->wires}};
    convert_units(&top);
    if (diag_ok(builder->diag)) {
        converter_start(&top.converter);
        find_instance_results(&top);
        number_interface(&top, public_results);
        number_shared_wires(&top);
        converter_add_constraints(&top.converter, &top.given_bits);
    }
    if (diag_ok(builder->diag)) {
        mention_public_wires(&top);
    }
    if (diag_ok(builder->diag) && r1cs_place_units(&build->system, builder->diag)) {
        list_cells(build, builder->diag);
    }
    converter_free(&top.converter);
    for (size_t i = 0; i < top.checked_results.count; i++) {
        VEC_FREE(&top.checked_results.items[i]);
    }
    VEC_FREE(&top.checked_results);
    VEC_FREE(&top.sharing);
    VEC_FREE(&top.given_bits);
    return diag_ok(builder->diag);
}

void r1cs_build_free(R1csBuild *build) {
    r1cs_free(&build->system);
    VEC_FREE(&build->wires);
    for (size_t i = 0; i < build->unit_wires.count; i++) {
        VEC_FREE(&build->unit_wires.items[i]);
    }
    VEC_FREE(&build->unit_wires);
    VEC_FREE(&build->cells.spans);
    VEC_FREE(&build->private_inputs);
}
