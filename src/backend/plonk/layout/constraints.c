// Writes a template's equations as expressions, with its substitutions unfolded.
#include "backend/plonk/layout/placer.h"

#define NO_NODE UINT32_MAX

typedef struct {
    uint32_t base; // a wire
    uint32_t exponent;
} Power;

typedef struct {
    Power power;
    uint32_t node;       // of a substituted wire
    uint32_t expression; // that has this node, counted from 1
} WireNode;

typedef struct {
    Placer *placer;
    const Template *template;
    Frame frame;
    WireNode *wires;
    uint32_t expression;
} Writer;

static uint32_t write_equation(Writer *writer, Equation equation);

static uint32_t write_constant(Writer *writer, Num constant) {
    return placer_term(writer->placer, constant, NULL, 0);
}

static uint32_t write_wire(Writer *writer, uint32_t wire) {
    const Template *template = writer->template;
    WirePlace place = template->places.items[wire];
    if (!place.is_substituted) {
        Cell cell = frame_cell(writer->frame, place.index);
        return placer_term(writer->placer, NUM_ONE, &cell, 1);
    }
    if (writer->wires[wire].expression != writer->expression) {
        Equation equation = template->equations.items[place.index];
        uint32_t node = write_equation(writer, equation);
        if (num_is(template->slots.items[equation.defined].coefficient, 1)) {
            node = placer_binary(writer->placer, EXPR_MUL, node,
                                 write_constant(writer, num_small(-1)));
        }
        writer->wires[wire].node = node;
        writer->wires[wire].expression = writer->expression;
    }
    return writer->wires[wire].node;
}

static uint32_t add_to(Writer *writer, uint32_t sum, uint32_t node) {
    return sum == NO_NODE ? node : placer_binary(writer->placer, EXPR_ADD, sum, node);
}

// Adds a slot to `sum`.
static uint32_t write_slot(Writer *writer, uint32_t index, uint32_t sum) {
    const Template *template = writer->template;
    Slot slot = template->slots.items[index];
    uint32_t varying = template->varying.items[index];
    Num coefficient = varying ? NUM_ONE : slot.coefficient;
    WirePlace place = slot_is_term(slot) ? template->places.items[slot.wire] : (WirePlace){0};
    Cell factors[2];
    uint32_t count = 0;
    if (varying) {
        factors[count++] = frame_cell(writer->frame, template->wire_cells + varying - 1);
    }
    if (!place.is_substituted) {
        if (slot_is_term(slot)) {
            factors[count++] = frame_cell(writer->frame, place.index);
        }
        return num_is(coefficient, 0)
                   ? sum
                   : add_to(writer, sum, placer_term(writer->placer, coefficient, factors, count));
    }
    uint32_t node = write_wire(writer, slot.wire);
    if (num_is(coefficient, -1) && sum != NO_NODE) {
        return placer_binary(writer->placer, EXPR_SUB, sum, node);
    }
    if (varying || !num_is(coefficient, 1)) {
        uint32_t scale = placer_term(writer->placer, coefficient, factors, count);
        node = placer_binary(writer->placer, EXPR_MUL, node, scale);
    }
    return add_to(writer, sum, node);
}

// Adds the linear combination to `sum`, but for one slot if that is not 0.
static uint32_t write_linear(Writer *writer, Span linear, uint32_t left_out, uint32_t sum) {
    for (uint32_t i = linear.first; i < linear.first + linear.count; i++) {
        sum = left_out && i == left_out ? sum : write_slot(writer, i, sum);
    }
    return sum == NO_NODE ? write_constant(writer, NUM_ZERO) : sum;
}

// Whether the combination is exactly this multiple of one wire.
static bool is_multiple(const Template *template, Span linear, int64_t multiple) {
    const Slot *slots = template->slots.items + linear.first;
    const uint32_t *varying = template->varying.items + linear.first;
    return linear.count == 2 && !varying[0] && !varying[1] && num_is(slots[0].coefficient, 0) &&
           num_is(slots[1].coefficient, multiple);
}

// The exponent is 0 unless the equation's product is a power of one wire.
static Power product_power(const Writer *writer, Equation equation) {
    const Template *template = writer->template;
    if (!is_multiple(template, equation.left, 1) || !is_multiple(template, equation.right, 1)) {
        return (Power){0};
    }
    Power left = writer->wires[template->slots.items[equation.left.first + 1].wire].power;
    Power right = writer->wires[template->slots.items[equation.right.first + 1].wire].power;
    return left.base == right.base ? (Power){left.base, left.exponent + right.exponent}
                                   : (Power){0};
}

// Without the wire that it defines.
static uint32_t write_equation(Writer *writer, Equation equation) {
    Power power = product_power(writer, equation);
    uint32_t product = NO_NODE;
    if (power.exponent > 2) {
        product = placer_binary(writer->placer, EXPR_POWER, write_wire(writer, power.base),
                                power.exponent);
    } else if (equation.left.count) {
        uint32_t left = write_linear(writer, equation.left, 0, NO_NODE);
        uint32_t right = write_linear(writer, equation.right, 0, NO_NODE);
        product = placer_binary(writer->placer, EXPR_MUL, left, right);
    }
    return write_linear(writer, equation.rest, equation.defined, product);
}

void place_constraints(Placer *placer, const Template *template, Frame frame) {
    Writer writer = {.placer = placer,
                     .template = template,
                     .frame = frame,
                     .wires = calloc(template->places.count + 1, sizeof(WireNode))};
    if (!writer.wires) {
        diag_out_of_memory(placer->builder->diag);
        return;
    }
    for (uint32_t wire = 0; wire < template->places.count; wire++) {
        writer.wires[wire].power = (Power){wire, 1};
    }
    for (size_t i = 0; i < template->equations.count; i++) {
        Equation equation = template->equations.items[i];
        Power power = product_power(&writer, equation);
        if (!equation.defined) {
            writer.expression++;
            write_equation(&writer, equation);
            placer_end_expression(placer);
        } else if (power.exponent && is_multiple(template, equation.rest, -1)) {
            writer.wires[template->slots.items[equation.defined].wire].power = power;
        }
    }
    free(writer.wires);
}
