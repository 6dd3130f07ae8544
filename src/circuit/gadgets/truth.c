// A function of up to three bits, from its truth table.
#include "trace/truth.h"

#include "circuit/gadgets/emitter.h"

static Form combine(Builder *builder, const Form *inputs, const int form[TRUTH_INPUTS + 1]) {
    Form sum = form_constant(builder, num_small(form[TRUTH_INPUTS]));
    for (uint32_t i = 0; i < TRUTH_INPUTS; i++) {
        sum = form_add(builder, sum, inputs[i], num_small(form[i]));
    }
    return sum;
}

// The polynomial in the first two inputs that has these four rows of a table.
static Form polynomial(Builder *builder, const Form *inputs, Form product, uint32_t rows) {
    int at[] = {(int)(rows & 1), (int)(rows >> 1 & 1), (int)(rows >> 2 & 1), (int)(rows >> 3 & 1)};
    Form linear = combine(builder, inputs, (int[]){at[1] - at[0], at[2] - at[0], 0, at[0]});
    return form_add(builder, linear, product, num_small(at[3] - at[2] - at[1] + at[0]));
}

// One answer: on bits, a function equals its polynomial. For a single constraint, see truth.h.
Form gadget_truth(Emitter *emitter, Node node) {
    Builder *builder = emitter->builder;
    uint32_t table = node.table;
    Term operands[TRUTH_INPUTS] = {node.a, node.b, node.c};
    Form inputs[TRUTH_INPUTS];
    for (uint32_t i = 0; i < TRUTH_INPUTS; i++) {
        inputs[i] = emitter_linear(emitter, operands[i]);
    }
    if (node.arity < TRUTH_INPUTS) {
        Form value = polynomial(builder, inputs, form_mul(builder, inputs[0], inputs[1]), table);
        // In an R1CS the wire is free, and lets packing see the function.
        return emitter->trace->has_lookups ? value : form_linear(builder, value);
    }
    uint32_t candidate = truth_candidate(&emitter->candidates, table);
    if (candidate == TRUTH_NO_CANDIDATE) {
        Form product = form_linear(builder, form_mul(builder, inputs[0], inputs[1]));
        Form low = polynomial(builder, inputs, product, table);
        Form change =
            form_add(builder, polynomial(builder, inputs, product, table >> 4), low, num_small(-1));
        return form_add(builder, low, form_mul(builder, inputs[2], change), NUM_ONE);
    }
    TruthConstraint constraint;
    if (!truth_solve(table, candidate, &constraint)) {
        emitter_refuse(emitter, "truth table");
    }
    Form row = combine(builder, inputs, (int[]){1, 2, 4, 0});
    Form out = form_wire(
        builder,
        builder_step(builder, (Step){.kind = STEP_TRUTH, .truth_table = table, .source = row}));
    Form left = form_add(builder, combine(builder, inputs, constraint.shift), out,
                         num_small(constraint.scale));
    Form product = form_mul(builder, left, combine(builder, inputs, constraint.factor));
    builder_constrain(
        builder,
        form_add(builder, product, combine(builder, inputs, constraint.product), num_small(-1)));
    return out;
}
