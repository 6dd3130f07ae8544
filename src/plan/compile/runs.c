// Gathers cells into runs.
#include "plan/compile/compiler.h"

void compiler_end_run(Compiler *compiler) {
    if (compiler->open_run.count) {
        COMPILER_PUSH(compiler, &compiler->runs, run_pack(compiler->open_run));
    }
    compiler->open_run.count = 0;
}

// The second cell of a run decides its step.
static bool extend_words(CellRun *run, CellRun cell) {
    uint64_t distance = (uint64_t)cell.word - run->word;
    if (run->count == 1 && distance <= MOST_DETAIL) {
        run->detail = (uint32_t)distance;
    }
    return distance == (uint64_t)run->count * run->detail;
}

static bool extend_narrow(CellRun *run, CellRun cell) {
    uint64_t distance = ((uint64_t)cell.word - run->word) * 64 + cell.shift - run->shift;
    uint32_t width = run->detail % STEP_UNIT;
    bool is_digit = cell.detail == width;
    bool is_tail = cell.detail + distance == width;
    if (run->count == 1 && distance <= MOST_STEP && (is_digit || is_tail)) {
        run->kind = is_digit ? CELLS_DIGITS : CELLS_TAILS;
        run->detail += (uint32_t)distance * STEP_UNIT;
    }
    return distance == (uint64_t)run->count * (run->detail / STEP_UNIT) &&
           (run->kind == CELLS_DIGITS ? is_digit : is_tail);
}

static bool extend(CellRun *run, CellRun cell) {
    if (!run->count || run->count == LONGEST_RUN ||
        cell.kind != (run->kind == CELLS_TAILS ? CELLS_DIGITS : run->kind)) {
        return false;
    }
    if (cell.kind == CELLS_WIDE) {
        return cell.word == run->word && cell.shift == run->shift && cell.detail == run->detail;
    }
    return cell.kind == CELLS_DIGITS ? extend_narrow(run, cell) : extend_words(run, cell);
}

static void add_cell(Compiler *compiler, CellRun cell) {
    if (extend(&compiler->open_run, cell)) {
        compiler->open_run.count++;
    } else {
        compiler_end_run(compiler);
        compiler->open_run = cell;
    }
}

static void add_slice(Compiler *compiler, Slice slice) {
    CellRun cell = {slice.word, slice.shift, slice.width > 64 ? CELLS_WIDE : CELLS_DIGITS,
                    slice.width, 1};
    if (slice.kind != SLICE_NATURAL) {
        cell.kind = slice.kind == SLICE_PLAIN ? CELLS_PLAIN : CELLS_MONTGOMERY;
        cell.detail = 0;
    }
    add_cell(compiler, slice.width ? cell : (CellRun){.kind = CELLS_NUMBERS, .count = 1});
}

void compiler_add_constant(Compiler *compiler, Num value) {
    if (num_sign(value) >= 0 && num_width(value) <= 32) {
        add_cell(
            compiler,
            (CellRun){.word = (uint32_t)num_low_u64(value), .kind = CELLS_NUMBERS, .count = 1});
    } else {
        add_slice(compiler,
                  slice_of(compiler, emit_element(compiler, value, 0), compiler->field->bits));
    }
}

void compiler_add_zeros(Compiler *compiler, uint64_t count) {
    for (; count >= LONGEST_RUN; count -= LONGEST_RUN) {
        compiler_end_run(compiler);
        compiler->open_run = (CellRun){.kind = CELLS_NUMBERS, .count = LONGEST_RUN};
    }
    for (; count; count--) {
        compiler_add_constant(compiler, NUM_ZERO);
    }
}

void compiler_add_wire(Compiler *compiler, Wire wire, uint32_t shift) {
    Binding *binding = &compiler->bindings[wire];
    if (!binding->slice.width && !shift) {
        compiler_add_constant(compiler, binding->offset);
        return;
    }
    if (!num_is(binding->offset, 0) || (shift && binding->slice.kind == SLICE_MONTGOMERY)) {
        formula_set(compiler, *binding);
        *binding = (Binding){.slice = residue_compute(compiler, 0)};
    }
    add_slice(compiler, shift ? slice_cut(compiler, binding->slice, shift, binding->slice.width)
                              : binding->slice);
}
