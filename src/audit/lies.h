// Wrong answers for hints that change several words at once: a residue's negative, which is the
// other root of a square, and the same residue plus its modulus.
#ifndef ASSIGNER_AUDIT_LIES_H
#define ASSIGNER_AUDIT_LIES_H

#include "support/num.h"

// A number in the outputs of one piece of advice.
typedef struct {
    uint32_t advice; // counted in the order in which the plan asks
    uint32_t output;
    uint32_t offset; // of its first bit
    uint32_t bits;   // 0 for the whole output; otherwise outputs are words of 64 bits
} Slot;

typedef struct {
    Slot slot;
    Num value;
} Lie;

typedef struct {
    uint32_t advice;
    size_t first; // in `outputs`
    size_t count;
} HintAnswer;

// What an honest run showed. Set `numbers` and zero the rest.
typedef struct {
    NumPool *numbers;
    NumList moduli; // that the circuit reduces by
    VEC(HintAnswer) answers;
    NumList outputs;
} Survey;

typedef VEC(Lie) LieList;

// These are false when out of memory.
MUST_USE bool survey_add_modulus(Survey *survey, Num modulus);
MUST_USE bool survey_add_advice(Survey *survey, uint32_t advice, uint32_t kind,
                                const NumList *arguments, const Num *outputs, size_t count);

// The lies about numbers that start in this output, the likeliest first.
MUST_USE bool survey_list_lies(const Survey *survey, uint32_t advice, uint32_t output,
                               LieList *lies);

void survey_free(Survey *survey);

// Changes the outputs of the lie's advice, which are as in the honest run.
void lie_tell(NumPool *numbers, Lie lie, Num *outputs);

#endif
