// AND, selection and table entries.
#include "circuit/gadgets/emitter.h"
#include "trace/node.h"

// One answer: between bits AND is the product. Wider, it is the builder's check.
Form gadget_and(Emitter *emitter, Node node) {
    Builder *builder = emitter->builder;
    const Trace *trace = emitter->trace;
    uint32_t bits = larger(trace_width(trace, node.a), trace_width(trace, node.b));
    if (!trace_fits(trace, node.a, trace_capacity(trace)) ||
        !trace_fits(trace, node.b, trace_capacity(trace))) {
        emitter_refuse(emitter, "AND");
    }
    if (bits == 1) {
        Form left = emitter_linear(emitter, node.a);
        return form_mul(builder, left, emitter_linear(emitter, node.b));
    }
    Wire left = emitter_wire(emitter, node.a);
    Wire right = emitter_wire(emitter, node.b);
    Form operands = {form_wire(builder, left).rest, form_wire(builder, right).rest, NULL};
    Wire result = builder_step(builder, (Step){.kind = STEP_AND, .source = operands});
    BUILDER_PUSH(builder, &builder->ands, (AndCheck){left, right, result, bits});
    return form_wire(builder, result);
}

// One answer: the condition is a bit, so c + bit * (b - c) is b or c.
//
// Two selections that exchange their arms, as a switch or a sort does, share the product: the
// second is b + c minus the first, in the same gate.
Form gadget_select(Emitter *emitter, Node node) {
    Builder *builder = emitter->builder;
    Form bit = emitter_linear(emitter, node.a);
    Form if_set = emitter_linear(emitter, node.b);
    Form if_clear = emitter_linear(emitter, node.c);
    Form change = form_mul(builder, bit, form_add(builder, if_set, if_clear, num_small(-1)));
    Form chosen = form_add(builder, change, if_clear, NUM_ONE);
    Term twin = node_find(emitter->trace, OP_SELECT, node.a, node.c, node.b);
    if (!chosen.left || !term_is_node(twin) || !emitter->uses[term_index(twin)]) {
        return chosen;
    }
    Wire first = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = chosen});
    emitter_note_width(emitter, twin, first); // both have the range of the two arms
    Form other = form_minus_wire(builder, form_add(builder, if_set, if_clear, NUM_ONE), first);
    Wire second = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = other});
    emitter_note_width(emitter, twin, second);
    builder_equation(builder, form_minus_wire(builder, chosen, first));
    builder_equation(builder, form_minus_wire(builder, other, second));
    builder_end_gate(builder);
    emitter_set_form(emitter, term_index(twin), form_wire(builder, second));
    emitter->nodes[term_index(twin)].is_done = true;
    return form_wire(builder, first);
}

// One answer: the table has one row per entry number, and those are below the modulus.
Form gadget_table(Emitter *emitter, Node node) {
    Builder *builder = emitter->builder;
    Wire entry = emitter_wire(emitter, node.a);
    Wire value =
        builder_step(builder, (Step){.kind = STEP_TABLE, .source = form_wire(builder, entry)});
    BUILDER_PUSH(builder, &builder->table_checks, (TableCheck){entry, value});
    return form_wire(builder, value);
}
