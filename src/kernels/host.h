// What the processor that we run on can do.
#ifndef ASSIGNER_KERNELS_HOST_H
#define ASSIGNER_KERNELS_HOST_H

#include <stdbool.h>

// Whether it is an x86-64 with the extensions that the second set of built-in kernels uses.
bool host_is_modern(void);

#endif
