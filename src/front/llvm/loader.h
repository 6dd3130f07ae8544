// The state of one job, inside the worker process.
//
// The worker ends with the job, so nothing that lasts the whole job is freed, and running out of
// memory ends it on the spot: allocations here never return NULL.
#ifndef ASSIGNER_FRONT_LLVM_LOADER_H
#define ASSIGNER_FRONT_LLVM_LOADER_H

#include <llvm-c/Core.h>

#include "front/dialect/dialect_types.h"
#include "front/job.h"
#include "support/hash.h"
#include "support/vec.h"

// The section given to everything from the run-time library.
#define RUNTIME_SECTION "assigner.runtime"

// LLVM 22's layout for x86-64 Linux: the run-time library's, and that of a file that names none.
#define NATIVE_LAYOUT                                                                              \
    "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

typedef struct {
    const void *key;
    void *value;
} MapEntry;

// Starts as {0}.
typedef struct {
    HashIndex index;
    VEC(MapEntry) entries;
} PointerMap;

typedef struct {
    IrJob *job;
    Diag *diag;
    Arena scratch;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    LLVMModuleRef module; // the linked program
    StandIns stand_ins;
    Text llvm_error;        // the first that LLVM's diagnostic handler was given
    PointerMap origins;     // from instruction to Origin
    PointerMap shapes;      // from a type's debug information to Shape
    PointerMap rust_shapes; // likewise
    PointerMap signatures;  // from function to Signature
    PointerMap file_names;  // from a file's debug information to its path
    PointerMap surveys;     // from a C or C++ source to its facts, as cJSON
    bool has_vast_name;     // see demangle_rehearse
} Loader;

_Noreturn void loader_out_of_memory(Loader *loader);

static inline void loader_require(Loader *loader, bool has_memory) {
    if (!has_memory) {
        loader_out_of_memory(loader);
    }
}

// Zeroed memory that the answer may point to.
__attribute__((returns_nonnull)) void *keep_alloc(Loader *loader, size_t count, size_t size);
char *keep_text(Loader *loader, const char *text, size_t length);
char *keep_format(Loader *loader, const char *format, ...) PRINTF_LIKE(2, 3);
#define KEEP(loader, type, count) ((type *)keep_alloc(loader, count, sizeof(type)))

// Zeroed memory that stays in the worker.
__attribute__((returns_nonnull)) void *scratch_alloc(Loader *loader, size_t count, size_t size);
#define SCRATCH(loader, type, count) ((type *)scratch_alloc(loader, count, sizeof(type)))

// What the type is a stand-in for, or NULL.
static inline const DialectType *dialect_type_of(const Loader *loader, LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind
               ? stand_in_meaning(&loader->stand_ins, LLVMGetIntTypeWidth(type))
               : NULL;
}

void *map_get(const PointerMap *map, const void *key);
void map_free(PointerMap *map);
void map_set(Loader *loader, PointerMap *map, const void *key, void *value);

#endif
