// What each kernel is called and what it takes, in the order of FieldKernels.
#ifndef ASSIGNER_KERNELS_OPERATIONS_H
#define ASSIGNER_KERNELS_OPERATIONS_H

#include <stdbool.h>

#include "kernels/table.h"

typedef enum {
    OPERATION_ADD,
    OPERATION_SUB,
    OPERATION_NEG,
    OPERATION_MUL,
    OPERATION_SQUARE,
    OPERATION_TO_MONTGOMERY,
    OPERATION_FROM_MONTGOMERY,
    OPERATION_INVERT,
    OPERATION_SCALE,
} Operation;

typedef struct {
    const char *name;
    Operation operation;
    unsigned operands;
    bool over_arrays;
    const char *meaning;
} KernelShape;

enum { KERNEL_COUNT = sizeof(FieldKernels) / sizeof(void (*)(void)) };

extern const KernelShape kernel_shapes[KERNEL_COUNT];

#endif
