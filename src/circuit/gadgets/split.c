// The split: whole = the sum of its segments, each times 2^offset, and each range-checked.
//
// One answer: the segments spell a number below 2^width, and the whole is such a number too, with
// 2^width below the modulus. Congruent, the two are equal, and a number has one set of digits.
#include "circuit/gadgets/emitter.h"
#include "trace/node.h"

typedef struct {
    uint32_t start;
    uint32_t end;
} Interval;

static Interval slice_interval(const Emitter *emitter, uint32_t slice) {
    Node node = emitter->trace->nodes.items[slice];
    return (Interval){term_count(node.b), term_count(node.b) + term_count(node.c)};
}

// Leaves the distinct cuts in `scratch`, in order, from 0 to the width.
static bool find_cuts(Emitter *emitter, Term whole) {
    uint32_t width = trace_width(emitter->trace, whole);
    emitter->scratch.count = 0;
    if (!VEC_RESIZE(&emitter->scratch, (size_t)width + 1)) {
        return diag_out_of_memory(emitter->builder->diag);
    }
    uint32_t *cuts = emitter->scratch.items; // at first, whether each offset is one
    cuts[0] = cuts[width] = true;
    for (uint32_t slice = emitter->nodes[term_index(whole)].first_slice; slice;
         slice = emitter->nodes[slice].next_slice) {
        Interval interval = slice_interval(emitter, slice);
        cuts[smaller(interval.start, width)] = cuts[smaller(interval.end, width)] = true;
    }
    emitter->scratch.count = 0;
    for (uint32_t offset = 0; offset <= width; offset++) {
        if (cuts[offset]) {
            cuts[emitter->scratch.count++] = offset;
        }
    }
    return true;
}

// No segment is empty, so the number of one is at most its offset.
static uint32_t segment_at(const Emitter *emitter, uint32_t offset) {
    uint32_t segment = smaller(offset, (uint32_t)emitter->scratch.count - 1);
    while (emitter->scratch.items[segment] > offset) {
        segment--;
    }
    return segment;
}

static bool has_required_slice(const Emitter *emitter, Term whole) {
    uint32_t slice = emitter->nodes[term_index(whole)].first_slice;
    while (slice && !emitter->nodes[slice].requirement) {
        slice = emitter->nodes[slice].next_slice;
    }
    return slice != 0;
}

// The one slice that reads this segment, if it reads nothing else and is only required to have
// some value; otherwise 0. The equation then takes that value, and the segment costs nothing.
static uint32_t required_slice(const Emitter *emitter, Term whole, Interval segment) {
    uint32_t found = 0;
    for (uint32_t slice = emitter->nodes[term_index(whole)].first_slice; slice;
         slice = emitter->nodes[slice].next_slice) {
        Interval interval = slice_interval(emitter, slice);
        if (interval.start < segment.end && segment.start < interval.end) {
            if (found || !emitter->nodes[slice].requirement || interval.start != segment.start ||
                interval.end != segment.end) {
                return 0;
            }
            found = slice;
        }
    }
    return found;
}

static Form constrain_segments(Emitter *emitter, Term whole, Wire first, Form zero) {
    Builder *builder = emitter->builder;
    const uint32_t *cuts = emitter->scratch.items;
    bool has_required = has_required_slice(emitter, whole);
    for (uint32_t i = 0; i + 1 < emitter->scratch.count; i++) {
        uint32_t slice =
            has_required ? required_slice(emitter, whole, (Interval){cuts[i], cuts[i + 1]}) : 0;
        if (!slice) {
            builder_range(builder, first + i, cuts[i + 1] - cuts[i]);
            continue;
        }
        Emitted *required = &emitter->nodes[slice];
        Num value = emitter->trace->requirements.items[required->requirement - 1U].value;
        Form change = form_minus_wire(builder, form_constant(builder, value), first + i);
        zero = form_add(builder, zero, change,
                        num_negate(builder->numbers, num_power_of_two(builder->numbers, cuts[i])));
        required->is_done = true;
    }
    return zero;
}

void gadget_split(Emitter *emitter, Term whole) {
    Builder *builder = emitter->builder;
    Steps *steps = builder->steps;
    if (!trace_fits(emitter->trace, whole, trace_capacity(emitter->trace))) {
        emitter_refuse(emitter, "split");
        return;
    }
    if (!find_cuts(emitter, whole)) {
        return;
    }
    uint32_t count = (uint32_t)emitter->scratch.count - 1;
    uint32_t index = (uint32_t)steps->widths.count;
    for (uint32_t i = 0; i < count; i++) {
        BUILDER_PUSH(builder, &steps->widths,
                     emitter->scratch.items[i + 1] - emitter->scratch.items[i]);
    }
    if (!diag_ok(builder->diag)) {
        return;
    }
    const uint32_t *widths = steps->widths.items + index;
    Form source = emitter_form(emitter, whole);
    Wire first = builder_step(
        builder,
        (Step){.kind = STEP_SPLIT, .first_width = index, .part_count = count, .source = source});
    Form zero =
        form_add(builder, source, form_digits(builder, first, widths, count), num_small(-1));
    builder_equation(builder, constrain_segments(emitter, whole, first, zero));
    builder_end_gate(builder);
    for (uint32_t slice = emitter->nodes[term_index(whole)].first_slice; slice;
         slice = emitter->nodes[slice].next_slice) {
        Interval interval = slice_interval(emitter, slice);
        uint32_t from = segment_at(emitter, interval.start);
        emitter_set_form(emitter, slice,
                         form_digits(builder, first + from, widths + from,
                                     segment_at(emitter, interval.end) - from));
    }
}
