// Turns a module of kernels into a file or into code in this process.
#ifndef ASSIGNER_KERNELS_EMIT_BACKEND_H
#define ASSIGNER_KERNELS_EMIT_BACKEND_H

#include "kernels/generator.h"
#include "support/llvm_module.h"

LLVM_MODULE_EXPORT extern const KernelGenerator assigner_kernel_generator;

#endif
