// Builds the module that holds all kernels of one field.
#ifndef ASSIGNER_KERNELS_EMIT_MODULE_H
#define ASSIGNER_KERNELS_EMIT_MODULE_H

#include "kernels/emit/emitter.h"

LLVMModuleRef emit_module(LLVMContextRef context, const Target *target,
                          const KernelRequest *request);

#endif
