// Gathers cells into runs.
#include "plan/compile/maker.h"

void maker_end_run(Maker *maker) {
    if (maker->open_run.count) {
        MAKER_PUSH(maker, &maker->runs, run_pack(maker->open_run));
    }
    maker->open_run.count = 0;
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

static void add_cell(Maker *maker, CellRun cell) {
    if (extend(&maker->open_run, cell)) {
        maker->open_run.count++;
    } else {
        maker_end_run(maker);
        maker->open_run = cell;
    }
}

static void add_slice(Maker *maker, Slice slice) {
    CellRun cell = {slice.word, slice.shift, slice.width > 64 ? CELLS_WIDE : CELLS_DIGITS,
                    slice.width, 1};
    if (slice.kind != HELD_NATURAL) {
        cell.kind = slice.kind == HELD_PLAIN ? CELLS_PLAIN : CELLS_MONTGOMERY;
        cell.detail = 0;
    }
    add_cell(maker, slice.width ? cell : (CellRun){.kind = CELLS_NUMBERS, .count = 1});
}

void maker_add_constant(Maker *maker, Num value) {
    if (num_sign(value) >= 0 && num_width(value) <= 32) {
        add_cell(
            maker,
            (CellRun){.word = (uint32_t)num_low_u64(value), .kind = CELLS_NUMBERS, .count = 1});
    } else {
        add_slice(maker, slice_of(maker, emit_element(maker, value, 0), maker->field->bits));
    }
}

void maker_add_zeros(Maker *maker, uint64_t count) {
    for (; count >= LONGEST_RUN; count -= LONGEST_RUN) {
        maker_end_run(maker);
        maker->open_run = (CellRun){.kind = CELLS_NUMBERS, .count = LONGEST_RUN};
    }
    for (; count; count--) {
        maker_add_constant(maker, NUM_ZERO);
    }
}

void maker_add_wire(Maker *maker, Wire wire, uint32_t shift) {
    Held *held = &maker->held[wire];
    if (!held->slice.width && !shift) {
        maker_add_constant(maker, held->offset);
        return;
    }
    if (!num_is(held->offset, 0) || (shift && held->slice.kind == HELD_MONTGOMERY)) {
        formula_set(maker, *held);
        *held = (Held){.slice = residue_compute(maker, 0)};
    }
    add_slice(maker, shift ? slice_cut(maker, held->slice, shift, held->slice.width) : held->slice);
}
