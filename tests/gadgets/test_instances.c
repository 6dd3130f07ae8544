// Random units, called at random, in the table: their cells, their ties, and dishonest instances.
#include <string.h>

#include "circuit/form.h"
#include "fields.h"
#include "rig.h"

enum { SEEDS = 24, UNITS = 3, MOST_CALLS = 40, NOBODY = MOST_CALLS };

// Bytes, but for the last. The unit requires that the echo be the first, and never reads the idle.
enum { PORT_FIRST, PORT_ECHO, PORT_SECOND, PORT_IDLE, PORT_WIDE, PORTS };
enum { RESULT_BYTE, RESULT_CONSTANT, RESULT_WIDE, RESULTS };

// In the top's steps a call's results are inputs, which run_call replaces.
typedef struct {
    Rig *rig;
    uint64_t seed;
    UnitCircuitList units;
    uint32_t calls[UNITS][MOST_CALLS]; // by instance
    Values values[MOST_CALLS];         // by call
    uint32_t cheat;                    // the call that lies, or NOBODY
    uint32_t edge;                     // about this port, or result after the ports
} Scene;

// Wires to choose from.
typedef struct {
    Builder *builder;
    uint64_t *seed;
    WireList bytes;
    WireList wide;
} Stock;

static Wire pick(const Stock *stock, const WireList *wires) {
    return wires->items[random_below(stock->seed, (uint32_t)wires->count)];
}

static void keep(WireList *wires, Wire wire) {
    assert_true(VEC_PUSH(wires, wire));
}

static Wire add_input(Builder *builder) {
    uint32_t input = (uint32_t)builder_inputs(builder)->count;
    return builder_step(builder, (Step){.kind = STEP_INPUT, .input = input});
}

static Wire add_product(Builder *builder, Wire a, Wire b, int64_t addend) {
    Form product = form_mul(builder, form_wire(builder, a), form_wire(builder, b));
    return builder_wire(builder, form_plus_constant(builder, product, num_small(addend)));
}

static void open_region(Builder *builder) {
    builder->region = (uint32_t)builder->regions.count;
    assert_true(VEC_PUSH(&builder->regions, (TraceRegion){.degree = 4}));
}

// Returns the middle one of three products, which only their region reads so far.
static Wire add_powers(Stock *stock, Wire base) {
    Builder *builder = stock->builder;
    open_region(builder);
    Wire cube = add_product(builder, add_product(builder, base, base, 0), base, 0);
    keep(&stock->wide, add_product(builder, cube, base, 1));
    builder->region = 0;
    return cube;
}

static void add_low_byte(Stock *stock, Wire a, Wire b) {
    Builder *builder = stock->builder;
    Wire whole = add_product(builder, a, b, random_below(stock->seed, 4));
    const uint32_t widths[] = {8, 9 + 7 * random_below(stock->seed, 3)};
    uint32_t index = (uint32_t)builder->steps->widths.count;
    assert_true(VEC_PUSH(&builder->steps->widths, widths[0]) &&
                VEC_PUSH(&builder->steps->widths, widths[1]));
    Wire low = builder_step(builder, (Step){.kind = STEP_SPLIT,
                                            .first_width = index,
                                            .part_count = 2,
                                            .source = form_wire(builder, whole)});
    builder_range(builder, low, widths[0]);
    builder_range(builder, low + 1, widths[1]);
    builder_constrain(builder,
                      form_minus_wire(builder, form_digits(builder, low, widths, 2), whole));
    keep(&stock->bytes, low);
}

static void add_and(Stock *stock, Wire a, Wire b) {
    Builder *builder = stock->builder;
    Form operands = {form_wire(builder, a).rest, form_wire(builder, b).rest, NULL};
    Wire result = builder_step(builder, (Step){.kind = STEP_AND, .source = operands});
    assert_true(VEC_PUSH(&builder->ands, (AndCheck){a, b, result, 8}));
    keep(&stock->bytes, result);
}

static void add_fixed(Stock *stock, Num value) {
    Builder *builder = stock->builder;
    Step step = {.kind = STEP_COMPUTE, .source = form_constant(builder, value)};
    Wire wire = builder_step(builder, step);
    assert_true(VEC_PUSH(&builder->fixed, (Fixed){wire, value}));
    keep(&stock->bytes, wire);
}

static void add_work(Stock *stock, uint32_t most) {
    for (uint32_t count = random_below(stock->seed, most + 1); count; count--) {
        Wire a = pick(stock, &stock->bytes);
        Wire b = pick(stock, &stock->bytes);
        Num small = num_small(random_below(stock->seed, 6));
        switch (random_below(stock->seed, 5)) {
        case 0:
            add_low_byte(stock, a, b);
            break;
        case 1:
            add_and(stock, a, b);
            break;
        case 2:
            add_fixed(stock, small);
            break;
        case 3:
            keep(&stock->bytes, builder_constant(stock->builder, small));
            break;
        default:
            keep(&stock->wide, add_powers(stock, pick(stock, &stock->wide)));
        }
    }
}

static void stock_free(Stock *stock) {
    VEC_FREE(&stock->bytes);
    VEC_FREE(&stock->wide);
}

static void build_unit(Scene *scene, UnitCircuit *unit) {
    Builder *builder = &unit->builder;
    builder_init(builder, &scene->rig->numbers, scene->rig->builder.modulus, &unit->steps);
    assert_true(VEC_PUSH(&builder->regions, (TraceRegion){0}));
    for (uint32_t i = 0; i < PORTS; i++) {
        keep(&builder->ports, add_input(builder));
    }
    const Wire *ports = builder->ports.items;
    Stock stock = {.builder = builder, .seed = &scene->seed};
    open_region(builder);
    builder_constrain(
        builder, form_minus_wire(builder, form_wire(builder, ports[PORT_FIRST]), ports[PORT_ECHO]));
    keep(&stock.wide, add_product(builder, ports[PORT_ECHO], ports[PORT_ECHO], 0));
    builder->region = 0;
    add_low_byte(&stock, ports[PORT_FIRST], ports[PORT_SECOND]);
    Wire byte = stock.bytes.items[0];
    add_work(&stock, 6);
    keep(&builder->results, byte);
    keep(&builder->results, builder_constant(builder, num_small(random_below(stock.seed, 6))));
    keep(&builder->results, add_powers(&stock, ports[PORT_WIDE]));
    stock_free(&stock);
}

static void add_call(Scene *scene, Stock *stock, uint32_t unit) {
    Builder *top = stock->builder;
    Wire first = pick(stock, &stock->bytes);
    Wire wide = pick(stock, &stock->wide);
    Wire edges[PORTS + RESULTS] = {first, first, pick(stock, &stock->bytes)};
    edges[PORT_IDLE] = pick(stock, &stock->bytes);
    edges[PORT_WIDE] = random_below(stock->seed, 2) ? add_powers(stock, wide) : wide;
    scene->calls[unit][top->units[unit].instance_count++] = (uint32_t)top->instances.count;
    assert_true(
        VEC_PUSH(&top->instances, (Instance){unit, (uint32_t)top->instance_wires.count, 0}));
    for (uint32_t i = 0; i < COUNT_OF(edges); i++) {
        edges[i] = i < PORTS ? edges[i] : add_input(top);
        keep(&top->instance_wires, edges[i]);
    }
    keep(&stock->bytes, edges[PORTS + RESULT_BYTE]);
    keep(&stock->bytes, edges[PORTS + RESULT_CONSTANT]);
    keep(&stock->wide, edges[PORTS + RESULT_WIDE]);
}

// So every result has a cell outside its instance, but many have none in the top.
static void publish_unread_results(Builder *top) {
    const WireList *edges = &top->instance_wires;
    for (size_t i = 0; i < edges->count; i++) {
        bool is_read = i % (PORTS + RESULTS) < PORTS;
        for (size_t k = i + 1; k < edges->count; k++) {
            is_read |= edges->items[k] == edges->items[i] && k % (PORTS + RESULTS) != PORT_IDLE;
        }
        if (!is_read) {
            keep(&top->results, edges->items[i]);
        }
    }
}

static Scene *scene_new(const Field *field, uint64_t seed) {
    Scene *scene = test_calloc(1, sizeof *scene);
    Rig *rig = scene->rig = rig_new(field, "instances of seed %u", (unsigned)seed);
    scene->seed = seed;
    assert_true(VEC_RESIZE(&scene->units, UNITS));
    for (size_t i = 0; i < UNITS; i++) {
        build_unit(scene, &scene->units.items[i]);
    }
    Builder *top = &rig->builder;
    top->units = scene->units.items;
    top->unit_count = UNITS;
    assert_true(VEC_PUSH(&top->regions, (TraceRegion){0}));
    Stock stock = {.builder = top, .seed = &scene->seed};
    for (uint32_t i = 0; i < 3; i++) {
        keep(&top->public_inputs, add_input(top));
        keep(i ? &stock.bytes : &stock.wide, VEC_LAST(&top->public_inputs));
        assert_true(VEC_PUSH(&rig->inputs, num_small(random_below(stock.seed, 256))));
    }
    for (uint32_t calls = 1 + random_below(stock.seed, MOST_CALLS); calls; calls--) {
        add_work(&stock, (uint32_t)seed % 3);
        add_call(scene, &stock, random_below(stock.seed, 1 + (uint32_t)seed / 3 % UNITS));
    }
    stock_free(&stock);
    publish_unread_results(top);
    assert_true(VEC_RESIZE(&rig->inputs, builder_inputs(top)->count));
    return scene;
}

static bool lay_out(Scene *scene, uint64_t most_copies) {
    LayoutOptions options = {.public_results = true,
                             .limits_columns = true,
                             .most_columns = {5 + random_below(&scene->seed, 30), 9, 9, 99, 99, 9},
                             .most_copies = most_copies};
    return layout_build(&scene->rig->layout, &scene->rig->builder, scene->rig->field, &options);
}

static void scene_free(Scene *scene) {
    for (size_t i = 0; i < MOST_CALLS; i++) {
        values_free(&scene->values[i]);
    }
    unit_circuits_free(&scene->units);
    rig_free(scene->rig);
    test_free(scene);
}

static void run_instance(Scene *scene, uint32_t call, const Values *caller) {
    Rig *rig = scene->rig;
    Instance instance = rig->builder.instances.items[call];
    Num ports[PORTS];
    for (uint32_t i = 0; i < PORTS; i++) {
        Limb element[FIELD_MAX_LIMBS];
        values_get(caller, rig->builder.instance_wires.items[instance.first_wire + i], element);
        element[0] ^= call == scene->cheat && (i == PORT_ECHO ? PORT_FIRST : i) == scene->edge;
        ports[i] = element_to_num(rig->field, &rig->numbers, element);
    }
    const Steps *steps = &scene->units.items[instance.unit].steps;
    WitnessJob job = {.steps = steps, .numbers = &rig->numbers, .inputs = ports};
    uint32_t failure = NO_FAILURE;
    values_free(&scene->values[call]);
    assert_true(values_init(&scene->values[call], rig->field, steps->wire_count, &rig->diag) &&
                witness_run(&job, &scene->values[call], &failure));
}

static void run_call(void *context, const Step *step, Wire wire, Values *values) {
    Scene *scene = context;
    const Builder *top = &scene->rig->builder;
    if (step->kind != STEP_INPUT || step->input < top->public_inputs.count) {
        return;
    }
    uint32_t call = (step->input - (uint32_t)top->public_inputs.count) / RESULTS;
    uint32_t result = (step->input - (uint32_t)top->public_inputs.count) % RESULTS;
    if (result == 0) {
        run_instance(scene, call, values);
    }
    const Builder *unit = &top->units[top->instances.items[call].unit].builder;
    Limb element[FIELD_MAX_LIMBS];
    values_get(&scene->values[call], unit->results.items[result], element);
    element[0] ^= call == scene->cheat && PORTS + result == scene->edge;
    values_set(values, wire, element);
}

static void read_wire(const void *memory, CellOrigin origin, Limb *element) {
    const Scene *scene = memory;
    values_get(origin.unit == NO_UNIT ? &scene->rig->values
                                      : &scene->values[scene->calls[origin.unit][origin.instance]],
               origin.wire, element);
}

static void read_cells(const FileValues *file, uint64_t first, uint32_t count, Limb *elements) {
    file_cells_read(file, read_wire, first, count, elements);
}

// Everything but the lie is computed honestly, from what it is given.
static bool accepts(Scene *scene, uint32_t cheat, uint32_t edge) {
    Rig *rig = scene->rig;
    scene->cheat = cheat;
    scene->edge = edge;
    rig_assign(rig, (WitnessJob){.tamper = run_call, .tamperer = scene});
    const FileCells *cells = &rig->layout.cells;
    FileValues file = {rig->field, cells->shape, read_cells, .cells = cells, .memory = scene};
    Table table = plonk_table(&file);
    return rig_accepts_table(rig, &table);
}

TEST(only_its_ties_keep_an_instance_from_other_ports_and_results) {
    static const uint32_t EDGES[] = {PORT_FIRST,          PORT_SECOND,
                                     PORT_WIDE,           PORTS + RESULT_BYTE,
                                     PORTS + RESULT_WIDE, PORTS + RESULT_CONSTANT};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Scene *scene = scene_new(shared_field(state, F_64_BIT), seed);
        Rig *rig = scene->rig;
        rig_assert(rig, lay_out(scene, 0) && accepts(scene, NOBODY, 0), "honesty passes");
        size_t copies = rig->layout.circuit.copies.count;
        for (size_t i = 0; i < COUNT_OF(EDGES); i++) {
            uint32_t cheat = random_below(&scene->seed, (uint32_t)rig->builder.instances.count);
            rig->layout.circuit.copies.count = 0;
            rig_assert(rig, accepts(scene, cheat, EDGES[i]), "the lie passes gates and lookups");
            rig->layout.circuit.copies.count = copies;
            rig_assert(rig, !accepts(scene, cheat, EDGES[i]), "the lie breaks a tie");
        }
        scene_free(scene);
    }
}

// Disjoint sets. An item's parent is one too high, and 0 for a root.
typedef VEC(uint32_t) Sets;

static uint32_t root_of(const Sets *sets, uint32_t item) {
    while (sets->items[item]) {
        item = sets->items[item] - 1;
    }
    return item;
}

static void unite(Sets *sets, uint32_t first, uint32_t second) {
    first = root_of(sets, first);
    second = root_of(sets, second);
    sets->items[second] = first == second ? 0 : first + 1;
}

enum { WIRES_PER_BODY = 1 << 11 };

// The top's wires come first, and then each call's.
static uint32_t flat_wire(uint32_t call, Wire wire) {
    assert_in_range(wire, 0, WIRES_PER_BODY - 1);
    return (call == NOBODY ? 0 : call + 1) * WIRES_PER_BODY + wire;
}

static void unite_constants(Sets *wires, Builder *top, const Builder *body, uint32_t call) {
    for (size_t i = 0; i < body->constants.count + body->fixed.count; i++) {
        Fixed fixed = i < body->fixed.count ? body->fixed.items[i]
                                            : body->constants.items[i - body->fixed.count];
        unite(wires, builder_constant(top, fixed.value), flat_wire(call, fixed.wire));
    }
}

static Sets flatten(Builder *top) {
    Sets wires = {0};
    assert_true(VEC_RESIZE(&wires, (top->instances.count + 1) * WIRES_PER_BODY));
    unite_constants(&wires, top, top, NOBODY);
    for (uint32_t call = 0; call < top->instances.count; call++) {
        Instance instance = top->instances.items[call];
        const Builder *unit = &top->units[instance.unit].builder;
        unite_constants(&wires, top, unit, call);
        for (uint32_t i = 0; i < PORTS + RESULTS; i++) {
            Wire own = i < PORTS ? unit->ports.items[i] : unit->results.items[i - PORTS];
            unite(&wires, top->instance_wires.items[instance.first_wire + i], flat_wire(call, own));
        }
    }
    return wires;
}

static uint32_t cell_number(const FileShape *shape, Cell cell) {
    uint32_t column = cell.column;
    for (uint32_t kind = 0; kind < cell.kind; kind++) {
        column += shape->columns[kind];
    }
    return column * shape->padded_rows + (uint32_t)cell.row;
}

typedef struct {
    Scene *scene;
    Sets wires;
    Sets cells;
    // The partner of each root, plus one:
    VEC(uint32_t) class_of_wire;
    VEC(uint32_t) wire_of_class;
    VEC(bool) has_cell; // by flat wire
} Matching;

static void match(Matching *matching, uint32_t cell, uint32_t flat) {
    matching->has_cell.items[flat] = true;
    uint32_t class = root_of(&matching->cells, cell);
    uint32_t wire = root_of(&matching->wires, flat);
    uint32_t *its_class = &matching->class_of_wire.items[wire];
    uint32_t *its_wire = &matching->wire_of_class.items[class];
    rig_assert(matching->scene->rig, !*its_class || *its_class == class + 1, "a wire is tied");
    rig_assert(matching->scene->rig, !*its_wire || *its_wire == wire + 1, "two wires are apart");
    *its_class = class + 1;
    *its_wire = wire + 1;
}

static void match_wire_cells(Matching *matching) {
    const Scene *scene = matching->scene;
    const FileCells *file = &scene->rig->layout.cells;
    uint32_t end = cell_number(&file->shape, (Cell){.kind = COLUMN_CONSTANT});
    CellOrigin above = {.wire = NO_WIRE};
    for (uint32_t cell = 0; cell < end; cell++) {
        CellOrigin origin = file_cells_origin(file, cell);
        if (origin.wire != NO_WIRE && !origin.shift) {
            bool is_top = origin.unit == NO_UNIT;
            uint32_t call = is_top ? NOBODY : scene->calls[origin.unit][origin.instance];
            match(matching, cell, flat_wire(call, origin.wire));
        } else if (origin.shift) {
            bool is_tied = root_of(&matching->cells, cell) == root_of(&matching->cells, cell - 1);
            rig_assert(scene->rig, is_tied == (origin.shift == above.shift),
                       "a top chunk is tied to its repeat");
        }
        above = origin;
    }
}

static void match_constant_cell(Matching *matching, Cell cell) {
    Rig *rig = matching->scene->rig;
    if (cell.kind == COLUMN_CONSTANT) {
        Table table = rig_table(rig, false);
        Limb element[FIELD_MAX_LIMBS];
        table.read(table.source, cell, 1, element);
        Num value = element_to_num(rig->field, &rig->numbers, element);
        match(matching, cell_number(&rig->layout.cells.shape, cell),
              builder_constant(&rig->builder, value));
    }
}

// A constant that no fixed cell is tied to gets a class that no cell has.
static void match_constant_cells(Matching *matching) {
    const Rig *rig = matching->scene->rig;
    for (size_t i = 0; i < rig->layout.circuit.copies.count; i++) {
        match_constant_cell(matching, rig->layout.circuit.copies.items[i].first);
        match_constant_cell(matching, rig->layout.circuit.copies.items[i].second);
    }
    for (size_t i = 0; i < rig->builder.constants.count; i++) {
        uint32_t wire = root_of(&matching->wires, rig->builder.constants.items[i].wire);
        uint32_t *class = &matching->class_of_wire.items[wire];
        *class = *class ? *class : UINT32_MAX;
    }
}

// Returns how many instances have lost their first product to a fused gate.
static uint32_t assert_edges_have_cells(const Matching *matching) {
    Rig *rig = matching->scene->rig;
    uint32_t fused = 0;
    for (uint32_t call = 0; call < rig->builder.instances.count; call++) {
        const Builder *unit = &rig->builder.units[rig->builder.instances.items[call].unit].builder;
        const bool *has_cell = matching->has_cell.items + flat_wire(call, 0);
        for (uint32_t i = 0; i < PORTS; i++) {
            rig_assert(rig, has_cell[unit->ports.items[i]] == (i != PORT_IDLE),
                       "a port has a cell");
        }
        rig_assert(rig, has_cell[unit->results.items[RESULT_WIDE]], "a result has a cell");
        fused += !has_cell[unit->results.items[RESULT_WIDE] - 1];
    }
    return fused;
}

TEST(the_classes_of_cells_are_the_wires_of_the_flat_circuit) {
    uint32_t fused = 0;
    for (uint64_t seed = 0; seed < 4 * (uint64_t)SEEDS; seed++) {
        Scene *scene = scene_new(shared_field(state, F_64_BIT), seed);
        rig_assert(scene->rig, lay_out(scene, 0), "the circuit can be laid out");
        const Circuit *circuit = &scene->rig->layout.circuit;
        const FileShape *shape = &scene->rig->layout.cells.shape;
        Matching matching = {scene, .wires = flatten(&scene->rig->builder)};
        uint32_t cells = cell_number(shape, (Cell){.kind = COLUMN_SELECTOR});
        assert_true(VEC_RESIZE(&matching.cells, cells) &&
                    VEC_RESIZE(&matching.wire_of_class, cells) &&
                    VEC_RESIZE(&matching.class_of_wire, matching.wires.count) &&
                    VEC_RESIZE(&matching.has_cell, matching.wires.count));
        for (size_t i = 0; i < circuit->copies.count; i++) {
            unite(&matching.cells, cell_number(shape, circuit->copies.items[i].first),
                  cell_number(shape, circuit->copies.items[i].second));
        }
        match_constant_cells(&matching);
        match_wire_cells(&matching);
        fused += assert_edges_have_cells(&matching);
        VEC_FREE(&matching.wires);
        VEC_FREE(&matching.cells);
        VEC_FREE(&matching.class_of_wire);
        VEC_FREE(&matching.wire_of_class);
        VEC_FREE(&matching.has_cell);
        scene_free(scene);
    }
    assert_true(fused > 0);
}

TEST(too_many_copy_constraints_are_refused) {
    enum { MOST = 10 };
    Scene *scene = scene_new(shared_field(state, F_64_BIT), 0);
    assert_false(lay_out(scene, MOST));
    assert_int_equal(scene->rig->diag.code, ASSIGNER_CODE_TOO_LARGE);
    assert_non_null(strstr(scene->rig->diag.message, "--max-operations"));
    scene_free(scene);
}

TEST(a_unit_with_a_table_is_refused) {
    Scene *scene = scene_new(shared_field(state, F_64_BIT), 0);
    Builder *unit = &scene->units.items[0].builder;
    TableCheck check = {unit->ports.items[PORT_FIRST], unit->ports.items[PORT_SECOND]};
    assert_true(VEC_PUSH(&unit->steps->table, NUM_ONE) && VEC_PUSH(&unit->table_checks, check));
    assert_false(lay_out(scene, 0));
    assert_non_null(strstr(scene->rig->diag.message, "a unit has a table"));
    scene_free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_its_ties_keep_an_instance_from_other_ports_and_results),
        cmocka_unit_test(the_classes_of_cells_are_the_wires_of_the_flat_circuit),
        cmocka_unit_test(too_many_copy_constraints_are_refused),
        cmocka_unit_test(a_unit_with_a_table_is_refused),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
