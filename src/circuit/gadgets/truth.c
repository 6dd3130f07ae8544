// A function of up to three bits, from its truth table.
//
// Only the constraints are by the bit. The gates that came from one operation on words share a step
// that computes the word, in a wire of no constraint, and each takes its bit from there. That step
// reads the wires of the operands' bits, so it goes on from a lie about any of them.
#include "trace/truth.h"

#include <string.h>

#include "circuit/gadgets/emitter.h"

// Passes reorder a gate's inputs. This puts each back after the bit that it follows. A word starts
// with its oldest operand, which is the least likely to be rotated. Returns the new table.
static uint32_t line_up(const Emitter *emitter, Node gate, Wire *inputs) {
    uint32_t table = gate.table;
    for (uint32_t i = 0; i < gate.arity; i++) {
        Wire next = emitter->last_inputs[i] + gate.lane - emitter->last_lane;
        for (uint32_t k = 0; k < gate.arity; k++) {
            Wire input = inputs[k];
            if (emitter->first_word ? k != i && input == next : k > i && input < inputs[i]) {
                uint32_t columns[] = {TRUTH_COLUMNS[0], TRUTH_COLUMNS[1], TRUTH_COLUMNS[2]};
                columns[i] = TRUTH_COLUMNS[k];
                columns[k] = TRUTH_COLUMNS[i];
                table = truth_compose(table, columns);
                inputs[k] = inputs[i];
                inputs[i] = input;
            }
        }
    }
    return table;
}

// An operand has room for 1, 8 or 64 bits.
static void add_bit(Builder *builder, const Linear **operand, LinearTerm bit) {
    size_t count = linear_count(*operand);
    bool is_full = count <= 1 || count == 8;
    Linear *sum = is_full ? builder_new_linear(builder, count ? 8 * count : 1) : (Linear *)*operand;
    if (sum) {
        *operand = is_full && count ? memcpy(sum, *operand, sizeof *sum + count * sizeof bit) : sum;
        sum->terms[sum->count++] = bit;
    }
}

// The wire of a gate. A table and its complement share a word: an XOR with a constant mixes them.
static Wire gate_step(Emitter *emitter, Node gate, const Form *inputs) {
    Builder *builder = emitter->builder;
    Steps *steps = builder->steps;
    Wire wires[TRUTH_INPUTS] = {0};
    for (uint32_t i = 0; i < gate.arity; i++) {
        Step copy = {.kind = STEP_COMPUTE, .bits = 1, .source = inputs[i]};
        wires[i] =
            form_is_wire(inputs[i]) ? inputs[i].rest->terms[0].wire : builder_step(builder, copy);
        if (gate.lane <= emitter->last_lane || !diag_ok(builder->diag) ||
            wires[i] > steps->items[emitter->first_word].wire) {
            emitter->first_word = 0;
        }
    }
    uint32_t table = line_up(emitter, gate, wires);
    Step word = {.kind = STEP_BITWISE,
                 .first_width = (uint32_t)steps->widths.count,
                 .truth_table = table & 1 ? table ^ (TRUTH_TABLES - 1) : table};
    emitter->first_word = emitter->first_word ? emitter->first_word : steps->count;
    emitter->last_lane = gate.lane;
    if (emitter->words[word.truth_table] < emitter->first_word) {
        emitter->words[word.truth_table] = steps->count;
        builder_step(builder, word);
        BUILDER_PUSH(builder, &steps->widths, 0);
        BUILDER_PUSH(builder, &steps->widths, 0);
    }
    if (!diag_ok(builder->diag)) {
        return 0;
    }
    Step *step = &steps->items[emitter->words[word.truth_table]];
    const Linear **operands[] = {&step->source.left, &step->source.right, &step->source.rest};
    for (uint32_t i = 0; i < gate.arity; i++) {
        emitter->last_inputs[i] = wires[i];
        add_bit(builder, operands[i],
                (LinearTerm){num_power_of_two(builder->numbers, gate.lane), wires[i]});
    }
    steps->widths.items[step->first_width + gate.lane / 32U] |= (table & 1U) << gate.lane % 32;
    const Step *last = &VEC_LAST(steps);
    bool is_same_word = last->kind == STEP_BIT && last->source.rest->terms[0].wire == step->wire;
    Form whole = is_same_word ? last->source : form_wire(builder, step->wire);
    return builder_step(builder, (Step){.kind = STEP_BIT, .shift = gate.lane, .source = whole});
}

// One answer: as for builder_wire.
static Form without_product(Emitter *emitter, Node gate, const Form *inputs, Form value) {
    if (!value.left) {
        return value;
    }
    Wire wire = gate_step(emitter, gate, inputs);
    builder_constrain(emitter->builder, form_minus_wire(emitter->builder, value, wire));
    return form_wire(emitter->builder, wire);
}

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
        return without_product(emitter, node, inputs, value);
    }
    uint32_t candidate = truth_candidate(&emitter->candidates, table);
    if (candidate == TRUTH_NO_CANDIDATE) {
        Node both = {.table = TRUTH_COLUMNS[0] & TRUTH_COLUMNS[1], .arity = 2, .lane = node.lane};
        Form product =
            without_product(emitter, both, inputs, form_mul(builder, inputs[0], inputs[1]));
        Form low = polynomial(builder, inputs, product, table);
        Form change =
            form_add(builder, polynomial(builder, inputs, product, table >> 4), low, num_small(-1));
        return form_add(builder, low, form_mul(builder, inputs[2], change), NUM_ONE);
    }
    if (emitter->solved_table != table + 1 &&
        !truth_solve(table, candidate, &emitter->constraint)) {
        emitter_refuse(emitter, "truth table");
    }
    emitter->solved_table = table + 1;
    TruthConstraint constraint = emitter->constraint;
    Form out = form_wire(builder, gate_step(emitter, node, inputs));
    Form left = form_add(builder, combine(builder, inputs, constraint.shift), out,
                         num_small(constraint.scale));
    Form product = form_mul(builder, left, combine(builder, inputs, constraint.factor));
    builder_constrain(
        builder,
        form_add(builder, product, combine(builder, inputs, constraint.product), num_small(-1)));
    return out;
}
