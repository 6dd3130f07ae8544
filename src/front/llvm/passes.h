// The steps from files to an IrModule. tasks.c gives their order.
#ifndef ASSIGNER_FRONT_LLVM_PASSES_H
#define ASSIGNER_FRONT_LLVM_PASSES_H

#include "front/llvm/loader.h"
#include "front/llvm/values.h"
#include "front/load.h"
#include "front/producer.h"

// String attributes, which survive linking, optimising and printing.
#define TAG_CIRCUIT "circuit"
#define TAG_PRIVATE "private_input"
#define TAG_BITS "assigner-bits"               // the N of a _BitInt(N) parameter or result
#define TAG_ENTRY_REFUSAL "assigner-refusal"   // of a function: see IrFunction.entry_refusal
#define TAG_VARIANT_OF "assigner-variant-of"   // of a function: the name of its original
#define TAG_PRECOMPILED "assigner-precompiled" // of a function of Rust's standard library
#define TAG_WRAPPER "assigner-wrapper" // of what Rust's #[circuit] wrote: the name to show, or ""
// Of a function, what debug information omits. Each is a list of "PATH=N;". A path starts with a
// parameter's position in the source, from 0, or "r" for the result.
#define TAG_LENGTHS "assigner-lengths" // "1=4;" for f(int a, const int b[4])
// A path goes on through named members, "base N" of a class, and "argument N" of a standard tuple
// or choice. It skips arrays, pointers and references, so it leads to one declaration. Nothing
// writes these now, but IR that users kept from `assigner compile` with clang 19 has its widths
// only here.
#define TAG_WIDTHS "assigner-widths"         // "0.pair.low=3;" for a _BitInt(3)
#define TAG_ENUM_BASES "assigner-enum-bases" // an enum's name in place of a path, and an EnumBase

// A module for each source: parsed, verified, and with origins if it was text.
MUST_USE bool read_sources(Loader *loader, LLVMModuleRef *modules);
MUST_USE bool verify_module(Loader *loader, LLVMModuleRef module, const IrSource *source);

// For verified bitcode: undoes a change of layout that LLVM makes while reading an older file.
void restore_old_layout(Loader *loader, LLVMModuleRef module, const IrSource *source);

// Adds to a Rust crate what it needs of other crates, and drops what no circuit can reach.
MUST_USE bool rust_link(Loader *loader, LLVMModuleRef module, const IrSource *source);
void rust_tidy(Loader *loader, LLVMModuleRef module);

// Turns the facts of all the sources into tags.
void apply_facts(Loader *loader, LLVMModuleRef *modules);

// For marks whose function is in no file: no other function runs in its place, or under its name.
void settle_waiting_marks(Loader *loader);

bool has_private_parameter(LLVMValueRef function);

// Turns clang's annotations into TAG_CIRCUIT and TAG_PRIVATE. A mark without effect is an error.
MUST_USE bool read_marks(Loader *loader, LLVMModuleRef module, const IrSource *source);

// Sets TAG_ENTRY_REFUSAL if the circuit passes public data to a parameter that is marked private.
void refuse_idle_marks(Loader *loader, LLVMValueRef circuit);

// Sets TAG_BITS from unoptimised code: debug information gives only the size in memory.
void note_bit_widths(Loader *loader, LLVMModuleRef module);

// Whether the function is as clang or rustc wrote it.
static inline bool is_unoptimised(LLVMValueRef function, const IrSource *source) {
    if (source->crates) {
        return !tag_get(function, WHOLE_FUNCTION, TAG_PRECOMPILED);
    }
    return source->facts || builtin_attribute(function, WHOLE_FUNCTION, "optnone");
}

// See harden.h.
void harden_module(Loader *loader, LLVMModuleRef module, const IrSource *source);

// Drops the marks of scope that optimised code no longer needs, and tells whether there were any.
bool release_scopes(Loader *loader, LLVMModuleRef module);

// Whether some path leads from a variable's end to a load that names it.
bool loads_after_scope(Loader *loader, LLVMModuleRef module);

// Keeps the optimiser from taking a function of the program for the C library's of that name.
void protect_own_functions(const Loader *loader, LLVMModuleRef *modules);

// May put another module in its place.
MUST_USE bool optimize_module(Loader *loader, LLVMModuleRef *module, const IrSource *source);

// Destroys `module`, which came from the path.
MUST_USE bool link_module(Loader *loader, LLVMModuleRef program, LLVMModuleRef module,
                          const char *path);

// Whether it is used and not defined.
bool is_missing(LLVMValueRef global);

// The linker then takes the definition only if it is missing.
void make_optional(LLVMValueRef global);

// Makes loader->module out of the sources' modules.
MUST_USE bool link_sources(Loader *loader, LLVMModuleRef *modules);

// Adds what the program needs of the run-time library. It may be called again.
void link_request_pooled(Loader *loader);
MUST_USE bool link_runtime(Loader *loader, bool *has_linked);

// Adds an adapter for each function that could be the entry and whose signature the ABI changed.
void add_adapters(Loader *loader);

// Its first step: a function with TAG_CIRCUIT for each #[circuit], which must outlive optimising.
// Every other Rust function gets TAG_ENTRY_REFUSAL.
void add_rust_entries(Loader *loader);

// These two turn what only zkLLVM's dialect has into calls.
MUST_USE bool lower_prover_tags(Loader *loader);
void lower_dialect(Loader *loader);

// Makes the builder insert before the instruction, with its debug location.
void lower_position_at(const Loader *loader, LLVMValueRef instruction);

// The new instructions lie between `before`, or the start of the block, and the old one.
void lower_replace(Loader *loader, LLVMValueRef before, LLVMValueRef old, LLVMValueRef value);

// Replace an instruction by plainer ones, inserted before it. NULL if it needs no replacing.
LLVMValueRef lower_atomic(Loader *loader, LLVMValueRef instruction);
LLVMValueRef lower_assembly(Loader *loader, LLVMValueRef instruction);
LLVMValueRef lower_float(Loader *loader, LLVMValueRef instruction);
LLVMValueRef lower_math(Loader *loader, LLVMValueRef instruction);

// Keeps the optimiser from computing <math.h> with this machine's library, or rewriting its calls.
void hide_math(Loader *loader, LLVMModuleRef module);

// Applies the lowerings throughout. True if that may call for more linking and lowering.
bool lower_module(Loader *loader);

// See unwind.h. The first is true if the run-time library must be linked again before the second.
bool request_unwinding(Loader *loader);
MUST_USE bool lower_unwinding(Loader *loader);

// For a budget: moves each address that the optimiser has hoisted back to its uses.
void sink_addresses(Loader *loader);

IrModule *decode_module(Loader *loader);

// The steps to a native executable. The middle two make code of what the interpreter would clear,
// check or answer. The last adds what src/runner calls, and gives the bitcode, or NULL.
MUST_USE bool native_accepts(Loader *loader);
void native_settle_locals(Loader *loader);
void native_add_checks(Loader *loader);
Text *native_finish(Loader *loader);

// For unoptimised code, whose variables are in memory.
MUST_USE bool prover_fences_add(Loader *loader, LLVMModuleRef module);
void prover_fences_remove(LLVMModuleRef module);

#endif
