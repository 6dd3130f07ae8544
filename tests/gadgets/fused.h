// Builds regions of equations by hand, beside their values, and inspects the gates made of them.
#ifndef ASSIGNER_TESTS_FUSED_H
#define ASSIGNER_TESTS_FUSED_H

#include "rig.h"

// A value of a program: its form, and what GMP makes of it.
typedef struct {
    Form form;
    Num value;
} Known;

typedef struct {
    uint64_t degree;
    uint64_t size; // as a tree
} Measure;

void open_region(Rig *rig, uint32_t degree);
Known known_input(Rig *rig, uint64_t value);
Wire known_wire(Known known);
void known_output(Rig *rig, Known known);
Known known_constant(Rig *rig, int64_t value);
Known known_plus(Rig *rig, Known a, Known b, int64_t factor);
Known known_times(Rig *rig, Known a, Known b);

// A new wire, which its equation has with this coefficient.
Known known_named(Rig *rig, Known a, int64_t coefficient);

// In the witness columns; of all wires, given NO_WIRE.
size_t cells_of(const Rig *rig, Wire wire);
size_t wires_without_cells(const Rig *rig);
bool has_power(const Rig *rig);
Measure worst_constraint(const Rig *rig);

// Changes all the cells of a wire together, so that only a gate can object.
bool accepts_other_value(Rig *rig, Wire wire);

void assert_wires_bound(Rig *rig);

#endif
