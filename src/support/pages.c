#include "support/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE = 1 << 12, HUGE_PAGE = 1 << 21, WORTH_A_CALL = 4 * PAGE };

// All advice is optional: an older system refuses it, and then faults as usual.
void *pages_allocate(size_t size) {
    void *memory = NULL;
    if (size >= HUGE_PAGE / 2 && size < SIZE_MAX - HUGE_PAGE) {
        size = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
        if (posix_memalign(&memory, HUGE_PAGE, size) != 0) {
            return NULL;
        }
        (void)madvise(memory, size, MADV_HUGEPAGE);
        return memory;
    }
    memory = malloc(size ? size : 1);
#ifdef MADV_POPULATE_WRITE
    if (memory && size >= WORTH_A_CALL) {
        size_t skipped = -(uintptr_t)memory % PAGE;
        (void)madvise((char *)memory + skipped, size - skipped, MADV_POPULATE_WRITE);
    }
#endif
    return memory;
}
