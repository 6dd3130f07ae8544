#include "kernels/emit/target.h"

#include <llvm-c/Core.h>
#include <string.h>

bool target_open(Target *target, const char *triple, const char *cpu, Diag *diag) {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    target->triple = triple ? LLVMNormalizeTargetTriple(triple) : LLVMGetDefaultTargetTriple();
    target->is_x86 = strncmp(target->triple, "x86_64", 6) == 0;
    LLVMTargetRef backend = NULL;
    if (LLVMGetTargetFromTriple(target->triple, &backend, NULL)) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "unknown target '%s'",
                         target->triple);
    }
    target->machine =
        LLVMCreateTargetMachine(backend, target->triple, cpu ? cpu : "", "",
                                LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault);
    return true;
}

void target_close(Target *target) {
    if (target->machine) {
        LLVMDisposeTargetMachine(target->machine);
    }
    LLVMDisposeMessage(target->triple);
}
