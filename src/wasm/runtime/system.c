// What the runner asks of an operating system. A browser has one thread, and no files.
#include <stdlib.h>

#include "kernels/builtin.h"
#include "support/pages.h"
#include "support/pool.h"
#include "wasm/runtime/loader.h"

void *pages_allocate(size_t size) {
    return malloc(size ? size : 1);
}

unsigned pool_workers(PoolJob job, unsigned threads) {
    (void)job;
    (void)threads;
    return 1;
}

bool pool_run(PoolJob job, unsigned threads, Diag *diag) {
    (void)threads;
    bool done = true;
    for (uint64_t first = 0; done && first < job.count; first += job.share) {
        uint64_t end = job.count - first < job.share ? job.count : first + job.share;
        done = job.run(job.context, (PoolTask){first, end, 0}, diag);
    }
    return done;
}

// A module holds only its own field's kernels, which interface.c puts in place.
const BuiltinField *builtin_field(size_t index) {
    (void)index;
    return NULL;
}

KernelVariant host_kernel_variant(void) {
    return KERNELS_BASELINE;
}

#ifdef __wasm__
// Making a locale asks for variables.
char *getenv(const char *name) {
    (void)name;
    return NULL;
}

// The C library imports these for its streams, which the runner never uses. circom's
// loader would refuse a module that asks for them.
#define UNUSED_CALL(result, name, ...)                                                             \
    result __imported_wasi_snapshot_preview1_##name(__VA_ARGS__) {                                 \
        abort();                                                                                   \
    }
UNUSED_CALL(int32_t, fd_close, int32_t file)
UNUSED_CALL(int32_t, fd_seek, int32_t file, int64_t offset, int32_t whence, int32_t position)
UNUSED_CALL(int32_t, fd_write, int32_t file, int32_t parts, int32_t count, int32_t written)

__attribute__((target("bulk-memory"))) void loader_copy_segment(void *to, size_t offset,
                                                                size_t size) {
    __asm__ volatile("local.get %0\nlocal.get %1\nlocal.get %2\nmemory.init 0, 0"
                     :
                     : "r"(to), "r"(offset), "r"(size)
                     : "memory");
}
#endif
