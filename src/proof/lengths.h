// All that a circuit depends on of the private inputs: for each pointer of no declared length, how
// many elements it has, and of which form.
#ifndef ASSIGNER_PROOF_LENGTHS_H
#define ASSIGNER_PROOF_LENGTHS_H

#include "inputs/inputs.h"
#include "plan/statement.h"

// Proofs hold these numbers. Where the program does not declare what a pointer points to, bytes may
// stand for its elements.
typedef enum { FORM_ELEMENTS, FORM_BYTES, FORM_STRING, LENGTH_FORMS } LengthForm;

typedef struct {
    uint64_t count; // with a string's closing zero
    uint64_t form;
} Length;

typedef VEC(Length) LengthList;

// Appends them in the order of the parameters.
MUST_USE bool lengths_find(LengthList *lengths, const Interface *interface, Diag *diag);

// Whether some input could have it.
bool length_is_possible(Length length);

// What a proof says, which may be anyone's word.
typedef struct {
    const LengthList *lengths;
    Place place;
    uint64_t max_operations; // 0 leaves only the limit of all inputs
    uint64_t longest;        // of those that were taken so far
} StatedLengths;

// Gives blanks of the stated length to each private pointer that has no length yet. Lengths that do
// not suit the parameters are ASSIGNER_FAILED.
MUST_USE bool lengths_impose(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                             StatedLengths *stated, Diag *diag);

#endif
