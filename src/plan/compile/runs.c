// Gathers cells into runs.
#include "plan/compile/compiler.h"

void runs_end(RunWriter *writer) {
    if (writer->open.count) {
        COMPILER_PUSH(writer, writer->runs, run_pack(writer->open));
    }
    writer->open.count = 0;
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
    if (!run->count || cell.kind != (run->kind == CELLS_TAILS ? CELLS_DIGITS : run->kind)) {
        return false;
    }
    if (cell.kind == CELLS_WIDE) {
        return cell.word == run->word && cell.shift == run->shift && cell.detail == run->detail;
    }
    return cell.kind == CELLS_DIGITS ? extend_narrow(run, cell) : extend_words(run, cell);
}

void runs_add(RunWriter *writer, CellRun cell) {
    if (writer->open.count < writer->longest && extend(&writer->open, cell)) {
        writer->open.count++;
    } else {
        runs_end(writer);
        writer->open = cell;
    }
}

static CellRun slice_cell(Slice slice) {
    CellRun cell = {slice.word, slice.shift, slice.width > 64 ? CELLS_WIDE : CELLS_DIGITS,
                    slice.width, 1};
    if (slice.kind != SLICE_NATURAL) {
        cell.kind = slice.kind == SLICE_PLAIN ? CELLS_PLAIN : CELLS_MONTGOMERY;
        cell.detail = 0;
    }
    return slice.width ? cell : (CellRun){.kind = CELLS_NUMBERS, .count = 1};
}

CellRun compiler_constant_cell(Compiler *compiler, Num value) {
    if (num_sign(value) >= 0 && num_width(value) <= 32) {
        return (CellRun){.word = (uint32_t)num_low_u64(value), .kind = CELLS_NUMBERS, .count = 1};
    }
    return slice_cell(slice_of(compiler, emit_element(compiler, value, 0), compiler->field->bits));
}

CellRun compiler_wire_cell(Compiler *compiler, Wire wire, uint32_t shift) {
    Binding *binding = &compiler->bindings[wire];
    if (!binding->slice.width && !shift) {
        return compiler_constant_cell(compiler, binding->offset);
    }
    if (!num_is(binding->offset, 0) || (shift && binding->slice.kind == SLICE_MONTGOMERY)) {
        formula_set(compiler, *binding);
        *binding = (Binding){.slice = residue_compute(compiler, 0)};
    }
    return slice_cell(shift ? slice_cut(compiler, binding->slice, shift, binding->slice.width)
                            : binding->slice);
}
