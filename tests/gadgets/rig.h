// A trace that a test builds by hand, taken through every later stage.
#ifndef ASSIGNER_TESTS_RIG_H
#define ASSIGNER_TESTS_RIG_H

#include "audit/witness.h"
#include "backend/plonk/layout/layout.h"
#include "testing.h"
#include "trace/advice.h"
#include "trace/units.h"

// A number of any width, as `parts` inputs or outputs of the trace.
typedef struct {
    size_t first;
    uint32_t parts;
    uint32_t part_bits;
} Port;

typedef struct {
    char label[160]; // names the case when it fails
    const Field *field;
    Diag diag;
    NumPool numbers;
    Trace trace;
    UnitList units;
    UnitCircuitList circuits;
    Steps steps;
    Builder builder;
    Layout layout;
    Values values;
    FileValues files[2]; // what the tables read: without the values, and with
    bool has_private_inputs;
    VEC(Port) input_ports;
    VEC(Port) output_ports;
    NumList inputs;   // by input of the trace
    NumList expected; // by output of the trace
    bool must_fail;   // on these inputs
} Rig;

Rig *rig_new(const Field *field, const char *label_format, ...) PRINTF_LIKE(2, 3);
void rig_free(Rig *rig);

enum { ANY_ELEMENT = 0 };

Term rig_input(Rig *rig, uint32_t bits);
void rig_output(Rig *rig, Term natural);

// rig_build does the other three. Between those, a test can remove constraints.
void rig_lower(Rig *rig);
void rig_emit(Rig *rig);
void rig_lay_out(Rig *rig);
void rig_build(Rig *rig);

// Ports count from 0, in the order of rig_input and of rig_output.
void rig_set(Rig *rig, size_t port, Num value);
void rig_expect(Rig *rig, size_t port, Num value);

// Runs the plan and returns the failure. The job needs only the hooks that differ from honesty.
uint32_t rig_assign(Rig *rig, WitnessJob job);

Num rig_wire(Rig *rig, Wire wire);
bool rig_has_expected_results(Rig *rig);
bool rig_accepts_table(const Rig *rig, const Table *table);
bool rig_accepts(Rig *rig);

// An honest run gives the expected results and satisfies the circuit, or else fails both.
void rig_assert_honest(Rig *rig);

// Fails the test with the label and the inputs.
void rig_assert(const Rig *rig, bool holds, const char *claim);

// Without values, only the fixed columns are filled.
Table rig_table(Rig *rig, bool with_values);

#endif
