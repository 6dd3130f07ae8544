// Memory that will be used whole. Faulting it in page by page can cost more than computing it.
#ifndef ASSIGNER_WITNESS_PAGES_H
#define ASSIGNER_WITNESS_PAGES_H

#include <stddef.h>

// As malloc.
void *pages_allocate(size_t size);

// Maps the pages of a file's view in one call.
void pages_prefetch(const void *mapping, size_t size);

#endif
