// The allocation functions that the interpreter does not have built in.
#include <errno.h>
#include <stdlib.h>

void *reallocarray(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) {
        errno = ENOMEM;
        return NULL;
    }
    return realloc(block, bytes);
}

int posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1)) {
        return EINVAL;
    }
    void *block = aligned_alloc(alignment, size);
    if (!block) {
        return ENOMEM;
    }
    *result = block;
    return 0;
}
