// The kernels of one field, as a table of functions. The generator fills it in this order.
#ifndef ASSIGNER_KERNELS_TABLE_H
#define ASSIGNER_KERNELS_TABLE_H

#include <stddef.h>
#include <stdint.h>

// An element is `limbs` of these, lowest first, and always below the modulus. It is either plain
// or in Montgomery form (times R = 2^(64 * limbs)).
typedef uint64_t Limb;

enum { FIELD_MAX_LIMBS = 64 };

// A result may alias an operand. An array holds `count` consecutive elements, possibly none; a
// result array is either an operand itself or apart from it.
typedef struct {
    void (*add)(Limb *result, const Limb *a, const Limb *b);
    void (*sub)(Limb *result, const Limb *a, const Limb *b);
    void (*neg)(Limb *result, const Limb *a);
    void (*mul)(Limb *result, const Limb *a, const Limb *b); // a * b / R
    void (*square)(Limb *result, const Limb *a);             // a * a / R
    void (*to_montgomery)(Limb *result, const Limb *a);
    void (*from_montgomery)(Limb *result, const Limb *a);
    void (*invert)(Limb *result, const Limb *a); // in Montgomery form; zero stays zero

    void (*add_array)(Limb *result, const Limb *a, const Limb *b, size_t count);
    void (*sub_array)(Limb *result, const Limb *a, const Limb *b, size_t count);
    void (*neg_array)(Limb *result, const Limb *a, size_t count);
    void (*mul_array)(Limb *result, const Limb *a, const Limb *b, size_t count);
    void (*square_array)(Limb *result, const Limb *a, size_t count);
    void (*to_montgomery_array)(Limb *result, const Limb *a, size_t count);
    void (*from_montgomery_array)(Limb *result, const Limb *a, size_t count);
    // Multiplies each element by the one at `factor`, which lies outside `result`.
    void (*scale_array)(Limb *result, const Limb *a, const Limb *factor, size_t count);
} FieldKernels;

#endif
