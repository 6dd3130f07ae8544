#include "plan/compile/compiler.h"

enum { MANY_USES = 2 };

bool compiler_begin(Compiler *compiler) {
    enum { MOST_RECENT = 1 << 16 };
    size_t wires = (size_t)compiler->steps->wire_count + 1;
    compiler->diag = compiler->numbers->diag;
    compiler->modulus = num_from_mpz(compiler->numbers, compiler->field->modulus);
    for (size_t i = 0; i < COUNT_OF(compiler->scratch); i++) {
        mpz_init(compiler->scratch[i]);
    }
    while (compiler->recent_mask < 16 * wires && compiler->recent_mask + 1 < MOST_RECENT) {
        compiler->recent_mask = 2 * compiler->recent_mask + 1;
    }
    compiler->uses = calloc(wires, sizeof *compiler->uses);
    compiler->bindings = calloc(wires, sizeof *compiler->bindings);
    compiler->recent = calloc(compiler->recent_mask + 1, sizeof *compiler->recent);
    emit_head(compiler, (Head){CODE_CONSTANT, 1, 0, 0});
    COMPILER_PUSH(compiler, &compiler->code, 1);
    emit_end(compiler, 1);
    return ((compiler->uses && compiler->bindings && compiler->recent) ||
            diag_out_of_memory(compiler->diag)) &&
           diag_ok(compiler->diag);
}

void compiler_free(Compiler *compiler) {
    VEC_FREE(&compiler->code);
    free(compiler->uses);
    free(compiler->bindings);
    free(compiler->recent);
    VEC_FREE(&compiler->inverting);
    VEC_FREE(&compiler->divisors);
    VEC_FREE(&compiler->calling);
    VEC_FREE(&compiler->formula.left.parts);
    VEC_FREE(&compiler->formula.right.parts);
    VEC_FREE(&compiler->formula.rest.parts);
    for (size_t i = 0; i < COUNT_OF(compiler->scratch); i++) {
        mpz_clear(compiler->scratch[i]);
    }
}

void compiler_keep(Compiler *compiler, Wire wire) {
    compiler->uses[wire] = MANY_USES;
}

static bool is_needed(const Compiler *compiler, const Step *step) {
    uint32_t count = step_wire_count(step);
    bool is_read = count == 0 || step->kind == STEP_CALL;
    for (uint32_t i = 0; i < count && !is_read; i++) {
        is_read = compiler->uses[step->wire + i];
    }
    return is_read;
}

static void count_uses(Compiler *compiler, const Linear *linear) {
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        uint8_t *uses = &compiler->uses[linear->terms[i].wire];
        *uses = *uses ? MANY_USES : 1;
    }
}

// A long sum of bits is recorded as a chain of short ones. Whole again, its bits merge into words.
static bool inline_step(Compiler *compiler, const Step *step) {
    enum { MOST_PARTS = 1024 };
    const Linear *rest = step->source.rest;
    if (step->source.left || step->bits < 2 || compiler->uses[step->wire] != 1) {
        return false;
    }
    uint32_t parts = 1;
    for (uint32_t i = 0; i < linear_count(rest) && parts <= MOST_PARTS; i++) {
        Slice slice = compiler->bindings[rest->terms[i].wire].slice;
        if (slice.kind != SLICE_NATURAL && slice.kind != SLICE_INLINED) {
            return false;
        }
        parts += slice.kind == SLICE_INLINED ? slice.width : 1;
    }
    uint32_t index = (uint32_t)(step - compiler->steps->items);
    compiler->bindings[step->wire].slice = (Slice){index, (uint16_t)parts, 0, SLICE_INLINED};
    return parts <= MOST_PARTS;
}

static Binding compile_value(Compiler *compiler, const Step *step) {
    Binding binding = {0};
    formula_expand(compiler, step->source);
    if (integer_compute(compiler, step->bits, &binding)) {
        return binding;
    }
    return (Binding){.slice = step->bits ? residue_compute(compiler, step->bits)
                                         : element_compute(compiler, (SliceKind)SLICE_EITHER)};
}

static Slice compile_residue(Compiler *compiler, Form form, uint32_t width) {
    formula_expand(compiler, form);
    return residue_compute(compiler, width);
}

// Either form of an element is zero where the other is.
static Slice compile_test(Compiler *compiler, Form form) {
    Slice slice = {0};
    formula_expand(compiler, form);
    return integer_test(compiler, &slice) ? slice
                                          : element_compute(compiler, (SliceKind)SLICE_EITHER);
}

static void compile_split(Compiler *compiler, const Step *step) {
    const uint32_t *widths = compiler->steps->widths.items + step->first_width;
    uint32_t total = 0;
    for (uint32_t i = 0; i < step->part_count; i++) {
        total += widths[i];
    }
    Slice whole =
        compile_residue(compiler, step->source, total < compiler->field->bits ? total : 0);
    for (uint32_t i = 0, offset = 0; i < step->part_count; offset += widths[i++]) {
        compiler->bindings[step->wire + i].slice = slice_cut(compiler, whole, offset, widths[i]);
    }
}

static Slice compile_inverse(Compiler *compiler, const Step *step) {
    formula_expand(compiler, step->source);
    Slice element = {0};
    if (compiler->formula.left.parts.count ||
        !integer_element(compiler, &compiler->formula.rest, &element)) {
        element = element_compute(compiler, (SliceKind)SLICE_EITHER);
    }
    COMPILER_PUSH(compiler, &compiler->inverting, step->wire);
    COMPILER_PUSH(compiler, &compiler->divisors,
                  element.word | (uint64_t)(element.kind == SLICE_PLAIN) << 32);
    return (Slice){.kind = SLICE_INVERTING};
}

// Ends an instruction whose head has this width's size.
static Slice end_with(Compiler *compiler, uint32_t width) {
    return slice_of(compiler, emit_end(compiler, words_for(width)), width);
}

static Head head_for(CodeOperation operation, uint32_t width, uint32_t index) {
    return (Head){(uint8_t)operation, (uint8_t)words_for(width), 0, index};
}

static uint32_t within_field(const Compiler *compiler, uint32_t width) {
    uint32_t most = compiler->field->bits;
    return (width < most ? width : most) + !width;
}

static Slice compile_and(Compiler *compiler, const Step *step) {
    Slice left = compile_residue(compiler, (Form){.rest = step->source.left}, 0);
    Slice right = compile_residue(compiler, (Form){.rest = step->source.right}, 0);
    uint32_t width = within_field(compiler, left.width < right.width ? left.width : right.width);
    emit_head(compiler, head_for(CODE_AND, width, 0));
    emit_slice(compiler, left);
    emit_slice(compiler, right);
    return end_with(compiler, width);
}

static Slice compile_zero_test(Compiler *compiler, const Step *step) {
    Slice tested = compile_test(compiler, step->source);
    emit_head(compiler, head_for(CODE_IS_ZERO, 1, 0));
    emit_slice(compiler, tested);
    return end_with(compiler, 1);
}

// Returns the head of a TABLE that reads it, with the entries' width as its `count`.
static Head emit_table(Compiler *compiler, const Num *entries, size_t count) {
    uint32_t width = 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = num_sign(entries[i]) < 0 ? compiler->field->bits : num_width(entries[i]);
        width = bits > width ? bits : width;
    }
    Head head = head_for(CODE_TABLE, width, (uint32_t)compiler->top);
    for (size_t i = 0; i < count; i++) {
        Limb element[FIELD_MAX_LIMBS];
        element_from_num(compiler->field, element, entries[i]);
        emit_head(compiler, head_for(CODE_CONSTANT, width, 0));
        emit_words(compiler, element, head.size * sizeof *element);
        emit_end(compiler, head.size);
    }
    head.count = (uint16_t)width;
    return head;
}

static Slice compile_table(Compiler *compiler, const Step *step) {
    const NumList *table = &compiler->steps->table;
    if (!compiler->table.size) {
        compiler->table = emit_table(compiler, table->items, table->count);
    }
    Slice entry = compile_residue(compiler, step->source, 0);
    emit_head(compiler, compiler->table);
    emit_slice(compiler, entry);
    COMPILER_PUSH(compiler, &compiler->code, table->count);
    return end_with(compiler, compiler->table.count);
}

static Slice compile_input(Compiler *compiler, const Step *step) {
    uint32_t width = within_field(compiler, compiler->input_widths[step->input]);
    emit_head(compiler, head_for(CODE_INPUT, width, step->input));
    return end_with(compiler, width);
}

static Slice compile_pick(Compiler *compiler, const Step *step) {
    enum { ADVICE, OUTPUT, OFFSET, COUNT };
    const uint32_t *details = compiler->steps->widths.items + step->first_width;
    uint32_t width = within_field(compiler, details[COUNT]);
    Head head = head_for(CODE_PICK, width, details[ADVICE]);
    head.count = (uint16_t)(details[COUNT] ? width : 0);
    emit_head(compiler, head);
    emit_words(compiler, &(Pick){details[OUTPUT], details[OFFSET]}, sizeof(Pick));
    return end_with(compiler, width);
}

static void compile_effect(Compiler *compiler, const Step *step) {
    if (step->kind == STEP_ADVICE) {
        emit_head(compiler, (Head){CODE_ADVICE, 0, (uint16_t)step->advice_kind, step->parameter});
        return;
    }
    bool is_argument = step->kind == STEP_ARGUMENT;
    Slice slice = is_argument ? compile_residue(compiler, step->source, 0)
                              : compile_test(compiler, step->source);
    if (is_argument || slice.width) {
        emit_head(compiler, head_for(is_argument ? CODE_ARGUMENT : CODE_REQUIRE, 0,
                                     is_argument ? step->shift : step->failure));
        emit_slice(compiler, slice);
    }
    if (!is_argument && slice.width) {
        COMPILER_PUSH(compiler, &compiler->code,
                      compiler->message_of(compiler->message_context, step->failure));
    }
}

static void compile_step(Compiler *compiler, const Step *step) {
    static Slice (*const SINGLE[])(Compiler *, const Step *) = {
        [STEP_INPUT] = compile_input,     [STEP_IS_ZERO] = compile_zero_test,
        [STEP_INVERT] = compile_inverse,  [STEP_AND] = compile_and,
        [STEP_BITWISE] = compile_bitwise, [STEP_BIT] = compile_bit,
        [STEP_TABLE] = compile_table,     [STEP_PICK] = compile_pick};
    switch (step->kind) {
    case STEP_COMPUTE:
        if (!inline_step(compiler, step)) {
            compiler->bindings[step->wire] = compile_value(compiler, step);
        }
        break;
    case STEP_CALL:
        compile_call(compiler, step);
        break;
    case STEP_SPLIT:
        compile_split(compiler, step);
        break;
    case STEP_ARGUMENT:
    case STEP_ADVICE:
    case STEP_REQUIRE:
        compile_effect(compiler, step);
        break;
    case STEP_INPUT:
    case STEP_IS_ZERO:
    case STEP_INVERT:
    case STEP_AND:
    case STEP_BITWISE:
    case STEP_BIT:
    case STEP_TABLE:
    case STEP_PICK:
        compiler->bindings[step->wire].slice = SINGLE[step->kind](compiler, step);
        break;
    }
}

bool compiler_run(Compiler *compiler) {
    const Steps *steps = compiler->steps;
    for (size_t i = 0; i < steps->arguments.count; i++) {
        compiler_keep(compiler, steps->arguments.items[i]);
    }
    for (size_t i = steps->count; i-- > 0;) {
        const Step *step = &steps->items[i];
        if (is_needed(compiler, step)) {
            count_uses(compiler, step->source.left);
            count_uses(compiler, step->source.right);
            count_uses(compiler, step->source.rest);
        }
    }
    for (size_t i = 0; i < steps->count && diag_ok(compiler->diag); i++) {
        if (is_needed(compiler, &steps->items[i])) {
            compile_step(compiler, &steps->items[i]);
        }
    }
    finish_inversions(compiler);
    finish_calls(compiler);
    return diag_ok(compiler->diag);
}
