// Each float operation of the trace, in any format, with its meaning on this machine's floats.
#ifndef ASSIGNER_TESTS_FLOAT_CASES_H
#define ASSIGNER_TESTS_FLOAT_CASES_H

#include "gadgets/rig.h"
#include "trace/float.h"

enum { MOST_OPERANDS = 3 };

// An operand that is an exponent stands for itself less half of its range.
typedef struct {
    FloatOperation operation;
    uint32_t count;
    uint32_t bits[MOST_OPERANDS];
} Case;

// False past the last. `other` is the format that is converted to.
bool case_at(size_t index, FloatFormat format, FloatFormat other, Case *found);

Term case_record(Trace *trace, const Case *test, const Term *operands);

// Uses nothing of src/trace. Formats below 32 bits are rounded by trying each of their floats.
uint64_t case_expect(const Case *test, const uint64_t *operands);

// An unlowered rig. The operand `fixed`, if there is one such, is the constant `value`.
Rig *case_rig(const Field *field, const Case *test, uint32_t fixed, uint64_t value);

#define NONE_FIXED UINT32_MAX

void case_set(Rig *rig, const Case *test, const uint64_t *operands);

// Whether every node's value has the bounds and the low zeros that the node claims.
bool values_are_bounded(const Trace *trace, const uint32_t *uses, const NumList *values);

bool values_are_expected(const Rig *rig, const NumList *values);

// Evaluates the rig's trace with honest advice, which is much quicker than running its circuit.
void assert_honest_trace(Rig *rig, const uint32_t *uses);

#endif
