#include "backend/plonk/layout/templates.h"

#define FUSED UINT32_MAX

// The prover opens every cell of a gate, each at its own rotation.
enum { MOST_FUSED_CELLS = 1024 };

// One body's gates.
typedef struct {
    Groups groups;
    VEC(uint32_t) shape_of_group;
    VEC(uint32_t) shape_of_gate; // FUSED if it is in a group
} Sorting;

typedef struct {
    Builder *builder;
    Sorting *sortings; // by body
    Sorting *sorting;  // of the body in hand
    Templates *templates;
    Shapes shapes;
    Template general;
    uint32_t most_degree;
    bool is_sketch;
    uint64_t markup; // gates cost this many halves of their price
    // About the table's:
    uint64_t rows;
    uint64_t columns;
} Chooser;

typedef bool BodyWork(Chooser *chooser);

static bool for_each_body(Chooser *chooser, BodyWork *work) {
    bool done = true;
    for (size_t i = 0; done && i < body_count(chooser->builder); i++) {
        Body body = body_at(chooser->builder, i);
        chooser->sorting = &chooser->sortings[i];
        done = !body.instances ||
               (shapes_enter(&chooser->shapes, body, &chooser->sorting->groups) && work(chooser));
    }
    return done;
}

static bool scan_group(Chooser *chooser, size_t index) {
    const Groups *groups = &chooser->sorting->groups;
    Group group = groups->groups.items[index];
    return shapes_scan(&chooser->shapes, groups->gates.items + group.gates.first, group.gates.count,
                       group.degree);
}

static bool count_gate(Chooser *chooser, uint32_t gate) {
    return shapes_scan(&chooser->shapes, &gate, 1, 0) &&
           shapes_count(&chooser->shapes, 0, &chooser->sorting->shape_of_gate.items[gate]);
}

static bool find_shapes(Chooser *chooser) {
    Sorting *sorting = chooser->sorting;
    const Groups *groups = &sorting->groups;
    sorting->shape_of_gate.count = 0;
    bool done = VEC_RESIZE(&sorting->shape_of_group, groups->groups.count) &&
                VEC_RESIZE(&sorting->shape_of_gate, chooser->shapes.body.builder->gate_ends.count);
    for (size_t i = 0; done && i < groups->groups.count; i++) {
        done =
            scan_group(chooser, i) && shapes_count(&chooser->shapes, groups->groups.items[i].degree,
                                                   &sorting->shape_of_group.items[i]);
    }
    for (size_t i = 0; done && i < groups->gates.count; i++) {
        sorting->shape_of_gate.items[groups->gates.items[i]] = FUSED;
    }
    for (uint32_t gate = 0; done && gate < sorting->shape_of_gate.count; gate++) {
        done = sorting->shape_of_gate.items[gate] == FUSED || count_gate(chooser, gate);
    }
    return done;
}

static bool draft(const Chooser *chooser, Template *template, const Shape *first, bool alone) {
    return template_draft(template, &chooser->shapes, first, alone, chooser->most_degree);
}

static uint64_t guess_lookup_cells(const Builder *builder) {
    enum { CELLS_PER_RANGE = 3, BITS_PER_CELL = 14, CELLS_PER_AND = 16 };
    uint64_t cells = CELLS_PER_AND * builder->ands.count;
    for (size_t i = 0; i < builder->ranges.count; i++) {
        uint32_t chunks = builder->ranges.items[i].bits / BITS_PER_CELL;
        cells += chunks > CELLS_PER_RANGE ? chunks : CELLS_PER_RANGE;
    }
    return cells;
}

static bool guess_size(Chooser *chooser, uint32_t most_columns) {
    enum { FEWEST_ROWS = 8, USUAL_COLUMNS = 40 };
    uint64_t cells = 0;
    for (size_t i = 0; i < body_count(chooser->builder); i++) {
        Body body = body_at(chooser->builder, i);
        cells += body.instances * guess_lookup_cells(body.builder);
    }
    bool done = true;
    for (size_t i = 0; done && i < chooser->shapes.shapes.count; i++) {
        const Shape *shape = &chooser->shapes.shapes.items[i];
        Template alone = {.cell_count = shape->wire_count};
        done = !shape->degree || draft(chooser, &alone, shape, true);
        cells += shape->instances * alone.cell_count;
        template_free(&alone);
    }
    uint64_t columns = most_columns < USUAL_COLUMNS ? most_columns : USUAL_COLUMNS;
    chooser->rows = FEWEST_ROWS + cells / (columns ? columns : 1);
    chooser->columns = cells / chooser->rows;
    return done;
}

// In cells: its selector, its evaluation on every row, and what it leaves empty of its last row.
static uint64_t gate_price(const Chooser *chooser, uint64_t terms) {
    enum { LEAST_PRICE = 5 };
    RowPrices prices = row_prices();
    uint64_t row = prices.selector + prices.term * (terms + chooser->columns);
    uint64_t price = LEAST_PRICE + chooser->rows * row / prices.gate_cell + chooser->columns / 2;
    return price * chooser->markup / 2;
}

// What an instance would take without the template. Unfused, that is about a cell for each term and
// each coefficient of its own; otherwise one general gate per term, less one, for each equation.
static uint64_t cells_without(const Template *template, bool is_fused) {
    uint64_t terms = 0;
    uint64_t coefficients = 0;
    for (size_t i = 0; i < template->slots.count; i++) {
        terms += slot_is_term(template->slots.items[i]);
        coefficients +=
            template->varying.items[i] || num_width(template->slots.items[i].coefficient) > 1;
    }
    uint64_t equations = template->equations.count;
    if (is_fused) {
        return terms + coefficients;
    }
    return GENERAL_GATE_CELLS * (terms > 2 * equations ? terms - equations : equations);
}

static bool is_usable(const Template *template, bool is_fused) {
    return template->cell_count &&
           (!is_fused || (!template->exceeds_degree && template->cell_count <= MOST_FUSED_CELLS));
}

// Gives the shapes of a draft their template, if it saves enough over the way without it and over
// `other_cells` an instance.
static bool adopt(Chooser *chooser, const Shape *first, bool alone, uint64_t other_cells) {
    Template template;
    bool done = draft(chooser, &template, first, alone);
    uint64_t without = done ? cells_without(&template, first->degree) : 0;
    without = other_cells < without ? other_cells : without;
    bool pays = done && is_usable(&template, first->degree) &&
                template.instances * without >
                    template.instances * template.cell_count + gate_price(chooser, template.terms);
    if (!pays || !VEC_PUSH(chooser->templates, template)) {
        template_free(&template);
        return done && !pays;
    }
    Shape *shapes = chooser->shapes.shapes.items;
    for (const Shape *shape = first; shape;
         shape = alone ? NULL : shape_next_unplaced(&chooser->shapes, shape)) {
        shapes[shape - shapes].template_plus_one = (uint32_t)chooser->templates->count;
    }
    return true;
}

static bool adopt_each(Chooser *chooser, const Shape *shape, uint64_t other_cells) {
    bool done = true;
    for (; done && shape; shape = shape_next_unplaced(&chooser->shapes, shape)) {
        bool may_pay = shape->instances * other_cells > gate_price(chooser, 0);
        done = !may_pay || adopt(chooser, shape, true, other_cells);
    }
    return done;
}

// Common shapes get a template each, and the rest may share one.
static bool choose_for_family(Chooser *chooser, const Shape *head) {
    Template whole;
    bool done = draft(chooser, &whole, head, false);
    uint64_t shared_cells = is_usable(&whole, head->degree) ? whole.cell_count : UINT32_MAX;
    template_free(&whole);
    done = done && adopt_each(chooser, head, shared_cells);
    const Shape *rest =
        head->template_plus_one ? shape_next_unplaced(&chooser->shapes, head) : head;
    return done && (!rest || adopt(chooser, rest, false, UINT32_MAX));
}

static bool choose_for_families(Chooser *chooser, bool fused) {
    bool done = true;
    for (size_t i = 0; done && i < chooser->shapes.shapes.count; i++) {
        const Shape *shape = &chooser->shapes.shapes.items[i];
        if (shape->heads_family && (shape->degree != 0) == fused) {
            done = choose_for_family(chooser, shape);
        }
    }
    return done;
}

static Template *template_of(const Chooser *chooser, uint32_t shape) {
    uint32_t number = chooser->shapes.shapes.items[shape].template_plus_one;
    return number ? &chooser->templates->items[number - 1] : NULL;
}

static bool disband_groups(Chooser *chooser) {
    const Groups *groups = &chooser->sorting->groups;
    bool done = true;
    for (size_t i = 0; done && i < groups->groups.count; i++) {
        Span gates = groups->groups.items[i].gates;
        bool stays = template_of(chooser, chooser->sorting->shape_of_group.items[i]);
        for (uint32_t k = 0; done && !stays && k < gates.count; k++) {
            done = count_gate(chooser, groups->gates.items[gates.first + k]);
        }
    }
    return done;
}

static size_t selector_count(const Chooser *chooser) {
    bool needs_general = false;
    for (size_t i = 0; i < chooser->shapes.shapes.count; i++) {
        const Shape *shape = &chooser->shapes.shapes.items[i];
        needs_general = needs_general || (!shape->degree && !shape->template_plus_one);
    }
    return chooser->templates->count + needs_general;
}

static bool add_gate(Chooser *chooser, uint32_t gate) {
    Builder *builder = chooser->shapes.body.builder;
    Template *template = template_of(chooser, chooser->sorting->shape_of_gate.items[gate]);
    if (template) {
        return shapes_scan(&chooser->shapes, &gate, 1, 0) &&
               template_add_instance(template, &chooser->shapes);
    }
    Span equations = gate_equations(builder, gate);
    for (uint32_t i = 0; i < equations.count; i++) {
        general_gate_add(&chooser->general, builder, builder->equations.items[equations.first + i]);
    }
    return true;
}

static bool end_shares(Chooser *chooser) {
    uint32_t body = (uint32_t)(chooser->sorting - chooser->sortings);
    Template *general = &chooser->general;
    size_t before = general->listed;
    bool done = template_end_share(general, body);
    general->instances += (general->listed - before) * chooser->shapes.body.instances;
    for (size_t i = 0; done && i < chooser->templates->count; i++) {
        done = template_end_share(&chooser->templates->items[i], body);
    }
    return done;
}

static bool add_instances(Chooser *chooser) {
    const Sorting *sorting = chooser->sorting;
    bool done = true;
    for (size_t i = 0; done && i < sorting->shape_of_group.count; i++) {
        Template *template = template_of(chooser, sorting->shape_of_group.items[i]);
        done = !template ||
               (scan_group(chooser, i) && template_add_instance(template, &chooser->shapes));
    }
    for (uint32_t gate = 0; done && gate < sorting->shape_of_gate.count; gate++) {
        done = sorting->shape_of_gate.items[gate] == FUSED || add_gate(chooser, gate);
    }
    return done && end_shares(chooser);
}

static bool guess_instances(const Chooser *chooser, Template *general) {
    bool done = true;
    for (size_t i = 0; done && i < chooser->shapes.shapes.count; i++) {
        const Shape *shape = &chooser->shapes.shapes.items[i];
        if (!shape->degree && !shape->template_plus_one) {
            Template alone;
            done = draft(chooser, &alone, shape, true);
            general->instances +=
                done ? shape->instances * cells_without(&alone, false) / GENERAL_GATE_CELLS : 0;
            template_free(&alone);
        }
    }
    return done;
}

static bool finish(Chooser *chooser) {
    Template *general = &chooser->general;
    bool done =
        general_gate_init(general) && (chooser->is_sketch ? guess_instances(chooser, general)
                                                          : for_each_body(chooser, add_instances));
    bool is_used = done && general->instances;
    if (!is_used || !VEC_PUSH(chooser->templates, *general)) {
        template_free(general);
        return done && !is_used;
    }
    return true;
}

// Sets `fits`, and finishes the templates only if so.
static bool try_choice(Chooser *chooser, const LayoutOptions *options, bool *fits) {
    bool done = for_each_body(chooser, find_shapes) &&
                guess_size(chooser, column_limit(options, LIMIT_WITNESS)) &&
                choose_for_families(chooser, true) && for_each_body(chooser, disband_groups) &&
                choose_for_families(chooser, false);
    *fits = !chooser->templates->count ||
            selector_count(chooser) <= column_limit(options, LIMIT_GATE_SELECTORS);
    done = done && (!*fits || finish(chooser));
    shapes_free(&chooser->shapes);
    return done || diag_out_of_memory(chooser->builder->diag);
}

static bool choose(Chooser start, const LayoutOptions *options) {
    size_t bodies = body_count(start.builder);
    start.sortings = calloc(bodies, sizeof *start.sortings);
    if (!start.sortings) {
        return diag_out_of_memory(start.builder->diag);
    }
    bool done = true;
    for (size_t i = 0; done && i < bodies; i++) {
        done = groups_find(&start.sortings[i].groups, body_at(start.builder, i).builder,
                           i ? NULL : options->shared);
    }
    bool fits = false;
    for (start.markup = 2; done && !fits; start.markup += start.markup / 2) {
        templates_free(start.templates);
        Chooser chooser = start;
        done = try_choice(&chooser, options, &fits);
    }
    for (size_t i = 0; i < bodies; i++) {
        groups_free(&start.sortings[i].groups);
        VEC_FREE(&start.sortings[i].shape_of_group);
        VEC_FREE(&start.sortings[i].shape_of_gate);
    }
    free(start.sortings);
    return done && diag_ok(start.builder->diag);
}

bool templates_choose(Templates *templates, Builder *builder, const LayoutOptions *options,
                      uint32_t most_degree) {
    return choose((Chooser){.builder = builder, .templates = templates, .most_degree = most_degree},
                  options);
}

bool templates_sketch(Templates *templates, Builder *builder, const LayoutOptions *options,
                      uint32_t most_degree) {
    Chooser chooser = {
        .builder = builder, .templates = templates, .most_degree = most_degree, .is_sketch = true};
    return choose(chooser, options);
}

void templates_free(Templates *templates) {
    for (size_t i = 0; i < templates->count; i++) {
        template_free(&templates->items[i]);
    }
    VEC_FREE(templates);
}
