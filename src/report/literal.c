#include "report/literal.h"

#include <string.h>

#include "support/utf8.h"
#include "support/vec.h"

// Controls, soft hyphens, joiners, separators, bidi marks and tags.
static bool is_invisible(uint32_t code) {
    static const uint32_t RANGES[][2] = {
        {0x80, 0x9f},     {0xad, 0xad},     {0x61c, 0x61c},   {0x180e, 0x180e}, {0x200b, 0x200f},
        {0x2028, 0x202e}, {0x2060, 0x206f}, {0xfeff, 0xfeff}, {0xfff9, 0xfffb}, {0xe0000, 0xe007f}};
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (code >= RANGES[i][0] && code <= RANGES[i][1]) {
            return true;
        }
    }
    return false;
}

static size_t write_character(Text *json, const char *bytes, size_t size) {
    uint32_t code = 0;
    size_t length = utf8_decode(bytes, size, &code);
    if (!length || (code < ' ' && code != '\t') || code == 0x7f) {
        text_printf(json, "\\\\x%02x", (uint8_t)bytes[0]);
    } else if (is_invisible(code)) {
        text_printf(json, "\\\\u{%04x}", code);
    } else if (length == 1 && strchr("\t\"\\<", bytes[0])) {
        // Without a '<', nothing can end the script element or start a comment in it.
        text_printf(json, "\\u%04x", code);
    } else {
        text_append(json, bytes, length);
    }
    return length ? length : 1;
}

void literal_write_bytes(Text *json, const char *bytes, size_t size) {
    size_t done = 0;
    text_printf(json, "\"");
    while (done < size && done < LITERAL_MOST_BYTES) {
        done += write_character(json, bytes + done, size - done);
    }
    text_printf(json, "%s\"", done < size ? "\\u2026" : "");
}

void literal_write(Text *json, const char *string) {
    if (string) {
        literal_write_bytes(json, string, strnlen(string, LITERAL_MOST_BYTES + UTF8_MOST_BYTES));
    } else {
        text_printf(json, "null");
    }
}
