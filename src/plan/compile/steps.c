#include "plan/compile/maker.h"

enum { MANY_USES = 2 };

bool maker_begin(Maker *maker) {
    enum { MOST_RECENT = 1 << 16 };
    size_t wires = (size_t)maker->steps->wire_count + 1;
    maker->diag = maker->numbers->diag;
    maker->modulus = num_from_mpz(maker->numbers, maker->field->modulus);
    for (size_t i = 0; i < COUNT_OF(maker->scratch); i++) {
        mpz_init(maker->scratch[i]);
    }
    while (maker->recent_mask < 16 * wires && maker->recent_mask + 1 < MOST_RECENT) {
        maker->recent_mask = 2 * maker->recent_mask + 1;
    }
    maker->uses = calloc(wires, sizeof *maker->uses);
    maker->held = calloc(wires, sizeof *maker->held);
    maker->recent = calloc(maker->recent_mask + 1, sizeof *maker->recent);
    emit_head(maker, (Head){CODE_CONSTANT, 1, 0, 0});
    MAKER_PUSH(maker, &maker->code, 1);
    emit_end(maker, 1);
    return ((maker->uses && maker->held && maker->recent) || diag_out_of_memory(maker->diag)) &&
           diag_ok(maker->diag);
}

void maker_free(Maker *maker) {
    VEC_FREE(&maker->code);
    VEC_FREE(&maker->runs);
    free(maker->uses);
    free(maker->held);
    free(maker->recent);
    VEC_FREE(&maker->inverting);
    VEC_FREE(&maker->divisors);
    VEC_FREE(&maker->formula.left.parts);
    VEC_FREE(&maker->formula.right.parts);
    VEC_FREE(&maker->formula.rest.parts);
    for (size_t i = 0; i < COUNT_OF(maker->scratch); i++) {
        mpz_clear(maker->scratch[i]);
    }
}

void maker_keep(Maker *maker, Wire wire) {
    maker->uses[wire] = MANY_USES;
}

static bool is_needed(const Maker *maker, const Step *step) {
    uint32_t count = step_wire_count(step);
    bool is_read = count == 0;
    for (uint32_t i = 0; i < count && !is_read; i++) {
        is_read = maker->uses[step->wire + i];
    }
    return is_read;
}

static void count_uses(Maker *maker, const Linear *linear) {
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        uint8_t *uses = &maker->uses[linear->terms[i].wire];
        *uses = *uses ? MANY_USES : 1;
    }
}

// A long sum of bits is recorded as a chain of short ones. Whole again, its bits merge into words.
static bool inline_step(Maker *maker, const Step *step) {
    enum { MOST_PARTS = 1024 };
    const Linear *rest = step->source.rest;
    if (step->source.left || step->bits < 2 || maker->uses[step->wire] != 1) {
        return false;
    }
    uint32_t parts = 1;
    for (uint32_t i = 0; i < linear_count(rest) && parts <= MOST_PARTS; i++) {
        Slice slice = maker->held[rest->terms[i].wire].slice;
        if (slice.kind != HELD_NATURAL && slice.kind != HELD_INLINED) {
            return false;
        }
        parts += slice.kind == HELD_INLINED ? slice.width : 1;
    }
    uint32_t index = (uint32_t)(step - maker->steps->items);
    maker->held[step->wire].slice = (Slice){index, (uint16_t)parts, 0, HELD_INLINED};
    return parts <= MOST_PARTS;
}

static Held compile_value(Maker *maker, const Step *step) {
    Held held = {0};
    formula_expand(maker, step->source);
    if (bitwise_compute(maker, step->bits == 1, &held.slice)) {
        return held;
    }
    formula_merge(maker);
    if (integer_compute(maker, step->bits, &held)) {
        return held;
    }
    return (Held){.slice = step->bits ? residue_compute(maker, step->bits)
                                      : element_compute(maker, (HeldKind)HELD_EITHER)};
}

static Slice compile_residue(Maker *maker, Form form, uint32_t width) {
    formula_expand(maker, form);
    formula_merge(maker);
    return residue_compute(maker, width);
}

// Either form of an element is zero where the other is.
static Slice compile_test(Maker *maker, Form form) {
    Slice slice = {0};
    formula_expand(maker, form);
    formula_merge(maker);
    return integer_test(maker, &slice) ? slice : element_compute(maker, (HeldKind)HELD_EITHER);
}

static void compile_split(Maker *maker, const Step *step) {
    const uint32_t *widths = maker->steps->widths.items + step->first_width;
    uint32_t total = 0;
    for (uint32_t i = 0; i < step->part_count; i++) {
        total += widths[i];
    }
    Slice whole = compile_residue(maker, step->source, total < maker->field->bits ? total : 0);
    for (uint32_t i = 0, offset = 0; i < step->part_count; offset += widths[i++]) {
        maker->held[step->wire + i].slice = slice_cut(maker, whole, offset, widths[i]);
    }
}

static Slice compile_inverse(Maker *maker, const Step *step) {
    formula_expand(maker, step->source);
    formula_merge(maker);
    Slice element = {0};
    if (maker->formula.left.parts.count ||
        !integer_element(maker, &maker->formula.rest, &element)) {
        element = element_compute(maker, (HeldKind)HELD_EITHER);
    }
    MAKER_PUSH(maker, &maker->inverting, step->wire);
    MAKER_PUSH(maker, &maker->divisors,
               element.word | (uint64_t)(element.kind == HELD_PLAIN) << 32);
    return (Slice){.kind = HELD_INVERTING};
}

// Ends an instruction whose head has this width's size.
static Slice end_with(Maker *maker, uint32_t width) {
    return slice_of(maker, emit_end(maker, words_for(width)), width);
}

static Head head_for(CodeOperation operation, uint32_t width, uint32_t index) {
    return (Head){(uint8_t)operation, (uint8_t)words_for(width), 0, index};
}

static uint32_t within_field(const Maker *maker, uint32_t width) {
    uint32_t most = maker->field->bits;
    return (width < most ? width : most) + !width;
}

static Slice compile_and(Maker *maker, const Step *step) {
    Slice left = compile_residue(maker, (Form){.rest = step->source.left}, 0);
    Slice right = compile_residue(maker, (Form){.rest = step->source.right}, 0);
    uint32_t width = within_field(maker, left.width < right.width ? left.width : right.width);
    emit_head(maker, head_for(CODE_AND, width, 0));
    emit_slice(maker, left);
    emit_slice(maker, right);
    return end_with(maker, width);
}

static Slice compile_zero_test(Maker *maker, const Step *step) {
    Slice tested = compile_test(maker, step->source);
    emit_head(maker, head_for(CODE_IS_ZERO, 1, 0));
    emit_slice(maker, tested);
    return end_with(maker, 1);
}

// Returns the head of a TABLE that reads it, with the entries' width as its `count`.
static Head emit_table(Maker *maker, const Num *entries, size_t count) {
    uint32_t width = 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = num_sign(entries[i]) < 0 ? maker->field->bits : num_width(entries[i]);
        width = bits > width ? bits : width;
    }
    Head head = head_for(CODE_TABLE, width, (uint32_t)maker->top);
    for (size_t i = 0; i < count; i++) {
        Limb element[FIELD_MAX_LIMBS];
        element_from_num(maker->field, element, entries[i]);
        emit_head(maker, head_for(CODE_CONSTANT, width, 0));
        emit_words(maker, element, head.size * sizeof *element);
        emit_end(maker, head.size);
    }
    head.count = (uint16_t)width;
    return head;
}

static Slice emit_look_up(Maker *maker, Head table, size_t count, Slice entry) {
    emit_head(maker, table);
    emit_slice(maker, entry);
    MAKER_PUSH(maker, &maker->code, count);
    return end_with(maker, table.count);
}

static Slice compile_table(Maker *maker, const Step *step) {
    const NumList *table = &maker->steps->table;
    if (!maker->table.size) {
        maker->table = emit_table(maker, table->items, table->count);
    }
    return emit_look_up(maker, maker->table, table->count, compile_residue(maker, step->source, 0));
}

static Slice compile_truth(Maker *maker, const Step *step) {
    enum { MOST_ROWS = 32 };
    Slice bit = {0};
    formula_expand(maker, step->source);
    if (bitwise_look_up(maker, step->truth_table, &bit)) {
        return bit;
    }
    Num rows[MOST_ROWS];
    for (uint32_t i = 0; i < MOST_ROWS; i++) {
        rows[i] = num_small(step->truth_table >> i & 1);
    }
    Slice row = compile_residue(maker, step->source, 0);
    return emit_look_up(maker, emit_table(maker, rows, MOST_ROWS), MOST_ROWS, row);
}

static Slice compile_input(Maker *maker, const Step *step) {
    uint32_t width = within_field(maker, maker->input_widths[step->input]);
    emit_head(maker, head_for(CODE_INPUT, width, step->input));
    return end_with(maker, width);
}

static Slice compile_pick(Maker *maker, const Step *step) {
    enum { ADVICE, OUTPUT, OFFSET, COUNT };
    const uint32_t *details = maker->steps->widths.items + step->first_width;
    uint32_t width = within_field(maker, details[COUNT]);
    Head head = head_for(CODE_PICK, width, details[ADVICE]);
    head.count = (uint16_t)(details[COUNT] ? width : 0);
    emit_head(maker, head);
    emit_words(maker, &(Pick){details[OUTPUT], details[OFFSET]}, sizeof(Pick));
    return end_with(maker, width);
}

static void compile_effect(Maker *maker, const Step *step) {
    if (step->kind == STEP_ADVICE) {
        emit_head(maker, (Head){CODE_ADVICE, 0, (uint16_t)step->advice_kind, step->parameter});
        return;
    }
    bool is_argument = step->kind == STEP_ARGUMENT;
    Slice slice =
        is_argument ? compile_residue(maker, step->source, 0) : compile_test(maker, step->source);
    if (is_argument || slice.width) {
        emit_head(maker, head_for(is_argument ? CODE_ARGUMENT : CODE_REQUIRE, 0,
                                  is_argument ? step->shift : step->failure));
        emit_slice(maker, slice);
    }
    if (!is_argument && slice.width) {
        MAKER_PUSH(maker, &maker->code, maker->message_of(maker->message_context, step->failure));
    }
}

static void compile_step(Maker *maker, const Step *step) {
    static Slice (*const SINGLE[])(Maker *, const Step *) = {
        [STEP_INPUT] = compile_input,    [STEP_IS_ZERO] = compile_zero_test,
        [STEP_INVERT] = compile_inverse, [STEP_AND] = compile_and,
        [STEP_TRUTH] = compile_truth,    [STEP_TABLE] = compile_table,
        [STEP_PICK] = compile_pick};
    switch (step->kind) {
    case STEP_COMPUTE:
        if (!inline_step(maker, step)) {
            maker->held[step->wire] = compile_value(maker, step);
        }
        break;
    case STEP_SPLIT:
        compile_split(maker, step);
        break;
    case STEP_ARGUMENT:
    case STEP_ADVICE:
    case STEP_REQUIRE:
        compile_effect(maker, step);
        break;
    case STEP_INPUT:
    case STEP_IS_ZERO:
    case STEP_INVERT:
    case STEP_AND:
    case STEP_TRUTH:
    case STEP_TABLE:
    case STEP_PICK:
        maker->held[step->wire].slice = SINGLE[step->kind](maker, step);
        break;
    }
}

bool maker_compile(Maker *maker) {
    const Steps *steps = maker->steps;
    for (size_t i = steps->count; i-- > 0;) {
        const Step *step = &steps->items[i];
        if (is_needed(maker, step)) {
            count_uses(maker, step->source.left);
            count_uses(maker, step->source.right);
            count_uses(maker, step->source.rest);
        }
    }
    for (size_t i = 0; i < steps->count && diag_ok(maker->diag); i++) {
        if (is_needed(maker, &steps->items[i])) {
            compile_step(maker, &steps->items[i]);
        }
    }
    finish_inversions(maker);
    return diag_ok(maker->diag);
}
