// Rust's standard library asks an operating system to panic, allocate and print. Such a function
// gets a body that calls the one that guest/rust/runtime.rs exports under its path.
#ifndef ASSIGNER_FRONT_LLVM_RUST_STAND_INS_H
#define ASSIGNER_FRONT_LLVM_RUST_STAND_INS_H

#include "front/llvm/passes.h"

#define STAND_IN_PREFIX "assigner."

static inline bool is_mangled_by_rust(const char *name) {
    return has_prefix(name, "_R") || (has_prefix(name, "_ZN") && strstr(name, "17h"));
}

// Defines in the program those of the library's functions that have a stand-in. The library may be
// the program itself, which then must hold every crate but the standard ones.
void rust_define_stand_ins(Loader *loader, LLVMModuleRef program, LLVMModuleRef library);

// `split_at` panics as `assert!` does, but a hint that only such a check depends on is still free.
void rust_demote_library_panics(Loader *loader, LLVMModuleRef program);

#endif
