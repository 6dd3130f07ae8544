// What gadgets are written against. The builder records constraints in a form that any proof
// system can lay out, and the steps that compute their wires.
//
// After an error in `diag` its functions do nothing useful, but stay safe to call.
#ifndef ASSIGNER_CIRCUIT_BUILDER_H
#define ASSIGNER_CIRCUIT_BUILDER_H

#include "circuit/steps.h"
#include "support/intern.h"
#include "trace/region.h"

typedef struct {
    Wire wire;
    uint32_t bits; // 0 <= wire < 2^bits
} RangeCheck;

// The result is the AND of the operands. All three are known or shown to fit `bits` bits.
typedef struct {
    Wire left;
    Wire right;
    Wire result;
    uint32_t bits;
} AndCheck;

// The value is that entry of the steps' table.
typedef struct {
    Wire entry;
    Wire value;
} TableCheck;

typedef struct {
    Wire wire;
    Num value;
} Fixed;

typedef VEC(uint64_t) CostList;

// A copy of a unit's wires and constraints. The caller's `instance_wires` list, from `first_wire`
// on, the wires that are its ports, and then those that are its results. Only that ties them: a
// back end must make them the same wires.
typedef struct {
    uint32_t unit;
    uint32_t first_wire;
    uint32_t site; // see Unit
} Instance;

typedef struct UnitCircuit UnitCircuit;

typedef struct {
    NumPool *numbers;
    Diag *diag;
    Num modulus;
    uint32_t modulus_bits;
    size_t most_equations;   // that range checks may expand to
    Steps *steps;            // back ends use only the functions below
    Arena *scratch;          // if set, forms are made there, and copied to the steps when stored
    VEC(Form) equations;     // each is zero
    VEC(uint32_t) gate_ends; // a gate is a run of equations that share their wires
    VEC(RangeCheck) ranges;
    VEC(AndCheck) ands;
    VEC(TableCheck) table_checks;
    INTERNED(Fixed) constants;
    VEC(Fixed) fixed; // other wires that must equal a constant
    WireList public_inputs;
    WireList results; // of a unit: all different, and none a port
    // Of the circuit's own builder:
    UnitCircuit *units;
    size_t unit_count;
    VEC(Instance) instances; // as the steps' calls
    WireList instance_wires; // its arguments may repeat
    WireList ports;          // of a unit's
    WireList known_bits;     // ports or results of calls that the other side shows to be 0 or 1
    // For a profile, if `costs` is set: each wire remembers the site that it was made at.
    CostList *costs; // by site
    uint32_t site;
    VEC(uint32_t) wire_sites;
    // Only if there are regions: each gate and wire remembers the one that it was made in.
    RegionList regions;
    uint32_t region;
    VEC(uint32_t) gate_regions;
    VEC(uint32_t) wire_regions;
} Builder;

// A unit's constraints and steps, in wires of its own.
struct UnitCircuit {
    Builder builder;
    Steps steps;
    uint32_t instance_count;
    uint32_t failure_count; // above the number of each that it requires, but for FAILURE_INTERNAL
    uint32_t site;          // see Unit
    CostList costs;         // of one instance
};

// They must not move once they are built.
typedef VEC(UnitCircuit) UnitCircuitList;

// Frees their builders too.
void unit_circuits_free(UnitCircuitList *units);

void builder_init(Builder *builder, NumPool *numbers, Num modulus, Steps *steps);
void builder_free(Builder *builder);

// The residue of least magnitude.
static inline Num builder_reduce(const Builder *builder, Num number) {
    return num_width(number) + 2 <= builder->modulus_bits
               ? number
               : num_add_product_mod(builder->numbers, number, NUM_ZERO, NUM_ZERO,
                                     builder->modulus);
}

// sum + a * b, reduced.
static inline Num builder_add_product(const Builder *builder, Num sum, Num a, Num b) {
    NumPool *numbers = builder->numbers;
    return (num_is_small(a) && num_is_small(b)) ||
                   (num_is(sum, 0) && (num_is(a, 1) || num_is(b, 1)))
               ? builder_reduce(builder, num_add(numbers, num_mul(numbers, a, b), sum))
               : num_add_product_mod(numbers, sum, a, b, builder->modulus);
}

// Adds a step, and returns the first of the new wires that it writes. Nothing constrains them yet.
Wire builder_step(Builder *builder, Step step);

// A wire that is constrained to a constant.
Wire builder_constant(Builder *builder, Num value);

// Constrains a form to zero, as part of the gate that builder_end_gate completes.
void builder_equation(Builder *builder, Form zero);
void builder_end_gate(Builder *builder);

// A gate of one equation.
void builder_constrain(Builder *builder, Form zero);

// A wire that is constrained to equal the form.
Wire builder_wire(Builder *builder, Form form);

// A new wire that is constrained to equal this one.
Wire builder_copy(Builder *builder, Wire wire);

// A check of one bit is an equation, and joins the open gate.
void builder_range(Builder *builder, Wire wire, uint32_t bits);

// The same for a proof system without lookups: a wire and an equation for each bit.
void builder_range_by_bits(Builder *builder, RangeCheck range);

// Adds a step that cuts the word into `count` wires, and returns the first. Nothing constrains them
// yet. `widths` gets theirs, for form_digits, until the next split; or NULL on error.
Wire builder_split_into_bits(Builder *builder, Wire word, uint32_t count, const uint32_t **widths);

// A combination with room for so many terms, which lasts as long as the steps. NULL on error.
Linear *builder_new_linear(Builder *builder, size_t room);

// Writes for each wire the one that it is a digit of, or else itself.
void builder_find_wholes(const Builder *builder, Wire *wholes);

static inline uint32_t builder_wire_count(const Builder *builder) {
    return builder->steps->wire_count;
}

// In the order of their wires.
static inline const InputWireList *builder_inputs(const Builder *builder) {
    return &builder->steps->inputs;
}

static inline const NumList *builder_table(const Builder *builder) {
    return &builder->steps->table;
}

static inline uint32_t builder_wire_site(const Builder *builder, Wire wire) {
    return wire < builder->wire_sites.count ? builder->wire_sites.items[wire] : 0;
}

static inline uint32_t builder_gate_region(const Builder *builder, size_t gate) {
    return gate < builder->gate_regions.count ? builder->gate_regions.items[gate] : 0;
}

static inline uint32_t builder_wire_region(const Builder *builder, Wire wire) {
    return wire < builder->wire_regions.count ? builder->wire_regions.items[wire] : 0;
}

// Adds to the profile, at the wire's site.
void builder_charge(Builder *builder, Wire wire, uint64_t cost);
void builder_charge_site(Builder *builder, uint32_t site, uint64_t cost);

static inline void builder_got_memory(const Builder *builder, bool succeeded) {
    if (!succeeded) {
        diag_out_of_memory(builder->diag);
    }
}

#define BUILDER_PUSH(builder, vec, ...) builder_got_memory(builder, VEC_PUSH(vec, __VA_ARGS__))

#endif
