// Memory that will be used whole. Faulting it in page by page can cost more than computing it.
#ifndef ASSIGNER_SUPPORT_PAGES_H
#define ASSIGNER_SUPPORT_PAGES_H

#include <stddef.h>

// As malloc.
void *pages_allocate(size_t size);

#endif
