// One call of a kernel, described so that it can be sent to another process. Freestanding.
#ifndef ASSIGNER_TESTS_KERNELS_CALL_H
#define ASSIGNER_TESTS_KERNELS_CALL_H

#include "kernels/table.h"

// Operands and results are at the given limb offsets in one block of `length` limbs.
typedef struct {
    uint32_t kernel; // its position in FieldKernels
    uint32_t operands;
    uint32_t over_arrays; // if not, it is called for each element
    uint32_t limbs;
    uint32_t count;
    uint32_t result;
    uint32_t a;
    uint32_t b;
    uint32_t length;
    char name[28];
} KernelCall;

static inline void perform_call(const FieldKernels *kernels, const KernelCall *call, Limb *block) {
    union {
        void (*unary)(Limb *, const Limb *);
        void (*binary)(Limb *, const Limb *, const Limb *);
        void (*unary_array)(Limb *, const Limb *, size_t);
        void (*binary_array)(Limb *, const Limb *, const Limb *, size_t);
    } function;
    __builtin_memcpy(&function, (const char *)kernels + call->kernel * sizeof function,
                     sizeof function);
    if (call->over_arrays && call->operands == 1) {
        function.unary_array(block + call->result, block + call->a, call->count);
    } else if (call->over_arrays) {
        function.binary_array(block + call->result, block + call->a, block + call->b, call->count);
    }
    for (size_t i = 0; !call->over_arrays && i < call->count; i++, block += call->limbs) {
        if (call->operands == 1) {
            function.unary(block + call->result, block + call->a);
        } else {
            function.binary(block + call->result, block + call->a, block + call->b);
        }
    }
}

#endif
