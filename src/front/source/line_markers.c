#include "front/source/line_markers.h"

bool line_marker_read(LineMarker *marker, SourceToken at) {
    if (!at.starts_line || !source_take(&at, "#") || source_is_over(at) || *at.start < '0' ||
        *at.start > '9') {
        return false;
    }
    *marker = (LineMarker){.quoted_path = source_next(at)};
    at = source_next(marker->quoted_path);
    for (; !source_is_over(at) && !at.starts_line; at = source_next(at)) {
        marker->enters |= source_is(at, "1");
        marker->leaves |= source_is(at, "2");
        marker->is_system |= source_is(at, "3");
    }
    return source_starts_with(marker->quoted_path, "\"");
}

// Clang escapes a tab and a line break by letter, and other unprintable bytes in three octal
// digits.
void line_marker_path(const LineMarker *marker, Text *path) {
    const char *end = marker->quoted_path.end - 1;
    path->count = 0;
    for (const char *at = marker->quoted_path.start + 1; at < end; at++) {
        char byte = *at;
        if (byte == '\\' && end - at > 3 && at[1] >= '0' && at[1] <= '3') {
            byte = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0'));
            at += 3;
        } else if (byte == '\\') {
            byte = *++at;
            if (byte == 't' || byte == 'n') {
                byte = byte == 't' ? '\t' : '\n';
            }
        }
        text_append(path, &byte, 1);
    }
}
