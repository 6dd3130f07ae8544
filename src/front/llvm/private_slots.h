// Gives TAG_PRIVATE to the IR parameters that carry a private parameter of the source.
#ifndef ASSIGNER_FRONT_LLVM_PRIVATE_SLOTS_H
#define ASSIGNER_FRONT_LLVM_PRIVATE_SLOTS_H

#include "front/llvm/loader.h"
#include "front/load.h"

// These are false if the IR does not show which those are.

// For a call of llvm.var.annotation.
MUST_USE bool mark_private_slot(Loader *loader, LLVMValueRef function, LLVMValueRef annotation,
                                const IrSource *source);

// `privacy` has '1' or '0' for each parameter. The last may stand for a pack of any length.
MUST_USE bool mark_private_parameters(Loader *loader, LLVMValueRef function, const char *privacy,
                                      bool ends_in_pack, const IrSource *source);

#endif
