// One numbering for all wires of a circuit: those of its top, and then those of each call's
// instance.
#ifndef ASSIGNER_AUDIT_WIRING_H
#define ASSIGNER_AUDIT_WIRING_H

#include "circuit/builder.h"
#include "circuit/file_cells.h"

#define NO_CALL UINT32_MAX

// Without units, only the count need be set.
typedef struct {
    uint32_t wire_count;
    const UnitCircuitList *units;
    WireList first_wires;         // by call
    VEC(uint32_t) first_instance; // by unit, in `calls`
    VEC(uint32_t) calls;          // unit by unit, and instance by instance
} Wiring;

// It borrows the units, and is the caller's to free in any case.
MUST_USE bool wiring_init(Wiring *wiring, const Steps *top, const UnitCircuitList *units,
                          Diag *diag);
void wiring_free(Wiring *wiring);

static inline uint32_t wiring_call(const Wiring *wiring, uint32_t unit, uint32_t instance) {
    return wiring->calls.items[wiring->first_instance.items[unit] + instance];
}

// For the origin of a cell that has a wire.
static inline Wire wiring_wire(const Wiring *wiring, CellOrigin origin) {
    if (origin.unit == NO_UNIT) {
        return origin.wire;
    }
    return wiring->first_wires.items[wiring_call(wiring, origin.unit, origin.instance)] +
           origin.wire;
}

static inline WireCell wiring_cell(const Wiring *wiring, const FileCells *file, uint64_t cell) {
    CellOrigin origin = file_cells_origin(file, cell);
    return origin.wire == NO_WIRE ? (WireCell){0}
                                  : (WireCell){wiring_wire(wiring, origin) + 1, origin.shift};
}

// The call whose instance has this wire, or NO_CALL for a wire of the top.
uint32_t wiring_owner(const Wiring *wiring, Wire wire);

// The wire that is all of the step's source, or NO_WIRE.
Wire step_lone_wire(const Step *step);

// The top or an instance: its steps, and the number that their wires count from.
typedef struct {
    const Steps *steps;
    Wire base;
} Scope;

static inline Scope wiring_scope(const Wiring *wiring, const Steps *top, uint32_t call) {
    return (Scope){&wiring->units->items[top->calls.items[call].unit].steps,
                   wiring->first_wires.items[call]};
}

#endif
