#include "random_plan.h"

#include "testing.h"
#include "trace/advice.h"

static uint32_t below(RandomPlan *made, uint32_t bound) {
    return random_below(&made->seed, bound);
}

static uint32_t random_width(RandomPlan *made) {
    static const uint32_t USUAL[] = {1, 1, 2, 8, 32, 63, 64, 65, 128};
    uint32_t width = below(made, 3) ? USUAL[below(made, COUNT_OF(USUAL))]
                                    : 1 + below(made, made->field->bits + 8);
    return width < made->field->bits ? width : made->field->bits;
}

static Num random_residue(RandomPlan *made, uint32_t width) {
    NumPool *numbers = &made->numbers;
    uint64_t words[FIELD_MAX_LIMBS];
    uint32_t kind = below(made, 6);
    for (size_t i = 0; i < made->field->limbs; i++) {
        words[i] = kind < 2 ? -(uint64_t)kind : random_next(&made->seed);
    }
    Num number = num_from_bytes(numbers, (const uint8_t *)words, 8 * made->field->limbs);
    return num_min(num_bits(numbers, number, 0, width), num_sub(numbers, made->modulus, NUM_ONE));
}

static Num centred(RandomPlan *made, Num number) {
    Num residue = num_mod(&made->numbers, number, made->modulus);
    Num negative = num_sub(&made->numbers, residue, made->modulus);
    return num_compare(num_negate(&made->numbers, negative), residue) < 0 ? negative : residue;
}

static Num random_number(RandomPlan *made) {
    uint32_t kind = below(made, 8);
    Num number = kind < 6 ? num_power_of_two(&made->numbers, kind < 3 ? 0 : random_width(made))
                          : random_residue(made, random_width(made));
    return centred(made, below(made, 3) ? number : num_negate(&made->numbers, number));
}

static Linear *new_linear(RandomPlan *made, uint32_t count) {
    Linear *linear =
        arena_alloc(&made->steps.arena, 1, sizeof(Linear) + count * sizeof(LinearTerm));
    assert_non_null(linear);
    return linear;
}

// Mostly of recent wires, and often of neighbours with doubling weights, as the digits of a split.
static const Linear *random_linear(RandomPlan *made) {
    uint32_t wires = made->steps.wire_count;
    uint32_t count = below(made, 3) ? below(made, 3) : below(made, 12);
    Linear *linear = new_linear(made, count);
    bool are_digits = !below(made, 3);
    Num coefficient = random_number(made);
    linear->constant = below(made, 3) ? NUM_ZERO : random_number(made);
    for (Wire wire = wires - 1 - below(made, wires < 24 || !below(made, 4) ? wires : 24);
         wire < wires && linear->count < count; wire += 1 + (are_digits ? 0 : below(made, 3))) {
        if (has_value(made, wire)) {
            linear->terms[linear->count++] = (LinearTerm){coefficient, wire};
        }
        coefficient = are_digits ? centred(made, num_shift_left(&made->numbers, coefficient, 1))
                                 : random_number(made);
    }
    return linear;
}

static Num evaluate_linear(RandomPlan *made, const Linear *linear) {
    Num sum = linear_constant(linear);
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        Num value = made->values.items[linear->terms[i].wire];
        sum = num_add(&made->numbers, sum,
                      num_mul(&made->numbers, linear->terms[i].coefficient, value));
    }
    return num_mod(&made->numbers, sum, made->modulus);
}

static Num evaluate(RandomPlan *made, Form form) {
    NumPool *numbers = &made->numbers;
    Num product =
        num_mul(numbers, evaluate_linear(made, form.left), evaluate_linear(made, form.right));
    return num_mod(numbers, num_add(numbers, product, evaluate_linear(made, form.rest)),
                   made->modulus);
}

static void add_step(RandomPlan *made, Step step) {
    step.wire = made->steps.wire_count;
    assert_true(VEC_PUSH(&made->steps, step));
}

static void add_wire(RandomPlan *made, Num value, bool is_bit) {
    assert_true(!is_bit || VEC_PUSH(&made->bits, made->steps.wire_count));
    assert_true(VEC_PUSH(&made->values, value));
    made->steps.wire_count++;
}

static void add_single(RandomPlan *made, Step step, Num value) {
    add_step(made, step);
    add_wire(made, value,
             step.kind == STEP_BIT || step.kind == STEP_IS_ZERO ||
                 (step.kind == STEP_COMPUTE && step.bits == 1));
}

static void add_input(RandomPlan *made) {
    uint32_t width = random_width(made);
    Num value = random_residue(made, width);
    add_single(made, (Step){.kind = STEP_INPUT, .input = (uint32_t)made->inputs.count}, value);
    assert_true(VEC_PUSH(&made->inputs, value) && VEC_PUSH(&made->input_widths, width));
}

static uint32_t claimed_width(RandomPlan *made, Num value) {
    uint32_t width = num_width(value) + (num_is(value, 0) || !below(made, 4));
    return width < made->field->bits ? width : 0;
}

static void add_split(RandomPlan *made, Form form, Num value) {
    uint32_t total = claimed_width(made, value);
    uint32_t index = (uint32_t)made->steps.widths.count;
    uint32_t widest = below(made, 2) && total < 140 ? 1 : random_width(made) + total / 16;
    for (uint32_t left = total; left;) {
        uint32_t width = 1 + below(made, left < widest ? left : widest);
        assert_true(VEC_PUSH(&made->steps.widths, width));
        left -= width;
    }
    uint32_t count = (uint32_t)made->steps.widths.count - index;
    if (count) {
        add_step(
            made,
            (Step){.kind = STEP_SPLIT, .first_width = index, .part_count = count, .source = form});
    }
    for (uint32_t i = 0, offset = 0; i < count; i++) {
        uint32_t width = made->steps.widths.items[index + i];
        add_wire(made, num_bits(&made->numbers, value, offset, width), width == 1);
        offset += width;
    }
}

// Rotated bits, with now and then a stray one.
static const Linear *random_word(RandomPlan *made, uint32_t width) {
    uint32_t bits = (uint32_t)made->bits.count;
    uint32_t first = below(made, 2) && bits > width ? bits - width : below(made, bits);
    uint32_t turn = below(made, 2) * below(made, width);
    uint32_t stray = below(made, 4 * width);
    Linear *word = new_linear(made, width);
    for (; word->count < width; word->count++) {
        uint32_t place =
            word->count == stray ? below(made, bits) : first + (word->count + turn) % width;
        word->terms[word->count] = (LinearTerm){num_power_of_two(&made->numbers, word->count),
                                                made->bits.items[place % bits]};
    }
    return word;
}

static void add_bitwise(RandomPlan *made) {
    uint32_t width = below(made, 2) ? 32U << below(made, 2) : 1 + below(made, 64);
    width = width < made->field->bits ? width : made->field->bits - 1;
    Form operands = {random_word(made, width), random_word(made, width), random_word(made, width)};
    uint64_t a = num_low_u64(evaluate_linear(made, operands.left));
    uint64_t b = num_low_u64(evaluate_linear(made, operands.right));
    uint64_t c = num_low_u64(evaluate_linear(made, operands.rest));
    uint64_t flips = random_next(&made->seed);
    Step step = {.kind = STEP_BITWISE,
                 .first_width = (uint32_t)made->steps.widths.count,
                 .truth_table = below(made, 256),
                 .source = operands};
    assert_true(VEC_PUSH(&made->steps.widths, (uint32_t)flips) &&
                VEC_PUSH(&made->steps.widths, (uint32_t)(flips >> 32)));
    Linear *word = new_linear(made, 1);
    word->terms[word->count++] = (LinearTerm){NUM_ONE, made->steps.wire_count};
    add_single(made, step, NO_VALUE);
    for (uint32_t i = 0; i < width; i++) {
        uint64_t row = (a >> i & 1) + 2 * (b >> i & 1) + 4 * (c >> i & 1);
        add_single(made, (Step){.kind = STEP_BIT, .shift = i, .source.rest = word},
                   num_small((int64_t)((step.truth_table >> row ^ flips >> i) & 1)));
    }
}

static void add_advice(RandomPlan *made, Form form, Num value) {
    Form high = {.rest = random_linear(made)};
    uint32_t shift = 1 + below(made, 200);
    uint32_t details[] = {made->steps.advice_count++, 0, below(made, 100),
                          1 + below(made, made->field->bits - 1)};
    add_step(made, (Step){.kind = STEP_ARGUMENT, .source = form});
    add_step(made, (Step){.kind = STEP_ARGUMENT, .shift = shift, .source = high});
    add_step(made, (Step){.kind = STEP_ADVICE, .advice_kind = ADVICE_COPY});
    value =
        num_add(&made->numbers, value, num_shift_left(&made->numbers, evaluate(made, high), shift));
    add_single(made, (Step){.kind = STEP_PICK, .first_width = (uint32_t)made->steps.widths.count},
               num_bits(&made->numbers, value, details[2], details[3]));
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        assert_true(VEC_PUSH(&made->steps.widths, details[i]));
    }
}

static void add_requirement(RandomPlan *made, Form form, Num value) {
    uint32_t failure = below(made, 1000);
    Linear *rest = (Linear *)form.rest;
    if (below(made, 4)) {
        rest->constant = centred(made, num_sub(&made->numbers, rest->constant, value));
    } else if (!num_is(value, 0) && failure < made->failure) {
        made->failure = failure;
    }
    add_step(made, (Step){.kind = STEP_REQUIRE, .failure = failure, .source = form});
}

static void add_random_step(RandomPlan *made) {
    NumPool *numbers = &made->numbers;
    Form form = {.rest = random_linear(made)};
    if (!below(made, 3)) {
        form.left = random_linear(made);
        form.right = random_linear(made);
    }
    Num value = evaluate(made, form);
    Step step = {.kind = (StepKind)below(made, STEP_REQUIRE + 5), .source = form};
    switch (step.kind) {
    case STEP_INPUT:
        add_input(made);
        break;
    case STEP_SPLIT:
    case STEP_PICK:
        add_split(made, form, value);
        break;
    case STEP_IS_ZERO:
        add_single(made, step, num_small(num_is(value, 0)));
        break;
    case STEP_INVERT:
        add_single(made, step, num_invert(numbers, value, made->modulus));
        break;
    case STEP_AND:
        step.source = (Form){random_linear(made), form.rest, NULL};
        add_single(made, step,
                   num_and(numbers, evaluate_linear(made, step.source.left),
                           evaluate_linear(made, form.rest)));
        break;
    case STEP_TABLE:
        add_single(made, step,
                   made->steps.table.items[num_low_u64(value) % made->steps.table.count]);
        break;
    case STEP_BITWISE:
    case STEP_ARGUMENT:
        if (made->bits.count) {
            add_bitwise(made);
        }
        break;
    case STEP_ADVICE:
        add_advice(made, form, value);
        break;
    case STEP_REQUIRE:
        add_requirement(made, form, value);
        break;
    default:
        step.kind = STEP_COMPUTE;
        step.bits = below(made, 2) ? claimed_width(made, value) : 0;
        add_single(made, step, value);
        break;
    }
}

void random_plan_init(RandomPlan *made, const Field *field, uint64_t seed, uint32_t steps) {
    *made = (RandomPlan){.field = field, .seed = seed, .failure = NO_FAILURE};
    num_pool_init(&made->numbers, &made->diag);
    made->modulus = num_from_mpz(&made->numbers, field->modulus);
    for (uint32_t i = below(made, 5); i < 5; i++) {
        assert_true(VEC_PUSH(&made->steps.table, random_residue(made, random_width(made))));
        add_input(made);
    }
    while (steps--) {
        add_random_step(made);
    }
}

void random_plan_free(RandomPlan *made) {
    steps_free(&made->steps);
    VEC_FREE(&made->values);
    VEC_FREE(&made->inputs);
    VEC_FREE(&made->input_widths);
    VEC_FREE(&made->bits);
    num_pool_free(&made->numbers);
}
