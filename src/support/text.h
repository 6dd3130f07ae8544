// A growable string. Starts as {0}. Running out of memory is remembered in `failed`, so that a
// run of appends needs one check.
#ifndef ASSIGNER_SUPPORT_TEXT_H
#define ASSIGNER_SUPPORT_TEXT_H

#include <stddef.h>

#include "support/diag.h"

typedef struct {
    char *items; // zero-terminated after the first append
    size_t count;
    size_t capacity;
    bool failed;
} Text;

void text_append(Text *text, const char *bytes, size_t size);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_free(Text *text);

static inline const char *text_string(const Text *text) {
    return text->count ? text->items : "";
}

#endif
