#include "support/text.h"

#include <stdio.h>
#include <string.h>

#include "support/vec.h"

static bool make_room(Text *text, size_t size) {
    text->failed = text->failed || !VEC_RESERVE(text, text->count + size + 1);
    return !text->failed;
}

void text_append(Text *text, const char *bytes, size_t size) {
    if (make_room(text, size)) {
        if (size) {
            memcpy(text->items + text->count, bytes, size);
        }
        text->count += size;
        text->items[text->count] = '\0';
    }
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    int size = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    text->failed = text->failed || size < 0;
    if (make_room(text, (size_t)size)) {
        (void)vsnprintf(text->items + text->count, (size_t)size + 1, format, arguments);
        text->count += (size_t)size;
    }
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_free(Text *text) {
    free(text->items);
    *text = (Text){0};
}
