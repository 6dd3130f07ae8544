#include "kernels/operations.h"

const KernelShape kernel_shapes[KERNEL_COUNT] = {
    {"add", OPERATION_ADD, 2, false, "r = a + b"},
    {"sub", OPERATION_SUB, 2, false, "r = a - b"},
    {"neg", OPERATION_NEG, 1, false, "r = -a"},
    {"mul", OPERATION_MUL, 2, false, "r = a * b / R"},
    {"square", OPERATION_SQUARE, 1, false, "r = a * a / R"},
    {"to_montgomery", OPERATION_TO_MONTGOMERY, 1, false, "r = a * R"},
    {"from_montgomery", OPERATION_FROM_MONTGOMERY, 1, false, "r = a / R"},
    {"invert", OPERATION_INVERT, 1, false, "r = R * R / a, or 0 if a is 0"},
    {"add_array", OPERATION_ADD, 2, true, "r[i] = a[i] + b[i]"},
    {"sub_array", OPERATION_SUB, 2, true, "r[i] = a[i] - b[i]"},
    {"neg_array", OPERATION_NEG, 1, true, "r[i] = -a[i]"},
    {"mul_array", OPERATION_MUL, 2, true, "r[i] = a[i] * b[i] / R"},
    {"square_array", OPERATION_SQUARE, 1, true, "r[i] = a[i] * a[i] / R"},
    {"to_montgomery_array", OPERATION_TO_MONTGOMERY, 1, true, "r[i] = a[i] * R"},
    {"from_montgomery_array", OPERATION_FROM_MONTGOMERY, 1, true, "r[i] = a[i] / R"},
    {"scale_array", OPERATION_SCALE, 2, true, "r[i] = a[i] * b / R, for one b outside r"},
};
