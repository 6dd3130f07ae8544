// Any bytes as a JSON string that is safe inside a script element, and that shows what it holds.
#ifndef ASSIGNER_REPORT_LITERAL_H
#define ASSIGNER_REPORT_LITERAL_H

#include "support/text.h"

enum { LITERAL_MOST_BYTES = 256 }; // then an ellipsis

// Invalid UTF-8 and controls are spelt \xNN; characters that hide or reorder text, \u{NNNN}.
void literal_write_bytes(Text *json, const char *bytes, size_t size);

// NULL gives null.
void literal_write(Text *json, const char *string);

// Before each item of an array: a comma, unless it is the first.
static inline void literal_separate(Text *json) {
    if (json->count && json->items[json->count - 1] != '[') {
        text_append(json, ",", 1);
    }
}

#endif
