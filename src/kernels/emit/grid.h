// The array forms on a GPU.
#ifndef ASSIGNER_KERNELS_EMIT_GRID_H
#define ASSIGNER_KERNELS_EMIT_GRID_H

#include "kernels/emit/emitter.h"

// Makes `function` a launchable entry. Threads stride over the array, so any grid along x will do.
void emit_grid_loop(Emitter *e, Value function, const KernelShape *shape, const Value *parameters);

#endif
