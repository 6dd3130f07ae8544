// A growable string. Starts as {0}. Running out of memory is remembered in `failed`, so that a
// run of appends needs one check.
#ifndef ASSIGNER_SUPPORT_TEXT_H
#define ASSIGNER_SUPPORT_TEXT_H

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include "support/diag.h"

typedef struct {
    char *items; // zero-terminated after the first append
    size_t count;
    size_t capacity;
    bool failed;
} Text;

void text_append(Text *text, const char *bytes, size_t size);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_free(Text *text);

static inline const char *text_string(const Text *text) {
    return text->count ? text->items : "";
}

static inline bool has_suffix(const char *text, const char *suffix) {
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

// How many bytes at the start are UTF-8's byte-order mark, which is no part of the text.
static inline size_t text_mark_size(const char *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

#endif
