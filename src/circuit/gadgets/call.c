// Calls of units, and the ports and results that join the two sides.
//
// One answer: the ports are the caller's wires, whose constraints keep them within the bounds that
// the unit takes for granted. So an instance is the very constraints that its trace would have had
// in the caller's, and fixes its results as those would. A spread word is never a wire of any
// constraint: its bits are, and the side that makes them shows that they are bits.
#include "circuit/gadgets/emitter.h"
#include "trace/node.h"

// The wires of a word that comes from the other side.
static Wire receive(Builder *builder, Wire word, PortShape shape, WireList *wires,
                    const uint32_t **widths) {
    Wire first =
        shape.is_spread ? builder_split_into_bits(builder, word, shape.width, widths) : word;
    for (uint32_t i = 0; i < port_term_count(shape); i++) {
        BUILDER_PUSH(builder, wires, first + i);
        if (shape.is_spread || shape.width == 1) {
            BUILDER_PUSH(builder, &builder->known_bits, first + i);
        }
    }
    return first;
}

// By halves, since each sum copies its terms. The wires may repeat, and come in any order.
static Form join_bits(Builder *builder, const Wire *wires, uint32_t count) {
    if (count < 2) {
        return count ? form_wire(builder, wires[0]) : (Form){0};
    }
    uint32_t half = count / 2;
    Form low = join_bits(builder, wires, half);
    Form high = join_bits(builder, wires + half, count - half);
    return form_add(builder, low, high, num_power_of_two(builder->numbers, half));
}

// The word that the steps hand over for these wires.
static Wire send(Builder *builder, const Wire *wires, PortShape shape) {
    Form sum = join_bits(builder, wires, port_term_count(shape));
    uint32_t bits = shape.width < builder->modulus_bits ? shape.width : 0;
    return builder_step(builder, (Step){.kind = STEP_COMPUTE, .bits = bits, .source = sum});
}

static void slice_port(Emitter *emitter, size_t port, Wire first, const uint32_t *widths) {
    uint32_t width = trace_width(emitter->trace, term_at(port));
    Emitted *nodes = emitter->nodes;
    emitter_set_form(emitter, port, form_digits(emitter->builder, first, widths, width));
    for (uint32_t slice = nodes[port].first_slice; slice; slice = nodes[slice].next_slice) {
        Node node = emitter->trace->nodes.items[slice];
        uint32_t start = smaller(term_count(node.b), width);
        uint32_t count = smaller(term_count(node.c), width - start);
        emitter_set_form(emitter, slice,
                         form_digits(emitter->builder, first + start, widths, count));
    }
    nodes[port].first_slice = 0;
}

void gadget_ports(Emitter *emitter) {
    Builder *builder = emitter->builder;
    const Trace *trace = emitter->trace;
    for (uint32_t i = 0; i < trace->inputs.count && diag_ok(builder->diag); i++) {
        size_t port = term_index(trace->inputs.items[i].term);
        PortShape shape = emitter->unit->ports.items[i];
        builder->site = trace->nodes.items[port].site;
        Wire word = builder_step(builder, (Step){.kind = STEP_INPUT, .input = i});
        BUILDER_PUSH(builder, &builder->steps->ports, (UnitWord){word, shape.width});
        const uint32_t *widths = NULL;
        Wire first = receive(builder, word, shape, &builder->ports, &widths);
        if (widths) {
            slice_port(emitter, port, first, widths);
        } else {
            emitter_set_form(emitter, port, form_wire(builder, word));
        }
        emitter->nodes[port].is_done = true;
        arena_clear(&emitter->temporary);
    }
}

static void separate_results(Builder *builder) {
    bool *is_taken = calloc((size_t)builder_wire_count(builder) + 1, sizeof *is_taken);
    if (!is_taken) {
        diag_out_of_memory(builder->diag);
        return;
    }
    for (size_t i = 0; i < builder->ports.count; i++) {
        is_taken[builder->ports.items[i]] = true;
    }
    for (size_t i = 0; i < builder->results.count; i++) {
        Wire wire = builder->results.items[i];
        builder->results.items[i] = is_taken[wire] ? builder_copy(builder, wire) : wire;
        is_taken[wire] = true;
    }
    free(is_taken);
}

void gadget_outputs(Emitter *emitter) {
    Builder *builder = emitter->builder;
    const PortShapeList *results = &emitter->unit->results;
    for (size_t i = 0, first = 0; i < results->count && diag_ok(builder->diag); i++) {
        PortShape shape = results->items[i];
        Wire word = send(builder, builder->results.items + first, shape);
        BUILDER_PUSH(builder, &builder->steps->outputs, (UnitWord){word, shape.width});
        first += port_term_count(shape);
    }
    if (diag_ok(builder->diag)) {
        separate_results(builder);
    }
}

static void pass_arguments(Emitter *emitter, const Unit *unit, Term list) {
    Builder *builder = emitter->builder;
    for (size_t i = 0; i < unit->ports.count && diag_ok(builder->diag); i++) {
        PortShape shape = unit->ports.items[i];
        size_t first = builder->instance_wires.count;
        for (uint32_t k = 0; k < port_term_count(shape); k++) {
            Node item = trace_node(emitter->trace, list);
            if (!trace_is_residue(emitter->trace, item.a) ||
                trace_is(emitter->trace, item.a, OP_LIMBS)) {
                emitter_refuse(emitter, "call");
            }
            Wire wire = emitter_wire(emitter, item.a);
            BUILDER_PUSH(builder, &builder->instance_wires, wire);
            list = item.b;
        }
        if (diag_ok(builder->diag)) {
            Wire word = send(builder, builder->instance_wires.items + first, shape);
            BUILDER_PUSH(builder, &builder->steps->arguments, word);
        }
    }
}

void gadget_call(Emitter *emitter, Term term) {
    Builder *builder = emitter->builder;
    Steps *steps = builder->steps;
    Node node = trace_node(emitter->trace, term);
    Emitted *emitted = &emitter->nodes[term_index(term)];
    const Unit *unit = &emitter->units->items[term_count(node.a)];
    Instance instance = {term_count(node.a), (uint32_t)builder->instance_wires.count, node.site};
    UnitCall call = {.unit = instance.unit,
                     .instance = builder->units[instance.unit].instance_count++,
                     .first_argument = (uint32_t)steps->arguments.count,
                     .argument_count = (uint32_t)unit->ports.count};
    if (emitted->requirement) {
        call.first_failure = emitter->trace->requirements.items[emitted->requirement - 1U].failure;
    }
    pass_arguments(emitter, unit, node.b);
    Wire first = builder_step(builder, (Step){.kind = STEP_CALL,
                                              .call = (uint32_t)steps->calls.count,
                                              .part_count = (uint32_t)unit->results.count});
    emitted->extra = (builder->instance_wires.count + 1) & INT32_MAX;
    for (uint32_t i = 0; i < unit->results.count; i++) {
        const uint32_t *widths = NULL;
        receive(builder, first + i, unit->results.items[i], &builder->instance_wires, &widths);
    }
    BUILDER_PUSH(builder, &steps->calls, call);
    BUILDER_PUSH(builder, &builder->instances, instance);
}

Form gadget_result(Emitter *emitter, Node node) {
    uint32_t first = emitter->nodes[term_index(node.a)].extra - 1U;
    return form_wire(emitter->builder,
                     emitter->builder->instance_wires.items[first + term_count(node.b)]);
}
