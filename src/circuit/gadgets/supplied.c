// Inputs and advice.
#include "circuit/gadgets/emitter.h"

// A node with slices gets its range check from its split.
static Form ranged(Emitter *emitter, Term term, Wire wire) {
    const Trace *trace = emitter->trace;
    if (!trace_fits(trace, term, trace_capacity(trace))) {
        emitter_refuse(emitter, "range check");
    }
    if (!emitter->nodes[term_index(term)].first_slice) {
        builder_range(emitter->builder, wire, trace_width(trace, term));
        builder_end_gate(emitter->builder);
    }
    return form_wire(emitter->builder, wire);
}

Form gadget_input(Emitter *emitter, Term term) {
    const Trace *trace = emitter->trace;
    Node node = trace_node(trace, term);
    Wire wire =
        builder_step(emitter->builder, (Step){.kind = STEP_INPUT, .input = term_count(node.a)});
    bool is_any_element =
        num_equal(num_add(trace->numbers, node.range.high, NUM_ONE), trace->modulus);
    return is_any_element ? form_wire(emitter->builder, wire) : ranged(emitter, term, wire);
}

Form gadget_pick(Emitter *emitter, Term term) {
    Builder *builder = emitter->builder;
    Node node = trace_node(emitter->trace, term);
    uint32_t index = (uint32_t)builder->steps->widths.count;
    uint32_t bits = pick_is_element(node) ? builder->modulus_bits : pick_count(node);
    uint32_t details[] = {emitter->nodes[term_index(node.a)].extra - 1U, term_count(node.b),
                          pick_offset(node), bits};
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        BUILDER_PUSH(builder, &builder->steps->widths, details[i]);
    }
    Wire wire = builder_step(builder, (Step){.kind = STEP_PICK, .first_width = index});
    return pick_is_element(node) ? form_wire(builder, wire) : ranged(emitter, term, wire);
}

// The steps' other wires are in no constraint, and so in no cell.
Form gadget_ratio(Emitter *emitter, Node node) {
    Builder *builder = emitter->builder;
    if (!num_equal(node.c, emitter->trace->modulus)) {
        emitter_refuse(emitter, "ratio");
    }
    Form a = emitter_form(emitter, node.a);
    if (a.left) {
        a = form_wire(builder, builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = a}));
    }
    Wire inverse =
        builder_step(builder, (Step){.kind = STEP_INVERT, .source = emitter_form(emitter, node.b)});
    Form ratio = form_mul(builder, a, form_wire(builder, inverse));
    return form_wire(builder, builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = ratio}));
}

// A limb that has outgrown the field is limbs in turn.
static void add_argument(Emitter *emitter, Term term, uint32_t shift) {
    const Trace *trace = emitter->trace;
    if (!trace_is(trace, term, OP_LIMBS)) {
        builder_step(
            emitter->builder,
            (Step){.kind = STEP_ARGUMENT, .shift = shift, .source = emitter_form(emitter, term)});
        return;
    }
    Node limbs = trace_node(trace, term);
    for (Term digits = limbs.a; term_is_node(digits); digits = trace_node(trace, digits).b) {
        add_argument(emitter, trace_node(trace, digits).a, shift);
        shift += term_count(limbs.b);
    }
}

void gadget_advice(Emitter *emitter, Term term) {
    const Trace *trace = emitter->trace;
    Node node = trace_node(trace, term);
    for (Term list = node.b; term_is_node(list); list = trace_node(trace, list).b) {
        add_argument(emitter, trace_node(trace, list).a, 0);
    }
    Step step = {
        .kind = STEP_ADVICE, .parameter = term_count(node.c), .advice_kind = term_count(node.a)};
    emitter->nodes[term_index(term)].extra = (builder_step(emitter->builder, step) + 1) & INT32_MAX;
}
