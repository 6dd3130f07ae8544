#include "front/mark_names.h"

#include <string.h>
#include <strings.h>

#include "support/vec.h"

static const struct {
    const char *name;
    Mark mark;
} NAMES[] = {{"circuit", MARK_CIRCUIT}, {"private_input", MARK_PRIVATE}, {"private", MARK_PRIVATE}};

Mark mark_named(const char *name, size_t length) {
    if (length > 4 && strncmp(name, "__", 2) == 0 && strncmp(name + length - 2, "__", 2) == 0) {
        name += 2;
        length -= 4;
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strlen(NAMES[i].name) == length && strncmp(NAMES[i].name, name, length) == 0) {
            return NAMES[i].mark;
        }
    }
    return MARK_NONE;
}

// Whether the two differ in one stretch of at most two characters.
static bool is_near(const char *name, size_t length, const char *mark) {
    size_t mark_length = strlen(mark);
    size_t shorter = length < mark_length ? length : mark_length;
    size_t shared = 0;
    while (shared < shorter && strncasecmp(name + shared, mark + shared, 1) == 0) {
        shared++;
    }
    for (size_t back = 1;
         shared < shorter && strncasecmp(name + length - back, mark + mark_length - back, 1) == 0;
         back++) {
        shared++;
    }
    return length + mark_length - shorter <= shared + 2;
}

bool mark_is_resembled(const char *name, size_t length) {
    static const char *const stems[] = {"circuit", "privat", "secret"};
    bool resembles = false;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        resembles = resembles || is_near(name, length, NAMES[i].name);
    }
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        for (size_t at = 0; at + strlen(stems[i]) <= length; at++) {
            resembles = resembles || strncasecmp(name + at, stems[i], strlen(stems[i])) == 0;
        }
    }
    return resembles;
}
