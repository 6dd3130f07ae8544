// A taint is 0, or a private input plus one.
#include "circuit/exposure.h"

#include "trace/advice.h"

typedef struct {
    uint32_t *wires;
    uint32_t *is_published; // by wire
    uint32_t *advice;
    uint32_t arguments; // of the advice to come
    uint32_t *arrays;   // that advice keeps
} Taints;

static uint32_t add_taint(const Taints *taints, const Linear *linear, uint32_t taint) {
    for (uint32_t i = 0; !taint && i < linear_count(linear); i++) {
        taint = taints->wires[linear->terms[i].wire];
    }
    return taint;
}

static void follow_step(Taints *taints, const Steps *steps, const Step *step,
                        const bool *is_private) {
    uint32_t taint = add_taint(taints, step->source.left, 0);
    taint = add_taint(taints, step->source.right, taint);
    taint = add_taint(taints, step->source.rest, taint);
    if (step->kind == STEP_INPUT) {
        taint = is_private[step->input] ? step->input + 1 : 0;
    } else if (step->kind == STEP_ARGUMENT && taint) {
        taints->arguments = taint;
    } else if (step->kind == STEP_ADVICE) {
        if (step->advice_kind == ADVICE_ACCESS) {
            uint32_t *array = &taints->arrays[step->parameter];
            taints->arguments = *array = *array ? *array : taints->arguments;
        }
        taints->advice[step->wire] = taints->arguments;
        taints->arguments = 0;
    } else if (step->kind == STEP_PICK) {
        taint = taints->advice[steps->widths.items[step->first_width]];
    } else if (step->kind == STEP_CALL) {
        UnitCall call = steps->calls.items[step->call];
        for (uint32_t i = 0; !taint && i < call.argument_count; i++) {
            taint = taints->wires[steps->arguments.items[call.first_argument + i]];
        }
    }
    for (uint32_t i = 0; i < step_wire_count(step); i++) {
        taints->wires[step->wire + i] = taints->is_published[step->wire + i] ? 0 : taint;
    }
}

static size_t count_arrays(const Steps *steps) {
    size_t count = 0;
    for (size_t i = 0; i < steps->count; i++) {
        const Step *step = &steps->items[i];
        if (step->kind == STEP_ADVICE && step->advice_kind == ADVICE_ACCESS &&
            step->parameter >= count) {
            count = (size_t)step->parameter + 1;
        }
    }
    return count;
}

bool exposure_find(Exposure *exposure, const Builder *builder, const bool *is_private,
                   const WireList *published, const WireList *wires) {
    const Steps *steps = builder->steps;
    const size_t first_advice = 2 * (size_t)steps->wire_count;
    const size_t first_array = first_advice + steps->advice_count;
    uint32_t *all = calloc(first_array + count_arrays(steps) + 1, sizeof *all);
    if (!all) {
        return diag_out_of_memory(builder->diag);
    }
    Taints taints = {.wires = all,
                     .is_published = all + steps->wire_count,
                     .advice = all + first_advice,
                     .arrays = all + first_array};
    for (size_t i = 0; published && i < published->count; i++) {
        taints.is_published[published->items[i]] = true;
    }
    for (size_t i = 0; i < steps->count; i++) {
        follow_step(&taints, steps, &steps->items[i], is_private);
    }
    *exposure = (Exposure){0};
    for (size_t i = 0; i < wires->count; i++) {
        uint32_t taint = taints.wires[wires->items[i]];
        if (taint && exposure->wires++ == 0) {
            exposure->wire = wires->items[i];
            exposure->input = taint - 1;
        }
    }
    free(all);
    return true;
}
