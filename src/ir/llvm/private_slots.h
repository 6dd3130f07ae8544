#ifndef ASSIGNER_IR_LLVM_PRIVATE_SLOTS_H
#define ASSIGNER_IR_LLVM_PRIVATE_SLOTS_H

#include "ir/llvm/loader.h"

// Tags as private the parameters whose stack slots these calls annotate. Overwrites `calls`. False
// if one is in doubt: a wrong guess would publish a secret.
bool mark_private_slots(Loader *loader, LLVMValueRef function, LLVMValueRef *calls, size_t count);

#endif
