// What zkLLVM's compiler knows without a header. It comes before any source that uses some of it.
#ifndef ASSIGNER_ZKLLVM_PRELUDE_H
#define ASSIGNER_ZKLLVM_PRELUDE_H

#include <assigner/layout.h>

// These stand for `#pragma zk_multi_prover`. The second keeps the statement after it the body of
// its `if` or loop.
#define __zkllvm_prover(...) __assigner_prover(__VA_ARGS__);
#define __zkllvm_prover_of(...)                                                                    \
    if (__assigner_prover(__VA_ARGS__), false) {                                                   \
    } else

[[gnu::nothrow]] void __builtin_assigner_exit_check(bool holds) __asm__("llvm.assigner.exit.check");
[[gnu::nothrow]] void *__builtin_assigner_malloc(__SIZE_TYPE__ size) __asm__("malloc");
[[gnu::nothrow]] void __builtin_assigner_free(void *pointer) __asm__("free");

#ifdef __cplusplus
#include <assigner/zkllvm/builtins.hpp>
#include <assigner/zkllvm/verifiers.hpp>
#endif

#endif
