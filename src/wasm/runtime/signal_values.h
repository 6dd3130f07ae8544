// From the elements that circom's loader has set to a program's inputs. No message quotes a value.
#ifndef ASSIGNER_WASM_RUNTIME_SIGNAL_VALUES_H
#define ASSIGNER_WASM_RUNTIME_SIGNAL_VALUES_H

#include "inputs/inputs.h"
#include "plan/format/stored.h"

typedef enum { ELEMENT_MISSING, ELEMENT_VALUE, ELEMENT_BITS } ElementForm;

// Of all the parameters, in order.
typedef struct {
    Limb *elements;
    uint8_t *forms; // an ElementForm for each
} SignalValues;

// Refuses a number that is missing or lies outside its type. Free the inputs in any case.
MUST_USE bool signal_values_read(Inputs *inputs, const Plan *plan, SignalValues values, Diag *diag);

#endif
