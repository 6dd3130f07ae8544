#include "circuit/steps.h"

void steps_free(Steps *steps) {
    arena_free(&steps->arena);
    VEC_FREE(steps);
    VEC_FREE(&steps->widths);
    VEC_FREE(&steps->table);
    VEC_FREE(&steps->inputs);
    VEC_FREE(&steps->calls);
    VEC_FREE(&steps->arguments);
    VEC_FREE(&steps->ports);
    VEC_FREE(&steps->outputs);
}

uint32_t step_wire_count(const Step *step) {
    if (step->kind == STEP_ARGUMENT || step->kind == STEP_ADVICE || step->kind == STEP_REQUIRE) {
        return 0;
    }
    return step->kind == STEP_SPLIT || step->kind == STEP_CALL ? step->part_count : 1;
}

static uint32_t deepest(const Linear *linear, const uint32_t *wire_depths, uint32_t depth) {
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        uint32_t other = wire_depths[linear->terms[i].wire];
        depth = other > depth ? other : depth;
    }
    return depth;
}

// A step's depth is the number of inversions and calls that must finish, one after another, before
// it runs. Advice keeps its order, since it has state. Returns the greatest depth.
static uint32_t find_depths(const Steps *steps, uint32_t *wire_depths, uint32_t *step_depths) {
    uint32_t advice_depth = 0;
    uint32_t greatest = 0;
    for (size_t i = 0; i < steps->count; i++) {
        const Step *step = &steps->items[i];
        bool is_advice =
            step->kind == STEP_ARGUMENT || step->kind == STEP_ADVICE || step->kind == STEP_PICK;
        uint32_t depth = deepest(step->source.left, wire_depths, is_advice ? advice_depth : 0);
        depth = deepest(step->source.right, wire_depths, depth);
        depth = deepest(step->source.rest, wire_depths, depth);
        UnitCall call = step->kind == STEP_CALL ? steps->calls.items[step->call] : (UnitCall){0};
        for (uint32_t k = 0; k < call.argument_count; k++) {
            uint32_t other = wire_depths[steps->arguments.items[call.first_argument + k]];
            depth = other > depth ? other : depth;
        }
        step_depths[i] = depth;
        advice_depth = is_advice ? depth : advice_depth;
        greatest = depth > greatest ? depth : greatest;
        for (uint32_t k = 0; k < step_wire_count(step); k++) {
            wire_depths[step->wire + k] =
                depth + (step->kind == STEP_INVERT || step->kind == STEP_CALL);
        }
    }
    return greatest;
}

static bool sort_by_depth(Steps *steps, const uint32_t *depths, uint32_t greatest) {
    size_t *starts = calloc((size_t)greatest + 2, sizeof *starts);
    Step *sorted = calloc(steps->count + 1, sizeof *sorted);
    bool done = starts && sorted;
    if (done) {
        for (size_t i = 0; i < steps->count; i++) {
            starts[depths[i] + 1]++;
        }
        for (uint32_t depth = 1; depth <= greatest; depth++) {
            starts[depth] += starts[depth - 1];
        }
        for (size_t i = 0; i < steps->count; i++) {
            sorted[starts[depths[i]]++] = steps->items[i];
        }
        Step *unsorted = steps->items;
        steps->items = sorted;
        steps->capacity = steps->count;
        sorted = unsorted;
    }
    free(starts);
    free(sorted);
    return done;
}

static bool has_batches(const Steps *steps) {
    size_t i = 0;
    while (i < steps->count && steps->items[i].kind != STEP_INVERT) {
        i++;
    }
    return i < steps->count || steps->calls.count;
}

bool steps_schedule(Steps *steps, Diag *diag) {
    if (!has_batches(steps)) {
        return true;
    }
    uint32_t *wire_depths = calloc((size_t)steps->wire_count + 1, sizeof *wire_depths);
    uint32_t *step_depths = calloc(steps->count + 1, sizeof *step_depths);
    bool done = wire_depths && step_depths;
    if (done) {
        uint32_t greatest = find_depths(steps, wire_depths, step_depths);
        done = greatest == 0 || sort_by_depth(steps, step_depths, greatest);
    }
    free(wire_depths);
    free(step_depths);
    return done || diag_out_of_memory(diag);
}
