// The functions that the interpreter provides, by name.
#ifndef ASSIGNER_INTRINSICS_INTRINSICS_H
#define ASSIGNER_INTRINSICS_INTRINSICS_H

#include "interp/run/host_call.h"

const Intrinsic *intrinsics_find(const char *name);

// One list per family, each ended by an entry without a name.
extern const Intrinsic OVERFLOW_INTRINSICS[];
extern const Intrinsic INTEGER_INTRINSICS[];
extern const Intrinsic FLOAT_INTRINSICS[];
extern const Intrinsic VECTOR_INTRINSICS[];
extern const Intrinsic MEMORY_INTRINSICS[];
extern const Intrinsic CHECK_INTRINSICS[];
extern const Intrinsic UNDEFINED_INTRINSICS[];
extern const Intrinsic MARKER_INTRINSICS[];
extern const Intrinsic HINT_INTRINSICS[];
extern const Intrinsic KNOWN_INTRINSICS[];
extern const Intrinsic MODULAR_INTRINSICS[];
extern const Intrinsic LAYOUT_INTRINSICS[];
extern const Intrinsic PRINT_INTRINSICS[];

#define PRINT_BY_CALL "__assigner_print_by_call"

// The function at this address, if it is defined and takes that many pointers; otherwise NULL.
const IrFunction *function_of_pointers(Machine *machine, Term address, uint32_t count);

// Replays any of the printing functions.
Printer print_on_host;

static inline uint32_t call_lane_bits(const Call *call, uint32_t argument) {
    const IrType *type = call_type(call, argument);
    return type->kind == IR_TYPE_VECTOR ? type->element->bits : type->bits;
}

// The smaller or larger of two words.
typedef enum { EXTREME_UMIN, EXTREME_UMAX, EXTREME_SMIN, EXTREME_SMAX } Extreme;

Term word_extreme(Trace *trace, Extreme extreme, Term a, Term b, uint32_t bits);

#endif
