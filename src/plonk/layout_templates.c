#include "plonk/layout_templates.h"

#include "plonk/circuit.h"

#define GENERAL UINT32_MAX

// Gates with equal slots have one shape. Shapes that differ only in coefficients outside the
// factors' terms make a family; moving those to cells keeps the degree at two.
typedef struct {
    Span slots;
    uint32_t wire_count;
    uint32_t gates;
    uint32_t next_in_family; // or 0
    uint32_t template_index;
    bool heads_family;
} Shape;

typedef struct {
    Builder *builder;
    Templates *templates;
    VEC(Slot) slots; // of all shapes, and then of the gate in hand
    size_t kept_slots;
    WireList wires; // of the gate in hand
    VEC(Shape) shapes;
    HashIndex shape_index;
    HashIndex family_index;
    VEC(uint32_t) shape_of_gate;
    uint64_t selector_cost;
} Chooser;

static bool scan_linear(Chooser *chooser, const Linear *linear, SlotRole role) {
    bool done = VEC_PUSH(&chooser->slots, (Slot){role, 0, linear_constant(linear)});
    for (uint32_t i = 0; done && i < linear_count(linear); i++) {
        uint32_t cell = 0;
        while (cell < chooser->wires.count && chooser->wires.items[cell] != linear->terms[i].wire) {
            cell++;
        }
        Slot slot = {role == SLOT_REST ? SLOT_REST_TERM : SLOT_FACTOR_TERM, cell,
                     linear->terms[i].coefficient};
        done = (cell < chooser->wires.count || VEC_PUSH(&chooser->wires, linear->terms[i].wire)) &&
               VEC_PUSH(&chooser->slots, slot);
    }
    return done;
}

static Span gate_equations(const Builder *builder, size_t gate) {
    uint32_t first = gate ? builder->gate_ends.items[gate - 1] : 0;
    return (Span){first, builder->gate_ends.items[gate] - first};
}

static bool scan_gate(Chooser *chooser, size_t gate) {
    Span equations = gate_equations(chooser->builder, gate);
    chooser->slots.count = chooser->kept_slots;
    chooser->wires.count = 0;
    bool done = true;
    for (uint32_t i = 0; done && i < equations.count; i++) {
        Form zero = chooser->builder->equations.items[equations.first + i];
        done = (!zero.left || (scan_linear(chooser, zero.left, SLOT_LEFT) &&
                               scan_linear(chooser, zero.right, SLOT_RIGHT))) &&
               scan_linear(chooser, zero.rest, SLOT_REST);
    }
    return done;
}

static Num compared_coefficient(Slot slot, bool exactly) {
    return exactly || slot.role == SLOT_FACTOR_TERM ? slot.coefficient : NUM_ZERO;
}

static bool same_slots(const Chooser *chooser, Span first, Span second, bool exactly) {
    bool same = first.count == second.count;
    for (uint32_t i = 0; same && i < first.count; i++) {
        Slot a = chooser->slots.items[first.first + i];
        Slot b = chooser->slots.items[second.first + i];
        same = a.role == b.role && a.cell == b.cell &&
               num_equal(compared_coefficient(a, exactly), compared_coefficient(b, exactly));
    }
    return same;
}

// Finds the shape with these slots, or the head of their family. If there is none, the next shape
// to be added takes that place.
static bool intern(Chooser *chooser, Span slots, bool exactly, uint32_t *shape) {
    HashIndex *index = exactly ? &chooser->shape_index : &chooser->family_index;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < slots.count; i++) {
        Slot slot = chooser->slots.items[slots.first + i];
        hash = hash_mix(hash_mix(hash, (uint64_t)slot.role << 32 | slot.cell),
                        compared_coefficient(slot, exactly).word);
    }
    HashProbe probe = hash_probe(index, hash);
    while (chooser->shapes.items && hash_next(&probe, shape)) {
        if (same_slots(chooser, chooser->shapes.items[*shape].slots, slots, exactly)) {
            return true;
        }
    }
    *shape = (uint32_t)chooser->shapes.count;
    return hash_insert(index, hash, *shape);
}

static bool add_shape(Chooser *chooser, Span slots) {
    uint32_t index = (uint32_t)chooser->shapes.count;
    uint32_t head = 0;
    if (!intern(chooser, slots, false, &head) ||
        !VEC_PUSH(&chooser->shapes, (Shape){.slots = slots,
                                            .wire_count = (uint32_t)chooser->wires.count,
                                            .template_index = GENERAL,
                                            .heads_family = head == index})) {
        return false;
    }
    if (head != index) {
        chooser->shapes.items[index].next_in_family = chooser->shapes.items[head].next_in_family;
        chooser->shapes.items[head].next_in_family = index;
    }
    chooser->kept_slots = chooser->slots.count;
    return true;
}

static bool find_shapes(Chooser *chooser) {
    enum { FEWEST_ROWS = 8, CELLS_PER_RANGE = 3, CELLS_PER_AND = 16 };
    const Builder *builder = chooser->builder;
    uint64_t cells = CELLS_PER_RANGE * builder->ranges.count + CELLS_PER_AND * builder->ands.count;
    for (size_t gate = 0; gate < builder->gate_ends.count; gate++) {
        uint32_t shape = 0;
        if (!scan_gate(chooser, gate)) {
            return false;
        }
        Span slots = {(uint32_t)chooser->kept_slots,
                      (uint32_t)(chooser->slots.count - chooser->kept_slots)};
        if (!intern(chooser, slots, true, &shape) ||
            (shape == chooser->shapes.count && !add_shape(chooser, slots)) ||
            !VEC_PUSH(&chooser->shape_of_gate, shape)) {
            return false;
        }
        chooser->shapes.items[shape].gates++;
        cells += chooser->wires.count;
    }
    chooser->selector_cost = FEWEST_ROWS + cells / MAX_WITNESS_COLUMNS;
    return true;
}

static Shape *next_in_family(const Chooser *chooser, const Shape *shape) {
    return shape->next_in_family ? &chooser->shapes.items[shape->next_in_family] : NULL;
}

static Shape *first_unplaced(const Chooser *chooser, Shape *shape) {
    while (shape && shape->template_index != GENERAL) {
        shape = next_in_family(chooser, shape);
    }
    return shape;
}

// Drafts a template for the shape alone, or for it and the later ones of its family that have
// none. `gates` gets how many gates that serves.
static bool draft(const Chooser *chooser, Shape *first, bool alone, Template *template,
                  uint64_t *gates) {
    *template = (Template){.wire_count = first->wire_count, .cell_count = first->wire_count};
    *gates = 0;
    if (!VEC_RESIZE(&template->slots, first->slots.count) ||
        !VEC_RESIZE(&template->varies, first->slots.count)) {
        return false;
    }
    for (Shape *shape = first; shape;
         shape = alone ? NULL : first_unplaced(chooser, next_in_family(chooser, shape))) {
        *gates += shape->gates;
        for (uint32_t i = 0; i < first->slots.count; i++) {
            template->slots.items[i] = chooser->slots.items[first->slots.first + i];
            Num coefficient = chooser->slots.items[shape->slots.first + i].coefficient;
            if (!template->varies.items[i] &&
                !num_equal(coefficient, template->slots.items[i].coefficient)) {
                template->varies.items[i] = true;
                template->cell_count++;
            }
        }
    }
    return true;
}

static void template_free(Template *template) {
    VEC_FREE(&template->slots);
    VEC_FREE(&template->varies);
    VEC_FREE(&template->cells);
}

// About one general gate per term, less one, for each equation.
static uint64_t general_cells(const Template *template) {
    uint64_t terms = 0;
    uint64_t equations = 0;
    for (size_t i = 0; i < template->slots.count; i++) {
        SlotRole role = template->slots.items[i].role;
        terms += role == SLOT_REST_TERM || role == SLOT_FACTOR_TERM;
        equations += role == SLOT_REST;
    }
    return GENERAL_GATE_CELLS * (terms > 2 * equations ? terms - equations : equations);
}

// Gives the shapes of the draft their template, if it saves enough over the general gate.
static bool adopt(Chooser *chooser, Shape *first, bool alone) {
    Template template;
    uint64_t gates = 0;
    bool done = draft(chooser, first, alone, &template, &gates);
    uint32_t index = (uint32_t)chooser->templates->count;
    bool pays = done && gates * general_cells(&template) >
                            gates * template.cell_count + chooser->selector_cost;
    if (!pays || !VEC_PUSH(chooser->templates, template)) {
        template_free(&template);
        return done && !pays;
    }
    for (Shape *shape = first; shape; shape = alone ? NULL : first_unplaced(chooser, shape)) {
        shape->template_index = index;
    }
    return true;
}

static bool choose_for_family(Chooser *chooser, Shape *head) {
    Template whole;
    uint64_t gates = 0;
    bool done = draft(chooser, head, false, &whole, &gates);
    uint64_t varying = whole.cell_count - whole.wire_count;
    template_free(&whole);
    for (Shape *shape = head; done && shape; shape = next_in_family(chooser, shape)) {
        if (shape->gates * varying > chooser->selector_cost) {
            done = adopt(chooser, shape, true);
        }
    }
    Shape *rest = first_unplaced(chooser, head);
    return done && (!rest || adopt(chooser, rest, false));
}

static bool add_instance(Chooser *chooser, Template *template, size_t gate) {
    bool done = scan_gate(chooser, gate);
    for (size_t i = 0; done && i < chooser->wires.count; i++) {
        done = VEC_PUSH(&template->cells, chooser->wires.items[i]);
    }
    for (size_t i = 0; done && i < template->slots.count; i++) {
        if (template->varies.items[i]) {
            Num coefficient = chooser->slots.items[chooser->kept_slots + i].coefficient;
            Wire wire = builder_constant(chooser->builder, coefficient);
            done = VEC_PUSH(&template->cells, wire);
        }
    }
    return done;
}

static bool add_instances(Chooser *chooser) {
    Builder *builder = chooser->builder;
    Template general = {0};
    bool done = general_gate_init(&general);
    for (size_t gate = 0; done && gate < chooser->shape_of_gate.count; gate++) {
        uint32_t index = chooser->shapes.items[chooser->shape_of_gate.items[gate]].template_index;
        Span equations = gate_equations(builder, gate);
        if (index != GENERAL) {
            done = add_instance(chooser, &chooser->templates->items[index], gate);
        }
        for (uint32_t i = 0; index == GENERAL && i < equations.count; i++) {
            general_gate_add(&general, builder, builder->equations.items[equations.first + i]);
        }
    }
    bool is_used = done && general.cells.count;
    if (!is_used || !VEC_PUSH(chooser->templates, general)) {
        template_free(&general);
        return done && !is_used;
    }
    return true;
}

bool templates_choose(Templates *templates, Builder *builder) {
    Chooser chooser = {.builder = builder, .templates = templates};
    bool done = find_shapes(&chooser);
    for (size_t i = 0; done && i < chooser.shapes.count; i++) {
        done = !chooser.shapes.items[i].heads_family ||
               choose_for_family(&chooser, &chooser.shapes.items[i]);
    }
    done = done && add_instances(&chooser);
    VEC_FREE(&chooser.slots);
    VEC_FREE(&chooser.wires);
    VEC_FREE(&chooser.shapes);
    hash_free(&chooser.shape_index);
    hash_free(&chooser.family_index);
    VEC_FREE(&chooser.shape_of_gate);
    return (done || diag_out_of_memory(builder->diag)) && diag_ok(builder->diag);
}

void templates_free(Templates *templates) {
    for (size_t i = 0; i < templates->count; i++) {
        template_free(&templates->items[i]);
    }
    VEC_FREE(templates);
}
