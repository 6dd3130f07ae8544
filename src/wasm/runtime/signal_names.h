// The entry's parameters as circom's input signals, which its loader names by a hash.
//
// A signal is a list of elements of the circuit's field. A parameter's has its leaves, depth first.
// Each member of a struct is a signal too, such as `points[2].x`, since circom's loader turns an
// object into those.
#ifndef ASSIGNER_WASM_RUNTIME_SIGNAL_NAMES_H
#define ASSIGNER_WASM_RUNTIME_SIGNAL_NAMES_H

#include "plan/format/stored.h"

typedef struct {
    uint64_t hash;
    size_t first; // among the elements of all the parameters
    size_t count;
    bool has_bits; // its name ends in ":bits", and each number is given as its bit pattern
} Signal;

// Set the plan and zero the rest.
typedef struct {
    const Plan *plan;
    size_t element_count;
    VEC(Signal) signals;
    HashIndex index;
    bool has_members; // they are listed only once a name is no parameter's
} SignalNames;

MUST_USE bool signal_names_start(SignalNames *names, Diag *diag);

// NULL if there is none, or after an error. It lasts until the next call.
const Signal *signal_names_find(SignalNames *names, uint64_t hash, Diag *diag);

// NULL if it has none of its own. Then it goes by its position, from 1.
const char *signal_parameter_name(const IrFunction *entry, uint32_t parameter);

// The type of the parameter's items, of which the plan has the count.
const IrType *signal_item_type(const Plan *plan, uint32_t parameter);

// Whether it is an element of the circuit's own field.
bool signal_is_native(const Field *field, const IrType *number);

// The loader reduces each element, so a number that the field cannot hold with its sign comes in
// limbs, lowest first. Returns their width, or 0 if the number is one element.
uint32_t signal_limb_bits(const Field *field, const IrType *number);

size_t signal_elements(const Field *field, const IrType *type);

// Takes a character from UTF-8 text, and returns how many of JavaScript's units it has.
size_t take_utf16(const char **text, uint16_t units[2]);

#endif
