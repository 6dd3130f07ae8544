#include "front/source/edits.h"

#include <string.h>

void edits_blank(SourceToken first, const char *end) {
    for (SourceToken at = first; !source_is_over(at) && at.start < end; at = source_next(at)) {
        for (char *character = at.start; character < at.end && character < end; character++) {
            // A quoted token may go on after a backslash.
            if (!strchr("\\\r\n", *character)) {
                *character = ' ';
            }
        }
    }
}

static void copy_up_to(Edits *edits, size_t offset) {
    if (offset > edits->copied) {
        text_append(&edits->output, edits->source->items + edits->copied, offset - edits->copied);
        edits->copied = offset;
    }
}

void edits_insert(Edits *edits, const char *at, const char *text) {
    size_t length = strlen(text);
    copy_up_to(edits, (size_t)(at - edits->source->items));
    text_append(&edits->output, text, length);
    while (length-- && edits->source->items[edits->copied] == ' ') {
        edits->copied++;
    }
}

bool edits_finish(Edits *edits) {
    if (!edits->output.count && !edits->output.failed) {
        return false;
    }
    copy_up_to(edits, edits->source->count);
    edits->output.failed |= edits->source->failed;
    text_free(edits->source);
    *edits->source = edits->output;
    return true;
}
