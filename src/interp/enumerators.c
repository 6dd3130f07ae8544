// Holds an input of an enum type to its enumerators. The reader refuses any other value, so only a
// dishonest prover can break these requirements.
#include "interp/entry_types.h"
#include "trace/modular.h"

uint32_t enumerators_width(const IrType *type) {
    return 64 - (uint32_t)__builtin_clzll(type->enumerators[type->enumerator_count - 1] | 1);
}

// The number of consecutive enumerators from this one on.
static uint32_t run_length(const IrType *type, uint32_t first) {
    uint32_t length = 1;
    while (first + length < type->enumerator_count &&
           type->enumerators[first + length] == type->enumerators[first] + length) {
        length++;
    }
    return length;
}

// Zero in the field exactly if the value is from `low` to `high`.
static Term distance(Trace *trace, Term value, uint64_t low, uint64_t high) {
    Num first = num_from_u64(trace->numbers, low);
    if (low == high && trace_fits(trace, value, trace_capacity(trace)) &&
        trace_fits(trace, first, trace_capacity(trace))) {
        return trace_sub(trace, value, first);
    }
    return trace_or(trace, trace_less(trace, value, first),
                    trace_less(trace, num_from_u64(trace->numbers, high), value));
}

// A field has no zero divisors, so the product is zero only if one of the distances is.
Term require_enumerator(Trace *trace, const IrType *type, Term value) {
    const uint64_t *values = type->enumerators;
    if (values[type->enumerator_count - 1] == type->enumerator_count - 1) {
        return trace_require_below(trace, value, num_small(type->enumerator_count),
                                   FAILURE_INTERNAL);
    }
    Term product = NUM_ONE;
    for (uint32_t i = 0, length = 0; i < type->enumerator_count; i += length) {
        // A factor costs one multiplication, and a comparison about one for each bit.
        length = run_length(type, i);
        length = length > enumerators_width(type) ? length : 1;
        product = trace_field_mul(trace, product,
                                  distance(trace, value, values[i], values[i + length - 1]));
    }
    trace_require(trace, product, NUM_ZERO, FAILURE_INTERNAL);
    return value;
}
