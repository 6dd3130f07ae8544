// A circuit's heap reads as zero, so the program's allocations come here. The host's allocator
// still makes them, for AddressSanitizer to watch.
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "runner/program.h"

// A block may be longer than was asked for. With that rest zero too, `realloc` needs no sizes.
static void *clear_from(void *block, size_t start) {
    size_t end = block ? malloc_usable_size(block) : 0;
    if (end > start) {
        memset((char *)block + start, 0, end - start);
    }
    return block;
}

void *__assigner_native_calloc(size_t count, size_t size) {
    return clear_from(calloc(count, size), count * size);
}

void *__assigner_native_malloc(size_t size) {
    return __assigner_native_calloc(1, size);
}

void *__assigner_native_realloc(void *block, size_t size) {
    size_t had = block ? malloc_usable_size(block) : 0;
    return clear_from(realloc(block, size), had < size ? had : size);
}

void *__assigner_native_reallocarray(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) {
        errno = ENOMEM;
        return NULL;
    }
    return __assigner_native_realloc(block, bytes);
}

void *__assigner_native_aligned_alloc(size_t alignment, size_t size) {
    return clear_from(aligned_alloc(alignment, size), 0);
}

int __assigner_native_posix_memalign(void **result, size_t alignment, size_t size) {
    int error = posix_memalign(result, alignment, size);
    clear_from(error ? NULL : *result, 0);
    return error;
}

char *__assigner_native_strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = __assigner_native_malloc(length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *__assigner_native_strdup(const char *text) {
    return __assigner_native_strndup(text, strlen(text));
}

// Each form takes a size, and then at most two words, which pass in registers.
#define OPERATOR_NEW(name, symbol)                                                                 \
    void *host_##name(size_t size, size_t second, size_t third) __asm__(symbol);                   \
    void *name(size_t size, size_t second, size_t third) __asm__("__assigner_native_" symbol);     \
    void *name(size_t size, size_t second, size_t third) {                                         \
        void *block = host_##name(size, second, third);                                            \
        return block ? memset(block, 0, size) : NULL;                                              \
    }

OPERATOR_NEW(one, "_Znwm")
OPERATOR_NEW(many, "_Znam")
OPERATOR_NEW(one_or_null, "_ZnwmRKSt9nothrow_t")
OPERATOR_NEW(many_or_null, "_ZnamRKSt9nothrow_t")
OPERATOR_NEW(aligned_one, "_ZnwmSt11align_val_t")
OPERATOR_NEW(aligned_many, "_ZnamSt11align_val_t")
OPERATOR_NEW(aligned_one_or_null, "_ZnwmSt11align_val_tRKSt9nothrow_t")
OPERATOR_NEW(aligned_many_or_null, "_ZnamSt11align_val_tRKSt9nothrow_t")
