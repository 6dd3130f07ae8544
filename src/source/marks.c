#include "source/marks.h"

#include <string.h>

#include "source/tokens.h"
#include "support/vec.h"

static const struct {
    const char *mark;
    const char *macro;
} MARKS[] = {{"circuit", CIRCUIT_MACRO}, {"private_input", PRIVATE_MACRO}};

_Static_assert(sizeof "circuit" == sizeof CIRCUIT_MACRO &&
                   sizeof "private_input" == sizeof PRIVATE_MACRO,
               "a macro is as long as its mark");

static bool replace_mark(SourceToken token) {
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (source_is(token, MARKS[i].mark)) {
            memcpy(token.start, MARKS[i].macro, (size_t)(token.end - token.start));
            return true;
        }
    }
    return false;
}

// `at` follows the "[[". A mark is a whole item of the list, not a word in another's arguments.
static SourceToken replace_in_list(SourceToken at, bool *has_marks) {
    size_t depth = 0;
    bool starts_item = true;
    while (!source_is_over(at) && (depth || !source_is(at, "]"))) {
        SourceToken next = source_next(at);
        if (!depth && starts_item && (source_is(next, ",") || source_is(next, "]"))) {
            *has_marks |= replace_mark(at);
        }
        depth += source_is(at, "(");
        depth -= source_is(at, ")") && depth;
        starts_item = source_is(at, ",");
        at = next;
    }
    return at;
}

bool marks_replace(Text *source) {
    bool has_marks = false;
    for (SourceToken at = source_first(source); !source_is_over(at);) {
        if (!source_take(&at, "[")) {
            at = source_next(at);
        } else if (source_take(&at, "[")) {
            at = replace_in_list(at, &has_marks);
        }
    }
    return has_marks;
}

void marks_restore(Text *messages) {
    for (size_t i = 0; messages->count && i < COUNT_OF(MARKS); i++) {
        size_t length = strlen(MARKS[i].mark);
        for (char *at = messages->items; (at = strstr(at, MARKS[i].macro)); at += length) {
            memcpy(at, MARKS[i].mark, length);
        }
    }
}
