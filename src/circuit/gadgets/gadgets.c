// Walks the live nodes. Sums and multiples cost nothing until something needs them in a wire.
#include "circuit/gadgets/gadgets.h"

#include "circuit/gadgets/emitter.h"
#include "trace/operations.h"

Form emitter_form(Emitter *emitter, Term term) {
    return term_is_node(term) ? emitter->nodes[term_index(term)].form
                              : form_constant(emitter->builder, term);
}

void emitter_set_form(Emitter *emitter, size_t node, Form form) {
    emitter->nodes[node].form = form_copy(emitter->builder, &emitter->forms, form);
}

void emitter_note_width(Emitter *emitter, Term term, Wire wire) {
    Steps *steps = emitter->builder->steps;
    Step *step = steps->count ? &VEC_LAST(steps) : NULL;
    if (step && step->kind == STEP_COMPUTE && step->wire == wire &&
        trace_fits(emitter->trace, term, trace_capacity(emitter->trace))) {
        step->bits = trace_width(emitter->trace, term);
    }
}

Wire emitter_wire(Emitter *emitter, Term term) {
    Form form = emitter_form(emitter, term);
    Builder *builder = emitter->builder;
    uint32_t site = builder->site;
    uint32_t region = builder->region;
    builder->site = trace_site(emitter->trace, term);
    builder->region = term_is_node(term) ? trace_region(emitter->trace, term) : region;
    Wire wire = builder_wire(builder, form);
    builder->site = site;
    builder->region = region;
    if (term_is_node(term) && !form_is_wire(form)) {
        emitter_note_width(emitter, term, wire);
        emitter_set_form(emitter, term_index(term), form_wire(builder, wire));
    }
    return wire;
}

Form emitter_linear(Emitter *emitter, Term term) {
    if (term_is_node(term) && emitter->nodes[term_index(term)].form.left) {
        emitter_wire(emitter, term);
    }
    return emitter_form(emitter, term);
}

void emitter_refuse(Emitter *emitter, const char *gadget) {
    diag_report(emitter->builder->diag, ASSIGNER_INTERNAL, NOWHERE,
                "a %s was given a value that may not fit the field", gadget);
}

static Form emit_sum(Emitter *emitter, Node node, int sign) {
    Form a = emitter_form(emitter, node.a);
    return form_add(emitter->builder, a, emitter_form(emitter, node.b), num_small(sign));
}

static Form emit_product(Emitter *emitter, Node node) {
    Form a = emitter_form(emitter, node.a);
    return form_mul(emitter->builder, a, emitter_form(emitter, node.b));
}

// a + b counts the bits that both have twice.
static Form emit_either(Emitter *emitter, Node node) {
    Form sum = emit_sum(emitter, node, 1);
    return form_add(emitter->builder, sum, emitter_form(emitter, node.c),
                    num_small(node.op == OP_OR ? -1 : -2));
}

static Form emit_node(Emitter *emitter, Term term, Node node) {
    if (!op_has_gadget(node.op)) {
        diag_report(emitter->builder->diag, ASSIGNER_INTERNAL, NOWHERE,
                    "operation %s was not lowered", OPERATIONS[node.op].name);
        return (Form){0};
    }
    switch (node.op) {
    case OP_INPUT:
        return gadget_input(emitter, term);
    case OP_ADD:
    case OP_FIELD_ADD:
        return emit_sum(emitter, node, 1);
    case OP_SUB:
    case OP_FIELD_SUB:
        return emit_sum(emitter, node, -1);
    case OP_MUL:
    case OP_FIELD_MUL:
        return emit_product(emitter, node);
    case OP_BITS: // from the split of its operand
        return emitter_form(emitter, term);
    case OP_BOUNDED:
        return emitter_form(emitter, node.a);
    case OP_AND:
        return gadget_and(emitter, node);
    case OP_OR:
    case OP_XOR:
        return emit_either(emitter, node);
    case OP_NOT:
        return emit_sum(emitter, (Node){.a = NUM_ONE, .b = node.a}, -1);
    case OP_IS_ZERO:
        return gadget_is_zero(emitter, node.a);
    case OP_SELECT:
        return gadget_select(emitter, node);
    case OP_FIELD_INVERSE:
        return gadget_inverse(emitter, node.a);
    case OP_RATIO:
        return gadget_ratio(emitter, node);
    case OP_TRUTH:
        return gadget_truth(emitter, node);
    case OP_TABLE:
        return gadget_table(emitter, node);
    case OP_PICK:
        return gadget_pick(emitter, term);
    case OP_ADVICE:
        gadget_advice(emitter, term);
        break;
    case OP_CALL:
        gadget_call(emitter, term);
        break;
    case OP_RESULT:
        return gadget_result(emitter, node);
    default: // lists and limbs are read by their advice
        break;
    }
    return (Form){0};
}

// A form is repeated in every equation that uses it, so a long or popular one gets a wire.
static bool deserves_wire(Form form, uint32_t uses) {
    enum { LONGEST = 8, COST_OF_A_WIRE = 2 };
    uint64_t terms = linear_count(form.rest);
    return (form.left && uses > 1) || terms > LONGEST ||
           (terms > 1 && (terms - 1) * (uses - 1) > COST_OF_A_WIRE);
}

static void find_slices(Emitter *emitter) {
    const Trace *trace = emitter->trace;
    for (size_t i = 0; i < trace->requirements.count; i++) {
        Term term = trace->requirements.items[i].term;
        if (trace_is(trace, term, OP_CALL) ||
            (trace_is(trace, term, OP_BITS) && emitter->uses[term_index(term)] == 1)) {
            emitter->nodes[term_index(term)].requirement = (i + 1) & INT32_MAX;
        }
    }
    for (uint32_t i = 0; i < trace->nodes.count; i++) {
        if (emitter->uses[i] && trace->nodes.items[i].op == OP_BITS) {
            uint32_t whole = term_index(trace->nodes.items[i].a);
            // All slices together use the whole once.
            emitter->uses[whole] -= emitter->nodes[whole].first_slice != 0;
            emitter->nodes[i].next_slice = emitter->nodes[whole].first_slice & INT32_MAX;
            emitter->nodes[whole].first_slice = i;
        }
    }
}

static void find_nonzero(Emitter *emitter) {
    const Trace *trace = emitter->trace;
    for (size_t i = 0; i < trace->requirements.count; i++) {
        Requirement requirement = trace->requirements.items[i];
        if (trace_is(trace, requirement.term, OP_IS_ZERO) && num_is(requirement.value, 0)) {
            emitter->nodes[term_index(trace_node(trace, requirement.term).a)].is_nonzero = true;
        }
    }
}

// A later prover then reads the result, and not the wires that it is a sum of.
static void find_passed_results(Emitter *emitter) {
    const Trace *trace = emitter->trace;
    bool has_provers = false;
    for (size_t i = 0; i < trace->regions.count; i++) {
        uint32_t prover = trace->regions.items[i].prover;
        has_provers = has_provers || (prover && prover != ANY_PROVER);
    }
    for (size_t i = 0; has_provers && i < trace->outputs.count; i++) {
        if (term_is_node(trace->outputs.items[i])) {
            emitter->nodes[term_index(trace->outputs.items[i])].needs_wire = true;
        }
    }
}

static void emit_nodes(Emitter *emitter) {
    const Trace *trace = emitter->trace;
    for (size_t i = 0; i < trace->nodes.count && diag_ok(emitter->builder->diag); i++) {
        Emitted *emitted = &emitter->nodes[i];
        if (!emitter->uses[i]) {
            continue;
        }
        emitter->builder->site = trace->nodes.items[i].site;
        emitter->builder->region = trace->nodes.items[i].region;
        if (!emitted->is_done) {
            emitted->form = emit_node(emitter, term_at(i), trace->nodes.items[i]);
        }
        if ((emitted->needs_wire && !form_is_wire(emitted->form)) ||
            deserves_wire(emitted->form, emitter->uses[i])) {
            emitter_wire(emitter, term_at(i));
        } else {
            emitter_set_form(emitter, i, emitted->form);
        }
        if (emitted->first_slice) {
            gadget_split(emitter, term_at(i));
        }
        arena_clear(&emitter->temporary);
    }
}

static void emit_roots(Emitter *emitter) {
    Builder *builder = emitter->builder;
    const Trace *trace = emitter->trace;
    for (size_t i = 0; i < trace->requirements.count; i++) {
        Requirement requirement = trace->requirements.items[i];
        builder->region = trace_region(trace, requirement.term);
        if (!trace_is(trace, requirement.term, OP_CALL)) { // an instance has the unit's own
            gadget_require(emitter, requirement);
        }
        arena_clear(&emitter->temporary);
    }
    builder->region = 0;
    for (size_t i = 0; i < trace->inputs.count; i++) {
        if (!trace->inputs.items[i].is_private) {
            Wire wire = emitter_wire(emitter, trace->inputs.items[i].term);
            BUILDER_PUSH(builder, &builder->public_inputs, wire);
        }
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        Wire wire = emitter_wire(emitter, trace->outputs.items[i]);
        BUILDER_PUSH(builder, &builder->results, wire);
    }
    if (emitter->unit) {
        gadget_outputs(emitter);
    }
    for (size_t i = 0; i < trace->table.count; i++) {
        BUILDER_PUSH(builder, &builder->steps->table, trace->table.items[i]);
    }
}

static bool emit_trace(Builder *builder, const Trace *trace, const UnitList *units,
                       const Unit *unit) {
    Emitter emitter = {.builder = builder,
                       .trace = trace,
                       .units = units,
                       .unit = unit,
                       .uses = trace_count_uses(trace),
                       .nodes = calloc(trace->nodes.count + 1, sizeof *emitter.nodes)};
    builder->most_equations = trace->most_nodes / 3;
    for (size_t i = 0; i < trace->regions.count; i++) {
        BUILDER_PUSH(builder, &builder->regions, trace->regions.items[i]);
    }
    if (emitter.uses && emitter.nodes) {
        builder->scratch = &emitter.temporary;
        find_slices(&emitter);
        find_nonzero(&emitter);
        find_passed_results(&emitter);
        if (unit) {
            gadget_ports(&emitter);
        }
        emit_nodes(&emitter);
    } else {
        diag_out_of_memory(builder->diag);
    }
    if (emitter.uses && emitter.nodes && diag_ok(builder->diag)) {
        emit_roots(&emitter);
    }
    builder->scratch = NULL;
    arena_free(&emitter.forms);
    arena_free(&emitter.temporary);
    free(emitter.uses);
    free(emitter.nodes);
    VEC_FREE(&emitter.scratch);
    return diag_ok(builder->diag);
}

static uint32_t count_failures(const Trace *trace) {
    uint32_t count = 0;
    for (size_t i = 0; i < trace->requirements.count; i++) {
        uint32_t failure = trace->requirements.items[i].failure;
        count = failure != FAILURE_INTERNAL && failure >= count ? failure + 1 : count;
    }
    return count;
}

bool gadgets_build(Builder *builder, const Trace *trace, const UnitList *units,
                   UnitCircuitList *circuits) {
    bool done = VEC_RESIZE(circuits, units->count) || diag_out_of_memory(builder->diag);
    for (size_t i = 0; done && i < units->count; i++) {
        const Unit *unit = &units->items[i];
        UnitCircuit *circuit = &circuits->items[i];
        circuit->failure_count = count_failures(&unit->trace);
        circuit->site = unit->site;
        builder_init(&circuit->builder, builder->numbers, builder->modulus, &circuit->steps);
        circuit->builder.costs = builder->costs ? &circuit->costs : NULL;
        done = emit_trace(&circuit->builder, &unit->trace, NULL, unit);
    }
    builder->steps->has_challenge = trace->has_challenge;
    builder->units = circuits->items;
    builder->unit_count = circuits->count;
    return done && emit_trace(builder, trace, units, NULL);
}
