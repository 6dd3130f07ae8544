#include "audit/wiring.h"

bool wiring_init(Wiring *wiring, const Steps *top, const UnitCircuitList *units, Diag *diag) {
    *wiring = (Wiring){.wire_count = top->wire_count, .units = units};
    if (!top->calls.count) {
        return true;
    }
    if (!VEC_RESIZE(&wiring->first_wires, top->calls.count) ||
        !VEC_RESIZE(&wiring->calls, top->calls.count) ||
        !VEC_RESIZE(&wiring->first_instance, units->count)) {
        return diag_out_of_memory(diag);
    }
    for (size_t i = 1; i < units->count; i++) {
        wiring->first_instance.items[i] =
            wiring->first_instance.items[i - 1] + units->items[i - 1].instance_count;
    }
    for (uint32_t i = 0; i < top->calls.count; i++) {
        UnitCall call = top->calls.items[i];
        uint32_t count = units->items[call.unit].steps.wire_count;
        if (count >= NO_WIRE - wiring->wire_count) {
            return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                             "an audit takes a circuit of fewer than 2^32 wires");
        }
        wiring->calls.items[wiring->first_instance.items[call.unit] + call.instance] = i;
        wiring->first_wires.items[i] = wiring->wire_count;
        wiring->wire_count += count;
    }
    return true;
}

void wiring_free(Wiring *wiring) {
    VEC_FREE(&wiring->first_wires);
    VEC_FREE(&wiring->first_instance);
    VEC_FREE(&wiring->calls);
}

uint32_t wiring_owner(const Wiring *wiring, Wire wire) {
    uint32_t low = 0;
    for (uint32_t high = (uint32_t)wiring->first_wires.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (wiring->first_wires.items[middle] <= wire) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? low - 1 : NO_CALL;
}

Wire step_lone_wire(const Step *step) {
    const Linear *whole = step->source.rest;
    bool is_wire = !step->source.left && linear_count(whole) == 1 && num_is(whole->constant, 0) &&
                   num_is(whole->terms[0].coefficient, 1);
    return is_wire ? whole->terms[0].wire : NO_WIRE;
}
