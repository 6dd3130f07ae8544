// What halo2 makes of a layout.
#ifndef ASSIGNER_TESTS_GADGETS_HALO2_SHAPE_H
#define ASSIGNER_TESTS_GADGETS_HALO2_SHAPE_H

#include "rig.h"

typedef struct {
    uint32_t height;
    uint32_t usable_rows;
    uint32_t degree; // of the whole argument
} Halo2Shape;

Halo2Shape halo2_shape(Rig *rig);

#endif
